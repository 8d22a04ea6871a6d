package simd

import "slices"

// An action is a word of eight tags: a byte for each column, 0 for none. A tag's key is its column times 256, plus its byte.
const (
	columns = 8
	keys    = columns << 8
)

// A Tagger goes between actions and their distinct tags. Under [BF16], whose CPUs can also permute and compress
// bytes, it lists and sums in another order, and so rounds differently. It is not safe for concurrent use.
type Tagger struct {
	spans []span // nil for plain Go

	numbers  [keys]int32
	unlisted [keys]uint8 // 1 for a tag that the present actions have yet to list
	// worths has the figures of SumByAction, and sums those of SumByTag.
	worths, sums [keys]float32
}

// A span is 64 of a column's bytes, which the assembly holds as a set of bits.
type span struct {
	set         int32 // its offset among the sets, in bytes
	number, key int32 // of its first byte
}

// mostSpanned is the most tags in a column for the assembly, which has two spans for each.
const mostSpanned = 127

// tagArgs describes actions and their listed tags to the assembly.
type tagArgs struct {
	actions            *uint64
	keys               *uint16
	numbers            *int32
	byAction, byTag    *float32
	spans              *span
	order              *[64]uint8
	actionCount, count int // the second of spans, or of listed tags
}

// TagSlack is how far past its results List may write, and how far past their keys the sums may read.
const TagSlack = 32

// byColumn takes the first four columns of sixteen actions.
var ascending, byColumn = func() (ascending, byColumn [64]uint8) {
	for i := range uint8(64) {
		ascending[i], byColumn[i] = i, i%16*8+i/16
	}
	return ascending, byColumn
}()

// NewTagger numbers the tags column by column, starting from first, given how many each column has.
func (isa ISA) NewTagger(tags [columns]int, first int) *Tagger {
	t, isVectored := new(Tagger), isa == BF16 && slices.Max(tags[:]) <= mostSpanned
	for column, n := range tags {
		for tag := 1; tag <= n; tag++ {
			t.numbers[column<<8+tag], t.unlisted[column<<8+tag] = int32(first+tag-1), 1
		}
		for from := 0; from <= n && isVectored; from += 64 {
			t.spans = append(t.spans, span{int32(from + 8*column), int32(first + from - 1), int32(column<<8 + from)})
		}
		first += n
	}
	return t
}

// Number returns that of a tag.
func (t *Tagger) Number(column, tag int) int { return int(t.numbers[column<<8+tag]) }

// List writes the numbers and the keys of some actions' tags, each once, and returns how many there are.
// The assembly leaves out a tag that every action has, which changes no softmax and gets no gradient.
func (t *Tagger) List(numbers []int32, listed []uint16, actions []uint64) (n int) {
	if t.spans != nil {
		return listTagsBF16(&tagArgs{numbers: &numbers[0], keys: &listed[0], actions: &actions[0], actionCount: len(actions), spans: &t.spans[0], count: len(t.spans), order: &ascending})
	}
	unlisted := &t.unlisted
	// Each key is written, and kept only if new, since a branch could not be predicted. Four columns'
	// flags are read before any is written, so that those loads do not wait for the stores.
	for _, a := range actions {
		for column := uint64(0); a != 0; column, a = column+4<<8, a>>32 {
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
		numbers[i], unlisted[key%keys] = t.numbers[key%keys], 1
	}
	return n
}

// SumByAction sets each action's entry of sums to the sum of byTag over those of its tags that are listed.
func (t *Tagger) SumByAction(sums []float32, actions []uint64, listed []uint16, byTag []float32) {
	sums, byTag = sums[:len(actions)], byTag[:len(listed)]
	switch w := &t.worths; {
	case len(listed) == 0:
		clear(sums)
	case t.spans != nil:
		sumByActionBF16(&tagArgs{byAction: &sums[0], actions: &actions[0], actionCount: len(actions), keys: &listed[0], count: len(listed), byTag: &byTag[0], order: &byColumn})
	default:
		for i, key := range listed {
			w[key%keys] = byTag[i]
		}
		for i, a := range actions {
			sums[i] = ((w[a&0xff] + w[1<<8|a>>8&0xff]) + (w[2<<8|a>>16&0xff] + w[3<<8|a>>24&0xff])) +
				((w[4<<8|a>>32&0xff] + w[5<<8|a>>40&0xff]) + (w[6<<8|a>>48&0xff] + w[7<<8|a>>56]))
		}
	}
}

// SumByTag sets each listed tag's entry of sums to the sum of byAction over the actions that have it.
func (t *Tagger) SumByTag(sums []float32, listed []uint16, actions []uint64, byAction []float32) {
	sums, byAction = sums[:len(listed)], byAction[:len(actions)]
	switch s := &t.sums; {
	case len(listed) == 0:
	case t.spans != nil:
		sumByTagBF16(&tagArgs{byTag: &sums[0], keys: &listed[0], count: len(listed), actions: &actions[0], actionCount: len(actions), byAction: &byAction[0]})
	default:
		for i, g := range byAction {
			a := actions[i]
			s[a&0xff] += g
			s[1<<8|a>>8&0xff] += g
			s[2<<8|a>>16&0xff] += g
			s[3<<8|a>>24&0xff] += g
			if a>>32 != 0 {
				s[4<<8|a>>32&0xff] += g
				s[5<<8|a>>40&0xff] += g
				s[6<<8|a>>48&0xff] += g
				s[7<<8|a>>56] += g
			}
		}
		for i, key := range listed {
			sums[i], s[key%keys] = s[key%keys], 0
		}
	}
}
