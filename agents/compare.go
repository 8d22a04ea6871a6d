package agents

import (
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/races/batch"
	"github.com/pitwall-rl/pitwall/internal/stats"
)

// A Comparison is what a sequential test found.
type Comparison struct {
	// Score is the driver's, over the races that were needed. Its interval allows for the early stop.
	Score Score `json:"-"`
	// Verdict is "better" or "worse", or "undecided" if the races ran out first. It is "forfeits" if there
	// is a difference, but none is left once the races with a forfeit are counted against it.
	Verdict string `json:"verdict"`
	// Difference is the driver's win rate less the other's or, for a lone car, the rounds that it saves.
	Difference float64 `json:"difference"`
	// DifferenceCI holds at 95%, although the test has looked many times.
	DifferenceCI [2]float64 `json:"difference_ci"`
	// VersusForfeits counts the races of a second driver in the same seat that any driver forfeited.
	VersusForfeits int `json:"versus_forfeits"`
}

// Compare plays the match until it knows whether its driver is better or worse than
// another, or until its races run out. The other takes the driver's seat in the same
// races. If it is nil it is the match's one kind of rival, whose share of wins is even.
func (m Match) Compare(ctx context.Context, other *env.Entrant) (Comparison, error) {
	entrants, err := m.seats()
	if err != nil {
		return Comparison{}, err
	}
	if other == nil && (len(m.Rivals) == 0 || slices.ContainsFunc(m.Rivals, func(e env.Entrant) bool { return e.Name != m.Rivals[0].Name })) {
		return Comparison{}, input.Errorf("a sequential test needs two drivers: one kind of rival, or a second driver for the same seat")
	}
	cars := len(entrants)
	if cars == 1 && m.Races < 2 { // rounds have no limits to fall back on, as wins have
		return Comparison{}, input.Errorf("a sequential test of a lone car needs 2 races or more, to see how its rounds vary")
	}
	if other != nil {
		entrants = append(entrants, *other)
	}
	p, total := batch.New(m.Series, entrants, m.Threads, m.Races, nil), newTally(max(cars, m.Races))
	test := comparer{cars: cars, paired: other != nil}
	for played, deals, known := 0, max(1, m.Races/cars), false; played < deals && !known; known = test.look() {
		first, end := played*cars, min(stats.NextLook(played), deals)*cars
		own, others := make([]outcome, end-first), make([]outcome, end-first)
		err := p.Play(ctx, first, end, m.seating(0, cars), func(r batch.Result) {
			m.count(total, r)
			own[r.N-first] = outcomeOf(r)
		})
		if err == nil && other != nil {
			err = p.Play(ctx, first, end, m.seating(cars, cars), func(r batch.Result) { others[r.N-first] = outcomeOf(r) })
		}
		if err != nil {
			return Comparison{}, err
		}
		for n := 0; n < len(own); n += cars {
			test.addDeal(own[n:n+cars], others[n:n+cars])
		}
		played = end / cars
	}
	return test.conclude(total.sums), nil
}

// An outcome is how one race went for the seat under test.
type outcome struct {
	merit   float64
	forfeit bool // by any seat
}

func outcomeOf(r batch.Result) outcome {
	return outcome{merit(r.Race, r.N%r.Race.Cars()), r.Forfeits != env.Forfeits{}}
}

func merit(race engine.Race, seat int) float64 {
	switch s := race.Standing(seat); {
	case race.Cars() == 1:
		return -FullRounds(s, race.Length())
	case s.Place == 1:
		return 1
	}
	return 0
}
