//go:build !js

package nn

import (
	"fmt"
	"hash"
	"hash/fnv"
	"unsafe"

	"github.com/chewxy/hm"
	G "gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// An op is a gorgonia operation that owns its output, so a run allocates no
// tensor and no later op can overwrite a result. One op serves one node.
type op struct {
	name   string
	serial int
	inputs G.Nodes
	types  []hm.Type
	output G.Value
	run    func(in []G.Value)

	// derive makes the nodes for the gradients of the inputs that wrt marks.
	wrt    []bool
	derive func(output, gradient *G.Node) G.Nodes
	// rectified says that the output went through a ReLU; gated, that it is a
	// gradient to which the backward step of that ReLU has been applied.
	rectified, gated bool
}

// newOp returns an op and the floats of its output.
func newOp(name string, shape ...int) (*op, []float32) {
	data := simd.Aligned(tensor.Shape(shape).TotalSize())
	return &op{name: name, output: tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data))}, data
}

// apply adds the op to the graph of its inputs.
func (o *op) apply(in ...*G.Node) *G.Node {
	o.serial = len(in[0].Graph().AllNodes()) // gorgonia merges nodes that hash alike
	o.inputs = in
	for _, n := range in {
		o.types = append(o.types, n.Type())
	}
	o.types = append(o.types, G.TypeOf(o.output))
	return G.Must(G.ApplyOp(o, in...))
}

func (o *op) Arity() int                                     { return len(o.types) - 1 }
func (o *op) Type() hm.Type                                  { return hm.NewFnType(o.types...) }
func (o *op) InferShape(...G.DimSizer) (tensor.Shape, error) { return o.output.Shape().Clone(), nil }
func (o *op) ReturnsPtr() bool                               { return false }
func (o *op) CallsExtern() bool                              { return false }
func (o *op) OverwritesInput() int                           { return -1 }
func (o *op) String() string                                 { return fmt.Sprintf("%s#%d", o.name, o.serial) }
func (o *op) WriteHash(h hash.Hash)                          { _, _ = h.Write([]byte(o.String())) }
func (o *op) DiffWRT(int) []bool                             { return o.wrt }

func (o *op) Hashcode() uint32 {
	h := fnv.New32a()
	o.WriteHash(h)
	return h.Sum32()
}

func (o *op) Do(in ...G.Value) (G.Value, error) {
	o.run(in)
	return o.output, nil
}

func (o *op) SymDiff(_ G.Nodes, output, gradient *G.Node) (G.Nodes, error) {
	return o.derive(output, gradient), nil
}

// input adds a node that reads data in place. Its name must be unique: gorgonia merges namesakes.
func input[T float32 | int32 | uint64](g *G.ExprGraph, name string, data []T, shape ...int) *G.Node {
	t := tensor.New(tensor.WithShape(shape...), tensor.WithBacking(data))
	return G.NewTensor(g, t.Dtype(), len(shape), G.WithName(name), G.WithShape(shape...), G.WithValue(t))
}

// These get at a value's numbers without allocating, which its Data method does not.

func floats(v G.Value) []float32 { return v.(*tensor.Dense).Float32s() }
func int32s(v G.Value) []int32   { return v.(*tensor.Dense).Int32s() }

func tagsOf(v G.Value) []encoding.Tags {
	words := v.(*tensor.Dense).Uint64s()
	return unsafe.Slice((*encoding.Tags)(unsafe.SliceData(words)), len(words))
}

// inputs are a batch's nodes in a graph.
type inputs struct{ features, offsets, tags *G.Node }

func (b *Batch) enter(g *G.ExprGraph) inputs {
	// Gorgonia knows only the built-in types.
	words := wordsOf(b.Tags)
	return inputs{
		input(g, "features", b.Features, b.Rows, len(b.Features)/b.Rows),
		input(g, "offsets", b.Offsets, len(b.Offsets)),
		input(g, "tags", words, len(words)),
	}
}
