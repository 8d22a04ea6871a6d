package encoder

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/pitwall-rl/pitwall/engine/heat"
)

// A cardSet is some cards to play, with the Heat that they then cool from the hand.
type cardSet struct {
	cards heat.Pile // with that Heat
	// needs are the holdings that allow it, the last repeated to fill the array.
	needs        [heat.MaxGear + 1]uint8
	gear, cooled uint8
}

// cardSets has all that any rules allow, and then blanks. All plans share it, so it stays in the cache.
var cardSets = func() (all [1 << setBits]cardSet) {
	sets := all[:0]
	var extend func(from heat.Card, s cardSet)
	extend = func(from heat.Card, s cardSet) {
		for c := from; c <= heat.Stress && s.gear < heat.MaxGear; c++ {
			more := s
			more.gear, more.cards = s.gear+1, s.cards+c.Pile(1)
			for i := int(s.gear); i < len(s.needs); i++ {
				more.needs[i] = holding(c, more.cards.Count(c))
			}
			sets = append(sets, more)
			extend(c, more)
		}
	}
	extend(0, cardSet{})
	for _, s := range sets {
		for s.cooled < mostAlike {
			s.cards, s.cooled = s.cards+heat.Heat.Pile(1), s.cooled+1
			s.needs[heat.MaxGear] = holding(heat.Heat, int(s.cooled))
			sets = append(sets, s)
		}
	}
	return all
}()

// A rank is a play at one entry of a plan. From its top bit it has the time lost to the best one, the spaces covered and an index.
type rank uint32

const moveBits, setBits = 6, 11

func newRank(loss int32, spaces, index int) rank {
	return (rank(loss)<<moveBits|rank(spaces))<<setBits | rank(index)
}

func (r rank) loss() int32   { return int32(r >> (moveBits + setBits)) }
func (r rank) spaces() int32 { return int32(r >> setBits % (1 << moveBits)) }
func (r rank) index() int    { return int(r % (1 << setBits)) }

// playBest sums, over the deals, the loss and the spaces of the first play of an entry that each hand allows.
func (p *plan) playBest(at *planDetail, h *hands) (loss, spaces int32) {
	left := everyDeal
	for _, r := range p.ranked(at) {
		allowed := h.allow(&cardSets[r.index()]) & left
		count := allowed.size()
		if loss, spaces, left = loss+r.loss()*count, spaces+r.spaces()*count, left&^allowed; left == 0 {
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

// The draw after next is taken to be of laterCards. So much of its burden counts in 256, after a play and after a discard.
const laterCards, laterAfterPlay, laterAfterDiscard = 5, 128, 200

// handTime is how much later than with a fresh hand a car gets there from an entry, if it keeps some cards and
// draws the rest. It also returns the mean spaces of its next move.
func (p *plan) handTime(at *planDetail, kept heat.Pile, d *drawings, laterShare int32) (time int32, spaces int) {
	var h hands
	h.fill(kept, d, p.hand)
	loss, moved := p.playBest(at, &h)
	count := max(0, p.hand-kept.Size())
	later := (d.burden(&at.later, count+laterCards) - d.burden(&at.later, count)) * laterShare / 256
	return (loss+deals/2)/deals + at.carried.of(kept) + d.burden(&at.carried, count) + later - int32(at.fresh), int(moved+deals/2) / deals
}
