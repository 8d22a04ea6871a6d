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
	passage passage
	// best is the turns to go after the best route, by the speed of the move and the wear after braking.
	best [formula.MaxSpeed + 1][]float32

	change   float32
	wentBack bool // some spin leads to a place that is filled later
}

func newFiller(t *Table) *filler {
	f := &filler{Table: t}
	for speed := range f.best {
		f.best[speed] = make([]float32, t.wears)
	}
	return f
}

// sweep fills the table once, and returns the greatest change to it.
func (f *filler) sweep() float32 {
	f.change = 0
	for distance := int32(f.finish - 1); distance >= int32(f.first); distance-- {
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
	return f.change
}

func (f *filler) fill(from formula.Position) {
	limits := f.Rules.Speed
	f.findBest(from)
	block := f.block(from)
	if *block == nil {
		*block = make([]float32, (limits.Top+1)*f.wears)
	}
	for last := range limits.Top + 1 {
		turns := (*block)[last*f.wears:][:f.wears]
		for wear, old := range turns {
			least := float32(Never)
			for speed := max(1, last-limits.MaxDrop); speed <= min(last+limits.MaxRise, limits.Top); speed++ {
				if braked := f.braked[max(0, last-speed)][wear]; braked >= 0 && f.best[speed][braked] < least {
					least = f.best[speed][braked]
				}
			}
			turns[wear] = 1 + least
			if change := max(1+least-old, old-1-least); change > f.change {
				f.change = change
			}
		}
	}
}

func (f *filler) findBest(from formula.Position) {
	f.survey.Clear(f.Track, from, f.Rules.Speed.Top, f.finish)
	for speed := 1; speed <= f.Rules.Speed.Top; speed++ {
		best := f.best[speed]
		for wear := range best {
			best[wear] = Never
		}
		f.routes = f.survey.Routes(f.routes[:0], speed)
		if !f.Careful && f.Car != NoPit {
			f.routes = f.survey.PitRoutes(f.routes, speed, f.Track.PitAhead(int(from.Distance), f.Car, f.finish))
		}
		for _, route := range safest(f.routes) {
			p := &f.passage
			p.lead(f.Table, route.End, speed)
			p.corners = f.survey.Corners(p.corners, route)
			for _, c := range p.corners {
				f.wentBack = f.wentBack || f.Rules.GrossToPit && f.Car != NoPit || f.Track.SpinPoint(c).Distance <= from.Distance
			}
			for wear := range best {
				if turns := p.through(0, wear, false); turns < best[wear] {
					best[wear] = turns
				}
			}
		}
	}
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
