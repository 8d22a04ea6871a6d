//go:build !js

package nn

import (
	"bytes"
	"unsafe"

	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// leastLiveRows is the smallest batch for which it pays to leave out columns.
const leastLiveRows = 24

// liveColumns knows which features have ever been other than 0. In training, those of
// modules and rules that are not in play never are, and can be half of an encoding.
type liveColumns struct {
	isLive     []bool
	live, dead []columns
	count      int
	zeros      []byte
	packed     []float32 // the live columns of the last batch
}

// columns are adjacent ones.
type columns struct{ first, end int }

func newLiveColumns(rows, width int) *liveColumns {
	return &liveColumns{
		isLive: make([]bool, width), live: make([]columns, 0, width), dead: append(make([]columns, 0, width), columns{0, width}),
		zeros: make([]byte, 4*width), packed: simd.Aligned(rows * width),
	}
}

func (c *liveColumns) fits(row []float32) bool {
	for _, d := range c.dead {
		if size := 4 * (d.end - d.first); !bytes.Equal(unsafe.Slice((*byte)(unsafe.Pointer(&row[d.first])), size), c.zeros[:size]) {
			return false
		}
	}
	return true
}

// admit makes a row's columns live, and any short gap between, which would cost more to skip than to multiply.
// They live in the twos that bfloat16 pairs, whose sums would otherwise round by which columns had been seen.
func (c *liveColumns) admit(row []float32) {
	const shortGap = 3
	c.live, c.dead, c.count = c.live[:0], c.dead[:0], 0
	for i, v := range row {
		if c.isLive[i] = c.isLive[i] || v != 0 || row[min(i^1, len(row)-1)] != 0 || i < 2; !c.isLive[i] {
			continue
		}
		if last := len(c.live) - 1; last >= 0 && i-c.live[last].end <= shortGap {
			c.live[last].end = i + 1
		} else {
			c.live = append(c.live, columns{i, i + 1})
		}
	}
	for i, l := range c.live {
		next := len(row)
		if i+1 < len(c.live) {
			next = c.live[i+1].first
		}
		if c.count += l.end - l.first; l.end < next {
			c.dead = append(c.dead, columns{l.end, next})
		}
	}
	if c.count > len(row)*3/4 { // Packing would cost more than it saves.
		c.live, c.dead, c.count = append(c.live[:0], columns{0, len(row)}), c.dead[:0], len(row)
	}
}

// pack returns the live columns of a batch.
func (c *liveColumns) pack(x []float32) []float32 {
	width := len(c.isLive)
	for rest := x; len(rest) > 0 && len(c.dead) > 0; rest = rest[width:] {
		if c.count == 0 || !c.fits(rest) {
			c.admit(rest[:width])
		}
	}
	if len(c.dead) == 0 {
		return x
	}
	for to := c.packed; len(x) > 0; x = x[width:] {
		for _, l := range c.live {
			to = to[copy(to, x[l.first:l.end]):]
		}
	}
	return c.packed
}

// firstDense is [dense] for the features, without the products of their dead columns. The
// vector kernels add up in order, so that not a bit of any result changes.
func firstDense(kernels *simd.Multiplier, x, w, b *G.Node) *G.Node {
	m, k, n := x.Shape()[0], w.Shape()[0], w.Shape()[1]
	if m < leastLiveRows || !kernels.Covers(n) {
		return dense(kernels, x, w, b)
	}
	o, y := newOp("first dense", m, n)
	c, room := newLiveColumns(m, k), simd.Aligned(k*n) // for the live rows of w, or of its gradient
	var packed []float32
	o.rectified, o.wrt = true, []bool{false, true, true}
	o.run = func(in []G.Value) {
		w := floats(in[1])
		if packed = c.pack(floats(in[0])); len(c.dead) > 0 {
			to := room
			for _, l := range c.live {
				to = to[copy(to, w[l.first*n:l.end*n]):]
			}
			w = room
		}
		kernels.Mul(y, packed, w, m, n, c.count, simd.Finish{Bias: floats(in[2]), ReLU: true})
	}
	o.derive = func(output, gradient *G.Node) G.Nodes {
		dz := gate(output, gradient)
		backward, dw := newOp("first dense dW", k, n)
		backward.run = func(in []G.Value) {
			kernels.MulLeftTransposed(room, packed, floats(in[0]), c.count, n, m)
			from := room
			for _, l := range c.live {
				from = from[copy(dw[l.first*n:l.end*n], from):]
			}
			for _, d := range c.dead { // the optimiser sums into a gradient
				clear(dw[d.first*n : d.end*n])
			}
		}
		return G.Nodes{nil, backward.apply(dz), biasGradient(kernels.ISA, dz)}
	}
	return o.apply(x, w, b)
}
