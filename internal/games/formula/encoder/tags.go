package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

// tagOptions describes each option, and says how much time it loses to the best in each style.
func (p *position) tagOptions(tags []encoding.Tags) {
	// On most boards the times fit a short array, which is quicker to clear.
	const short = 48
	switch options := p.Options(); {
	case len(options) > short:
		var times [formula.MaxLegal]turns
		p.tagAndTime(options, tags, times[:])
	case len(options) > 0:
		var times [short]turns
		p.tagAndTime(options, tags, times[:])
	}
}

func (p *position) tagAndTime(options []formula.Option, tags []encoding.Tags, times []turns) {
	p.shift, _ = p.pace.shift(p.car)
	p.mayFree, p.bestFreed = options[len(options)-1].Verb == formula.FreeCorner, never
	if p.mayFree {
		options = options[:len(options)-1]
	}
	times = times[:len(options)]
	best := p.tagMoves(options, tags, times)
	if p.planner != nil || p.judge != nil {
		if best = never; p.planner != nil {
			best.coasting = p.lookAhead(tags, times)
		} else {
			p.plan(options, times)
		}
		for _, t := range times {
			best = best.least(t)
		}
	}
	if p.mayFree {
		// The card is tagged by what it gains, and the moves as if it were not there.
		tags[len(times)] = verbTags[formula.FreeCorner] |
			gainTags.Of(int(best.spending-p.bestFreed.spending)/(turnTime/8)) | wornGainTags.Of(int(best.worn-p.bestFreed.worn)/turnTime)
		if p.planner != nil {
			tags[len(times)] |= lossTable[1][lost(p.bestFreed.coasting, best.coasting)]
		}
	}
	tags = tags[:len(times)]
	for i, t := range times {
		tags[i] |= lossTable[0][lost(t.spending, best.spending)] | lossTable[1][lost(t.coasting, best.coasting)] | lossTable[2][lost(t.worn, best.worn)]
	}
}

// An arrival is what options have in common that differ only in lane.
type arrival struct {
	tag         encoding.Tags
	cells       []cell // of its row
	rows, place int
	braking     int32

	corners    []formula.Corner // of the turn, or nil if none can be too fast
	freed      int
	speed      int8  // at which they are checked
	held, time turns // of the last lane: if it holds them all, and on average
}

// pastFinish are the cells of any row from there on.
var pastFinish [formula.MaxLanes]cell

// tagMoves describes and times each option, and returns the best times. One flat loop has the fewest branches that cannot be predicted.
func (p *position) tagMoves(options []formula.Option, tags []encoding.Tags, times []turns) turns {
	var (
		best = never
		a    arrival
		room [formula.MaxCorners]formula.Corner
	)
	tags, times = tags[:len(options)], times[:len(options)]
	for i := range options {
		o := &options[i]
		if o.Verb == formula.Steer {
			tags[i], times[i] = verbTags[formula.Steer], never
			continue
		}
		if i == 0 || !sameArrival(&options[i-1], o) {
			p.arrive(&a, o)
			a.corners = nil
			turn := p.Turn()
			if a.speed = p.checkSpeed(max(o.Speed, turn.Length)); (o.Route.Safe < a.speed || turn.Corners > 0) && !o.Crashes {
				a.corners, a.freed, a.held = p.Corners(room[:0], o), -1, turns{spending: -1}
				if turn.FreeCorner {
					a.freed = formula.Freed(a.corners, int(a.speed))
				}
				a.tag |= cornerTag(a.corners, a.freed, a.speed)
			}
		}
		next := &a.cells[max(a.place, int(o.Route.End.Lane))]
		time := p.pace.turnsOf(next)
		if a.corners != nil {
			// Lanes side by side mostly have the same time ahead of them.
			if time != a.held {
				p.timeCorners(&a, time)
			}
			time = a.time
		}
		time.spending += a.braking
		tags[i], times[i], best = a.tag, time, best.least(time)
		if met := p.traffic.met(a.rows, next); met != 0 {
			tags[i] |= p.traffic.meetTag(met, next)
		}
	}
	return best
}

func (p *position) arrive(a *arrival, o *formula.Option) {
	tag, end, speed, drop := p.tagMove(o)
	if past := int(end.Distance - p.car.Finish); past >= 0 {
		a.tag, a.cells, a.rows, a.place, a.braking = tag|pastFinishTags.Of(past), pastFinish[:], 0, 0, 0
		return
	}
	a.rows, a.cells, a.place = int(end.Distance-p.car.Distance), p.pace.row(end.Distance+p.shift, speed), p.pace.offRoad(end)
	a.tag, a.braking = tag|p.roadAhead(a.rows).widthTags[p.traffic.passing>>uint(a.rows)&1], p.pace.braking[drop].spending
}

func (p *position) timeCorners(a *arrival, held turns) {
	a.held, a.time = held, p.pace.through(a.corners, a.freed, a.speed, p.shift, held)
	if p.mayFree {
		freed := p.pace.through(a.corners, formula.Freed(a.corners, int(a.speed)), a.speed, p.shift, held)
		p.bestFreed = p.bestFreed.least(freed.plus(turns{spending: a.braking}))
	}
}

// lost is the sixteenths of a turn from best to time, up to 255, which is far into the last band.
// It clips without min, which before a look-up compiles to a branch that cannot be predicted.
func lost(time, best int32) uint8 {
	sixteenths := int32(uint32(time-(best-turnTime/32)) / sixteenth)
	return uint8(sixteenths | (255-sixteenths)>>31)
}

// sameArrival reports whether two options differ only in the lane that they end in.
func sameArrival(a, b *formula.Option) bool {
	return a.Route.Beside(&b.Route) && a.Verb == b.Verb && a.Length == b.Length && a.Speed == b.Speed && a.Crashes == b.Crashes && a.Verb != formula.Step
}

// tagMove describes an option's kind and its braking. It also returns where the
// car then is, at what speed, and the drop in speed whose wear it takes with it.
func (p *position) tagMove(o *formula.Option) (tag encoding.Tags, end formula.Position, speed, drop int8) {
	end, speed = o.Route.End, o.Speed
	switch o.Verb {
	case formula.Drive:
		tag, drop = driveTags.Of(int(speed)), max(0, p.car.Speed-speed)
		switch {
		case o.Crashes:
			tag, end.Where, speed, drop = tag|crashTag, formula.OffTrack, 0, 0
		case o.Blocked:
			tag |= blockedTags.Of(int(drop))
		case end.Where == formula.InPit:
			tag, speed, drop = tag|pitTag, 0, 0
		case drop > 1:
			tag |= dropTags.Of(int(drop))
		}
	case formula.Extra:
		tag = extraTags.Of(int(o.Length))
	case formula.SpeedUp:
		tag = speedUpTags.Of(int(speed - p.car.Speed))
	default:
		tag = verbTags[o.Verb]
	}
	return tag, end, speed, drop
}

func cornerTag(corners []formula.Corner, freed int, speed int8) encoding.Tags {
	oneOver, twoOver := 0, 0
	for i, c := range corners {
		switch excess := speed - c.Safe; {
		case i == freed:
		case excess >= formula.GrossExcess:
			return grossTag
		case excess == 2:
			twoOver++
		case excess == 1:
			oneOver++
		}
	}
	if oneOver+twoOver == 0 {
		return 0
	}
	return throwTags[min(twoOver, 2)].Of(oneOver)
}
