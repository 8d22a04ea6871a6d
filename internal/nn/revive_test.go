package nn

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/parallel"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestRevivedUnitsFireAndLeaveThePlayAsItWas(t *testing.T) {
	const rows = 400
	shape, rng, isa := testShapes[0], rand.New(rand.NewPCG(3, 3)), simd.Best()
	shape.Hidden, shape.Blocks = []int{24, 16}, 0
	w := randomWeights(shape, rng)
	for _, l := range w.Hidden {
		clear(l.Bias)
		l.Bias[3] = -1000
	}
	average, actor := w.Clone(), NewActor(isa, w, rows, testLegal)
	fillBatch(&actor.Batch, shape, rng)
	want.NoError(t, actor.Run())
	before := slices.Clone(actor.logits)

	o, features := NewOptimiser(isa, Method{Muon: true}, w, parallel.NewPool(1), nil), simd.Left{Data: actor.Features, RowStride: shape.Inputs, Stride: 1}
	want.Equal(t, "the units revived", o.Revive(w, average, features, rows, 1), 2)
	want.NoError(t, actor.Run())
	want.Equal(t, "the outputs", actor.logits, before)
	want.Equal(t, "the average", average.All, w.All)
	want.Equal(t, "the units that are still dead", o.Revive(w, average, features, rows, 2), 0)
}
