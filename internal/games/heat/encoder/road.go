package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

const (
	// sight is how many spaces ahead the finish starts to matter.
	sight = 48
	// speeds is the size of the tables by speed; the last entry stands for all above.
	speeds = 32
	// never is a distance and a limit that no move reaches.
	never = 127
)

// A road is the way ahead from one space.
type road struct {
	features roadFeatures
	lines    [6]roadLine   // the next corner lines, by spaces to go
	toFinish int8          // never, if it is out of sight
	moves    [speeds]move  // by length
	fastest  [speeds]uint8 // by the Heat in an engine, the most speed that it pays for
}

type roadLine struct{ after, limit, corner int8 }

// A move is the Heat owed for one as long as its speed, and the bytes of its
// tags for the landing, without and with flips, and onward, by gear.
type move struct {
	owed    uint8
	landing [2]uint8
	_       uint8
	onward  [heat.MaxGear]uint8
}

func (m *move) tags(gear, unsure uint8) encoding.Tags {
	return encoding.Tags(m.landing[unsure%2])<<(8*landingColumn) | encoding.Tags(m.onward[(gear-1)%heat.MaxGear])<<(8*onwardColumn)
}

// A roadMap has the roads of one track.
type roadMap struct {
	bySpace []road
	byToGo  [sight + 1]road
}

func newRoadMap(t *heat.Track) roadMap {
	m := roadMap{bySpace: make([]road, t.Spaces)}
	for space := range m.bySpace {
		m.bySpace[space] = newRoad(t, space, space+4*t.Spaces+never)
	}
	for toGo := range m.byToGo {
		m.byToGo[toGo] = newRoad(t, -toGo, 0)
	}
	return m
}

func (m *roadMap) at(space, toGo int) *road {
	if toGo <= sight {
		return &m.byToGo[max(toGo, 0)]
	}
	return &m.bySpace[space]
}

// behind returns the road from so many spaces back.
func (m *roadMap) behind(space, toGo, back int) *road {
	for space -= back; space < 0; {
		space += len(m.bySpace)
	}
	return m.at(space, toGo+back)
}

// survey finds the lines ahead, with the tokens laid at them, and describes them.
func (r *road) survey(t *heat.Track, laid *heat.Road, from, finish int) {
	r.toFinish = layout.Clip(finish-from, never)
	line := t.NextLine(from)
	for i := range r.lines {
		if r.lines[i] = (roadLine{after: never, limit: never}); line.At <= finish {
			r.lines[i] = roadLine{layout.Clip(line.At-from, never), int8(laid.Limit(line)), int8(line.Corner)}
			line = t.NextLine(line.At)
		}
	}
	r.describe()
}

func newRoad(t *heat.Track, from, finish int) (r road) {
	r.survey(t, new(heat.Road), from, finish)
	for speed := range speeds {
		m, owed := &r.moves[speed], r.owed(speed, speed)
		m.owed = uint8(min(owed, speeds-1))
		for engine := owed; engine < speeds; engine++ {
			r.fastest[engine] = uint8(speed)
		}
		for gear := range m.onward {
			m.onward[gear] = uint8(r.onwardTag(speed, gear+1).At(onwardColumn))
		}
		for unsure := range m.landing {
			m.landing[unsure] = uint8(r.landingTag(speed, unsure).At(landingColumn))
		}
	}
	return r
}

func (r *road) describe() {
	f := &r.features
	f.ToCorner = min(r.lines[0].after, 36)
	for i, spaces := range [...]int8{1, 2, 3, 4, 5, 6, 8, 10, 13, 16} {
		f.CornerWithin[i] = layout.Flag(f.ToCorner <= spaces)
	}
	for i, line := range r.lines[:len(f.Limit)] {
		f.Limit[i], f.NoCorner[i] = min(line.limit, 12), layout.Flag(line.limit == never)
	}
	for i := range f.Gap {
		f.Gap[i] = 36
		if next := r.lines[i+1].after; next != never {
			f.Gap[i] = min(next-r.lines[i].after, 36)
		}
	}
	f.FinishNear = max(0, sight-r.toFinish)
	for i, spaces := range [...]int8{6, 12, 20} {
		f.FinishWithin[i] = layout.Flag(r.toFinish <= spaces)
	}
}

// owed is the Heat that the corners within so many spaces charge at a speed.
func (r *road) owed(spaces, speed int) (owed int) {
	for i := 0; i < len(r.lines) && int(r.lines[i].after) <= spaces; i++ {
		owed += max(0, speed-int(r.lines[i].limit))
	}
	return owed
}

func (r *road) lowestLimit(spaces int) int {
	lowest := int8(never)
	for i := 0; i < len(r.lines) && int(r.lines[i].after) <= spaces; i++ {
		lowest = min(lowest, r.lines[i].limit)
	}
	return int(lowest)
}

// landingTag says where a move ends, from the next corner or else the finish.
// unsure is 1 if flips decide that, and the move is their mean.
func (r *road) landingTag(spaces, unsure int) encoding.Tags {
	if past := spaces - int(r.toFinish); past >= 0 || r.lines[0].limit == never {
		return fromFinishTags.Of(past)
	}
	return fromCornerTags[unsure].Of(spaces - int(r.lines[0].after))
}

// onwardTag says what a car has ahead of it after a move in a gear.
func (r *road) onwardTag(spaces, gear int) encoding.Tags {
	for _, line := range &r.lines {
		if gap := int(line.after) - spaces; gap > approach {
			break
		} else if gap > 0 {
			return approachTags[gear-1].Of(gap)
		}
	}
	return openRoadTags.Of(spaces)
}

// placeTags looks up landingTag and onwardTag together.
func (r *road) placeTags(spaces int, gear int8, unsure uint8) encoding.Tags {
	return r.moves[min(uint(spaces), speeds-1)].tags(uint8(gear), unsure)
}
