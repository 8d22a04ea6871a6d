package encoder

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// These are in parts of 256.
const (
	towChance = 110 // that a slipstream is on offer
	// Of a card's burden, what counts if a play leaves it in the hand: as a card that can be discarded, and as one that cannot.
	// Less than all does, since two cards that would each suit the next corner are little better than one.
	keptShare, stuckShare = 170, 128
)

// mostLoss is the most by which an option is ranked behind the best.
const mostLoss = 1023

// A planner fills a plan, by dynamic programming from the finish backwards.
type planner struct {
	*plan
	flips   odds
	fastest int    // card
	deals   []deal // by engine

	// At the distance in hand: what each class of option leads to, by engine after cooling and by gear.
	after [][heat.MaxGear + 1][256]outcome
	stops [][planSpeeds]int32

	// At the entry in hand.
	outcomes []*outcome // by option; nil for one out of reach
	totals   []int32
	sorted   []rank
	wanted   []bool // by place in sorted
}

type outcome struct {
	time   int32
	spaces int
	next   *planDetail // at the mean of any flips
}

// A deal is the hands for one engine, drawn from all the cards but the Heat in that.
type deal struct {
	cards            heat.Pile
	fresh            hands
	withOne, withTwo [heat.Heat + 1]hands // of a kind
}

func newPlanner(p *plan, cards heat.Pile) *planner {
	b := &planner{
		plan: p, flips: newOdds(&p.speeds, p.deck&p.speedCards), fastest: slices.Max(p.speeds[:]), deals: make([]deal, p.engines),
		after: make([][heat.MaxGear + 1][256]outcome, p.engines), stops: make([][planSpeeds]int32, p.engines),
		outcomes: make([]*outcome, len(p.options)), totals: make([]int32, len(p.options)), sorted: make([]rank, len(p.options)), wanted: make([]bool, len(p.options)),
	}
	var drawn drawings
	for inEngine := range b.deals {
		d := &b.deals[inEngine]
		d.cards = cards - heat.Heat.Pile(inEngine)
		drawn.draw(d.cards, 0, p.hand)
		d.fresh.fill(0, &drawn, p.hand)
		for c := range heat.Heat + 1 {
			d.withOne[c].fill(c.Pile(1), &drawn, p.hand)
			d.withTwo[c].fill(c.Pile(2), &drawn, p.hand)
		}
	}
	return b
}

// usual is the burden of the average hand.
func (b *planner) usual(d *deal, of *burdens) int32 {
	return of.of(d.cards) * int32(b.hand) / int32(max(b.hand, d.cards.Size()))
}

// solve works out every entry at one distance. A turn can end where it began, so it improves on a guess.
func (b *planner) solve(toGo int) {
	for gear := 1; gear <= heat.MaxGear; gear++ {
		for inEngine := range b.engines {
			at := b.index(toGo, gear, inEngine)
			b.times[at], b.details[at] = roundTime+b.time(toGo-1, gear, inEngine), *b.detail(toGo-1, gear, inEngine)
		}
	}
	passes, ranked := 1, len(b.ranks)
	if b.track.NextLine(-toGo).At == 1-toGo { // a spin comes back here
		passes = 3
	}
	for range passes {
		b.ranks = b.ranks[:ranked]
		b.timePlays(toGo)
		for inEngine := range b.engines {
			for gear := 1; gear <= heat.MaxGear; gear++ {
				b.fillEntry(toGo, gear, inEngine)
			}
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
	for gear := 1; gear <= heat.MaxGear; gear++ {
		for inEngine := range b.stops {
			for speed := range (gear+1)*b.fastest + 1 {
				b.stops[inEngine][speed] = b.towed(&ahead, toGo, speed, gear, inEngine)
			}
			lands := func(time int32, spaces, inEngine int) outcome {
				return outcome{time, spaces, b.detail(toGo-spaces, gear, max(0, inEngine-ahead.owed(spaces, spaces)))}
			}
			var times [planSpeeds]int32
			after := &b.after[inEngine][gear]
			for speed := range gear*b.fastest + 1 {
				time, spaces, left := b.stops[inEngine][speed], speed, inEngine
				if inEngine >= b.boostCost {
					if boosted := b.flips.over(b.stops[inEngine-b.boostCost][speed:]) + heatFee(toGo, b.boostCost); boosted < time {
						time, spaces, left = boosted, speed+b.flips.mean, inEngine-b.boostCost
					}
				}
				times[speed], after[speed] = time, lands(time, spaces, left)
			}
			for flips := 1; flips <= gear; flips++ {
				for speed := range (gear-flips)*b.fastest + 1 {
					times[speed] = b.flips.over(times[speed:])
					after[flips*planSpeeds+speed] = lands(times[speed], speed+flips*b.flips.mean, inEngine)
				}
			}
		}
	}
}

// towed is the time after a move at a speed, with the chance that a slipstream follows it.
func (b *planner) towed(ahead *road, toGo, speed, gear, inEngine int) int32 {
	stop := func(spaces int) int32 {
		left := inEngine
		for _, line := range &ahead.lines {
			if int(line.after) > spaces {
				break
			}
			if left -= max(0, speed-int(line.limit)); left < 0 {
				return b.spun(toGo-int(line.after), gear)
			}
		}
		return b.rest(toGo-spaces, gear, left, 0) + heatFee(toGo, inEngine-left)
	}
	stay := stop(speed)
	if speed+b.slipstream >= toGo {
		return stay
	}
	return stay - max(0, stay-stop(speed+b.slipstream))*towChance/256
}

// timeOptions fills b.outcomes and b.totals for an entry, and returns the least total.
func (b *planner) timeOptions(toGo, gear, inEngine int) (best int32) {
	var costs [heat.MaxGear + 1]int
	for to := range costs {
		if steps := max(to-gear, gear-to); steps > 2 {
			costs[to] = b.engines
		} else if steps == 2 {
			costs[to] = b.shiftCost
		}
		if to < gear && b.track.IsFlooded(b.track.Space(-toGo)) {
			costs[to] += b.floodCost
		}
	}
	best = b.stalled(toGo, inEngine)
	for i := range b.options {
		o := &b.options[i]
		cost, cooled := costs[o.gear], int(o.cooled)
		if b.outcomes[i] = nil; cost > inEngine {
			continue
		}
		if b.coolFromDiscard { // Half of the Heat that is out is taken to lie there.
			cooled = min(b.cooldown[o.gear], (b.engines-inEngine)/2)
		}
		to := &b.after[min(inEngine-cost+cooled, b.engines-1)][o.gear][o.class]
		b.outcomes[i], b.totals[i] = to, to.time+heatFee(toGo, cost)+int32(to.next.usualKept)-to.next.kept.of(o.cards)
		best = min(best, b.totals[i])
	}
	return best
}

// stalled is the time after a turn with a hand that allows no play.
func (b *planner) stalled(toGo, inEngine int) int32 { return b.time(toGo, 1, inEngine) + roundTime/2 }

// sortOptions ranks those within reach, by a counting sort that takes a difference of 1 for none.
func (b *planner) sortOptions(best int32) []rank {
	var starts [mostLoss/2 + 2]uint16
	for i, to := range b.outcomes {
		if to != nil {
			b.totals[i] = min(b.totals[i]-best, mostLoss)
			starts[b.totals[i]/2+1]++
		}
	}
	count := uint16(0)
	for i, n := range &starts {
		count += n
		starts[i] = count
	}
	for i, to := range b.outcomes {
		if to != nil {
			place := &starts[b.totals[i]/2]
			b.sorted[*place] = newRank(b.totals[i], to.spaces, i)
			*place++
		}
	}
	return b.sorted[:count]
}

// keepWanted stores the ranks that some hand would play, which are about one in eight.
// It reports whether every fresh hand has a play.
func (b *planner) keepWanted(sorted []rank, d *deal) (allPlay bool) {
	clear(b.wanted)
	mark := func(h *hands) bool {
		left := everyDeal
		for i := 0; i < len(sorted) && left != 0; i++ {
			if allowed := h.allow(&b.options[sorted[i].option()]) & left; allowed != 0 {
				b.wanted[i], left = true, left&^allowed
			}
		}
		return left == 0
	}
	for c := range d.withTwo {
		mark(&d.withTwo[c])
	}
	allPlay = mark(&d.fresh)
	for i, r := range sorted {
		if b.wanted[i] {
			b.ranks = append(b.ranks, r)
		}
	}
	return allPlay
}

func (b *planner) fillEntry(toGo, gear, inEngine int) {
	d, best := &b.deals[inEngine], b.timeOptions(toGo, gear, inEngine)
	at := planDetail{firstRank: int32(len(b.ranks)), stalled: int16(min(b.stalled(toGo, inEngine)-best, mostLoss))}
	if b.keepWanted(b.sortOptions(best), d) { // A hand that allows none of them likely allows one that was left out.
		at.stalled = min(at.stalled, int16(b.ranks[len(b.ranks)-1].loss()+roundTime/4))
	}
	at.ranks = int16(len(b.ranks) - int(at.firstRank))
	b.followFresh(&at, d)

	loss, _ := b.playBest(&at, &d.fresh)
	carried := b.usual(d, &at.carried)
	for c := range heat.Heat + 1 {
		with, _ := b.playBest(&at, &d.withOne[c])
		burden := int((with-loss)/deals + int32(at.carried[c]) - carried/int32(b.hand))
		if at.burden[c], at.kept[c] = layout.Clip(burden, 127), layout.Clip(burden*stuckShare/256, 127); b.discardable.Count(c) > 0 {
			at.kept[c] = layout.Clip(min(burden, 0)*keptShare/256, 127)
		}
	}
	at.fresh, at.usualKept = int16(loss/deals+carried), int16(b.usual(d, &at.kept))
	i := b.index(toGo, gear, inEngine)
	b.times[i], b.details[i] = roundTime+best+loss/deals, at
}

// followFresh fills in where the fresh hands' plays lead.
func (b *planner) followFresh(at *planDetail, d *deal) {
	var (
		moves          [1 << moveBits]int32
		carried, later [heat.Heat + 1]int32
	)
	left := everyDeal
	for _, r := range b.ranks[at.firstRank:] {
		allowed := d.fresh.allow(&b.options[r.option()]) & left
		if allowed == 0 {
			continue
		}
		count, next := allowed.size(), b.outcomes[r.option()].next
		moves[r.spaces()], left = moves[r.spaces()]+count, left&^allowed
		for c := range carried {
			carried[c], later[c] = carried[c]+count*int32(next.kept[c]), later[c]+count*int32(next.burden[c])
		}
	}
	for c := range carried {
		at.carried[c], at.later[c] = int8(carried[c]/deals), int8(later[c]/deals)
	}
	spaces, seen := 0, moves[0]+left.size()
	for i := range at.moves {
		for ; int(seen) <= (2*i+1)*deals/(2*len(at.moves)); seen += moves[spaces] {
			spaces++
		}
		at.moves[i] = uint8(spaces)
	}
}
