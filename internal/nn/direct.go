package nn

import (
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// newDirectActor runs the kernels of the forward graph in its order, and gives the same bits.
// It is for the browser, where gorgonia would double the download.
func newDirectActor(isa simd.ISA, w *Weights, rows, maxLegal int) *Actor {
	a := &Actor{Batch: newBatch(w.Shape, rows, maxLegal)}
	a.logits = make([]float32, len(a.Tags)+rows*w.Shape.Auxiliary)
	a.result = make([]float32, len(a.logits))
	used, normalise := newUsedOutputs(isa, w.Shape, rows), normaliser(isa, a.result, rows)
	trunk := newTrunk(isa, w, a.Features)
	a.run = func() {
		used.picker.SetMatrix(w.Head.Matrix, w.Head.Bias)
		used.runHead(a.logits, trunk(), a.Offsets, a.Tags)
		normalise(a.logits, a.Offsets)
	}
	return a
}

// newTrunk returns the function that works out the head's inputs from rows of features, which it reads in place.
func newTrunk(isa simd.ISA, w *Weights, features []float32) func() []float32 {
	rows := len(features) / w.Shape.Inputs
	outputs, normed := make([][]float32, len(w.Hidden)), make([][]float32, len(w.Hidden))
	for i, l := range w.Hidden {
		if outputs[i] = make([]float32, rows*l.Outputs); l.Norm {
			normed[i] = make([]float32, rows*l.Inputs)
		}
	}
	return func() []float32 {
		x, around := features, []float32(nil)
		for i, l := range w.Hidden {
			if l.Norm {
				x, around = normed[i], x
				copy(x, around)
				for row := range slices.Chunk(x, l.Inputs) {
					normRow(isa, row)
				}
			}
			isa.MatMul(outputs[i], simd.Left{Data: x, RowStride: l.Inputs, Stride: 1}, l.Matrix, rows, l.Outputs, l.Inputs, simd.Finish{Bias: l.Bias, ReLU: l.Kind == Dense})
			if x = outputs[i]; l.Kind == Residual {
				isa.Blend(x, 1, around, 1)
			}
		}
		return x
	}
}

// normRow scales a row to a root mean square of 1, and returns the factor.
func normRow(isa simd.ISA, row []float32) float32 {
	scale := float32(1 / math.Sqrt(float64(isa.SumSquares(row))/float64(len(row))+NormEpsilon))
	isa.Blend(row, scale, row, 0)
	return scale
}
