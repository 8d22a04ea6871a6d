package nn

import (
	"unsafe"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// A tag's key is its column times 256, plus its byte.
const keys = encoding.Columns << 8

// The value and the win logit take the unused keys of "no tag" in the first two columns, and the auxiliary outputs those of the next.
const winKey = 1 << 8

// usedOutputs lists, for each row of a batch, the head's outputs that it needs:
// the value, the win logit, the auxiliary ones, then each tag that one of its actions has.
type usedOutputs struct {
	offsets []int32
	outputs []int32
	keys    []uint16 // of the same entries
	always  int      // how many outputs every row has
	// lister is nil but under BF16, whose kernels list and sum tags in another order, and so round differently.
	lister *simd.TagLister

	outputOf [keys]int32
	unlisted [keys]uint8 // 1 for a tag that the present row has yet to list
	// byKey holds one row's outputs, or their gradients.
	byKey    [keys]float32
	products []float32 // of one row
}

func newUsedOutputs(isa simd.ISA, shape Shape, rows int) *usedOutputs {
	capacity := rows*shape.Outputs() + max(simd.DotsGroup, simd.TagSlack) // the kernels run a little past the end
	u := &usedOutputs{offsets: make([]int32, rows+1), outputs: make([]int32, capacity), keys: make([]uint16, capacity)}
	u.outputOf[winKey], u.products = winOutput, make([]float32, shape.Outputs()+simd.DotsGroup)
	next := int32(estimates)
	for column, tags := range shape.Tags {
		for tag := 1; tag <= tags; tag++ {
			u.outputOf[column<<8+tag], u.unlisted[column<<8+tag] = next, 1
			next++
		}
	}
	u.always = estimates + shape.Auxiliary
	for column := estimates; column < u.always; column++ {
		u.outputOf[column<<8] = next
		next++
	}
	if isa == simd.BF16 {
		u.lister = simd.NewTagLister(shape.Tags, estimates)
	}
	return u
}

func wordsOf(tags []encoding.Tags) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.SliceData(tags)), len(tags))
}

// list finds the outputs of a row, and puts zeros after them to fill a last group of Dots. The rows must come in order.
func (u *usedOutputs) list(row int, actions []encoding.Tags) (outputs []int32, listed []uint16) {
	first, n := u.offsets[row], u.always
	outputs, listed = u.outputs[first:], u.keys[first:]
	for column := range n {
		outputs[column] = u.outputOf[column<<8%keys]
	}
	if u.lister != nil {
		n += u.lister.List(outputs[n:], listed[n:], wordsOf(actions))
	} else {
		n += u.listAsTheyCome(outputs[n:], listed[n:], actions)
	}
	u.offsets[row+1], *(*[simd.DotsGroup]int32)(outputs[n:]) = first+int32(n), [simd.DotsGroup]int32{}
	return outputs[:n], listed[:n]
}

// listAsTheyCome writes the outputs and the keys of some actions' tags, each once, and returns how many there are.
func (u *usedOutputs) listAsTheyCome(outputs []int32, listed []uint16, actions []encoding.Tags) (n int) {
	unlisted := &u.unlisted
	// Each key is written, and kept only if new, since a branch could not be predicted. Four columns'
	// flags are read before any is written, so that those loads do not wait for the stores.
	for _, a := range actions {
		for column := encoding.Tags(0); a != 0; column, a = column+4<<8, a>>32 {
			k0, k1, k2, k3 := column|a&0xff, column|1<<8|a>>8&0xff, column|2<<8|a>>16&0xff, column|3<<8|a>>24&0xff
			n1 := n + int(unlisted[k0%keys])
			n2 := n1 + int(unlisted[k1%keys])
			n3 := n2 + int(unlisted[k2%keys])
			n4 := n3 + int(unlisted[k3%keys])
			unlisted[k0%keys], unlisted[k1%keys], unlisted[k2%keys], unlisted[k3%keys] = 0, 0, 0, 0
			listed[n], listed[n1], listed[n2], listed[n3], n = uint16(k0), uint16(k1), uint16(k2), uint16(k3), n4
		}
	}
	for i, key := range listed[:n] {
		outputs[i], unlisted[key%keys] = u.outputOf[key%keys], 1
	}
	return n
}

func (u *usedOutputs) span(row int) (first, end int32) { return u.offsets[row], u.offsets[row+1] }

// runHead sets z to each entry of a batch, and after those to the auxiliary outputs. h has the head's inputs.
func (u *usedOutputs) runHead(isa simd.ISA, z, h, w, b []float32, offsets []int32, tags []encoding.Tags) {
	rows, products, auxiliary := len(offsets)-1, u.products, z[len(tags):]
	width := len(h) / rows
	for column := range encoding.Columns {
		u.byKey[column<<8] = 0
	}
	for row := range rows {
		actions := tags[offsets[row] : offsets[row+1]-estimates]
		outputs, listed := u.list(row, actions)
		whole := (len(outputs) + simd.DotsGroup - 1) &^ (simd.DotsGroup - 1)
		isa.Dots(products, outputs[:whole], w, h[row*width:][:width])
		for i := estimates; i < u.always; i++ {
			auxiliary[row*(u.always-estimates)+i-estimates] = products[i] + b[outputs[i]]
		}
		logits := z[offsets[row]:][:len(actions)+estimates]
		u.sumByAction(logits, actions, listed[u.always:], outputs[u.always:], products[u.always:], b)
		logits[len(actions)], logits[len(actions)+1] = products[1]+b[1], products[0]+b[0]
	}
}

// sumByAction is [simd.SumByAction] on any CPU.
func (u *usedOutputs) sumByAction(logits []float32, actions []encoding.Tags, listed []uint16, outputs []int32, products, bias []float32) {
	if u.lister != nil && len(listed) > 0 {
		simd.SumByAction(logits, wordsOf(actions), listed, outputs, products, bias)
		return
	}
	t := &u.byKey
	for i, key := range listed {
		t[key%keys] = products[i] + bias[outputs[i]]
	}
	for i, a := range actions {
		logits[i] = ((t[a&0xff] + t[1<<8|a>>8&0xff]) + (t[2<<8|a>>16&0xff] + t[3<<8|a>>24&0xff])) +
			((t[4<<8|a>>32&0xff] + t[5<<8|a>>40&0xff]) + (t[6<<8|a>>48&0xff] + t[7<<8|a>>56]))
	}
}

// sumByTag is [simd.SumByTag] on any CPU. The tags' entries of byKey must be 0, and it leaves them so.
func (u *usedOutputs) sumByTag(sums []float32, listed []uint16, actions []encoding.Tags, gradients []float32) {
	if u.lister != nil && len(listed) > 0 {
		simd.SumByTag(sums, listed, wordsOf(actions), gradients)
		return
	}
	t := &u.byKey
	for i, g := range gradients[:len(actions)] {
		a := actions[i]
		t[a&0xff] += g
		t[1<<8|a>>8&0xff] += g
		t[2<<8|a>>16&0xff] += g
		t[3<<8|a>>24&0xff] += g
		if a>>32 != 0 {
			t[4<<8|a>>32&0xff] += g
			t[5<<8|a>>40&0xff] += g
			t[6<<8|a>>48&0xff] += g
			t[7<<8|a>>56] += g
		}
	}
	for i, key := range listed {
		sums[i], t[key%keys] = t[key%keys], 0
	}
}
