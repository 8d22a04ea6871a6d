//go:build !js

package nn

import (
	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// dense is the ReLU of x times w plus b.
func dense(kernels *simd.Multiplier, x, w, b *G.Node) *G.Node {
	m, k, n := x.Shape()[0], w.Shape()[0], w.Shape()[1]
	o, y := newOp("dense", m, n)
	o.rectified, o.wrt = true, []bool{x.Op() != nil, true, true} // features need no gradient
	o.run = func(in []G.Value) {
		kernels.Mul(y, floats(in[0]), floats(in[1]), m, n, k, simd.Finish{Bias: floats(in[2]), ReLU: true})
	}
	o.derive = func(output, gradient *G.Node) G.Nodes {
		dz := gate(output, gradient)
		gradients := G.Nodes{nil, matrixGradient(kernels, x, dz), biasGradient(kernels.ISA, dz)}
		if o.wrt[0] {
			gradients[0] = inputGradient(kernels, x, w, dz)
		}
		return gradients
	}
	return o.apply(x, w, b)
}

// gate is the backward step of a ReLU. The op that made the gradient has applied
// it already, unless gorgonia summed that gradient from several uses.
func gate(output, gradient *G.Node) *G.Node {
	if made, ok := gradient.Op().(*op); ok && made.gated {
		return gradient
	}
	o, dz := newOp("gate", output.Shape()...)
	o.run = func(in []G.Value) {
		copy(dz, floats(in[1]))
		simd.Gate(dz, floats(in[0]))
	}
	return o.apply(output, gradient)
}

// gateFor marks an op that makes x's gradient as applying the backward step of x's ReLU, if x has one.
func (o *op) gateFor(x *G.Node) (gateOf func(x G.Value) []float32) {
	if made, ok := x.Op().(*op); ok && made.rectified {
		o.gated = true
		return floats
	}
	return func(G.Value) []float32 { return nil }
}

func matrixGradient(kernels *simd.Multiplier, x, dz *G.Node) *G.Node {
	m, k, n := x.Shape()[0], x.Shape()[1], dz.Shape()[1]
	o, dw := newOp("dense dW", k, n)
	o.run = func(in []G.Value) { kernels.MulLeftTransposed(dw, floats(in[0]), floats(in[1]), k, n, m) }
	return o.apply(x, dz)
}

func biasGradient(isa simd.ISA, dz *G.Node) *G.Node {
	m, n, ones := dz.Shape()[0], dz.Shape()[1], simd.Left{Data: []float32{1}}
	o, db := newOp("dense db", n)
	o.run = func(in []G.Value) { isa.MatMul(db, ones, floats(in[0]), 1, n, m, simd.Finish{}) }
	return o.apply(dz)
}

func inputGradient(kernels *simd.Multiplier, x, w, dz *G.Node) *G.Node {
	m, k, n := x.Shape()[0], w.Shape()[0], w.Shape()[1]
	o, dx := newOp("dense dX", m, k)
	gateOf := o.gateFor(x)
	o.run = func(in []G.Value) {
		kernels.MulRightTransposed(dx, floats(in[2]), floats(in[1]), m, k, n, simd.Finish{Gate: gateOf(in[0])})
	}
	return o.apply(x, w, dz)
}
