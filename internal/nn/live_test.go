package nn

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

func TestSkippingDeadColumnsChangesNoBit(t *testing.T) {
	shape := Shape{Inputs: 230, Hidden: []int{64}, Tags: [8]int{3, 4}}
	for _, isa := range slices.Compact(append(simd.Available(), simd.Training())) {
		rng := rand.New(rand.NewPCG(1, 2))
		w := randomWeights(shape, rng)
		skipping, whole := newLearner(t, isa, w, 40), newLearner(t, isa, w, 40)
		fillLearner(whole, shape, rng)
		run(t, whole) // after which all its columns are live
		// From no live column to all of them, some of which first show in a late row.
		for _, live := range []int{0, 5, 5, 60, 2000} {
			fillLearner(skipping, shape, rng)
			clear(skipping.Features)
			for range live {
				skipping.Features[rng.IntN(len(skipping.Features))] = rng.Float32()
			}
			copy(whole.Features, skipping.Features)
			copy(whole.Offsets, skipping.Offsets)
			copy(whole.Tags, skipping.Tags)
			copy(whole.Targets, skipping.Targets)
			if got, want := run(t, skipping), run(t, whole); got != want {
				t.Errorf("%v, %d entries: the loss is %v, want %v", isa, live, got, want)
			}
			for part, want := range whole.Gradients {
				if !slices.Equal(skipping.Gradients[part], want) {
					t.Errorf("%v, %d entries: the gradients of part %d differ", isa, live, part)
				}
			}
		}
	}
}
