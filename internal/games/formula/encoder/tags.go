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
	p.shift, p.mayFree, p.bestFreed = p.pace.shift(p.car), options[len(options)-1].Verb == formula.FreeCorner, never
	if p.mayFree {
		options = options[:len(options)-1]
	}
	times = times[:len(options)]
	for first := 0; first < len(options); {
		end := first + 1
		for end < len(options) && sameArrival(&options[first], &options[end]) {
			end++
		}
		p.tagArrival(options[first:end], tags[first:end], times[first:end])
		first = end
	}
	best := never
	switch {
	case p.planner != nil:
		best.coasting = p.lookAhead(tags, times)
	case p.judge != nil:
		p.plan(options, times)
	}
	for _, t := range times {
		best = best.least(t)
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

// tagArrival describes and times options that differ only in lane.
func (p *position) tagArrival(options []formula.Option, tags []encoding.Tags, times []turns) {
	tags, times = tags[:len(options)], times[:len(options)]
	o := &options[0]
	tag, end, speed, drop := p.tagMove(o)
	braking := turns{spending: p.pace.braking[drop].spending}
	switch past := int(end.Distance - p.car.Finish); {
	case o.Verb == formula.Steer:
		tags[0], times[0] = tag, never
		return
	case past >= 0:
		braking = turns{}
		for i := range options {
			tags[i], times[i] = tag|pastFinishTags.Of(past), turns{}
		}
	default:
		rows, cells, place := int(end.Distance-p.car.Distance), p.pace.row(end.Distance+p.shift, speed), p.pace.offRoad(end)
		tag |= p.roadAhead(rows).widthTags[p.traffic.passing>>uint(rows)&1]
		for i := range options {
			next := &cells[max(place, int(options[i].Route.End.Lane))]
			tags[i], times[i] = tag, p.pace.turnsOf(next).plus(braking)
			if met := p.traffic.met(rows, next); met != 0 {
				tags[i] |= p.traffic.meetTag(met, next)
			}
		}
	}
	turn := p.Turn()
	if checked := p.checkSpeed(max(o.Speed, turn.Length)); (o.Route.Safe < checked || turn.Corners > 0) && !o.Crashes {
		p.tagCorners(o, checked, tags, times, braking)
	}
}

// tagCorners adds the corners that options of one arrival take too fast.
func (p *position) tagCorners(o *formula.Option, speed int8, tags []encoding.Tags, times []turns, braking turns) {
	var room [formula.MaxCorners]formula.Corner
	corners, freed := p.Corners(room[:0], o), -1
	if p.Turn().FreeCorner {
		freed = formula.Freed(corners, int(speed))
	}
	tag := cornerTag(corners, freed, speed)
	var held, time turns
	for i := range times {
		// Lanes side by side mostly have the same time ahead of them.
		if i == 0 || times[i] != held {
			held = times[i]
			after := held.plus(turns{spending: -braking.spending})
			time = p.pace.through(corners, freed, speed, p.shift, after).plus(braking)
			if p.mayFree {
				p.bestFreed = p.bestFreed.least(p.pace.through(corners, formula.Freed(corners, int(speed)), speed, p.shift, after).plus(braking))
			}
		}
		tags[i], times[i] = tags[i]|tag, time
	}
}

// lost is the sixteenths of a turn from best to time, up to four turns.
// It clips without min, which before a look-up compiles to a branch that cannot be predicted.
func lost(time, best int32) uint8 {
	over := int32(uint32(time-best+turnTime/32)/(turnTime/16)) - 64
	return uint8(64 + over&(over>>31))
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
