// Package lonecar works out the turns that a Formula car needs on an empty board, with the wear that it has.
//
// The yardstick drivers and an encoding rest on these figures, so they must not change, and must
// be the same on every CPU. Each product that is added to something is wrapped in float32(),
// which stops the compiler from fusing the two.
package lonecar

import (
	"context"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

const (
	// Never is the turns of what a car must not do.
	Never = 1e6
	// NoPit is the number of a car that never stops.
	NoPit = -1
	// riskCost is what a careful driver would pay, in turns, to avoid one square too fast.
	riskCost = 100
	// squareWorth is the turns that a square past the finish is worth, since it breaks ties.
	squareWorth = 0.02
	// These bound the laps that a table covers; earlier ones are like its first.
	tableRows, tableLaps = 400, 6
	places               = formula.MaxLanes + 2 // the lanes, off the track, and in the pit
)

// A Key is all that a table depends on.
type Key struct {
	Track   *formula.Track
	Rules   *formula.Figures
	Car     int  // whose pit it has
	Careful bool // it exceeds no safe speed, and does not stop by choice
}

// A Table has the turns to go from each position, speed and wear, for a lone
// car without tactic cards. It counts a pit card's lost turns and start speed,
// but not its faults.
type Table struct {
	Key
	first, finish int
	rows          int // of a lap
	// wears is the readings that the gauges can have, and brakings those of the brakes alone.
	wears, brakings int
	blocks          [][]float32 // by distance and place; each by speed and wear. Equal ones may share memory.
	// Figures for each square past the finish, and for a place that no sweep has reached.
	finished, unknown []float32
	// braked[drop][wear] is the wear after a drop, or -1; throws[excess][wear] is what the dice may do.
	braked [formula.MaxSpeed + 1][]int
	throws [formula.GrossExcess][][]outcome
	// stops has the turns to go on entering the pit at each distance.
	stops map[int32]float32
}

type outcome struct {
	chance float32
	wear   uint8
	spins  bool
}

func (t *Table) wearIndex(w formula.Wear) int {
	return int(w.Tyres)*t.brakings + int(w.Brakes)
}

// block returns the slot for a position's figures.
func (t *Table) block(p formula.Position) *[]float32 {
	place := int(p.Lane)
	if p.Where != formula.OnTrack {
		place = formula.MaxLanes + int(p.Where-formula.OffTrack)
	}
	return &t.blocks[(int(p.Distance)-t.first)*places+place]
}

// turns returns the turns to go by wear.
func (t *Table) turns(p formula.Position, speed int) []float32 {
	if past := int(p.Distance) - t.finish; past >= 0 {
		return t.finished[min(past, formula.MaxCorners)*t.wears:][:t.wears]
	}
	p.Distance = max(p.Distance, int32(t.first))
	if block := *t.block(p); block != nil {
		return block[speed*t.wears:][:t.wears]
	}
	return t.unknown
}

// shift is what to add to a car's distances to find them in the table.
func (t *Table) shift(car *formula.Car) int32 {
	shift := int32(t.finish) - car.Finish
	for car.Distance+shift < 0 {
		shift += int32(t.rows)
	}
	return shift
}

// NewTable fills a table, which takes some hundredths of a second on a usual board and seconds on the largest.
// It reports its progress to the context, and fails only when that is done.
func NewTable(ctx context.Context, key Key) (*Table, error) {
	rows := len(key.Track.Rows)
	t := &Table{Key: key, first: -rows / 2, finish: key.Track.Line(max(2, min(tableRows/rows, tableLaps))), stops: map[int32]float32{}}
	t.rows, t.brakings = rows, int(key.Rules.Gauges.Brakes)+1
	t.wears = t.wearIndex(key.Rules.Gauges) + 1
	t.blocks = make([][]float32, (t.finish-t.first)*places)
	for past := range formula.MaxCorners + 1 {
		for range t.wears {
			t.finished = append(t.finished, -squareWorth*float32(past))
		}
	}
	t.unknown = slices.Repeat([]float32{Never}, t.wears)
	t.listWear()
	// A spin can send a car back, to a place that a sweep from the finish has yet to reach.
	const mostSweeps, settled = 6, 0.01
	filler, what := newFiller(t), "studying "+key.Track.Label()
	if key.Car != NoPit && !key.Careful {
		what += fmt.Sprint(" for car ", key.Car+1)
	}
	for sweep := range mostSweeps {
		filler.change = 0
		for distance := t.finish - 1; distance >= t.first; distance-- {
			swept := float64(t.finish-1-distance) / float64(t.finish-t.first)
			if err := progress.Report(ctx, what, (float64(sweep)+swept)/mostSweeps); err != nil {
				return nil, err
			}
			filler.fillRow(int32(distance))
		}
		if filler.change < settled || !filler.wentBack {
			break
		}
	}
	return t, progress.Report(ctx, what, 1)
}

// Bytes is roughly the memory that the table holds.
func (t *Table) Bytes() int {
	const sliceBytes, figureBytes = 24, 4
	distinct := map[*float32]bool{}
	for _, block := range t.blocks {
		if block != nil {
			distinct[&block[0]] = true
		}
	}
	return len(t.blocks)*sliceBytes + len(distinct)*(t.Rules.Speed.Top+1)*t.wears*figureBytes
}

func (t *Table) listWear() {
	for tyres := range t.Rules.Gauges.Tyres + 1 {
		for brakes := range t.Rules.Gauges.Brakes + 1 {
			wear := formula.Wear{Brakes: brakes, Tyres: tyres}
			for drop := range t.braked {
				index := -1
				if after, fits := t.Rules.Brake(wear, drop, 0); fits {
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

func (t *Table) listThrows(wear formula.Wear, excess int) (outcomes []outcome) {
	if wear.Tyres >= t.Rules.Gauges.Tyres {
		return []outcome{{1, uint8(t.wearIndex(wear)), true}}
	}
	seen := map[outcome]int{}
	for throw := range 36 {
		after, spins := t.Rules.Throw(wear, excess, throw/6+1, throw%6+1)
		o := outcome{wear: uint8(t.wearIndex(after)), spins: spins}
		if _, ok := seen[o]; !ok {
			seen[o], outcomes = len(outcomes), append(outcomes, o)
		}
		outcomes[seen[o]].chance += 1.0 / 36
	}
	return outcomes
}

// stopAt is the turns to go on entering the pit at a distance.
func (t *Table) stopAt(distance int32) float32 {
	if turns, ok := t.stops[distance]; ok {
		return turns
	}
	return Never // until the sweep gets there
}
