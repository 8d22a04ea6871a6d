package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestOddsAndWeighMatchTheirFormulas(t *testing.T) {
	offsets := []int32{0}
	for _, logits := range []int32{1, 2, 15, 16, 17, 31, 32, 33, 64, 100, 3} {
		offsets = append(offsets, offsets[len(offsets)-1]+logits+Tail)
	}
	for _, isa := range withTraining() {
		rng, n := rand.New(rand.NewPCG(1, 2)), int(offsets[len(offsets)-1])
		z, odds, got, rows := guarded(t, rng, n), guarded(t, rng, n), guarded(t, rng, n), make([]Softmax, len(offsets)-1)
		for i := range z[:offsets[3]] {
			z[i] -= 200 // so that a lane left at 0 would be the top, and the sigmoid would overflow
		}
		isa.Odds(odds, rows, z, offsets)
		want := slices.Clone(got) // Weigh leaves the tails alone
		for row := range rows {
			s, first, end := &rows[row], offsets[row], offsets[row+1]-Tail
			s.Scale, s.Level, s.Slope, s.Centre = rng.Float32(), rng.Float32(), rng.Float32(), rng.Float32()
			top, total, weighted := slices.Max(z[first:end]), float32(0), float32(0)
			for i := first; i < end; i++ {
				gap := z[i] - top
				o := float32(math.Exp(float64(gap)))
				total, weighted, want[i] = total+o, weighted+o*gap, o*s.Scale*(s.Level+s.Slope*(gap+s.Centre))
			}
			exponent := float32(math.Log(float64(odds[end])))
			wantClose(t, fmt.Sprint(isa, ": row ", row), []float32{s.Top, s.Total, s.Weighted, exponent}, []float32{top, total, weighted, min(-z[end], mostAgainst)}, 1e-5)
		}
		isa.Weigh(got, odds, rows, z, offsets)
		wantClose(t, fmt.Sprint(isa, ": Weigh"), got, want, 1e-5)
	}
}

func TestLog1HasSixDigits(t *testing.T) {
	for x := float32(1e-30); x < 1e30; x *= 1.01 {
		if got, want := float64(Log1(x)), math.Log(float64(x)); math.Abs(got-want) > 1e-6*math.Abs(want) {
			t.Fatalf("Log1(%v) is %v, want %v", x, got, want)
		}
	}
}
