package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAFitFindsATeachersChancesFromASureAndWrongStart(t *testing.T) {
	eachNetwork(t, func(t *testing.T, isa simd.ISA, teacher *Weights, rng *rand.Rand) {
		const rows = 2*winFitRows + 31
		w := teacher.Clone()
		taught, learner := NewActor(isa, teacher, rows, testLegal), NewActor(isa, w, rows, testLegal)
		fillBatch(&taught.Batch, w.Shape, rng)
		copy(learner.Features, taught.Features)
		copy(learner.Offsets, taught.Offsets)
		copy(learner.Tags, taught.Tags)
		want.NoError(t, taught.Run())

		own := w.Head.Matrix[winOutput*w.Head.Inputs:][:w.Head.Inputs]
		clear(own)
		w.Head.Bias[winOutput] = 9
		fits := []*WinFit{NewWinFit(isa, w), NewWinFit(isa, w)}
		for range 16 {
			for row := range rows {
				fits[min(row/400, 1)].Add(taught.Features[row*w.Shape.Inputs:][:w.Shape.Inputs], taught.Win(row))
			}
			want.NoError(t, StepWin(fits, 1))
		}
		want.NoError(t, learner.Run())
		for row := range rows {
			want.Below(t, "the miss of a chance", math.Abs(float64(learner.Win(row)-taught.Win(row))), 0.01)
		}

		copy(own, teacher.Head.Matrix[winOutput*w.Head.Inputs:])
		w.Head.Bias[winOutput] = teacher.Head.Bias[winOutput]
		want.Equal(t, "all other weights", w.All, teacher.All)
	})
}

func TestAFitOfNoRowsOrOfBrokenOnesLeavesTheWeights(t *testing.T) {
	w := randomWeights(testShapes[1], rand.New(rand.NewPCG(1, 2)))
	before, fits := slices.Clone(w.All), []*WinFit{NewWinFit(simd.Best(), w)}
	want.NoError(t, StepWin(fits, 1))
	fits[0].Add([]float32{float32(math.Inf(1)), 0, 0, 0, 0}, 1)
	want.Error(t, StepWin(fits, 1), "not finite")
	want.Equal(t, "the weights", w.All, before)
}
