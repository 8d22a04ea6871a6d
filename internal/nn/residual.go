//go:build !js

package nn

import (
	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// A skip is the path round a residual block, from the norm that opens it to the layer that closes it.
// Its gradient is added in the norm's backward op, since gorgonia would sum the two paths with a slow op of its own.
type skip struct{ value, gradient *G.Node }

// rmsNorm scales each row of x to a root mean square of 1, and opens a skip from x.
// It has no gain or bias, which the next layer's weights would only absorb.
func rmsNorm(isa simd.ISA, x *G.Node) (*G.Node, *skip) {
	rows, width := x.Shape()[0], x.Shape()[1]
	o, y := newOp("norm", rows, width)
	around, scales := &skip{value: x}, make([]float32, rows)
	o.wrt = []bool{true}
	o.run = func(in []G.Value) {
		copy(y, floats(in[0]))
		for i := range scales {
			scales[i] = normRow(isa, y[i*width:][:width])
		}
	}
	o.derive = func(output, gradient *G.Node) G.Nodes {
		backward, dx := newOp("norm dX", rows, width)
		backward.run = func(in []G.Value) {
			copy(dx, floats(in[1]))
			for i, scale := range scales {
				row, normalised := dx[i*width:][:width], y[i*width:][:width]
				isa.Blend(row, scale, normalised, -scale*isa.Dot(row, normalised)/float32(width))
			}
			if len(in) > 2 {
				isa.Blend(dx, 1, floats(in[2]), 1)
			}
		}
		if around.gradient == nil {
			return G.Nodes{backward.apply(output, gradient)}
		}
		return G.Nodes{backward.apply(output, gradient, around.gradient)}
	}
	return o.apply(x), around
}

// residual is x times w plus b, plus what the skip carries.
func residual(kernels *simd.Multiplier, x, w, b *G.Node, around *skip) *G.Node {
	m, k, n := x.Shape()[0], w.Shape()[0], w.Shape()[1]
	o, y := newOp("residual", m, n)
	o.wrt = []bool{true, true, true, false}
	o.run = func(in []G.Value) {
		kernels.Mul(y, floats(in[0]), floats(in[1]), m, n, k, simd.Finish{Bias: floats(in[2])})
		kernels.Blend(y, 1, floats(in[3]), 1)
	}
	o.derive = func(_, gradient *G.Node) G.Nodes {
		around.gradient = gradient // gorgonia derives the norm later, since it comes earlier
		return G.Nodes{inputGradient(kernels, x, w, gradient), matrixGradient(kernels, x, gradient), biasGradient(kernels.ISA, gradient), nil}
	}
	return o.apply(x, w, b, around.value)
}
