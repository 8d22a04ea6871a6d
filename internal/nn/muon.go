//go:build !js

package nn

import (
	"math"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// Muon (Jordan et al., 2024) moves a matrix along its Nesterov momentum with all singular values set near 1.
const (
	muonMomentum = 0.8
	// muonSize is the root mean square of a step over the learning rate: about Adam's, so that one rate serves both.
	muonSize = 0.3
	// muonColumns is the width of the blocks that are orthogonalised independently. Blocks learn as
	// well as whole matrices, cost a third as much, and go to different threads with no barrier between.
	muonColumns = 64

	// Each Newton-Schulz step maps a singular value s to as + bs³ + cs⁵.
	newtonSchulzSteps         = 4
	newtonA, newtonB, newtonC = 3.4445, -4.7750, 2.0315
)

// A muonBlock is some adjacent columns of a hidden layer's matrix.
type muonBlock struct {
	part                         int // among the weights' Parts
	rows, columns, first, stride int
	gradient                     []float32 // rows by columns
}

func muonBlocks(part int, l Layer) (blocks []muonBlock) {
	for first := 0; first < l.Outputs; first += muonColumns {
		columns := min(muonColumns, l.Outputs-first)
		blocks = append(blocks, muonBlock{part, l.Inputs, columns, first, l.Outputs, simd.Aligned(l.Inputs * columns)})
	}
	return blocks
}

// row returns the block's part of a row of a whole matrix.
func (b *muonBlock) row(matrix []float32, i int) []float32 {
	return matrix[i*b.stride+b.first:][:b.columns]
}

// sum adds up the learners' gradients, and returns the sum of the result's squares.
func (b *muonBlock) sum(isa simd.ISA, learners []*Learner) float64 {
	for i := range b.rows {
		total := b.gradient[i*b.columns:][:b.columns]
		copy(total, b.row(learners[0].Gradients[b.part], i))
		for _, l := range learners[1:] {
			isa.Blend(total, 1, b.row(l.Gradients[b.part], i), 1)
		}
	}
	return float64(isa.SumSquares(b.gradient))
}

// apply takes a step by the summed gradient times scale.
func (b *muonBlock) apply(o *orthogonaliser, weights, momentum []float32, scale float32, rate float64) {
	for i := range b.rows {
		g, m := b.gradient[i*b.columns:][:b.columns], b.row(momentum, i)
		o.isa.Blend(m, muonMomentum, g, scale)
		o.isa.Blend(g, scale, m, muonMomentum)
	}
	direction := o.run(b.gradient, b.rows, b.columns)
	step := float32(-rate * muonSize * math.Sqrt(float64(max(b.rows, b.columns))))
	for i := range b.rows {
		o.isa.Blend(b.row(weights, i), 1, direction[i*b.columns:], step)
	}
}

// flushEvery is how many steps apart a block's momentum is flushed.
const flushEvery = 32

// flush zeroes the momentum that a dead unit has left. It would decay into denormal numbers, on which some CPUs are a hundred times slower.
func (b *muonBlock) flush(momentum []float32) {
	const negligible = 1e-12
	for i := range b.rows {
		row := b.row(momentum, i)
		for j, m := range row {
			if m*m < negligible*negligible {
				row[j] = 0
			}
		}
	}
}

// An orthogonaliser is one thread's scratch space for Newton-Schulz iterations.
type orthogonaliser struct {
	isa                        simd.ISA
	gram, factor, total, spare []float32
	result                     []float32
}

func newOrthogonaliser(isa simd.ISA, maxRows int) *orthogonaliser {
	const square = muonColumns * muonColumns
	return &orthogonaliser{isa, simd.Aligned(square), simd.Aligned(square), simd.Aligned(square), simd.Aligned(square), simd.Aligned(maxRows * muonColumns)}
}

// run returns x with its singular values moved towards 1. The result holds until the next call, and x is overwritten.
//
// A step is X ← X·P, where P = aI + bR + cR² and R = XᵀX. So R ← P·R·P, and all the steps
// can run on these small square matrices, with X multiplied once by the product of the Ps.
func (o *orthogonaliser) run(x []float32, rows, n int) []float32 {
	isa, r, p, total, spare := o.isa, o.gram[:n*n], o.factor[:n*n], o.total[:n*n], o.spare[:n*n]
	multiply := func(c, a, b []float32) {
		isa.MatMul(c, simd.Left{Data: a, RowStride: n, Stride: 1}, b, len(a)/n, n, n, simd.Finish{})
	}
	// The iteration diverges unless the singular values start at 1 or less.
	isa.Blend(x, float32(1/(math.Sqrt(float64(isa.SumSquares(x)))+1e-12)), x, 0)
	isa.MatMul(r, simd.Left{Data: x, RowStride: 1, Stride: n}, x, n, n, rows, simd.Finish{})
	for step := range newtonSchulzSteps {
		multiply(p, r, r)
		isa.Blend(p, newtonC, r, newtonB)
		for i := range n {
			p[i*n+i] += newtonA
		}
		if step == 0 {
			copy(total, p)
		} else {
			multiply(spare, total, p)
			total, spare = spare, total
		}
		if step < newtonSchulzSteps-1 {
			multiply(spare, p, r)
			multiply(r, spare, p)
		}
	}
	multiply(o.result, x, total)
	return o.result[:len(x)]
}
