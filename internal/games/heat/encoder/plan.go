package encoder

import (
	"context"
	"slices"
	"unsafe"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// What a plan adds to the rounds that it counts. Like all its times, these are in parts of [roundTime].
// They and the pacer's were tuned for the plan's own choices, among Legends.
const (
	stressTime = 72 // a Stress card from a spin
	tunnelTime = 12 // a turn that ends where nothing may be discarded
	forever    = 1 << 22

	// planSpaces is the least that a plan covers. It covers two laps at least, and earlier ones are like its first.
	planSpaces = 120
	// planSpeeds is above the speed of any four plain cards with a boost.
	planSpeeds = 48

	usualGear = 3
)

// A plan is the time that a car needs from each distance, gear and engine, if it is dealt a fresh hand
// there, plays it as well as it can and keeps the cards that suit what follows. It knows the circuit's corners,
// floods, tunnels and gravel. Of rivals it knows only that they often give a tow, and of upgrades or tokens nothing.
type plan struct {
	*planRules
	track   *heat.Track
	spaces  int // covered, back from the finish
	engines int
	lap     int32                 // the time of each earlier lap
	fees    [feeSpaces + 1]int32  // by the spaces to go, for one Heat
	beyond  [mostBeyond + 1]int32 // the time at each space past the finish
	times   []int32
	details []planDetail
	ranks   []rank
}

// A planDetail is what the hands dealt at one entry of a plan had in common.
type planDetail struct {
	// burden is the time that each kind of card adds by being in the hand, in place of another.
	burden burdens
	// kept is what each adds if an earlier play leaves it in the hand, given the chance to discard it.
	kept burdens
	// carried and later are the means of kept and of burden at the entries that the best plays lead to.
	carried, later burdens
	// moves are evenly spaced quantiles of the spaces that the best play covers.
	moves [8]uint8

	// The plays that some hand would play here are so many of the plan's ranks, the best first. Their indexes are in cardSets.
	firstRank int32
	ranks     int16
	stalled   int16 // is the loss of a hand that allows none of them
	// For the average hand: its loss with what it carries, and its sum of kept.
	fresh, usualKept int16
}

// planRules is all that a plan takes from a ruleset, so that rulesets that differ in nothing else share their plans.
type planRules struct {
	speeds                                      [heat.Stress]int
	cooldown, spinStress                        [heat.MaxGear + 1]int
	deck, speedCards, discardable               heat.Pile
	hand, extraHeat, extraStress, slipstream    int
	fastestFlip                                 int
	shiftCost, boostCost, floodCost, gravelCost int
	coolFromDiscard, nearestWins                bool
}

func newPlanRules(f *heat.Figures) planRules {
	return planRules{
		f.Speeds, f.Cooldown, f.SpinStress, f.Boxed, f.SpeedCards, f.Discardable, f.Deck.Hand, f.Championship.Heat, f.Championship.Stress, f.Slipstream, f.FastestFlip,
		f.DoubleShiftCost, f.BoostCost, f.FloodCost, f.GravelCost, f.CoolFromDiscard, f.NearestWins,
	}
}

type planKey struct {
	track *heat.Track
	rules *planRules
}

// Bytes implements [memo.Table].
func (p *plan) Bytes() int { return len(p.times)*(4+int(unsafe.Sizeof(planDetail{}))) + 4*len(p.ranks) }

// index finds an entry, for 1 to p.spaces to go.
func (p *plan) index(toGo, gear, engine int) int {
	return (toGo*heat.MaxGear+gear-1)*p.engines + min(engine, p.engines-1)
}

// fold takes whole laps off a distance to go until the plan covers it, and returns their time.
func (p *plan) fold(toGo int) (covered int, skipped int32) {
	if toGo <= p.spaces {
		return toGo, 0
	}
	laps := (toGo-p.spaces-1)/p.track.Spaces + 1
	return toGo - laps*p.track.Spaces, int32(laps) * p.lap
}

// time is that still needed after a turn, for a distance that the plan covers.
func (p *plan) time(toGo, gear, engine int) int32 {
	if toGo > 0 {
		return p.times[p.index(min(toGo, p.spaces), gear, engine)]
	}
	return p.beyond[min(-toGo, mostBeyond)]
}

func (p *plan) detail(toGo, gear, engine int) *planDetail {
	return &p.details[p.index(max(0, min(toGo, p.spaces)), gear, engine)]
}

func (p *plan) ranked(at *planDetail) []rank { return p.ranks[at.firstRank:][:at.ranks] }

// rest is the time after a turn that ends without a spin on a lane of a space, with what the road takes there.
func (p *plan) rest(toGo, gear, engine, lane int) int32 {
	if toGo <= 0 || len(p.track.Tunnels) == 0 && !p.track.HasGravel() {
		return p.time(toGo, gear, engine)
	}
	space := p.track.Space(-toGo)
	if p.track.OnGravel(space, lane) {
		engine = max(0, engine-p.gravelCost)
	}
	if p.track.InTunnel(space) {
		return p.time(toGo, gear, engine) + tunnelTime
	}
	return p.time(toGo, gear, engine)
}

// spun is the time after a spin at a line with so many spaces to go, which takes all the Heat in the engine.
func (p *plan) spun(toGo, gear, inEngine int) int32 {
	return p.time(toGo+1, 1, 0) + stressTime*int32(p.spinStress[gear]) + p.fee(toGo, inEngine)
}

func newPlan(ctx context.Context, key planKey, _ int) (*plan, error) {
	track, rules := key.track, key.rules
	cards := rules.deck + heat.Stress.Pile(max(0, track.Stress+rules.extraStress)) + heat.Heat.Pile(max(0, track.Heat+rules.extraHeat))
	p := &plan{planRules: rules, track: track, spaces: track.Spaces * max(2, (planSpaces-1)/track.Spaces+1), engines: cards.Count(heat.Heat) + 1}
	p.setFees()
	p.setFinish()
	entries := (p.spaces + 1) * heat.MaxGear * p.engines
	const usualRanks = 40
	p.times, p.details, p.ranks = make([]int32, entries), make([]planDetail, entries), make([]rank, 0, entries*usualRanks)
	b, what := newPlanner(p, cards), "studying "+track.Label()
	for toGo := 1; toGo <= p.spaces; toGo++ {
		if err := progress.Report(ctx, what, float64(toGo-1)/float64(p.spaces)); err != nil {
			return nil, err
		}
		b.solve(toGo)
	}
	p.ranks = slices.Clone(p.ranks) // without the spare room
	p.lap = p.time(p.spaces, usualGear, p.engines/2) - p.time(p.spaces-track.Spaces, usualGear, p.engines/2)
	return p, progress.Report(ctx, what, 1)
}
