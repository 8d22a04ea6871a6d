//go:build !js

package nn

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

const (
	winFitRows = 256 // in a batch
	// leastDoubt is the floor of a row's p(1-p), without which a network that is sure and wrong would take a step without bound.
	leastDoubt = 0.01
	// ridge is added to each input's curvature, as a share of their mean, so that a unit that seldom fires is not fitted to a few races.
	ridge = 1e-3
)

// A WinFit refits the win logit's own weights, and so changes neither the play nor the value. That is a logistic regression on the
// head's inputs, which are so alike that it takes Newton's method: gradient steps leave the rarer kinds of race points off.
// It is not safe for concurrent use.
type WinFit struct {
	isa     simd.ISA
	weights *Weights
	trunk   func() []float32

	features, targets []float32 // of the batch so far
	scaled, products  []float32 // the head's inputs and a 1, times the root of the row's doubt; and their Gram matrix

	gradient  *mat.VecDense
	curvature *mat.SymDense
}

// NewWinFit returns a fit of no rows yet.
func NewWinFit(isa simd.ISA, w *Weights) *WinFit {
	features, width := make([]float32, winFitRows*w.Shape.Inputs), w.Head.Inputs+1
	return &WinFit{
		isa: isa, weights: w, trunk: newTrunk(isa, w, features), features: features,
		scaled: make([]float32, winFitRows*width), products: make([]float32, width*width),
		gradient: mat.NewVecDense(width, nil), curvature: mat.NewSymDense(width, nil),
	}
}

// Add takes in a decision, and the share of the win that came of it.
func (f *WinFit) Add(features []float32, won float32) {
	inputs := f.weights.Shape.Inputs
	copy(f.features[len(f.targets)*inputs:], features[:inputs])
	if f.targets = append(f.targets, won); len(f.targets) == winFitRows {
		f.flush()
	}
}

func (f *WinFit) flush() {
	if len(f.targets) == 0 {
		return
	}
	head, inputs, gradient := f.weights.Head, f.trunk(), f.gradient.RawVector().Data
	own, width := head.Matrix[winOutput*head.Inputs:], head.Inputs+1
	for row, won := range f.targets {
		x, logit := f.scaled[row*width:][:width], head.Bias[winOutput]
		for i, input := range inputs[row*head.Inputs:][:head.Inputs] {
			x[i], logit = input, logit+input*own[i]
		}
		x[head.Inputs] = 1
		chance := simd.Sigmoid1(logit)
		root := float32(math.Sqrt(float64(max(leastDoubt, chance*(1-chance)))))
		for i, input := range x {
			x[i], gradient[i] = input*root, gradient[i]+float64(input*(chance-won))
		}
	}
	f.isa.MatMul(f.products, simd.Left{Data: f.scaled, RowStride: 1, Stride: width}, f.scaled, width, width, len(f.targets), simd.Finish{})
	sums := f.curvature.RawSymmetric().Data
	for i, product := range f.products {
		sums[i] += float64(product)
	}
	f.targets = f.targets[:0]
}

// StepWin moves the weights that some fits share by a part of Newton's step on all of their rows, and empties the fits.
// The whole step is first cut to one that changes the log-odds by no more than 1 on average.
func StepWin(fits []*WinFit, part float64) error {
	head, width := fits[0].weights.Head, fits[0].gradient.Len()
	gradient, curvature := mat.NewVecDense(width, nil), mat.NewSymDense(width, nil)
	for _, f := range fits {
		f.flush()
		gradient.AddVec(gradient, f.gradient)
		curvature.AddSym(curvature, f.curvature)
		f.gradient.Zero()
		f.curvature.Zero()
	}
	doubt, extra := curvature.At(head.Inputs, head.Inputs), ridge*curvature.Trace()/float64(width)
	if doubt == 0 {
		return nil // no rows
	}
	for i := range width {
		curvature.SetSym(i, i, curvature.At(i, i)+extra)
	}
	var (
		factors mat.Cholesky
		step    mat.VecDense
	)
	if !factors.Factorize(curvature) || factors.SolveVecTo(&step, gradient) != nil {
		return errors.New("the chance of winning cannot be fitted, as the hidden units are not finite")
	}
	part /= max(1, math.Sqrt(mat.Dot(&step, gradient)/doubt))
	for i := range head.Inputs {
		head.Matrix[winOutput*head.Inputs+i] -= float32(part * step.AtVec(i))
	}
	head.Bias[winOutput] -= float32(part * step.AtVec(head.Inputs))
	return nil
}
