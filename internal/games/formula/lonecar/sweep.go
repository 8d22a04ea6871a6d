package lonecar

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
)

// A filler works a table out backwards from the finish.
type filler struct {
	*Table
	survey  formula.Survey
	routes  []formula.Route
	corners []formula.Corner
	// best is the turns to go after the best route, by the speed of the move and the wear after braking.
	best [formula.MaxSpeed + 1][]float32
	// Room for one position's figures, and for those on either side of a corner.
	fresh []float32
	sides [2][]float32

	change   float32
	wentBack bool // some spin leads to a place that is filled later
}

func newFiller(t *Table) *filler {
	f := &filler{Table: t, fresh: make([]float32, (t.Rules.Speed.Top+1)*t.wears), sides: [2][]float32{make([]float32, t.wears), make([]float32, t.wears)}}
	for speed := range f.best {
		f.best[speed] = make([]float32, t.wears)
	}
	return f
}

// fillRow fills every place at a distance, and notes the greatest change.
func (f *filler) fillRow(distance int32) {
	for lane := range int8(formula.MaxLanes) {
		if f.Track.Ends(int(distance))>>lane&1 != 0 {
			f.fill(formula.Position{Distance: distance, Lane: lane})
		}
	}
	f.fill(formula.Position{Distance: distance, Where: formula.OffTrack})
	if f.Car != NoPit && f.Track.Row(int(distance)) == f.Track.Pits[f.Car] {
		f.fill(formula.Position{Distance: distance, Where: formula.InPit})
		f.stops[distance] = f.meanStop()
	}
}

func (f *filler) fill(from formula.Position) {
	limits := f.Rules.Speed
	f.findBest(from)
	for last := range limits.Top + 1 {
		turns := fillWith(f.fresh[last*f.wears:][:f.wears], Never)
		for speed := max(1, last-limits.MaxDrop); speed <= min(last+limits.MaxRise, limits.Top); speed++ {
			best := f.best[speed]
			for wear, braked := range f.braked[max(0, last-speed)][:len(turns)] {
				if braked >= 0 && best[braked] < turns[wear] {
					turns[wear] = best[braked]
				}
			}
		}
	}
	old := *f.block(from)
	for i, least := range f.fresh {
		var was float32
		if old != nil {
			was = old[i]
		}
		f.fresh[i] = 1 + least
		if change := max(1+least-was, was-1-least); change > f.change {
			f.change = change
		}
	}
	*f.block(from) = f.keepFresh(from.Distance)
}

// keepFresh returns a lasting copy of fresh. Most lanes of a row have the same figures, and share one.
func (f *filler) keepFresh(distance int32) []float32 {
	for _, block := range f.blocks[(int(distance)-f.first)*places:][:places] {
		if slices.Equal(block, f.fresh) {
			return block
		}
	}
	return slices.Clone(f.fresh)
}

func fillWith(turns []float32, value float32) []float32 {
	for wear := range turns {
		turns[wear] = value
	}
	return turns
}

func (f *filler) findBest(from formula.Position) {
	f.survey.Clear(f.Track, from, f.Rules.Speed.Top, f.finish)
	for speed := 1; speed <= f.Rules.Speed.Top; speed++ {
		best := fillWith(f.best[speed], Never)
		f.routes = f.survey.Routes(f.routes[:0], speed)
		if !f.Careful && f.Car != NoPit {
			f.routes = f.survey.PitRoutes(f.routes, speed, f.Track.PitAhead(int(from.Distance), f.Car, f.finish))
		}
		var lastAfter *float32
		routes := safest(f.routes)
		for i, route := range routes {
			after := f.after(route.End, speed)
			// The same corners with the same figures behind them have been valued already.
			if i > 0 && route.End.Where == formula.OnTrack && route.Beside(&routes[i-1]) && (&after[0] == lastAfter || speed-int(route.Safe) >= formula.GrossExcess) {
				continue
			}
			lastAfter, f.corners = &after[0], f.survey.Corners(f.corners[:0], route)
			for _, c := range f.corners {
				f.wentBack = f.wentBack || f.Rules.GrossToPit && f.Car != NoPit || f.Track.SpinPoint(c).Distance <= from.Distance
			}
			for wear, turns := range f.through(speed, after)[:len(best)] {
				if turns < best[wear] {
					best[wear] = turns
				}
			}
		}
	}
}

// after is the turns to go, by wear, once a move has ended at a position.
func (f *filler) after(end formula.Position, speed int) []float32 {
	if end.Where == formula.InPit {
		return fillWith(f.sides[0], f.stopAt(end.Distance))
	}
	return f.turns(end, speed)
}

// through is [passage.through] for every wear at once, from the last corner that the car can reach back to the first.
func (f *filler) through(speed int, after []float32) []float32 {
	corners := f.corners
	if i := slices.IndexFunc(corners, func(c formula.Corner) bool { return speed-int(c.Safe) >= formula.GrossExcess }); i >= 0 {
		corners = corners[:i+1]
	}
	side := 0
	for _, c := range slices.Backward(corners) {
		if excess := speed - int(c.Safe); excess > 0 {
			side = 1 - side
			after = f.overCorner(f.sides[side], after, c, excess)
		}
	}
	return after
}

// overCorner fills before with the turns to go ahead of a corner that is taken too fast.
func (f *filler) overCorner(before, after []float32, c formula.Corner, excess int) []float32 {
	var cost float32
	if f.Careful {
		cost = riskCost
	}
	if excess >= formula.GrossExcess && f.Rules.GrossToPit {
		if f.Car == NoPit {
			return fillWith(before, Never)
		}
		return fillWith(before, cost+f.stopAt(f.Track.PitBehind(c, f.Car).Distance))
	}
	spun := f.turns(f.Track.SpinPoint(c), 0)[:len(before)]
	if excess >= formula.GrossExcess {
		for wear := range before {
			before[wear] = cost + spun[wear]
		}
		return before
	}
	for wear, outcomes := range f.throws[excess][:len(before)] {
		mean := cost
		for _, o := range outcomes {
			if o.spins {
				mean += float32(o.chance * spun[wear])
			} else {
				mean += float32(o.chance * after[o.wear])
			}
		}
		before[wear] = mean
	}
	return before
}

// safest thins a crowded list of routes to the one with the highest safe speed for each end.
func safest(routes []formula.Route) []formula.Route {
	const crowded = 32
	if len(routes) <= crowded {
		return routes
	}
	kept := routes[:0]
	for _, route := range routes {
		if i := slices.IndexFunc(kept, func(other formula.Route) bool { return other.End == route.End }); i < 0 {
			kept = append(kept, route)
		} else if route.Safe > kept[i].Safe {
			kept[i] = route
		}
	}
	return kept
}

// meanStop values a stop over the pit cards, right after the pit's own figures were filled.
func (f *filler) meanStop() float32 {
	var sum, cards float32
	for _, card := range f.Rules.PitCards {
		least := float32(Never)
		for speed := 1; speed <= f.Rules.StartSpeed(card); speed++ {
			least = min(least, f.best[speed][0])
		}
		sum += float32(float32(card.Copies) * (float32(card.Miss) + 1 + least))
		cards += float32(card.Copies)
	}
	return sum / cards
}
