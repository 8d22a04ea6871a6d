//go:build !js

package nn

import (
	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// head computes each entry of a batch: the logits of a row's legal actions, then its estimates.
// The rows' auxiliary outputs follow the last entry that the batch has room for.
func head(isa simd.ISA, shape Shape, h, w, b *G.Node, batch inputs, sameWeights *bool) *G.Node {
	rows := h.Shape()[0]
	used := newUsedOutputs(isa, shape, rows)
	o, z := newOp("head", batch.tags.Shape()[0]+rows*shape.Auxiliary)
	o.wrt = []bool{true, true, true, false, false}
	o.run = func(in []G.Value) {
		if !*sameWeights {
			used.picker.SetMatrix(floats(in[1]), floats(in[2]))
		}
		used.runHead(z, floats(in[0]), int32s(in[3]), tagsOf(in[4]))
	}
	o.derive = func(output, gradient *G.Node) G.Nodes {
		du := usedGradient(used, output, gradient, batch)
		return G.Nodes{headInputGradient(isa, used, h, w, du), headMatrixGradient(isa, used, h, w, du), headBiasGradient(used, b, du), nil, nil}
	}
	return o.apply(h, w, b, batch.offsets, batch.tags)
}

// auxiliaryOf returns that part of the head's output, or of its gradient.
func auxiliaryOf(z []float32, batch inputs) []float32 { return z[batch.tags.Shape()[0]:] }

// usedGradient sums the entries' gradients into those of the outputs used. It
// takes the head as an input only so that it runs after the head has listed them.
func usedGradient(used *usedOutputs, head, gradient *G.Node, batch inputs) *G.Node {
	o, du := newOp("head outputs", len(used.outputs))
	o.run = func(in []G.Value) {
		dz, offsets, tags := floats(in[1]), int32s(in[2]), tagsOf(in[3])
		always, auxiliary := len(used.always), auxiliaryOf(dz, batch)
		for row := range len(offsets) - 1 {
			win := offsets[row+1] - estimates
			first, end := used.span(row)
			sums := du[first:end]
			used.tagger.SumByTag(sums[always:], used.keys[first:end][always:], wordsOf(tags[offsets[row]:win]), dz[offsets[row]:])
			sums[valueOutput], sums[winOutput] = dz[win+1], dz[win]
			if len(auxiliary) > 0 {
				auxiliary = auxiliary[copy(sums[estimates:always], auxiliary):]
			}
		}
	}
	return o.apply(head, gradient, batch.offsets, batch.tags)
}

func headInputGradient(isa simd.ISA, used *usedOutputs, h, w, du *G.Node) *G.Node {
	rows, width := h.Shape()[0], h.Shape()[1]
	o, dh := newOp("head dX", rows, width)
	gateOf := o.gateFor(h)
	o.run = func(in []G.Value) {
		gate, w, du := gateOf(in[0]), floats(in[1]), floats(in[2])
		for row := range rows {
			first, end := used.span(row)
			isa.Gather(dh[row*width:][:width], used.outputs[first:end], du[first:end], w, gate)
			if gate != nil {
				gate = gate[width:]
			}
		}
	}
	return o.apply(h, w, du)
}

func headMatrixGradient(isa simd.ISA, used *usedOutputs, h, w, du *G.Node) *G.Node {
	rows, width := h.Shape()[0], h.Shape()[1]
	o, dw := newOp("head dW", w.Shape()...)
	o.run = func(in []G.Value) {
		h, du := floats(in[0]), floats(in[1])
		clear(dw)
		for row := range rows {
			first, end := used.span(row)
			isa.Scatter(dw, used.outputs[first:end], du[first:end], h[row*width:][:width])
		}
	}
	return o.apply(h, du)
}

func headBiasGradient(used *usedOutputs, b, du *G.Node) *G.Node {
	o, db := newOp("head db", b.Shape()...)
	o.run = func(in []G.Value) {
		du := floats(in[0])
		clear(db)
		for i, output := range used.outputs[:used.offsets[len(used.offsets)-1]] {
			db[output] += du[i]
		}
	}
	return o.apply(du)
}
