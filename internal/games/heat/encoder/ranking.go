package encoder

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/pitwall-rl/pitwall/engine/heat"
)

// An option is a set of cards to play, with the Heat that it then cools from the hand.
type option struct {
	cards heat.Pile // with that Heat
	// needs are the holdings that allow it, the last repeated to fill the array.
	needs        [heat.MaxGear + 1]uint8
	gear, cooled uint8
	class        uint8 // its flips times planSpeeds, plus its speed
}

// listOptions returns all that can be played from some cards.
func (r *planRules) listOptions(cards heat.Pile) (options []option) {
	var extend func(from heat.Card, o option)
	extend = func(from heat.Card, o option) {
		for c := from; c <= heat.Stress && o.gear < heat.MaxGear; c++ {
			if o.cards.Count(c) == cards.Count(c) {
				continue
			}
			more, step := o, planSpeeds
			if c < heat.Stress {
				step = r.speeds[c]
			}
			more.gear, more.class, more.cards = o.gear+1, o.class+uint8(step), o.cards+c.Pile(1)
			for i := int(o.gear); i < len(o.needs); i++ {
				more.needs[i] = holding(c, more.cards.Count(c))
			}
			options = append(options, more)
			for heats := 1; !r.coolFromDiscard && heats <= min(r.cooldown[more.gear], cards.Count(heat.Heat), mostAlike); heats++ {
				cooling := more
				cooling.cards, cooling.cooled, cooling.needs[heat.MaxGear] = more.cards+heat.Heat.Pile(heats), uint8(heats), holding(heat.Heat, heats)
				options = append(options, cooling)
			}
			extend(c, more)
		}
	}
	extend(0, option{})
	return options
}

// A rank is an option at one entry of a plan. From its top bit it has the time lost to the best one, the spaces covered and its index.
type rank uint32

const moveBits, optionBits = 6, 11

func newRank(loss int32, spaces, option int) rank {
	return (rank(loss)<<moveBits|rank(spaces))<<optionBits | rank(option)
}

func (r rank) loss() int32   { return int32(r >> (moveBits + optionBits)) }
func (r rank) spaces() int32 { return int32(r >> optionBits % (1 << moveBits)) }
func (r rank) option() int   { return int(r % (1 << optionBits)) }

// playBest sums, over the deals, the loss and the spaces of the first option of an entry that each hand allows.
func (p *plan) playBest(at *planDetail, h *hands) (loss, spaces int32) {
	left := everyDeal
	for _, r := range p.ranks[at.firstRank:][:at.ranks] {
		allowed := h.allow(&p.options[r.option()]) & left
		if loss, spaces, left = loss+r.loss()*allowed.size(), spaces+r.spaces()*allowed.size(), left&^allowed; left == 0 {
			break
		}
	}
	return loss + int32(at.stalled)*left.size(), spaces
}

// burdens are the time that a card of each kind adds.
type burdens [heat.Heat + 1]int8

// of sums the burdens of some cards. It raises each by 128, and lets two multiplications do the eight.
func (b *burdens) of(cards heat.Pile) int32 {
	const lanes, signs = 0x00ff00ff00ff00ff, 0x8080808080808080
	counts, reversed := uint64(cards), bits.ReverseBytes64(binary.LittleEndian.Uint64((*[8]byte)(unsafe.Pointer(b))[:])^signs)
	return int32((counts&lanes*(reversed>>8&lanes)+counts>>8&lanes*(reversed&lanes))>>48) - 128*int32(cards.Size())
}

// The draw after next is taken to be of laterCards, and counts for laterShare in 256 of its burden.
const laterCards, laterShare = 5, 190

// handTime is how much later than with a fresh hand a car gets there from an entry, if it keeps some cards and
// draws the rest. It also returns the mean spaces of its next move.
func (p *plan) handTime(at *planDetail, kept heat.Pile, d *drawings) (time int32, spaces int) {
	var h hands
	h.fill(kept, d, p.hand)
	loss, moved := p.playBest(at, &h)
	count := max(0, p.hand-kept.Size())
	later := (d.burden(&at.later, count+laterCards) - d.burden(&at.later, count)) * laterShare / 256
	return (loss+deals/2)/deals + at.carried.of(kept) + d.burden(&at.carried, count) + later - int32(at.fresh), int(moved+deals/2) / deals
}
