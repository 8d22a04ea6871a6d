//go:build !js

package nn

import (
	"fmt"

	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// parameters adds the nodes of a layer's matrix and bias, which it reads in place.
func parameters(g *G.ExprGraph, l Layer) (matrix, bias *G.Node) {
	rows, columns := l.Dims()
	return input(g, l.Name+".weight", l.Matrix, rows, columns), input(g, l.Name+".bias", l.Bias, l.Outputs)
}

// forward builds the network, from a batch to its logits and estimates. params are the nodes of the weights' Parts.
func forward(isa simd.ISA, w *Weights, batch inputs, sameWeights *bool) (x *G.Node, params G.Nodes) {
	x = batch.features
	var around *skip
	multiplier := &simd.Multiplier{ISA: isa}
	for _, l := range w.Layers {
		if l.Norm {
			x, around = rmsNorm(isa, x)
		}
		matrix, bias := parameters(x.Graph(), l)
		switch params = append(params, matrix, bias); l.Kind {
		case Dense:
			if x == batch.features {
				x = firstDense(multiplier, x, matrix, bias)
			} else {
				x = dense(multiplier, x, matrix, bias)
			}
		case Residual:
			x = residual(multiplier, x, matrix, bias, around)
		case Head:
			x = head(isa, w.Shape, x, matrix, bias, batch, sameWeights)
		}
	}
	return x, params
}

// NewActor returns an actor for batches of a fixed number of rows.
func NewActor(isa simd.ISA, w *Weights, rows, maxLegal int) *Actor {
	a, g := &Actor{Batch: newBatch(w.Shape, rows, maxLegal)}, G.NewGraph()
	batch := a.enter(g)
	logits, _ := forward(isa, w, batch, &a.SameWeights)
	result := softmax(isa, logits, batch)
	a.run, a.logits, a.result = newForwardPass(result), floats(logits.Op().(*op).output), floats(result.Op().(*op).output)
	return a
}

// A Learner finds the gradient of a loss on one batch after another. It
// follows any change to its weights, and is not safe for concurrent use.
type Learner struct {
	Batch
	Targets          []Target
	AuxiliaryTargets []float32 // row by row
	Lessons          []Lesson  // by entry, for a pupil
	Objective        Objective

	// Run's results. Gradients has the layout of the weights' Parts.
	Stats     Stats
	Gradients [][]float32

	loss *G.F32
	run  func() error
}

// NewLearner returns a learner of the PPO loss, for batches of a fixed number of rows.
func NewLearner(isa simd.ISA, w *Weights, rows, maxLegal int) (*Learner, error) {
	return learnerOf(ppoLoss, isa, w, rows, maxLegal)
}

// NewPupil returns a learner that takes Lessons in place of the targets' actions.
func NewPupil(isa simd.ISA, w *Weights, rows, maxLegal int) (*Learner, error) {
	return learnerOf(lessonLoss, isa, w, rows, maxLegal)
}

func learnerOf(lossOf func(simd.ISA, *G.Node, inputs, *Learner) *G.Node, isa simd.ISA, w *Weights, rows, maxLegal int) (*Learner, error) {
	l, g := &Learner{Batch: newBatch(w.Shape, rows, maxLegal), Targets: make([]Target, rows), AuxiliaryTargets: make([]float32, rows*w.Shape.Auxiliary)}, G.NewGraph()
	batch := l.enter(g)
	logits, params := forward(isa, w, batch, new(false))
	loss := lossOf(isa, logits, batch, l)
	gradients, err := G.Grad(loss, params...)
	if err != nil {
		return nil, fmt.Errorf("differentiating the loss: %w", err)
	}
	for _, gradient := range gradients {
		l.Gradients = append(l.Gradients, floats(gradient.Op().(*op).output))
	}
	l.loss, l.run = loss.Op().(*op).output.(*G.F32), newTape(g)
	return l, nil
}

// Run returns the loss of the batch as it now stands, and sets Stats and Gradients.
func (l *Learner) Run() (loss float32, err error) {
	err = l.run()
	return float32(*l.loss), err
}
