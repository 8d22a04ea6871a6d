// Package nn is the policy network: a gorgonia graph of fused ops, which
// gorgonia differentiates and runs.
//
// [Shape.Layers] describes the network. Its head has one output for the value,
// one for the log-odds of winning, and one for each tag of the encoding. An
// action's logit is the sum of the outputs of its tags. Only the outputs that some
// legal action uses are computed, so an illegal action has no logit at all.
package nn

import (
	"math"
	"math/rand/v2"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// Weights are a network's parameters.
type Weights struct {
	Shape Shape
	// All holds every layer's numbers, each part starting on a cache line, with zeros between.
	All    []float32
	Layers []Layer
	Hidden []Layer // all but the last
	Head   Layer   // the last
}

// NewWeights returns weights that are all 0.
func NewWeights(shape Shape) *Weights {
	layers, total := shape.Layers(), 0
	padded := func(n int) int { return (n + simd.CacheLine - 1) / simd.CacheLine * simd.CacheLine }
	for _, l := range layers {
		rows, columns := l.Dims()
		total += padded(rows*columns) + padded(l.Outputs)
	}
	all := make([]float32, total)
	rest := all
	cut := func(n int) []float32 {
		part := rest[:n:n]
		rest = rest[padded(n):]
		return part
	}
	for i, l := range layers {
		rows, columns := l.Dims()
		layers[i].Matrix, layers[i].Bias = cut(rows*columns), cut(l.Outputs)
	}
	return &Weights{shape, all, layers, layers[:len(layers)-1], layers[len(layers)-1]}
}

// Parts lists each layer's matrix and bias.
func (w *Weights) Parts() (parts [][]float32) {
	for _, l := range w.Layers {
		parts = append(parts, l.Matrix, l.Bias)
	}
	return parts
}

// Randomize draws starting weights. The head's are tiny, so that the first policy is close to uniform.
func (w *Weights) Randomize(seed uint64) {
	source := engine.RNG(seed)
	rng := rand.New(&source)
	clear(w.All)
	for _, l := range w.Layers {
		deviation := math.Sqrt(1 / float64(l.Inputs))
		if l.Kind == Head {
			deviation = 0.001
		}
		for i := range l.Matrix {
			l.Matrix[i] = float32(rng.NormFloat64() * deviation)
		}
	}
}

// Clone returns a copy.
func (w *Weights) Clone() *Weights {
	clone := NewWeights(w.Shape)
	copy(clone.All, w.All)
	return clone
}
