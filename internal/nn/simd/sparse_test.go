package simd

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

// thinned keeps a share of the entries.
func thinned(rng *rand.Rand, x []float32, share float64) []float32 {
	for i := range x {
		if rng.Float64() >= share {
			x[i] *= 0 // some are -0
		}
	}
	return x
}

// A decision must come out the same in a batch of any size, whichever way that is multiplied.
func TestSkippingZerosGivesTheTilesBits(t *testing.T) {
	eachISA(t, func(t *testing.T, isa ISA, rng *rand.Rand) {
		if isa == Go {
			t.Skip("it has one way")
		}
		for _, shape := range [][3]int{{1, 64, 1}, {1, 384, 352}, {6, 192, 206}, {13, 128, 128}, {8, 320, 135}, {27, 64, 7}} {
			m, n, k := shape[0], shape[1], shape[2]
			for _, share := range []float64{0, 0.02, 0.3, 1} {
				a, b := Left{thinned(rng, guarded(t, rng, m*(k+3)), share), k + 3, 1}, guarded(t, rng, k*n)
				for _, finish := range []Finish{{}, {Bias: guarded(t, rng, n), ReLU: true}, {Gate: rectified(guarded(t, rng, m*n))}} {
					got, want := guarded(t, rng, m*n), make([]float32, m*n)
					isa.multiplySparse(got, a, b, m, n, k, &finish)
					isa.multiplyTiles(want, a, b, m, n, k, &finish)
					wantClose(t, fmt.Sprint(shape, " with a share of ", share), got, want, 0)
				}
			}
		}
	})
}

func TestZerosAreSkippedAndNaNsAreNot(t *testing.T) {
	const m, n, k = 2, 64, 19
	eachISA(t, func(t *testing.T, isa ISA, rng *rand.Rand) {
		if isa == Go {
			t.Skip("it skips nothing")
		}
		a, b, c := make([]float32, m*k), guarded(t, rng, k*n), make([]float32, m*n)
		a[1], a[4], a[7], a[12], a[18], a[k+2] = 1, 2, -1, 3, 0.5, float32(math.NaN())
		want := make([]float32, n)
		for p, entry := range a[:k] {
			axpy(want, entry, b[p*n:])
		}
		b[5*n] = float32(math.NaN()) // only zeros meet it
		isa.MatMul(c, Left{a, k, 1}, b, m, n, k, Finish{ReLU: true})
		wantClose(t, "the first row", c, rectified(want), 1e-5)
		if !math.IsNaN(float64(c[n+1])) {
			t.Errorf("a NaN became %v", c[n+1])
		}
	})
}

// BenchmarkSkippingZeros times hidden layers like a champion's both ways, for batches whose rows have nothing in common.
func BenchmarkSkippingZeros(b *testing.B) {
	widths, isa, rng := []int{352, 384, 192, 192}, Best(), rand.New(rand.NewPCG(1, 2))
	if isa == Go {
		b.Skip("it has one way")
	}
	for _, m := range []int{1, 6, 48} {
		for _, share := range []float64{0.3, 0.4, 0.5} {
			b.Run(fmt.Sprint(m, " rows, ", share), func(b *testing.B) {
				var lefts, rights [][]float32
				for l, n := range widths[1:] {
					lefts, rights = append(lefts, thinned(rng, guarded(b, rng, m*widths[l]), share)), append(rights, Aligned(widths[l]*n))
					copy(rights[l], guarded(b, rng, widths[l]*n))
				}
				c, fastest := Aligned(m*slices.Max(widths)), [2]time.Duration{time.Hour, time.Hour}
				for b.Loop() {
					for way, multiply := range []func([]float32, Left, []float32, int, int, int, *Finish){isa.multiplyTiles, isa.multiplySparse} {
						began := time.Now()
						for l, n := range widths[1:] {
							multiply(c, Left{lefts[l], widths[l], 1}, rights[l], m, n, widths[l], &Finish{ReLU: true})
						}
						fastest[way] = min(fastest[way], time.Since(began))
					}
				}
				b.ReportMetric(float64(fastest[0])/float64(fastest[1]), "times-as-fast")
			})
		}
	}
}
