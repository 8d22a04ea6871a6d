package encoder

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine/heat"
)

const (
	towChance = 104 // of a slipstream's being on offer, in 256
	// A fresh hand has Heat to cool more often than a real one, and is rid of its Stress for nothing.
	coolingTime, stressPlayed = 5, -4
)

// A planner fills a plan, by dynamic programming from the finish backwards.
type planner struct {
	*plan
	flips   odds
	fastest int // card
	ranker

	// At the distance in hand: what each class of play leads to, by engine after cooling and by gear.
	after [][heat.MaxGear + 1][256]outcome
	stops [][planSpeeds]int32
}

type outcome struct {
	time   int32
	spaces int32
	next   *planDetail // at the mean of any flips
}

func newPlanner(p *plan, cards heat.Pile) *planner {
	return &planner{
		plan: p, flips: newOdds(&p.speeds, p.deck&p.speedCards), fastest: slices.Max(p.speeds[:]), ranker: newRanker(p, cards),
		after: make([][heat.MaxGear + 1][256]outcome, p.engines), stops: make([][planSpeeds]int32, p.engines),
	}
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
			b.timeOptions(inEngine)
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
				return outcome{time, int32(spaces), b.detail(toGo-spaces, gear, max(0, inEngine-ahead.owed(spaces, spaces)))}
			}
			var times [planSpeeds]int32
			after := &b.after[inEngine][gear]
			for speed := range gear*b.fastest + 1 {
				time, spaces, left := b.stops[inEngine][speed], speed, inEngine
				if inEngine >= b.boostCost {
					if boosted := b.flips.over(b.stops[inEngine-b.boostCost][speed:]) + b.fee(toGo, b.boostCost); boosted < time {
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
				return b.spun(toGo-int(line.after), gear, inEngine)
			}
		}
		return b.rest(toGo-spaces, gear, left, 0) + b.fee(toGo, inEngine-left)
	}
	stay := stop(speed)
	if speed+b.slipstream >= toGo {
		return stay
	}
	return stay - max(0, stay-stop(speed+b.slipstream))*towChance/256
}

// timeOptions fills the ranker's outcomes for the Heat that is left after the shift.
func (b *planner) timeOptions(inEngine int) {
	for i, o := range b.options {
		set := &cardSets[o.set]
		cooled := int(set.cooled)
		if b.coolFromDiscard { // Half of the Heat that is out is taken to lie there.
			cooled = min(b.cooldown[set.gear], (b.engines-inEngine)/2)
		}
		to := b.after[min(inEngine+cooled, b.engines-1)][set.gear][o.class]
		to.time += int32(to.next.usualKept) - to.next.kept.of(set.cards) + int32(coolingTime*cooled+stressPlayed*set.cards.Count(heat.Stress))
		b.outcomes[inEngine][i] = to
	}
}

func (b *planner) fillEntry(toGo, gear, inEngine int) {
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
	at, stalled := b.index(toGo, gear, inEngine), b.time(toGo, 1, inEngine)+roundTime/2
	b.times[at], b.details[at] = b.rank(b.plan, toGo, inEngine, &costs, stalled)
}
