package nn

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// A Shape is the size of each part of a network. Checkpoints store it as JSON.
type Shape struct {
	Inputs int   `json:"inputs"`
	Hidden []int `json:"hidden"`
	// Blocks counts the residual blocks after the hidden layers, each as wide as the last of those.
	Blocks int                   `json:"blocks,omitempty"`
	Tags   [encoding.Columns]int `json:"tags"` // how many each column has
	// Auxiliary counts the head's last outputs, which are trained on targets of their own and play no part in a decision.
	Auxiliary int `json:"auxiliary,omitempty"`
}

// Limits of a shape.
const (
	MaxLayers    = 8
	MaxBlocks    = 16
	MaxWidth     = 1024
	MaxAuxiliary = encoding.Columns - estimates
)

// ShapeFor returns the shape of a network for an encoding.
func ShapeFor(spec *encoding.Spec, hidden []int) Shape {
	s := Shape{Inputs: len(spec.Features), Hidden: hidden}
	for i, column := range spec.Columns {
		s.Tags[i] = len(column.Values)
	}
	return s
}

// Valid reports whether a shape read from a file describes a network.
func (s Shape) Valid() bool {
	return s.Inputs > 0 && len(s.Hidden) > 0 && len(s.Hidden) <= MaxLayers && slices.Min(s.Hidden) > 0 &&
		s.Blocks >= 0 && s.Blocks <= MaxBlocks && s.Auxiliary >= 0 && s.Auxiliary <= MaxAuxiliary && slices.Min(s.Tags[:]) >= 0 && slices.Max(s.Tags[:]) <= 255
}

// estimates counts the head's outputs that come before the tags': the value and the log-odds of winning.
const estimates, valueOutput, winOutput = simd.Tail, 0, 1

// Outputs counts the head's outputs: the estimates, the tags column by column, then the auxiliary ones.
func (s Shape) Outputs() int {
	n := estimates + s.Auxiliary
	for _, tags := range s.Tags {
		n += tags
	}
	return n
}

// A Kind is what a layer computes from the previous layer's output x.
type Kind uint8

// The kinds of layer.
const (
	Dense    Kind = iota // relu(x·Matrix + Bias)
	Residual             // x·Matrix + Bias, plus the input of the last layer with Norm
	Head                 // x·Matrixᵀ + Bias, of which an action's logit sums its tags' outputs
)

// A Layer is one step of a network.
type Layer struct {
	Name            string // of its module in PyTorch, and of its tensors in files
	Kind            Kind
	Norm            bool // x first goes through RMSNorm
	Inputs, Outputs int
	Matrix, Bias    []float32 // nil except in [Weights]
}

// Dims returns the rows and columns of the matrix as it lies in memory.
func (l Layer) Dims() (rows, columns int) {
	if l.Kind == Head {
		return l.Outputs, l.Inputs // so that the outputs in use are whole rows
	}
	return l.Inputs, l.Outputs
}

// Layers is the one description of the network: its layers in the order in which they run,
// from a Dense to the Head. The weights, the graphs, checkpoints and ONNX all walk it.
func (s Shape) Layers() (layers []Layer) {
	width := s.Inputs
	add := func(name string, kind Kind, norm bool, outputs int) {
		layers, width = append(layers, Layer{Name: name, Kind: kind, Norm: norm, Inputs: width, Outputs: outputs}), outputs
	}
	for i, outputs := range s.Hidden {
		add(fmt.Sprint("hidden.", i), Dense, false, outputs)
	}
	for i := range s.Blocks {
		add(fmt.Sprint("blocks.", i, ".inner"), Dense, true, width)
		add(fmt.Sprint("blocks.", i, ".outer"), Residual, false, width)
	}
	add("head", Head, false, s.Outputs())
	return layers
}

// NormEpsilon is added to a row's mean square before RMSNorm takes its root.
const NormEpsilon = 1e-5
