package nn

import (
	"unsafe"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// usedOutputs lists, for each row of a batch, the head's outputs that it needs:
// the value, the win logit, the auxiliary ones, then the tags of its actions.
type usedOutputs struct {
	offsets []int32
	outputs []int32
	keys    []uint16 // of the same entries
	always  []int32  // the outputs that every row has

	tagger   *simd.Tagger
	picker   simd.Picker
	products []float32 // of one row
}

func newUsedOutputs(isa simd.ISA, shape Shape, rows int) *usedOutputs {
	capacity := rows*shape.Outputs() + max(simd.DotsGroup, simd.TagSlack) // the kernels run a little past the end
	u := &usedOutputs{
		offsets: make([]int32, rows+1), outputs: make([]int32, capacity), keys: make([]uint16, capacity), always: []int32{valueOutput, winOutput},
		tagger: isa.NewTagger(shape.Tags, estimates), picker: simd.Picker{ISA: isa}, products: make([]float32, shape.Outputs()+simd.DotsGroup),
	}
	for output := shape.Outputs() - shape.Auxiliary; output < shape.Outputs(); output++ {
		u.always = append(u.always, int32(output))
	}
	return u
}

func wordsOf(tags []encoding.Tags) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.SliceData(tags)), len(tags))
}

// list finds the outputs of a row, and puts zeros after them to fill a last group of products. The rows must come in order.
func (u *usedOutputs) list(row int, actions []uint64) (outputs []int32, listed []uint16) {
	first, n := u.offsets[row], len(u.always)
	outputs, listed = u.outputs[first:], u.keys[first:]
	for i := range n { // too few for copy
		outputs[i] = u.always[i]
	}
	n += u.tagger.List(outputs[n:], listed[n:], actions)
	u.offsets[row+1], *(*[simd.DotsGroup]int32)(outputs[n:]) = first+int32(n), [simd.DotsGroup]int32{}
	return outputs[:n], listed[:n]
}

func (u *usedOutputs) span(row int) (first, end int32) { return u.offsets[row], u.offsets[row+1] }

// runHead sets z to each entry of a batch, and after those to the auxiliary outputs. h has the head's inputs, and the picker its weights.
func (u *usedOutputs) runHead(z, h []float32, offsets []int32, tags []encoding.Tags) {
	rows, always, products, auxiliary := len(offsets)-1, len(u.always), u.products, z[len(tags):]
	u.picker.SetVectors(h, rows)
	for row := range rows {
		win := offsets[row+1] - estimates
		actions := wordsOf(tags[offsets[row]:win])
		outputs, listed := u.list(row, actions)
		u.picker.Products(products, outputs, row)
		for i := estimates; i < always; i++ {
			auxiliary[row*(always-estimates)+i-estimates] = products[i]
		}
		u.tagger.SumByAction(z[offsets[row]:], actions, listed[always:], products[always:])
		z[win], z[win+1] = products[winOutput], products[valueOutput]
	}
}
