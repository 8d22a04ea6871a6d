//go:build !js

package nn

import (
	"fmt"
	"slices"

	G "gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// A Stock is a [Learner] and its optimiser built from gorgonia's own ops and
// solver alone: the baseline for speed, and the reference for gradients.
//
// Gorgonia has no fast gather, so the sum of an action's tags is a product with
// a matrix of ones and zeros. Rows are padded to the batch's longest.
type Stock struct {
	params G.Nodes
	loss   *G.Node
	vm     G.VM
	solver G.Solver
}

// stockBatch is a learner's batch in dense arrays.
type stockBatch struct {
	width                        int       // actions in a row
	incidence                    []float32 // by row, action and output
	mask, chosen                 []float32 // by row and action
	logChance, advantage, target []float32
	win, winWeight               []float32
}

func densify(shape Shape, l *Learner) stockBatch {
	var s stockBatch
	for row := range l.Rows {
		s.width = max(s.width, int(l.Offsets[row+1]-l.Offsets[row])-estimates)
	}
	outputs, tagger := shape.Outputs(), simd.Go.NewTagger(shape.Tags, estimates)
	s.incidence, s.chosen = make([]float32, l.Rows*s.width*outputs), make([]float32, l.Rows*s.width)
	s.mask = slices.Repeat([]float32{-1e4}, l.Rows*s.width)
	for row, t := range l.Targets {
		for i, tags := range l.Tags[l.Offsets[row] : l.Offsets[row+1]-estimates] {
			s.mask[row*s.width+i] = 0
			for column := range encoding.Columns {
				if tag := tags.At(column); tag != 0 {
					s.incidence[(row*s.width+i)*outputs+tagger.Number(column, tag)] = 1
				}
			}
		}
		s.chosen[row*s.width+int(t.Choice)] = 1
		s.logChance, s.advantage, s.target = append(s.logChance, t.LogChance), append(s.advantage, t.Advantage), append(s.target, t.Return)
		s.win, s.winWeight = append(s.win, t.Win), append(s.winWeight, t.WinWeight)
	}
	return s
}

// firstTagsOnly lets each action's first tag stand for it, so that the head's outputs are the logits.
func (b *stockBatch) firstTagsOnly(outputs int) {
	rows := len(b.target)
	mask, chosen := slices.Repeat([]float32{-1e4}, rows*outputs), make([]float32, rows*outputs)
	for action := range b.mask {
		if output := slices.Index(b.incidence[action*outputs:][:outputs], 1); output >= 0 {
			at := action/b.width*outputs + output
			mask[at], chosen[at] = 0, max(chosen[at], b.chosen[action])
		}
	}
	b.width, b.mask, b.chosen, b.incidence = outputs, mask, chosen, nil
}

// NewStock returns a stock learner for a copy of the weights, and for the batch
// and objective that a learner holds now. Unless sumTags, it is spared the sums
// of tags, at which stock ops are slowest: it is then a simpler policy of the
// same size, and a harder baseline.
func NewStock(w *Weights, l *Learner, rate float64, sumTags bool) (*Stock, error) {
	w = w.Clone()
	g, must, rows, outputs, b := G.NewGraph(), G.Must, l.Rows, w.Shape.Outputs(), densify(w.Shape, l)
	s := &Stock{solver: G.NewAdamSolver(G.WithLearnRate(rate), G.WithEps(epsilon))}
	all := input(g, "features", slices.Clone(l.Features), rows, w.Shape.Inputs)
	var skipped *G.Node
	for _, layer := range w.Layers {
		if layer.Norm {
			skipped, all = all, stockNorm(all)
		}
		if layer.Kind == Head {
			simd.Best().Transpose(layer.Matrix, slices.Clone(layer.Matrix), layer.Outputs, layer.Inputs)
		}
		matrix, bias := input(g, layer.Name+".weight", layer.Matrix, layer.Inputs, layer.Outputs), input(g, layer.Name+".bias", layer.Bias, 1, layer.Outputs)
		s.params = append(s.params, matrix, bias)
		switch all = must(G.BroadcastAdd(must(G.Mul(all, matrix)), bias, nil, []byte{0})); layer.Kind {
		case Dense:
			all = must(G.Rectify(all))
		case Residual:
			all = must(G.Add(all, skipped))
		}
	}

	output := func(n int) *G.Node {
		one := make([]float32, outputs)
		one[n] = 1
		return must(G.Mul(all, input(g, fmt.Sprint("output", n), one, outputs)))
	}
	logits := all
	if sumTags {
		sums := must(G.BatchedMatMul(input(g, "incidence", b.incidence, rows, b.width, outputs), must(G.Reshape(all, tensor.Shape{rows, outputs, 1}))))
		logits = must(G.Reshape(sums, tensor.Shape{rows, b.width}))
	} else {
		b.firstTagsOnly(outputs)
	}
	s.loss = stockLoss(must(G.Add(logits, input(g, "mask", b.mask, rows, b.width))), output(0), output(1), b, l.Objective)
	if _, err := G.Grad(s.loss, s.params...); err != nil {
		return nil, fmt.Errorf("differentiating the stock loss: %w", err)
	}
	s.vm = G.NewTapeMachine(g, G.BindDualValues(s.params...))
	return s, nil
}

func stockNorm(x *G.Node) *G.Node {
	must := G.Must
	meanSquare := must(G.Mul(must(G.Sum(must(G.Square(x)), 1)), G.NewConstant(1/float32(x.Shape()[1]))))
	root := must(G.Sqrt(must(G.Add(meanSquare, G.NewConstant(float32(NormEpsilon))))))
	return must(G.BroadcastHadamardDiv(x, must(G.Reshape(root, tensor.Shape{x.Shape()[0], 1})), nil, []byte{1}))
}

func stockLoss(logits, value, win *G.Node, b stockBatch, o Objective) *G.Node {
	g, must, rows := logits.Graph(), G.Must, len(b.target)
	times := func(x *G.Node, c float32) *G.Node { return must(G.Mul(x, G.NewConstant(c))) }
	excess := func(x, y *G.Node) *G.Node { return must(G.Rectify(must(G.Sub(x, y)))) }
	rowSums := func(x, y *G.Node) *G.Node { return must(G.Sum(must(G.HadamardProd(x, y)), 1)) }

	// Gorgonia's LogSoftMax is not safe on masked logits.
	logTotal := must(G.Reshape(must(G.Log(must(G.Sum(must(G.Exp(logits)), 1)))), tensor.Shape{rows, 1}))
	logChances := must(G.BroadcastSub(logits, logTotal, nil, []byte{1}))
	negEntropy := rowSums(must(G.Exp(logChances)), logChances)

	ratio := must(G.Exp(must(G.Sub(rowSums(logChances, input(g, "chosen", b.chosen, rows, b.width)), input(g, "log chance", b.logChance, rows)))))
	clipped := must(G.Add(must(G.Sub(ratio, excess(ratio, G.NewConstant(1+o.Clip)))), excess(G.NewConstant(1-o.Clip), ratio)))
	advantage := input(g, "advantage", b.advantage, rows)
	gain := must(G.HadamardProd(ratio, advantage))
	policy := must(G.Sub(excess(gain, must(G.HadamardProd(clipped, advantage))), gain))

	squaredError := must(G.Square(must(G.Sub(value, input(g, "return", b.target, rows)))))
	crossEntropy := must(G.Sub(must(G.Log1p(must(G.Exp(win)))), must(G.HadamardProd(win, input(g, "win", b.win, rows)))))
	policy = must(G.Add(policy, must(G.HadamardProd(crossEntropy, input(g, "win weight", b.winWeight, rows)))))
	return times(must(G.Sum(must(G.Add(must(G.Add(policy, times(squaredError, o.Value/2))), times(negEntropy, o.Entropy))))), o.Weight)
}

// Run finds the loss and its gradients.
func (s *Stock) Run() error {
	s.vm.Reset()
	return s.vm.RunAll()
}

// Update takes a step of Adam, and clears the gradients.
func (s *Stock) Update() error { return s.solver.Step(G.NodesToValueGrads(s.params)) }
