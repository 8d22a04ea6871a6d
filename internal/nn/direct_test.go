package nn

import (
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestTheBrowsersActorGivesTheGraphsBits(t *testing.T) {
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		for _, rows := range []int{1, 37} {
			graph, direct := NewActor(isa, w, rows, testLegal), newDirectActor(isa, w, rows, testLegal)
			for range 2 {
				fillBatch(&graph.Batch, w.Shape, rng)
				copy(direct.Features, graph.Features)
				copy(direct.Offsets, graph.Offsets)
				copy(direct.Tags, graph.Tags)
				want.NoError(t, errors.Join(graph.Run(), direct.Run()))
				entries := graph.Offsets[rows]
				want.Equal(t, "the results", direct.result[:entries], graph.result[:entries])
				want.Equal(t, "the auxiliary outputs", direct.Auxiliary(), graph.Auxiliary())
			}
		}
	})
}
