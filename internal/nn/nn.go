// Package nn is the policy network: a gorgonia graph of fused ops, which
// gorgonia differentiates and runs.
//
// Features pass through dense ReLU layers. The head has one output for the
// value, one for the log-odds of winning, and one for each tag of the encoding, and an action's logit is the sum
// of the outputs of its tags. Only the outputs that some legal action uses are
// computed, so an illegal action has no logit at all.
package nn

import (
	"math"
	"math/rand/v2"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

// A Shape is the size of each part of a network.
type Shape struct {
	Inputs int                   `json:"inputs"`
	Hidden []int                 `json:"hidden"`
	Tags   [encoding.Columns]int `json:"tags"` // how many each column has
}

// Limits of a shape.
const (
	MaxLayers = 8
	MaxWidth  = 1024
)

// ShapeFor returns the shape of a network for an encoding.
func ShapeFor(spec *encoding.Spec, hidden []int) Shape {
	s := Shape{Inputs: len(spec.Features), Hidden: hidden}
	for i, column := range spec.Columns {
		s.Tags[i] = len(column.Values)
	}
	return s
}

// estimates counts the outputs that are no tag's.
const estimates = 2

// Outputs counts the head's outputs: the value, the odds of winning, then the tags column by column.
func (s Shape) Outputs() int {
	n := estimates
	for _, tags := range s.Tags {
		n += tags
	}
	return n
}

// A Layer is a part of a network's weights. A hidden layer's matrix has a row
// for each input; the head's has one for each output.
type Layer struct {
	Inputs, Outputs int
	Matrix, Bias    []float32
}

// Weights are a network's parameters.
type Weights struct {
	Shape Shape
	// All holds every layer's numbers, each part starting on a cache line, with zeros between.
	All    []float32
	Hidden []Layer
	Head   Layer
}

const cacheLine = 16 // floats

// NewWeights returns weights that are all 0.
func NewWeights(shape Shape) *Weights {
	w := &Weights{Shape: shape}
	sizes := append(append([]int{shape.Inputs}, shape.Hidden...), shape.Outputs())
	padded := func(n int) int { return (n + cacheLine - 1) / cacheLine * cacheLine }
	total := 0
	for i, outputs := range sizes[1:] {
		total += padded(sizes[i]*outputs) + padded(outputs)
	}
	w.All = make([]float32, total)
	rest := w.All
	cut := func(n int) []float32 {
		part := rest[:n:n]
		rest = rest[padded(n):]
		return part
	}
	for i, outputs := range sizes[1:] {
		w.Hidden = append(w.Hidden, Layer{sizes[i], outputs, cut(sizes[i] * outputs), cut(outputs)})
	}
	w.Hidden, w.Head = w.Hidden[:len(shape.Hidden)], w.Hidden[len(shape.Hidden)]
	return w
}

// Parts lists each layer's matrix and bias, the head's last.
func (w *Weights) Parts() (parts [][]float32) {
	for _, l := range w.Hidden {
		parts = append(parts, l.Matrix, l.Bias)
	}
	return append(parts, w.Head.Matrix, w.Head.Bias)
}

// Randomize draws starting weights. The head's are tiny, so that the first policy is close to uniform.
func (w *Weights) Randomize(seed uint64) {
	source := engine.RNG(seed)
	rng := rand.New(&source)
	draw := func(matrix []float32, deviation float64) {
		for i := range matrix {
			matrix[i] = float32(rng.NormFloat64() * deviation)
		}
	}
	clear(w.All)
	for _, l := range w.Hidden {
		draw(l.Matrix, math.Sqrt(1/float64(l.Inputs)))
	}
	draw(w.Head.Matrix, 0.001)
}

// Clone returns a copy.
func (w *Weights) Clone() *Weights {
	clone := NewWeights(w.Shape)
	copy(clone.All, w.All)
	return clone
}

// WithInputs returns a copy with more inputs, which it ignores until it is trained.
func (w *Weights) WithInputs(inputs int) *Weights {
	shape := w.Shape
	shape.Inputs = inputs
	wide, parts := NewWeights(shape), w.Parts()
	for i, part := range wide.Parts() {
		copy(part, parts[i])
	}
	return wide
}
