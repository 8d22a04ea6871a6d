package formulav1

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
	tags, times = tags[:len(options)], times[:len(options)]
	shift, turn, mayFree := p.pace.shift(p.car), p.Turn(), options[len(options)-1].Verb == formula.FreeCorner
	best, bestFreed := never, never
	var (
		room [formula.MaxCorners]formula.Corner
		a    arrival
	)
	for i := range options {
		o := &options[i]
		if o.Verb == formula.FreeCorner || o.Verb == formula.Steer {
			tags[i], times[i] = verbTags[o.Verb], never
			continue
		}
		if i == 0 || !sameArrival(o, &options[i-1]) {
			p.arrive(&a, o, shift)
		}
		tag, after, braking := a.tags, turns{}, a.braking
		if a.cells != nil {
			next := &a.cells[max(a.place, int(o.Route.End.Lane))]
			tag, after = tag|p.traffic.meetTag(a.rows, next), next.turns
		}
		if speed := p.checkSpeed(max(o.Speed, turn.Length)); (o.Route.Safe < speed || turn.Corners > 0) && !o.Crashes {
			corners, freed := p.Corners(room[:0], o), -1
			if turn.FreeCorner {
				freed = formula.Freed(corners, int(speed))
			} else if mayFree {
				bestFreed = bestFreed.least(p.pace.through(corners, formula.Freed(corners, int(speed)), speed, shift, after).plus(braking))
			}
			tag |= cornerTag(corners, freed, speed)
			after = p.pace.through(corners, freed, speed, shift, after)
		}
		after = after.plus(braking)
		tags[i], times[i], best = tag, after, best.least(after)
	}
	if mayFree {
		// The card is tagged by what it gains, and the moves as if it were not there.
		times = times[:len(times)-1]
		tags[len(times)] |= gainTags.Of(int(best.spending-bestFreed.spending)/(turnTime/8)) | wornGainTags.Of(int(best.worn-bestFreed.worn)/turnTime)
	}
	for i, t := range times {
		tags[i] |= lossTable[0][lost(t.spending, best.spending)] | lossTable[1][lost(t.coasting, best.coasting)] | lossTable[2][lost(t.worn, best.worn)]
	}
}

// lost is the sixteenths of a turn from best to time, up to four turns.
func lost(time, best int32) uint32 { return min(uint32(time-best+turnTime/32)/(turnTime/16), 64) }

// An arrival is what options have in common that differ only in lane and corner squares.
type arrival struct {
	tags encoding.Tags
	// braking is the price of the wear that the car takes with it.
	braking turns
	// cells are the map's for where it ends, which is rows on from the car; nil past the finish.
	cells *[places]cell
	place int // in cells if it ends in no lane, and else 0
	rows  int
}

func sameArrival(a, b *formula.Option) bool {
	return a.Route.End.Distance == b.Route.End.Distance && a.Length == b.Length && a.Speed == b.Speed && a.Verb == b.Verb &&
		a.Route.End.Where == b.Route.End.Where && a.Blocked == b.Blocked && a.Crashes == b.Crashes
}

func (p *position) arrive(a *arrival, o *formula.Option, shift int32) {
	end, speed, drop := o.Route.End, o.Speed, int8(0)
	switch o.Verb {
	case formula.Drive:
		a.tags, drop = driveTags.Of(int(speed)), max(0, p.car.Speed-speed)
		switch {
		case o.Crashes:
			a.tags, end.Where, speed, drop = a.tags|crashTag, formula.OffTrack, 0, 0
		case o.Blocked:
			a.tags |= blockedTags.Of(int(drop))
		case end.Where == formula.InPit:
			a.tags, speed, drop = a.tags|pitTag, 0, 0
		case drop > 1:
			a.tags |= dropTags.Of(int(drop))
		}
	case formula.Extra:
		a.tags = extraTags.Of(int(o.Length))
	case formula.SpeedUp:
		a.tags = speedUpTags.Of(int(speed - p.car.Speed))
	default:
		a.tags = verbTags[o.Verb]
	}
	if past := int(end.Distance - p.car.Finish); past >= 0 {
		a.tags, a.braking, a.cells = a.tags|pastFinishTags.Of(past), turns{}, nil
		return
	}
	a.rows, a.place, a.cells = int(end.Distance-p.car.Distance), offRoad(end), p.pace.row(end.Distance+shift, speed)
	a.braking = turns{spending: p.pace.braking[drop].spending}
	a.tags |= p.roadAhead(a.rows).widthTags[p.traffic.passing>>uint(a.rows)&1]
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
