package encoder

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// plannedHands is how many hands stand for all at each entry of a plan.
const plannedHands = 96

// A planner fills a plan, by dynamic programming from the finish backwards.
type planner struct {
	*plan
	flips   odds
	fastest int    // card
	deals   []deal // by engine

	// At the distance in hand: the time after each play, by engine after cooling and by gear.
	after [][heat.MaxGear + 1]playTimes
}

// playTimes has, by flips times planSpeeds plus speed, a time shifted left by moveBits, with the spaces moved below it.
type playTimes [256]int32

const moveBits = 6

// A hand has the plays that it allows in each gear, as indexes of [playTimes].
type hand struct {
	cards heat.Pile
	plays [heat.MaxGear + 1][]uint8
}

// A deal is the hands for one engine.
type deal struct {
	hands [plannedHands]hand
	// counts has each hand's cards of each kind, and spreads their variance times plannedHands squared.
	counts  [heat.Heat + 1][plannedHands]int32
	spreads [heat.Heat + 1]int32
}

func newPlanner(p *plan, cards heat.Pile) *planner {
	b := &planner{plan: p, flips: newOdds(&p.speeds, p.deck&p.speedCards), fastest: slices.Max(p.speeds[:]), after: make([][heat.MaxGear + 1]playTimes, p.engines)}
	known := map[heat.Pile]hand{}
	b.deals = make([]deal, p.engines)
	for inEngine := range b.deals {
		d := &b.deals[inEngine]
		for i, dealt := range drawHands(cards, p.hand, inEngine) {
			if _, ok := known[dealt]; !ok {
				known[dealt] = b.newHand(dealt)
			}
			d.hands[i] = known[dealt]
		}
		for c := range heat.Heat + 1 {
			var sum, squares int32
			for i := range d.hands {
				n := int32(d.hands[i].cards.Count(c))
				d.counts[c][i], sum, squares = n, sum+n, squares+n*n
			}
			d.spreads[c] = max(1, squares*plannedHands-sum*sum)
		}
	}
	return b
}

// drawHands draws from all the cards but the Heat in the engine. Every engine gets the same
// shuffles, so that luck does not pass for Heat's worth, and each shuffle is cut at even steps.
func drawHands(cards heat.Pile, size, inEngine int) (hands [plannedHands]heat.Pile) {
	const cuts = 3
	var deck []heat.Pile // with no card for Heat in the engine
	for c := range heat.Heat + 1 {
		for nth := range cards.Count(c) {
			if deck = append(deck, c.Pile(1)); c == heat.Heat && nth < inEngine {
				deck[len(deck)-1] = 0
			}
		}
	}
	var rng engine.RNG
	for i := range hands {
		if i%cuts == 0 {
			engine.Shuffle(&rng, deck)
		}
		for n := 0; n < len(deck) && hands[i].Size() < size; n++ {
			hands[i] += deck[(i%cuts*len(deck)/cuts+n)%len(deck)]
		}
	}
	return hands
}

func (b *planner) newHand(cards heat.Pile) hand {
	h := hand{cards: cards}
	var extend func(from heat.Card, left heat.Pile, gear, play int)
	extend = func(from heat.Card, left heat.Pile, gear, play int) {
		if gear > 0 && !slices.Contains(h.plays[gear], uint8(play)) {
			h.plays[gear] = append(h.plays[gear], uint8(play))
		}
		for c := from; c <= heat.Stress && gear < heat.MaxGear; c++ {
			if step := planSpeeds; left.Count(c) > 0 {
				if c < heat.Stress {
					step = b.speeds[c]
				}
				extend(c, left-c.Pile(1), gear+1, play+step)
			}
		}
	}
	extend(0, cards, 0, 0)
	return h
}

// solve works out every entry at one distance. A turn can end where it began, so it improves on a guess.
func (b *planner) solve(toGo int) {
	for gear := 1; gear <= heat.MaxGear; gear++ {
		for inEngine := range b.engines {
			b.times[b.index(toGo, gear, inEngine)] = roundTime + b.time(toGo-1, gear, inEngine)
		}
	}
	passes := 1
	if b.track.NextLine(-toGo).At == 1-toGo { // a spin comes back here
		passes = 3
	}
	for range passes {
		b.timePlays(toGo)
		for inEngine := range b.engines {
			b.playHands(toGo, inEngine)
		}
	}
}

// timePlays fills b.after.
func (b *planner) timePlays(toGo int) {
	var (
		ahead road
		bare  heat.Road
	)
	ahead.survey(b.track, &bare, -toGo, 0)
	stops := make([][planSpeeds]int32, b.engines)
	for gear := 1; gear <= heat.MaxGear; gear++ {
		for inEngine := range stops {
			for speed := range (gear+1)*b.fastest + 1 {
				stops[inEngine][speed] = b.stop(&ahead, toGo, speed, gear, inEngine)
			}
			var times [planSpeeds]int32
			after := &b.after[inEngine][gear]
			for speed := range gear*b.fastest + 1 {
				time, move := stops[inEngine][speed], speed
				if inEngine >= b.boostCost {
					if boosted := b.flips.over(stops[inEngine-b.boostCost][speed:]); boosted < time {
						time, move = boosted, speed+b.flips.mean
					}
				}
				times[speed], after[speed] = time, time<<moveBits|int32(move)
			}
			for flips := 1; flips <= gear; flips++ {
				for speed := range (gear-flips)*b.fastest + 1 {
					times[speed] = b.flips.over(times[speed:])
					after[flips*planSpeeds+speed] = times[speed]<<moveBits | int32(speed+flips*b.flips.mean)
				}
			}
		}
	}
}

// stop is the time after a move at a speed.
func (b *planner) stop(ahead *road, toGo, speed, gear, inEngine int) int32 {
	for _, line := range &ahead.lines {
		if int(line.after) > speed {
			break
		}
		if inEngine -= max(0, speed-int(line.limit)); inEngine < 0 {
			return b.spun(toGo-int(line.after), gear)
		}
	}
	return b.rest(toGo-speed, gear, inEngine, 0)
}

// playHands fills the entries of one distance and engine.
func (b *planner) playHands(toGo, inEngine int) {
	floodCost := 0
	if b.track.IsFlooded(b.track.Space(-toGo)) {
		floodCost = b.floodCost
	}
	var best [heat.MaxGear + 1][plannedHands]int32 // by the gear before the shift
	stalled := (b.time(toGo, 1, inEngine) + roundTime/2) << moveBits
	for i := range plannedHands {
		h := &b.deals[inEngine].hands[i]
		coolable := h.cards.Count(heat.Heat)
		if b.coolFromDiscard { // Half of the rest is taken to lie there.
			coolable = (b.engines - inEngine - coolable) / 2
		}
		in := func(gear, cost int) int32 {
			least := int32(forever << moveBits)
			if cost <= inEngine {
				after := &b.after[min(inEngine-cost+min(coolable, b.cooldown[gear]), b.engines-1)][gear]
				for _, play := range h.plays[gear] {
					least = min(least, after[play])
				}
			}
			return least
		}
		first, second, third, fourth := in(1, 0), in(2, 0), in(3, 0), in(4, 0)
		downTo := [...]int32{1: first, second, third}
		if floodCost > 0 {
			downTo = [...]int32{1: in(1, floodCost), in(2, floodCost), in(3, floodCost)}
		}
		for gear, time := range [...]int32{
			1: min(first, second, in(3, b.shiftCost)),
			min(downTo[1], second, third, in(4, b.shiftCost)),
			min(in(1, b.shiftCost+floodCost), downTo[2], third, fourth),
			min(in(2, b.shiftCost+floodCost), downTo[3], fourth),
		} {
			if best[gear][i] = time; time == forever<<moveBits {
				best[gear][i] = stalled
			}
		}
	}
	for gear := 1; gear <= heat.MaxGear; gear++ {
		at := b.index(toGo, gear, inEngine)
		b.times[at], b.details[at] = b.deals[inEngine].summarise(&best[gear])
	}
}

// summarise takes the mean of the hands' times, their slope on each kind's count, and the quantiles of their moves.
func (d *deal) summarise(best *[plannedHands]int32) (mean int32, detail planDetail) {
	var (
		moves [1 << moveBits]uint8
		gaps  [plannedHands]int32
	)
	for _, packed := range best {
		mean += packed >> moveBits
		moves[packed&(1<<moveBits-1)]++
	}
	mean /= plannedHands
	for i, packed := range best {
		gaps[i] = packed>>moveBits - mean
	}
	for c := range d.counts {
		var even, odd int32
		for i, counts := 0, &d.counts[c]; i < plannedHands-1; i += 2 {
			even, odd = even+counts[i]*gaps[i], odd+counts[i+1]*gaps[i+1]
		}
		detail.burden[c] = layout.Clip(int((even+odd)*plannedHands/d.spreads[c]), 127)
	}
	spaces, seen := 0, int(moves[0])
	for i := range detail.moves {
		for ; seen <= (2*i+1)*plannedHands/(2*len(detail.moves)); seen += int(moves[spaces]) {
			spaces++
		}
		detail.moves[i] = uint8(spaces)
	}
	return roundTime + mean, detail
}
