// Package formulabot holds Formula's scripted drivers.
//
// Their play is a yardstick and must be the same on every CPU, so each product
// that is added to something is wrapped in float32(), which stops the compiler
// from fusing the two.
package formulabot

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
)

const (
	never = 1e6
	// riskCost is what a careful driver would pay, in turns, to avoid one square too fast.
	riskCost = 100
	// squareWorth is the turns that a square past the finish is worth, since it breaks ties.
	squareWorth = 0.02
	// tableRows bounds the laps that a table covers; earlier ones are like its first.
	tableRows = 400
	places    = formula.MaxLanes + 2 // the lanes, off the track, and in the pit
)

type tableKey struct {
	track   *formula.Track
	rules   *formula.Figures
	car     int // whose pit it has
	careful bool
}

// A table has the turns to go from each position, speed and wear, for a lone
// car without tactic cards. It counts a pit card's lost turns and start speed,
// but not its faults.
type table struct {
	tableKey
	first, finish int
	wears         int         // the readings that the gauges can have
	blocks        [][]float32 // by distance and place; each by speed and wear
	finished      []float32
	// braked[drop][wear] is the wear after a drop, or -1; throws[excess][wear] is what the dice may do.
	braked [formula.MaxSpeed + 1][]int
	throws [formula.GrossExcess][][]outcome
	// stops has the turns to go on entering the pit at each distance.
	stops map[int32]float32
}

type outcome struct {
	chance float32
	wear   int
	spins  bool
}

func (t *table) wearIndex(w formula.Wear) int {
	return int(w.Tyres)*int(t.rules.Gauges.Brakes+1) + int(w.Brakes)
}

// block returns the slot for a position's figures.
func (t *table) block(p formula.Position) *[]float32 {
	place := int(p.Lane)
	if p.Where != formula.OnTrack {
		place = formula.MaxLanes + int(p.Where-formula.OffTrack)
	}
	return &t.blocks[(int(p.Distance)-t.first)*places+place]
}

// turns returns the turns to go by wear. Nothing is known yet of a place that the sweep has not reached.
func (t *table) turns(p formula.Position, speed int) []float32 {
	if past := int(p.Distance) - t.finish; past >= 0 {
		return t.finished[min(past, formula.MaxCorners)*t.wears:][:t.wears]
	}
	p.Distance = max(p.Distance, int32(t.first))
	if block := *t.block(p); block != nil {
		return block[speed*t.wears:][:t.wears]
	}
	return t.finished[:t.wears]
}

// shift is what to add to a car's distances to find them in the table.
func (t *table) shift(car *formula.Car) int32 {
	shift := int32(t.finish) - car.Finish
	for car.Distance+shift < 0 {
		shift += int32(len(t.track.Rows))
	}
	return shift
}

func newTable(key tableKey) *table {
	rows := len(key.track.Rows)
	t := &table{tableKey: key, first: -rows / 2, finish: key.track.Line(max(2, tableRows/rows)), stops: map[int32]float32{}}
	t.wears = t.wearIndex(key.rules.Gauges) + 1
	t.blocks = make([][]float32, (t.finish-t.first)*places)
	for past := range formula.MaxCorners + 1 {
		for range t.wears {
			t.finished = append(t.finished, -squareWorth*float32(past))
		}
	}
	t.listWear()
	// A spin can send a car back, to a place that a sweep from the finish has yet to reach.
	const mostSweeps, settled = 40, 0.01
	filler := newFiller(t)
	for range mostSweeps {
		if filler.sweep() < settled || !filler.wentBack {
			break
		}
	}
	return t
}

func (t *table) listWear() {
	for tyres := range t.rules.Gauges.Tyres + 1 {
		for brakes := range t.rules.Gauges.Brakes + 1 {
			wear := formula.Wear{Brakes: brakes, Tyres: tyres}
			for drop := range t.braked {
				index := -1
				if after, fits := t.rules.Brake(wear, drop, 0); fits {
					index = t.wearIndex(after)
				}
				t.braked[drop] = append(t.braked[drop], index)
			}
			for excess := 1; excess < formula.GrossExcess; excess++ {
				t.throws[excess] = append(t.throws[excess], t.listThrows(wear, excess))
			}
		}
	}
}

func (t *table) listThrows(wear formula.Wear, excess int) (outcomes []outcome) {
	if wear.Tyres >= t.rules.Gauges.Tyres {
		return []outcome{{1, t.wearIndex(wear), true}}
	}
	seen := map[outcome]int{}
	for throw := range 36 {
		after, spins := t.rules.Throw(wear, excess, throw/6+1, throw%6+1)
		o := outcome{wear: t.wearIndex(after), spins: spins}
		if _, ok := seen[o]; !ok {
			seen[o], outcomes = len(outcomes), append(outcomes, o)
		}
		outcomes[seen[o]].chance += 1.0 / 36
	}
	return outcomes
}

// A passage is the corner squares of one turn, and what comes after them.
type passage struct {
	corners []formula.Corner
	speed   int
	freed   int       // the index of a corner that is not checked, or -1
	after   []float32 // by wear; nil for a stop in the pit
	stop    float32
	// spinsFrom is the excess from which a spin is certain, which a fault lowers.
	spinsFrom int
}

// through is the turns to go for a car with some wear, from corner i of a passage
// on. spare says that special tyres will save a throw.
func (t *table) through(p *passage, i, wear int, spare bool) float32 {
	for ; i < len(p.corners); i++ {
		c := p.corners[i]
		excess := p.speed - int(c.Safe)
		if excess <= 0 || i == p.freed {
			continue
		}
		var mean float32
		if t.careful {
			mean = riskCost
		}
		switch {
		case excess >= formula.GrossExcess && t.rules.GrossToPit:
			return mean + t.stopAt(t.track.PitBehind(c, t.car).Distance)
		case excess >= p.spinsFrom:
			return mean + t.turns(t.track.SpinPoint(c), 0)[wear]
		case spare && len(t.throws[excess][wear]) > 1:
			return mean + t.through(p, i+1, wear, false)
		}
		for _, o := range t.throws[excess][wear] {
			if o.spins {
				mean += float32(o.chance * t.turns(t.track.SpinPoint(c), 0)[wear])
			} else {
				mean += float32(o.chance * t.through(p, i+1, o.wear, spare))
			}
		}
		return mean
	}
	if p.after == nil {
		return p.stop
	}
	return p.after[wear]
}

// stopAt is the turns to go on entering the pit at a distance.
func (t *table) stopAt(distance int32) float32 {
	if turns, ok := t.stops[distance]; ok {
		return turns
	}
	return never // until the sweep gets there
}
