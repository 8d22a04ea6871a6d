package nn

import (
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

	outputOf [keys]int32
	unlisted [keys]uint8 // 1 for a tag that the present row has yet to list
	// byKey holds one row's outputs, or their gradients.
	byKey    [keys]float32
	products []float32 // of one row
}

func newUsedOutputs(shape Shape, rows int) *usedOutputs {
	capacity := rows*shape.Outputs() + simd.DotsGroup // list and Dots run a little past the end
	u := &usedOutputs{offsets: make([]int32, rows+1), outputs: make([]int32, capacity), keys: make([]uint16, capacity)}
	u.outputOf[winKey], u.products = 1, make([]float32, shape.Outputs()+simd.DotsGroup)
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
	return u
}

// list finds the outputs of a row. The rows must come in order.
func (u *usedOutputs) list(row int, actions []encoding.Tags) (outputs []int32, listed []uint16) {
	first, unlisted := u.offsets[row], &u.unlisted
	listed, n := u.keys[first:], u.always
	for column := range n {
		listed[column] = uint16(column << 8)
	}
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
	u.offsets[row+1] = first + int32(n)
	outputs, listed = u.outputs[first:][:n], listed[:n]
	for i, key := range listed {
		outputs[i], unlisted[key%keys] = u.outputOf[key%keys], 1
	}
	for _, key := range listed[:u.always] {
		unlisted[key%keys] = 0
	}
	return outputs, listed
}

func (u *usedOutputs) span(row int) (first, end int32) { return u.offsets[row], u.offsets[row+1] }

// runHead sets z to each entry of a batch, and after those to the auxiliary outputs. h has the head's inputs.
func (u *usedOutputs) runHead(isa simd.ISA, z, h, w, b []float32, offsets []int32, tags []encoding.Tags) {
	rows, products, auxiliary, t := len(offsets)-1, u.products, z[len(tags):], &u.byKey
	width := len(h) / rows
	for column := range encoding.Columns {
		t[column<<8] = 0
	}
	for row := range rows {
		actions := tags[offsets[row] : offsets[row+1]-estimates]
		outputs, listed := u.list(row, actions)
		// Any output will do to fill the last group, and what lies beyond the row's is some earlier row's.
		whole := (len(outputs) + simd.DotsGroup - 1) &^ (simd.DotsGroup - 1)
		isa.Dots(products, outputs[:whole], w, h[row*width:][:width])
		for i := estimates; i < u.always; i++ {
			auxiliary[row*(u.always-estimates)+i-estimates] = products[i] + b[outputs[i]]
		}
		for i := u.always; i < len(outputs); i++ {
			t[listed[i]%keys] = products[i] + b[outputs[i]]
		}
		logits := z[offsets[row]:][:len(actions)+estimates]
		for i, a := range actions {
			logits[i] = ((t[a&0xff] + t[1<<8|a>>8&0xff]) + (t[2<<8|a>>16&0xff] + t[3<<8|a>>24&0xff])) +
				((t[4<<8|a>>32&0xff] + t[5<<8|a>>40&0xff]) + (t[6<<8|a>>48&0xff] + t[7<<8|a>>56]))
		}
		logits[len(actions)], logits[len(actions)+1] = products[1]+b[1], products[0]+b[0]
	}
}
