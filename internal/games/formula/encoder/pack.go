package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lookahead"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// The features of the pack cover the favourite's end and the rows behind it, and those beyond it.
const rowsBehind, rowsBeyond = 5, 12

const mostRivals = len(aheadFeatures{}.Lead)

// packFeatures show the road and the cars round where the planner's favourite option ends, and the tags say how far from there each option does.
type packFeatures struct {
	aheadFeatures

	EndRows     int8 `per:"8"`
	EndSpeed    int8 `per:"4"`
	EndOffTrack int8

	RowWidth [rowsBehind + rowsBeyond]int8 `per:"2"`
	RowSafe  [rowsBehind + rowsBeyond]int8 `per:"4"` // 10 less the best safe speed
	// The rivals in each row now, and after their likeliest moves.
	CarsNow  [rowsBehind + rowsBeyond]int8
	CarsThen [rowsBehind + rowsBeyond]int8

	// The rivals within two moves of that end: how many, their cards, and their share in 32nds of the threat to the car.
	Near       [2]int8 `per:"2" of:"behind ahead"`
	NearCards  [2]int8 `per:"6" of:"behind ahead"`
	NearThreat [2]int8 `per:"16" of:"behind ahead"`
}

// These split formula-v3's tags.
var (
	byRows  = layout.Refinement{Column: brakingColumn, Levels: []string{"", "3 rows short", "2 rows short", "1 row short", "1 row on", "2 rows on", "3 rows on"}}
	byRank  = layout.Refinement{Column: coastingColumn, Levels: []string{"", "as good as the favourite"}}
	byDelay = layout.Refinement{Column: wornColumn, Levels: []string{"", "delay band 1", "delay band 2", "delay band 3"}}
	byQueue = layout.Refinement{Column: meetColumn, Levels: []string{"", "1 car ahead", "2 cars ahead", "3 cars ahead", "4 cars ahead"}}

	refinements = [...]*layout.Refinement{&byRows, &byRank, &byDelay, &byQueue}
	// delayBands are the times at which each begins.
	delayBands = [...]lookahead.Time{1, turnTime / 8, turnTime / 3}
)

// rowsLevel is the index among byRows' levels.
func rowsLevel(rows int) int {
	return [...]int{1, 2, 3, 0, 4, 5, 6}[3+max(-3, min(rows, 3))]
}

// netTime weighs all that the planner knows of an option.
func (p *position) netTime(option int) lookahead.Time {
	if option == len(p.planner.Options) {
		return p.bestFreed.coasting
	}
	e := &p.planner.Options[option]
	return e.WithCard - e.Harm/4
}

// describePack follows tagOptions.
func (p *position) describePack(f *packFeatures, tags []encoding.Tags) {
	const equal = 2
	tags = tags[:len(p.Options())]
	favourite, least := lookahead.Landing{Position: p.car.Position, Speed: p.car.Speed}, 2*lookahead.Never
	for i := range tags {
		if time := p.netTime(i); time < least {
			favourite, least = p.planner.Landing(i), time
		}
	}
	*f = packFeatures{
		aheadFeatures: f.aheadFeatures, EndRows: layout.Clip(int(favourite.Distance-p.car.Distance), 32), EndSpeed: favourite.Speed,
		EndOffTrack: layout.Flag(favourite.Where != formula.OnTrack),
	}
	foreseen := p.describeRows(f, int(favourite.Distance))
	for i := range tags {
		end, queue := p.planner.Landing(i), 0
		rows := int(end.Distance - favourite.Distance)
		for _, gap := range foreseen[:len(p.planner.Rivals)] {
			queue += int(layout.Flag(gap > rows && gap <= rows+rowsBeyond))
		}
		tags[i] = byQueue.Refine(byRows.Refine(tags[i], rowsLevel(rows)), queue)
		tags[i] = byRank.Refine(byDelay.Refine(tags[i], bandOf(end.Delay, delayBands[:])), int(layout.Flag(p.netTime(i) <= least+equal)))
	}
}

// describeRows returns the rows from a distance to each rival after its likeliest move.
func (p *position) describeRows(f *packFeatures, distance int) (foreseen [mostRivals]int) {
	const nowhere = -formula.NoPit
	track, half := p.Track(), len(p.roads)/2
	for i := range f.RowWidth {
		road := &p.roads[track.Row(distance+i-rowsBehind+1)]
		f.RowWidth[i], f.RowSafe[i] = road.width, 10-road.safe
	}
	mark := func(cars *[rowsBehind + rowsBeyond]int8, row int) (gap int) {
		if gap = track.Row(row-distance+half) - half; gap > -rowsBehind && gap <= rowsBeyond {
			cars[gap+rowsBehind-1]++
		}
		return gap
	}
	for i := range p.planner.Rivals {
		r := &p.planner.Rivals[i]
		if foreseen[i] = nowhere; r.Where == formula.Gone {
			continue
		}
		if row, onTrack := r.Foreseen(); onTrack {
			foreseen[i] = mark(&f.CarsThen, row)
		}
		if gap := mark(&f.CarsNow, int(r.Distance)); max(gap, -gap) <= 2*p.Figures().Speed.Top {
			side := layout.Flag(gap >= 0)
			f.Near[side]++
			f.NearCards[side] += r.Cards
			f.NearThreat[side] += int8(r.Threat / (turnTime / 32))
		}
	}
	return foreseen
}
