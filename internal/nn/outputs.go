package nn

import (
	"unsafe"

	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// A tag's key is its column times 256, plus its byte.
const keys = encoding.Columns << 8

// usedOutputs lists, for each row of a batch, the head's outputs that it needs:
// the value, the win logit, the auxiliary ones, then each tag that one of its actions has.
type usedOutputs struct {
	offsets []int32
	outputs []int32
	always  []int32 // the outputs that every row has
	// lister is nil but under BF16. It lists tags in another order, which changes how a gradient rounds.
	lister *simd.Lister

	outputOf [keys]int32
	keyOf    []uint16
	unlisted [keys]uint8 // 1 for a tag that the present row has yet to list
	listed   []uint16    // the keys of one row
	// byKey holds one row's outputs, or their gradients.
	byKey    [keys]float32
	products []float32 // of one row
}

func newUsedOutputs(isa simd.ISA, shape Shape, rows int) *usedOutputs {
	const slack = max(simd.DotsGroup, simd.ListSlack) // list and Dots run a little past the end
	outputs := shape.Outputs()
	u := &usedOutputs{
		offsets: make([]int32, rows+1), outputs: make([]int32, rows*outputs+slack), always: []int32{0, 1},
		keyOf: make([]uint16, estimates, outputs), listed: make([]uint16, outputs+slack), products: make([]float32, outputs+slack),
	}
	for column, tags := range shape.Tags {
		for key := column<<8 + 1; key <= column<<8+tags; key++ {
			u.outputOf[key], u.unlisted[key], u.keyOf = int32(len(u.keyOf)), 1, append(u.keyOf, uint16(key))
		}
	}
	for output := len(u.keyOf); output < outputs; output++ {
		u.always = append(u.always, int32(output))
	}
	if isa == simd.BF16 {
		u.lister = simd.NewLister(shape.Tags, estimates)
	}
	return u
}

// list finds the outputs of a row. The rows must come in order.
func (u *usedOutputs) list(row int, actions []encoding.Tags) []int32 {
	outputs, n := u.outputs[u.offsets[row]:], len(u.always)
	for i, output := range u.always {
		outputs[i] = output
	}
	if u.lister != nil {
		n += u.lister.List(outputs[n:], wordsOf(actions))
	} else {
		n += u.listInOrder(outputs[n:], actions)
	}
	u.offsets[row+1] = u.offsets[row] + int32(n)
	return outputs[:n]
}

func wordsOf(tags []encoding.Tags) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.SliceData(tags)), len(tags))
}

// listInOrder writes the outputs of some actions' tags in the order in which they first come, and returns how many there are.
func (u *usedOutputs) listInOrder(outputs []int32, actions []encoding.Tags) (n int) {
	listed, unlisted := u.listed, &u.unlisted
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
	rows, products, auxiliary, t := len(offsets)-1, u.products, z[len(tags):], &u.byKey
	width, always, keyOf := len(h)/rows, len(u.always), u.keyOf
	for column := range encoding.Columns {
		t[column<<8] = 0
	}
	for row := range rows {
		actions := tags[offsets[row] : offsets[row+1]-estimates]
		outputs := u.list(row, actions)
		// Any output will do to fill the last group, and what lies beyond the row's is some earlier row's.
		whole := (len(outputs) + simd.DotsGroup - 1) &^ (simd.DotsGroup - 1)
		isa.Dots(products, outputs[:whole], w, h[row*width:][:width])
		for i := estimates; i < always; i++ {
			auxiliary[row*(always-estimates)+i-estimates] = products[i] + b[outputs[i]]
		}
		for i := always; i < len(outputs); i++ {
			t[keyOf[outputs[i]]%keys] = products[i] + b[outputs[i]]
		}
		logits := z[offsets[row]:][:len(actions)+estimates]
		for i, a := range actions {
			logits[i] = ((t[a&0xff] + t[1<<8|a>>8&0xff]) + (t[2<<8|a>>16&0xff] + t[3<<8|a>>24&0xff])) +
				((t[4<<8|a>>32&0xff] + t[5<<8|a>>40&0xff]) + (t[6<<8|a>>48&0xff] + t[7<<8|a>>56]))
		}
		logits[len(actions)], logits[len(actions)+1] = products[1]+b[1], products[0]+b[0]
	}
}
