package solver

import (
	"context"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// A sweeper improves a solution's figures, and adds each state that a move leads to.
type sweeper struct {
	*passage
	finder routeFinder
	what   string // for reports of progress
	// best is the turns to go after the best route, by the speed of the move and the wear after braking.
	best    [formula.MaxSpeed + 1][]float64
	corners []formula.Corner
}

func newSweeper(ctx context.Context, what string, s *Solution) (*sweeper, error) {
	w := &sweeper{finder: routeFinder{s, ctx, map[routeKey][]route{}}, what: what}
	w.passage = newPassage(s, w.node)
	for speed := range w.best {
		w.best[speed] = make([]float64, s.wears)
	}
	// Traffic can leave a car anywhere, so every place is solved and not only those that a lone car reaches.
	for distance := -len(s.Track.Rows) / 2; distance < s.finish && ctx.Err() == nil; distance++ {
		w.node(formula.Position{Distance: int32(distance), Where: formula.OffTrack}, effect{}, distance)
		for lane := range int8(formula.MaxLanes) {
			if s.Track.Ends(distance)>>lane&1 != 0 {
				w.node(formula.Position{Distance: int32(distance), Lane: lane}, effect{}, distance)
			}
		}
	}
	for i := 0; i < len(s.nodes); i++ {
		w.findBest(s.nodes[i], 0)
		if err := progress.Report(ctx, what, shareDone(float64(i)/float64(len(s.nodes)))); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(s.nodes, func(a, b *node) int { return int(b.at.Distance - a.at.Distance) })
	return w, ctx.Err()
}

func (w *sweeper) node(at formula.Position, e effect, reached int) *node {
	slot, e := w.slot(at, e, reached)
	if *slot == nil {
		*slot = &node{at, e, slices.Repeat([]float64{unsolved}, (w.Rules.Speed.Top+1)*w.wears)}
		w.nodes = append(w.nodes, *slot)
	}
	return *slot
}

// sweep improves every node once, and returns the greatest change.
func (w *sweeper) sweep(ctx context.Context) (change float64, err error) {
	for i, n := range w.nodes {
		change = max(change, w.improve(n))
		// Listing the states counts as a sweep.
		if err := progress.Report(ctx, w.what, shareDone(float64(1+w.Sweeps)+float64(i)/float64(len(w.nodes)))); err != nil {
			return 0, err
		}
	}
	return change, nil
}

// findBest fills best for the first so many wears.
func (w *sweeper) findBest(n *node, wears int) {
	for speed := 1; speed <= w.Rules.Speed.Top; speed++ {
		best := w.filled(w.best[speed], unsolved)[:wears]
		for _, r := range w.finder.routes(n.at, speed) {
			r.end.Distance += n.at.Distance
			w.corners = append(w.corners[:0], r.corners...)
			for i := range w.corners {
				w.corners[i].At += n.at.Distance
			}
			for wear, turns := range w.turns(move{r.end, w.corners, speed, speed}, n.effect, w.wears-wears, wears)[:wears] {
				if turns < best[wear] {
					best[wear] = turns
				}
			}
		}
	}
}

func (w *sweeper) improve(n *node) (change float64) {
	limits := w.Rules.Speed
	w.findBest(n, w.wears)
	for last := range limits.Top + 1 {
		from, slowest, fastest := last, max(1, last-limits.MaxDrop), min(last+limits.MaxRise, limits.Top)
		switch {
		case n.at.Where == formula.InPit:
			from, slowest, fastest = 0, 1, max(1, last)
		case n.effect.suffers(formula.BrakeFailure):
			slowest = max(1, last)
		}
		turns := n.turns[last*w.wears:][:w.wears]
		for wear, old := range turns {
			least := unsolved - 1.0
			for speed := slowest; speed <= fastest; speed++ {
				if braked := w.braked[max(0, from-speed)][wear]; braked >= 0 && w.best[speed][braked] < least {
					least = w.best[speed][braked]
				}
			}
			if turns[wear] = 1 + least; math.Abs(old-turns[wear]) > change {
				change = math.Abs(old - turns[wear])
			}
		}
	}
	return change
}

func (w *sweeper) fromTheGrid() float64 {
	grid := w.node(formula.Position{Lane: int8(w.Track.Grid[w.Car])}, effect{}, 0)
	if !w.Rules.ExactStart {
		return grid.turns[0]
	}
	w.findBest(grid, w.wears)
	return 1 + w.best[min(w.Rules.Speed.MaxRise, w.Rules.Speed.Top)][0]
}
