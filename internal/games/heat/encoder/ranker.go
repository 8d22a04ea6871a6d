package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

const (
	// Of a card's burden, what counts in 256 if a play leaves it in the hand: as a card that can be discarded, and as one that cannot.
	// Less than all does, since two cards that would each suit the next corner are little better than one.
	keptShare, stuckShare = 212, 108
	// mostLoss is the most by which a play is ranked behind the best.
	mostLoss = 1023
)

// A ranker makes an entry of a plan from the times of its plays.
type ranker struct {
	options  []option              // by gear
	ends     [heat.MaxGear + 1]int // of each gear's
	pools    []pool                // by engine
	outcomes [][]outcome           // by the engine after the shift, and by option

	// At the entry in hand. The indexes of these ranks are those of options.
	reachable, sorted []rank
}

// An option is a set of cards that the rules allow.
type option struct {
	set   uint16 // its index in cardSets
	class uint8  // its flips times planSpeeds, plus its speed
}

// A pool is all the cards but the Heat in the engine, with the hands dealt from it that allow each option.
type pool struct {
	cards   heat.Pile
	allowed []allowance
}

// An allowance has deals for fresh hands, and for those that start with one card of a kind, or with two.
type allowance struct {
	fresh            dealSet
	withTwo, withOne [heat.Heat + 1]dealSet
}

func newRanker(p *plan, cards heat.Pile) (r ranker) {
	for gear := 1; gear <= heat.MaxGear; gear++ {
		for i := range cardSets {
			if s := &cardSets[i]; int(s.gear) == gear && cards.Holds(s.cards) && (s.cooled == 0 || !p.coolFromDiscard && int(s.cooled) <= p.cooldown[gear]) {
				class := s.cards.Count(heat.Stress) * planSpeeds
				for c, speed := range p.speeds {
					class += speed * s.cards.Count(heat.Card(c))
				}
				r.options = append(r.options, option{uint16(i), uint8(class)})
			}
		}
		r.ends[gear] = len(r.options)
	}
	for inEngine := range p.engines {
		r.pools, r.outcomes = append(r.pools, r.newPool(cards-heat.Heat.Pile(inEngine), p.hand)), append(r.outcomes, make([]outcome, len(r.options)))
	}
	r.reachable, r.sorted = make([]rank, len(r.options)), make([]rank, len(r.options))
	return r
}

func (r *ranker) newPool(cards heat.Pile, hand int) pool {
	var drawn drawings
	drawn.draw(cards, 0, hand)
	allowed := make([]allowance, len(r.options))
	deal := func(kept heat.Pile, field func(*allowance) *dealSet) {
		var h hands
		h.fill(kept, &drawn, hand)
		for i, o := range r.options {
			*field(&allowed[i]) = h.allow(&cardSets[o.set])
		}
	}
	deal(0, func(a *allowance) *dealSet { return &a.fresh })
	for c := range heat.Heat + 1 {
		deal(c.Pile(1), func(a *allowance) *dealSet { return &a.withOne[c] })
		deal(c.Pile(2), func(a *allowance) *dealSet { return &a.withTwo[c] })
	}
	return pool{cards, allowed}
}

// sort ranks the options within reach, by a counting sort that takes a difference of 3 or less for none. best is the least time.
func (r *ranker) sort(p *plan, toGo, inEngine int, costs *[heat.MaxGear + 1]int, stalled int32) (sorted []rank, best int32) {
	best = stalled
	for gear := 1; gear <= heat.MaxGear; gear++ {
		if left, fee := inEngine-costs[gear], p.fee(toGo, costs[gear]); left >= 0 {
			for _, to := range r.outcomes[left][r.ends[gear-1]:r.ends[gear]] {
				best = min(best, to.time+fee)
			}
		}
	}
	const step = 4
	var starts [(mostLoss + 1) / step]uint16
	reachable := r.reachable[:0]
	for gear := 1; gear <= heat.MaxGear; gear++ {
		left, fee := inEngine-costs[gear], p.fee(toGo, costs[gear])
		for i := r.ends[gear-1]; i < r.ends[gear] && left >= 0; i++ {
			to := &r.outcomes[left][i]
			loss := min(to.time+fee-best, mostLoss)
			reachable = append(reachable, newRank(loss, int(to.spaces), i))
			starts[uint8(loss/step)]++
		}
	}
	count := uint16(0)
	for i, n := range &starts {
		starts[i], count = count, count+n
	}
	for _, ranked := range reachable {
		place := &starts[uint8(ranked.loss()/step)]
		r.sorted[*place] = ranked
		*place++
	}
	return r.sorted[:count], best
}

// wanted keeps the ranks that some hand would play, and reports whether every fresh hand has one.
func (o *pool) wanted(sorted []rank) (kept []rank, allPlay bool) {
	var covered allowance
	kept = sorted[:0]
	for _, r := range sorted {
		a := &o.allowed[r.index()]
		gained := a.fresh &^ covered.fresh
		for c, allowed := range &a.withTwo {
			gained |= allowed &^ covered.withTwo[c]
		}
		if gained == 0 {
			continue
		}
		kept, covered.fresh = append(kept, r), covered.fresh|a.fresh
		everywhere := covered.fresh
		for c, allowed := range &a.withTwo {
			covered.withTwo[c] |= allowed
			everywhere &= covered.withTwo[c]
		}
		if everywhere == everyDeal {
			break
		}
	}
	return kept, covered.fresh == everyDeal
}

// rank returns the time and the detail of an entry, and adds its ranks to the plan's. costs are of the shift to each gear.
func (r *ranker) rank(p *plan, toGo, inEngine int, costs *[heat.MaxGear + 1]int, stalled int32) (time int32, at planDetail) {
	pool := &r.pools[inEngine]
	sorted, best := r.sort(p, toGo, inEngine, costs, stalled)
	ranks, allPlay := pool.wanted(sorted)
	if stalled = min(stalled-best, mostLoss); allPlay { // A hand that allows none of them likely allows one that was left out.
		stalled = min(stalled, ranks[len(ranks)-1].loss()+roundTime/4)
	}
	at = planDetail{firstRank: int32(len(p.ranks)), ranks: int16(len(ranks)), stalled: int16(stalled)}

	for _, ranked := range ranks {
		p.ranks = append(p.ranks, newRank(ranked.loss(), int(ranked.spaces()), int(r.options[ranked.index()].set)))
	}
	loss := r.dealFresh(&at, ranks, inEngine, costs)
	pool.weighCards(&at, p, ranks, loss)
	return roundTime + best + loss/deals, at
}

// dealFresh plays each fresh hand by some ranks, sets what follows from that, and returns the sum of their losses.
func (r *ranker) dealFresh(at *planDetail, ranks []rank, inEngine int, costs *[heat.MaxGear + 1]int) (loss int32) {
	var (
		carried, later [heat.Heat + 1]int32
		moves          [1 << moveBits]int32
	)
	left := everyDeal
	for _, ranked := range ranks {
		allowed := r.pools[inEngine].allowed[ranked.index()].fresh & left
		if count := allowed.size(); count > 0 {
			loss, moves[ranked.spaces()], left = loss+ranked.loss()*count, moves[ranked.spaces()]+count, left&^allowed
			next := r.outcomes[inEngine-costs[cardSets[r.options[ranked.index()].set].gear]][ranked.index()].next
			for c := range carried {
				carried[c], later[c] = carried[c]+count*int32(next.kept[c]), later[c]+count*int32(next.burden[c])
			}
		}
	}
	moves[0] += left.size()
	at.moves = quantiles(&moves)
	for c := range carried {
		at.carried[c], at.later[c] = int8(carried[c]/deals), int8(later[c]/deals)
	}
	return loss + int32(at.stalled)*left.size()
}

// weighCards sets an entry's burdens, by how much more than the fresh hands those with a card of each kind lose.
func (o *pool) weighCards(at *planDetail, p *plan, ranks []rank, freshLoss int32) {
	usual := func(b *burdens) int32 {
		return b.of(o.cards) * int32(p.hand) / int32(max(p.hand, o.cards.Size()))
	}
	usualCarried := usual(&at.carried)
	for c := range heat.Heat + 1 {
		left, loss := everyDeal, int32(0)
		for _, ranked := range ranks {
			allowed := o.allowed[ranked.index()].withOne[c] & left
			loss, left = loss+ranked.loss()*allowed.size(), left&^allowed
		}
		loss += int32(at.stalled) * left.size()
		burden := int((loss-freshLoss)/deals + int32(at.carried[c]) - usualCarried/int32(p.hand))
		if at.burden[c], at.kept[c] = layout.Clip(burden, 127), layout.Clip(burden*stuckShare/256, 127); p.discardable.Count(c) > 0 {
			at.kept[c] = layout.Clip(min(burden, 0)*keptShare/256, 127)
		}
	}
	at.fresh, at.usualKept = int16(freshLoss/deals+usualCarried), int16(usual(&at.kept))
}

// quantiles returns evenly spaced ones, given the deals that move each number of spaces.
func quantiles(moves *[1 << moveBits]int32) (at [8]uint8) {
	spaces, seen := 0, moves[0]
	for i := range at {
		for ; int(seen) <= (2*i+1)*deals/(2*len(at)); seen += moves[spaces] {
			spaces++
		}
		at[i] = uint8(spaces)
	}
	return at
}
