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
	var room [formula.MaxCorners]formula.Corner
	for i := range options {
		o := &options[i]
		if o.Verb == formula.FreeCorner || o.Verb == formula.Steer {
			tags[i], times[i] = verbTags[o.Verb], never
			continue
		}
		tag, after, drop := p.tagEnd(o, shift)
		braking := turns{spending: p.pace.braking[drop].spending}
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

// tagEnd describes an option but for its corners. It also returns the time from
// its end, and the drop in speed whose wear the car takes with it.
func (p *position) tagEnd(o *formula.Option, shift int32) (tag encoding.Tags, after turns, drop int8) {
	end, speed := o.Route.End, o.Speed
	rows, past := int(end.Distance-p.car.Distance), int(end.Distance-p.car.Finish)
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
	if past >= 0 {
		return tag | pastFinishTags.Of(past), turns{}, 0
	}
	end.Distance += shift
	next := p.pace.at(end, speed)
	return tag | p.trafficTags(rows, next), next.turns, drop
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
