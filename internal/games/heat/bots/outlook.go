package bots

import (
	"github.com/pitwall-rl/pitwall/engine/heat"
)

const (
	never = 1e9
	// speeds is above the speed of any play.
	speeds = 40
)

// odds are the chances of each speed that a flip can add.
type odds struct {
	count   int
	speeds  [heat.Stress]int
	chances [heat.Stress]float32
}

func newOdds(rules *heat.Figures, cards heat.Pile) (o odds) {
	for c, speed := range rules.Speeds {
		if n := cards.Count(heat.Card(c)); n > 0 {
			o.speeds[o.count], o.chances[o.count] = speed, float32(n)/float32(cards.Size())
			o.count++
		}
	}
	if o.count == 0 {
		o.count, o.chances[0] = 1, 1
	}
	return o
}

// An outlook values the ways in which one turn can go, in rounds still to come after it.
type outlook struct {
	table *table
	from  int // where the turn began, in the table's distances
	flips *odds
	// heatPrice is charged for each Heat card out of the engine, on top of the table.
	heatPrice float32
	// view is nil for a lone car. shift takes its distances to the table's.
	view  *heat.View
	shift int
	// road is nil if no token can lie on it.
	road *heat.Road
}

// A stage is a turn in progress. Its engine counts all the cooling to come.
type stage struct {
	at, speed, gear, engine int
	limit                   int // what cards add to each corner's
	canBoost, canPush       bool
	extraSlips              int8 // slipstreams that cards allow after the next
}

// moved is the stage after a move that adds to the speed.
func (o *outlook) moved(s stage, spaces int) stage {
	s.speed += spaces
	if o.view == nil {
		s.at += spaces
	} else {
		s.at = max(s.at, o.view.Landing(s.at+spaces-o.shift)+o.shift)
	}
	return s
}

// stop values a turn that ends at a distance.
func (o *outlook) stop(s stage, at int) float32 {
	t := o.table
	for line := t.track.NextLine(o.from); line.At <= min(at, t.finish); line = t.track.NextLine(line.At) {
		owed := max(0, s.speed-line.Limit)
		if o.road != nil {
			owed = o.road.Owed(line, s.speed, s.limit)
		}
		if s.engine -= owed; s.engine < 0 {
			return o.roundsFrom(line.At-1, 1, 0) + float32(stressCost*float32(t.rules.SpinStress[s.gear]))
		}
	}
	if at >= t.finish {
		return -spaceWorth * float32(min(at-t.finish, mostBeyond))
	}
	if t.track.HasGravel() {
		s.engine = max(0, s.engine-o.gravelCost(at))
	}
	return o.roundsFrom(at, s.gear, s.engine)
}

// gravelCost takes a lone car to be on the race line.
func (o *outlook) gravelCost(at int) int {
	if o.view != nil {
		return o.view.GravelCost(at - o.shift)
	}
	return raceLineGravel(o.table.track, o.table.rules, at)
}

func raceLineGravel(track *heat.Track, rules *heat.Figures, at int) int {
	if track.OnGravel(track.Space(at), 0) {
		return rules.GravelCost
	}
	return 0
}

func (o *outlook) roundsFrom(at, gear, engine int) float32 {
	return o.table.at(at, gear, engine).rounds + float32(o.heatPrice*float32(o.table.engines-1-engine))
}

// settle values the end of step 5, with the better choice about a slipstream.
func (o *outlook) settle(s stage) float32 {
	stay := o.stop(s, s.at)
	if o.view == nil {
		return stay
	}
	best, lengths := stay, o.view.Slipstreams(s.at-o.shift)
	if lengths != 0 && o.table.rules.MustSlipstream {
		best = never
	}
	for extra := range lengths.Each() {
		best = min(best, o.slipstream(s, extra))
	}
	return best
}

func (o *outlook) slipstream(s stage, extra int) float32 {
	s.at = o.view.Landing(s.at-o.shift+o.view.SlipstreamLength()+extra) + o.shift
	best := o.stop(s, s.at)
	if s.extraSlips > 0 {
		s.extraSlips = 0 // Looking one further is enough to find a chain.
		for extra := range o.view.Slipstreams(s.at - o.shift).Each() {
			best = min(best, o.slipstream(s, extra))
		}
	}
	return best
}

func (o *outlook) boostCost(s stage) int {
	if o.road != nil && o.road.Sector(o.table.track, s.at) == heat.FreeBoost {
		return 0
	}
	return o.table.rules.BoostCost
}

func (o *outlook) push(s stage) float32 {
	s.canPush = false
	return o.react(o.moved(s, 1))
}

func (o *outlook) boost(s stage) (mean float32) {
	s.canBoost, s.canPush = false, s.canPush && !o.table.rules.AdrenalineFirst
	s.engine -= o.boostCost(s)
	for i, flip := range o.flips.speeds[:o.flips.count] {
		mean += float32(o.flips.chances[i] * o.react(o.moved(s, flip)))
	}
	return mean
}

// react values step 5, played as well as it can be.
func (o *outlook) react(s stage) float32 {
	best := o.settle(s)
	if s.canPush {
		pushed := s
		// Where the rules allow, a boost is better made first, while the extra space is still in hand.
		pushed.canBoost = s.canBoost && o.table.rules.AdrenalineFirst
		best = min(best, o.push(pushed))
	}
	if s.canBoost && s.engine >= o.boostCost(s) {
		best = min(best, o.boost(s))
	}
	return best
}

// A playMemo keeps the values of plays for one engine in each gear.
type playMemo struct {
	canPush bool
	limit   int
	known   [heat.MaxGear][heat.MaxGear + 1]uint64 // a bit for each speed
	values  [heat.MaxGear][heat.MaxGear + 1][speeds]float32
}

// rounds values a play, over the flips of its Stress cards.
func (m *playMemo) rounds(o *outlook, p play, engine int) float32 {
	known, value := &m.known[p.gear-1][p.stress], &m.values[p.gear-1][p.stress][p.speed]
	if *known>>p.speed&1 != 0 {
		return *value
	}
	*known |= 1 << p.speed
	if p.stress == 0 {
		*value = o.react(o.moved(stage{at: o.from, gear: p.gear, engine: engine, limit: m.limit, canBoost: true, canPush: m.canPush}, p.speed))
		return *value
	}
	*value = m.afterFlip(o, o.flips, p, engine)
	return *value
}

// afterFlip values a play whose first flip, if it has one, is at the given odds.
func (m *playMemo) afterFlip(o *outlook, first *odds, p play, engine int) (mean float32) {
	if p.stress == 0 {
		return m.rounds(o, p, engine)
	}
	for i, flip := range first.speeds[:first.count] {
		mean += float32(first.chances[i] * m.rounds(o, play{p.gear, p.speed + flip, p.stress - 1}, engine))
	}
	return mean
}
