// Package solver solves Formula for a car alone on the track, without tactic
// cards, and drives by that solution.
//
// As a yardstick its play must be the same on every CPU, so each product that is
// added to something is wrapped in float64(), which stops the compiler from fusing the two.
package solver

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// A Problem is one car's race on an empty track.
type Problem struct {
	Track *formula.Track
	Rules *formula.Figures
	Laps  int
	Car   int // from 0: whose grid square and pit it has
	// Pits lets it choose to stop. Each stop draws any pit card with equal chance, whatever came before.
	Pits bool
	// Tolerance ends the sweeps once none changes a figure by more than this.
	Tolerance float64

	squareWorth float64 // the turns that each square past the finish is worth
}

// A Solution has the least expected turns to go from every state.
type Solution struct {
	Problem
	Turns  float64 // from the grid
	Sweeps int
	States int

	first, finish int
	wears         int // the readings that the gauges can have
	slots         []*node
	nodes         []*node
	finished      [][]float64 // by squares past the finish
	braked        [formula.MaxSpeed + 1][]int
	throws        [formula.GrossExcess][][]outcome
}

// A node is a place with what is left of a pit card. Its turns are by last speed
// and wear; in the pit, by the most speed for the move out.
type node struct {
	at     formula.Position
	effect effect
	turns  []float64
}

// unsolved is where every figure starts: above any that can be met, so that they fall to the truth.
const unsolved = 1e5

// Solve sweeps backwards from the finish. A spin can send a car back to a state
// that the sweep has yet to reach, so it sweeps until the figures settle.
// It reports its progress to the context, and stops when that is done.
func Solve(ctx context.Context, p Problem) (*Solution, error) {
	what := "solving " + p.Track.Label()
	s, err := solve(ctx, what, p)
	if err != nil {
		return nil, err
	}
	return s, progress.Report(ctx, what, 1)
}

// shareDone guesses at the share of the work after so many sweeps. Their number is
// not known beforehand, so each takes the same part of what is left.
func shareDone(sweeps float64) float64 { return min(1-math.Pow(0.75, sweeps), 0.99) }

func solve(ctx context.Context, what string, p Problem) (*Solution, error) {
	const mostBytes, mostSweeps = 2 << 30, 10_000
	rows := len(p.Track.Rows)
	s := &Solution{Problem: p, first: -rows, finish: p.Track.Line(p.Laps)}
	s.listWear()
	perSquare := 8 * s.wears * (p.Rules.Speed.Top + 1)
	if p.Pits || p.Rules.GrossToPit {
		perSquare *= 4 // with each effect of a pit card
	}
	if bytes := int64(perSquare) * int64(s.finish*(len(p.Track.Rows[0])+1)); bytes > mostBytes {
		return nil, fmt.Errorf("%d laps of this board need about %d GB, and the most is %d: solve fewer laps", p.Laps, bytes>>30+1, mostBytes>>30)
	}
	s.slots = make([]*node, (s.finish+rows-s.first)*places*effects)
	for past := range mostPast + 1 {
		s.finished = append(s.finished, slices.Repeat([]float64{-p.squareWorth * float64(past)}, s.wears))
	}
	w, err := newSweeper(ctx, what, s)
	if err != nil {
		return nil, err
	}
	for change := math.Inf(1); change > p.Tolerance; s.Sweeps++ {
		if s.Sweeps == mostSweeps {
			return nil, fmt.Errorf("the figures have not settled after %d sweeps", mostSweeps)
		}
		if change, err = w.sweep(ctx); err != nil {
			return nil, err
		}
	}
	if s.Turns, s.States = w.fromTheGrid(), len(s.nodes)*len(s.nodes[0].turns); s.Turns > unsolved/2 {
		return nil, fmt.Errorf("no car can finish this board under these rules")
	}
	return s, nil
}

// An effect is what is left of a pit card (F18, F19).
type effect struct {
	kind  formula.Effect
	lap   int8 // the laps before the one that a fault belongs to
	holds bool
}

const (
	places = formula.MaxLanes + 2 // the lanes, off the track, and in the pit
	// effects counts the slots of a place. Of the faults that can be met there, no two are three laps apart.
	effects  = 2 + 2*2*3
	mostPast = formula.MaxCorners
)

func (e effect) suffers(fault formula.Effect) bool { return e.holds && e.kind == fault }

// slot finds the node for a turn that starts at a place, for a car that has got as far as reached.
func (s *Solution) slot(at formula.Position, e effect, reached int) (**node, effect) {
	place, kind := int(at.Lane), int(e.kind)
	if at.Where != formula.OnTrack {
		place = formula.MaxLanes + int(at.Where-formula.OffTrack)
	}
	if e.kind > formula.SpecialTyres {
		if reached >= s.Track.Line(int(e.lap)+1) {
			return s.slot(at, effect{}, reached)
		}
		if e.holds = e.holds || int(at.Distance) > int(e.lap)*len(s.Track.Rows)+s.Track.FaultsFrom; e.holds {
			kind += 2
		}
		kind += 4 * ((int(e.lap)%3 + 3) % 3)
	}
	return &s.slots[((max(int(at.Distance), s.first)-s.first)*places+place)*effects+kind], e
}

// A finder returns the node for a turn that starts at a place.
type finder func(at formula.Position, e effect, reached int) *node

// toGo is the turns to go, by wear, for a car that ends a turn at a place and a speed.
func (s *Solution) toGo(find finder, at formula.Position, speed int, e effect) []float64 {
	if past := int(at.Distance) - s.finish; past >= 0 {
		return s.finished[min(past, mostPast)]
	}
	return find(at, e, int(at.Distance)).turns[speed*s.wears:][:s.wears]
}

// spun is toGo after a spin at a corner (F14).
func (s *Solution) spun(find finder, c formula.Corner, e effect) []float64 {
	if e.suffers(formula.BrakeFailure) {
		e = effect{}
	}
	return find(s.Track.SpinPoint(c), e, int(c.At)-1).turns[:s.wears]
}

// stop is the turns to go on entering a pit (F16, F17).
func (s *Solution) stop(find finder, pit formula.Position) float64 {
	sum, cards, rows := 0.0, 0.0, len(s.Track.Rows)
	for i, card := range s.Rules.PitCards {
		e := effect{kind: s.Rules.PitEffect(i)}
		if e.kind > formula.SpecialTyres {
			e.lap = int8((int(pit.Distance) + rows/2) / rows)
		}
		turns := find(pit, e, int(pit.Distance)).turns[s.Rules.StartSpeed(card)*s.wears]
		sum, cards = sum+float64(float64(card.Copies)*(float64(card.Miss)+turns)), cards+float64(card.Copies)
	}
	return sum / cards
}

// An outcome is one thing that the dice may do.
type outcome struct {
	chance float64
	wear   int // -1 for a spin
}

func (s *Solution) wearIndex(w formula.Wear) int {
	return int(w.Tyres)*int(s.Rules.Gauges.Brakes+1) + int(w.Brakes)
}

// worn reports whether any excess is a spin (F13).
func (s *Solution) worn(wear int) bool {
	return wear >= s.wearIndex(formula.Wear{Tyres: s.Rules.Gauges.Tyres})
}

func (s *Solution) listWear() {
	s.wears = s.wearIndex(s.Rules.Gauges) + 1
	brakes := int(s.Rules.Gauges.Brakes) + 1
	for i := range s.wears {
		wear := formula.Wear{Brakes: int8(i % brakes), Tyres: int8(i / brakes)}
		for drop := range s.braked {
			after, fits := s.Rules.Brake(wear, drop, 0)
			if s.braked[drop] = append(s.braked[drop], -1); fits {
				s.braked[drop][i] = s.wearIndex(after)
			}
		}
		for excess := 1; excess < formula.GrossExcess; excess++ {
			var outcomes []outcome
			for throw := range 36 {
				o := outcome{wear: -1}
				if after, spins := s.Rules.Throw(wear, excess, throw/6+1, throw%6+1); !spins {
					o.wear = s.wearIndex(after)
				}
				at := slices.IndexFunc(outcomes, func(other outcome) bool { return other.wear == o.wear })
				if at < 0 {
					at, outcomes = len(outcomes), append(outcomes, o)
				}
				outcomes[at].chance += 1.0 / 36
			}
			s.throws[excess] = append(s.throws[excess], outcomes)
		}
	}
}
