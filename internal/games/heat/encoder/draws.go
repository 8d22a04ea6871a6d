package encoder

import (
	"math/bits"
	"sync"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// A dealSet has a bit for each of the fixed shuffles that stand for all, so that one instruction asks something of every one.
type dealSet uint64

func (s dealSet) size() int32 { return int32(bits.OnesCount64(uint64(s))) }

const (
	deals     = 64
	everyDeal = ^dealSet(0)

	largestHand = 10
	// largestPile is the most cards that are shuffled one by one. A larger pile keeps its proportions.
	largestPile = 40
	// mostAlike is the most cards of one kind that a play can use.
	mostAlike = heat.MaxGear
)

// A shuffle has, for each card drawn and each place in the unshuffled pile, the deals in which that card came from before that place.
type shuffle [largestHand][largestPile + 1]dealSet

// shuffles are by the size of the pile. In each run of as many deals as there are cards, every card comes first once, second once and so on.
var shuffles = sync.OnceValue(func() *[largestPile + 1]shuffle {
	all, rng := new([largestPile + 1]shuffle), engine.RNG(0)
	var steps, places []int
	for size := 1; size <= largestPile; size++ {
		steps, places = append(steps, size-1), append(places, size-1)
		for deal := range deals {
			if deal%size == 0 {
				engine.Shuffle(&rng, steps)
				engine.Shuffle(&rng, places)
			}
			for nth, step := range steps[:min(size, largestHand)] {
				for before := places[(step+deal)%size] + 1; before <= size; before++ {
					all[size][nth][before] |= 1 << deal
				}
			}
		}
	}
	return all
})

// A drawing is what some draws bring. By kind, entry mostAlike-1+n has the deals with n cards or more, for n from 1-mostAlike.
type drawing [heat.Heat + 1][2 * mostAlike]dealSet

// drawings are the next draws from a deck, and then from the spare cards that are shuffled to replace it.
type drawings struct {
	deck, spare heat.Pile
	of          [largestHand + 1]drawing // by the cards drawn
}

// draw works out the drawings of up to count cards.
func (d *drawings) draw(deck, spare heat.Pile, count int) {
	const everyByte = 0x0101010101010101
	d.deck, d.spare = deck, spare
	for c := range d.of[0] {
		d.of[0][c] = [2 * mostAlike]dealSet{everyDeal, everyDeal, everyDeal, everyDeal}
	}
	drawn := 0
	for _, pile := range [...]heat.Pile{deck, spare} {
		size, ends := pile.Size(), pile*everyByte
		order := &shuffles()[min(size, largestPile)]
		for nth := 0; nth < size && drawn < count; nth, drawn = nth+1, drawn+1 {
			earlier := dealSet(0)
			for c := range heat.Heat + 1 {
				end := ends.Count(c)
				if size > largestPile {
					end = end * largestPile / size
				}
				was, now := &d.of[drawn][c], order[nth][end]&^earlier
				d.of[drawn+1][c] = [...]dealSet{everyDeal, everyDeal, everyDeal, everyDeal, was[4] | now, was[5] | was[4]&now, was[6] | was[5]&now, was[7] | was[6]&now}
				earlier |= now
			}
		}
	}
	for ; drawn < count; drawn++ {
		d.of[drawn+1] = d.of[drawn]
	}
}

// burden is the mean of that which so many draws bring.
func (d *drawings) burden(b *burdens, count int) int32 {
	size, spare := d.deck.Size(), d.spare.Size()
	if count <= size {
		return b.of(d.deck) * int32(count) / int32(max(1, size))
	}
	return b.of(d.deck) + b.of(d.spare)*int32(min(count-size, spare))/int32(max(1, spare))
}

// hands has one hand for each deal. An entry is the deals that have some [holding].
type hands [(heat.Heat + 1) * mostAlike]dealSet

// holding stands for so many cards of a kind, or more.
func holding(c heat.Card, count int) uint8 { return uint8(int(c)*mostAlike + count - 1) }

// fill makes the hands of some cards kept, and as many drawn as bring them to a size.
func (h *hands) fill(kept heat.Pile, d *drawings, size int) {
	drawn := &d.of[max(0, size-kept.Size())]
	for c := range heat.Heat + 1 {
		*(*[mostAlike]dealSet)(h[c*mostAlike:]) = [mostAlike]dealSet(drawn[c][mostAlike-min(kept.Count(c), mostAlike):])
	}
}

// allow returns the deals whose hands can make a play.
func (h *hands) allow(s *cardSet) dealSet {
	const size = uint8(len(h))
	return h[s.needs[0]%size] & h[s.needs[1]%size] & h[s.needs[2]%size] & h[s.needs[3]%size] & h[s.needs[4]%size]
}
