package formulav1

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/env/internal/layout"
)

// The columns of tags. There is one for pace in each style.
const (
	verbColumn = iota
	brakingColumn
	cornerColumn
	paceColumn
	_
	_
	meetColumn
	widthColumn
)

var vocabulary = layout.Vocabulary{
	{Name: "verb"}, {Name: "braking"}, {Name: "corners"},
	{Name: "pace_spending"}, {Name: "pace_coasting"}, {Name: "pace_worn"},
	{Name: "meets"}, {Name: "width"},
}

// Package variables that depend on none but vocabulary are set in the order
// written, which fixes the tags' numbers.
var (
	driveTags   = vocabulary.Range(verbColumn, "speed %d", 0, formula.MaxSpeed)
	extraTags   = vocabulary.Range(verbColumn, "%d extra squares", 2, 4)
	speedUpTags = vocabulary.Range(verbColumn, "speed up by %d", 1, 4)
	verbTags    = [...]encoding.Tags{
		formula.FreeCorner: vocabulary.Tag(verbColumn, "free a corner"),
		formula.NoCard:     vocabulary.Tag(verbColumn, "no card"),
		formula.Steer:      vocabulary.Tag(verbColumn, "steer"),
		formula.Step:       vocabulary.Tag(verbColumn, "step"),
		formula.StepToPit:  vocabulary.Tag(verbColumn, "step into the pit"),
		formula.Stop:       vocabulary.Tag(verbColumn, "stop"),
	}

	dropTags    = vocabulary.Range(brakingColumn, "drop of %d", 2, 5)
	blockedTags = vocabulary.Range(brakingColumn, "blocked, drop of %d", 1, 5)
	crashTag    = vocabulary.Tag(brakingColumn, "blocked, spins off")
	pitTag      = vocabulary.Tag(brakingColumn, "into the pit")

	// throwTags are indexed by the corner squares at 2 over.
	throwTags = [...]layout.Range{
		vocabulary.Range(cornerColumn, "%d at 1 over", 1, 2),
		vocabulary.Range(cornerColumn, "%d at 1 over and 1 at 2 over", 0, 1),
		vocabulary.Range(cornerColumn, "%d at 1 over and 2 at 2 over", 0, 0),
	}
	grossTag = vocabulary.Tag(cornerColumn, "leaves the track")

	lossTags = [...]layout.Range{
		vocabulary.Range(paceColumn+spending, "loses band %d", 0, len(lossBands)),
		vocabulary.Range(paceColumn+coasting, "loses band %d", 0, len(lossBands)),
		vocabulary.Range(paceColumn+worn, "loses %d turns", 0, 4),
	}
	gainTags       = vocabulary.Range(paceColumn+spending, "gains %d eighths", 0, 10)
	wornGainTags   = vocabulary.Range(paceColumn+worn, "gains %d turns", 0, 2)
	pastFinishTags = vocabulary.Range(meetColumn, "%d past the finish", 0, 11)

	// meetTags are indexed by the lanes that the car met leaves free.
	meetTags = [...]layout.Range{
		vocabulary.Range(meetColumn, "a shut road, slower by band %d", 0, 2),
		vocabulary.Range(meetColumn, "one free lane, slower by band %d", 0, 2),
		vocabulary.Range(meetColumn, "a car with room, slower by band %d", 0, 2),
	}
	widthTags = [...]layout.Range{
		vocabulary.Range(widthColumn, "%d wide", 1, 4),
		vocabulary.Range(widthColumn, "%d wide, in a rival's way", 1, 4),
	}
)

// lossBands are the sixteenths of a turn at which each band of lost time begins, after band 0.
var lossBands = [...]int{1, 2, 3, 4, 6, 8, 10, 12, 15, 18, 22, 28, 36, 48}

// lossTable has the tag of each style for each sixteenth of a turn lost.
var lossTable = func() (table [styles][65]encoding.Tags) {
	band := 0
	for lost := range table[0] {
		if band < len(lossBands) && lost >= lossBands[band] {
			band++
		}
		table[spending][lost], table[coasting][lost] = lossTags[spending].Of(band), lossTags[coasting].Of(band)
		table[worn][lost] = lossTags[worn].Of((lost + 8) / 16)
	}
	return table
}()

// tagOptions describes each option, and says how much time it loses to the best in each style.
func (p *position) tagOptions(tags []encoding.Tags) {
	options := p.Options()
	if len(options) == 0 {
		return
	}
	// On most boards the times fit a short array, which is quicker to clear.
	if len(options) <= shortList {
		var times [shortList]turns
		p.tagAndTime(options, tags, times[:len(options)])
		return
	}
	var times [formula.MaxLegal]turns
	p.tagAndTime(options, tags, times[:len(options)])
}

const shortList = 40

func (p *position) tagAndTime(options []formula.Option, tags []encoding.Tags, times []turns) {
	tags = tags[:len(options)]
	shift, turn, last := p.pace.shift(p.car), p.Turn(), &options[len(options)-1]
	best := turns{forbidden, forbidden, forbidden}
	freed := best // the best, were a corner freed
	for i := range options {
		o := &options[i]
		if o.Verb == formula.FreeCorner || o.Verb == formula.Steer {
			tags[i], times[i] = verbTags[o.Verb], turns{forbidden, forbidden, forbidden}
			continue
		}
		tag, after, price := p.tagEnd(o, shift)
		if speed := p.checkSpeed(max(o.Speed, turn.Length)); !o.Crashes && (o.Route.Safe < speed || turn.Corners > 0) {
			var room [formula.MaxCorners]formula.Corner
			corners, free := p.Corners(room[:0], o), -1
			if turn.FreeCorner {
				free = formula.Freed(corners, int(speed))
			} else if last.Verb == formula.FreeCorner {
				freed.lower(p.pace.through(corners, formula.Freed(corners, int(speed)), speed, shift, after).plus(price))
			}
			tag |= cornerTag(corners, free, speed)
			after = p.pace.through(corners, free, speed, shift, after)
		}
		tags[i], times[i] = tag, after.plus(price)
		best.lower(times[i])
	}
	if last.Verb == formula.FreeCorner {
		// The card is tagged by what it gains, and the moves as if it were not there.
		freed.lower(best)
		tags[len(tags)-1] |= gainTags.Of(int(best[spending]-freed[spending]) / (turnTime / 8))
		tags[len(tags)-1] |= wornGainTags.Of(int(best[worn]-freed[worn]) / turnTime)
		times = times[:len(times)-1]
	}
	for i := range times {
		t := &times[i]
		tags[i] |= lossTable[spending][lost(t[spending], best[spending])] |
			lossTable[coasting][lost(t[coasting], best[coasting])] | lossTable[worn][lost(t[worn], best[worn])]
	}
}

// lost is the sixteenths of a turn from best to time, up to four turns.
func lost(time, best int32) uint32 { return min(uint32(time-best+turnTime/32)/(turnTime/16), 64) }

func (t turns) plus(price int32) turns {
	t[spending] += price
	return t
}

func (t *turns) lower(to turns) {
	t[0], t[1], t[2] = min(t[0], to[0]), min(t[1], to[1]), min(t[2], to[2])
}

// tagEnd describes an option but for its corners. It also returns the time from
// its end, and the price of its braking.
func (p *position) tagEnd(o *formula.Option, shift int32) (tag encoding.Tags, after turns, price int32) {
	end, speed := o.Route.End, o.Speed
	rows, past := int(end.Distance-p.car.Distance), int(end.Distance-p.car.Finish)
	switch o.Verb {
	case formula.Drive:
		drop := int(max(0, p.car.Speed-speed))
		switch tag = driveTags.Of(int(speed)); {
		case o.Crashes:
			tag, end.Where, speed, drop = tag|crashTag, formula.OffTrack, 0, 0
		case o.Blocked:
			tag |= blockedTags.Of(drop)
		case end.Where == formula.InPit:
			tag, speed, drop = tag|pitTag, 0, 0
		case drop > 1:
			tag |= dropTags.Of(drop)
		}
		price = p.pace.braking[drop][spending]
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
	return tag | p.trafficTags(rows, next), next.turns, price
}

func cornerTag(corners []formula.Corner, freed int, speed int8) encoding.Tags {
	var over [formula.GrossExcess + 1]int
	for i, c := range corners {
		if i != freed {
			over[max(0, min(speed-c.Safe, formula.GrossExcess))]++
		}
	}
	switch {
	case over[formula.GrossExcess] > 0:
		return grossTag
	case over[1]+over[2] == 0:
		return 0
	}
	return throwTags[min(over[2], 2)].Of(over[1])
}
