package drawing

import (
	"cmp"
	"math"
	"math/cmplx"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestALaidOutTrackIsAClosedRingThatTurnsAtItsBends(t *testing.T) {
	for seed := range uint64(6) {
		rng := engine.RNG(seed)
		spaces, bends := 48+rng.IntN(28), make([]Bend, 3+rng.IntN(4))
		for i := range bends {
			bends[i] = Bend{At: float64(i*spaces/len(bends) + rng.IntN(5)), Sharpness: Sharpness(2+rng.IntN(3), 2, 9)}
		}
		r := (&Plan{Spaces: spaces, Bends: bends, Width: 1.1 + float64(seed%2)}).layOut()
		if gap := cmplx.Abs(r.at(float64(spaces)-1e-9, 0) - r.at(0, 0)); gap > 0.1 {
			t.Errorf("seed %d: the ends lie %.2f apart", seed, gap)
		}
		for _, b := range bends {
			if turn := math.Abs(r.turn(b.At-1.5, b.At+1.5)); turn < 0.5 {
				t.Errorf("seed %d: the bend at %g turns by %.2f", seed, b.At, turn)
			}
		}
	}
}

func circle(spaces int, times float64) (outline [][]int) {
	for i := range spaces {
		angle := 2 * math.Pi * float64(i) / float64(spaces)
		outline = append(outline, []int{int(500 * math.Cos(angle)), int(500 * math.Sin(times*angle))})
	}
	return outline
}

func TestAChicaneBendsBothWays(t *testing.T) {
	for _, outline := range [][][]int{nil, circle(60, 1)} {
		for _, places := range [][2]float64{{20, 21}, {20, 22}, {20, 23}, {20, 27}, {59, 1}} {
			bends := []Bend{{At: 10, Sharpness: 1}, {At: 33, Sharpness: 0.5}, {At: 48, Sharpness: 1}, {At: places[0], Sharpness: 0.7}, {At: places[1], Sharpness: 0.7, Chicane: true}}
			slices.SortFunc(bends, func(a, b Bend) int { return cmp.Compare(a.At, b.At) })
			p := NewToScale("", Plan{Spaces: 60, Bends: bends, Width: 1.1, Outline: outline})
			first, second := p.turn(places[0]-1, places[0]+0.5), p.turn(places[1], places[1]+1.5)
			if first*second > 0 || min(math.Abs(first), math.Abs(second)) < 0.3 {
				t.Errorf("the chicane at %v, with an outline of %d points, turns by %.2f and %.2f", places, len(outline), first, second)
			}
		}
	}
}

func TestAnOutlineThatCrossesItselfIsShownButNotPrinted(t *testing.T) {
	plan := Plan{Spaces: 60, Bends: []Bend{{At: 10, Sharpness: 1}, {At: 40, Sharpness: 1}}, Width: 1.1, Outline: circle(60, 2)}
	want.Equal(t, "it touches itself on the screen, and in print", []bool{New("", plan).TouchesItself(), NewToScale("", plan).TouchesItself()}, []bool{true, false})
}
