package agents

import (
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/paddock"
	"github.com/pitwall-rl/pitwall/internal/stats"
)

// A Comparison is what a sequential test found.
type Comparison struct {
	// Score is the driver's, over the races that were needed.
	Score Score `json:"-"`
	// Verdict is "better" or "worse", or "undecided" if the races ran out first.
	Verdict string `json:"verdict"`
	// Difference is the driver's win rate less the other's or, for a lone car, the rounds that it saves.
	Difference float64 `json:"difference"`
	// DifferenceCI holds at 95%, although the test has looked many times.
	DifferenceCI [2]float64 `json:"difference_ci"`
}

// Compare plays the match until it knows whether its driver is better or worse than
// another, or until its races run out. The other takes the driver's seat in the same
// races. If it is nil it is the match's one kind of rival, whose share of wins is even.
func (m Match) Compare(ctx context.Context, other *env.Entrant) (Comparison, error) {
	const dealsALook = 25
	entrants, err := m.seats()
	if err != nil {
		return Comparison{}, err
	}
	if other == nil && (len(m.Rivals) == 0 || slices.ContainsFunc(m.Rivals, func(e env.Entrant) bool { return e.Name != m.Rivals[0].Name })) {
		return Comparison{}, fault.Inputf("a sequential test needs two drivers: one kind of rival, or a second driver for the same seat")
	}
	cars := len(entrants)
	if other != nil {
		entrants = append(entrants, *other)
	}
	var (
		p        = paddock.New(m.Series, entrants, m.Threads, m.Races, nil)
		total    = newTally(max(cars, m.Races))
		sequence stats.Sequence
		c        = Comparison{Verdict: "undecided"}
		played   int
	)
	for deals := max(1, m.Races/cars); played < deals*cars && c.Verdict == "undecided"; {
		first, end := played, min(played+dealsALook*cars, deals*cars)
		gains := make([]float64, end-first)
		err := p.Results(ctx, first, end, m.seating(0, cars), func(r paddock.Result) {
			m.count(total, r)
			gains[r.N-first] = merit(r.Race, r.N%cars)
		})
		if err == nil && other != nil {
			err = p.Play(ctx, first, end, m.seating(cars, cars), func(n int, race engine.Race) { gains[n-first] -= merit(race, n%cars) })
		}
		if err != nil {
			return Comparison{}, err
		}
		for deal := range slices.Chunk(gains, cars) { // the races of one deal are not independent
			gain := 0.0
			for _, g := range deal {
				gain += g
			}
			if other == nil {
				gain--
			}
			sequence.Add(gain / float64(cars))
		}
		played = end
		c.judge(&sequence)
	}
	c.Score = total.sums.Score()
	return c, nil
}

func (c *Comparison) judge(s *stats.Sequence) {
	mean, low, high := s.Interval(confidence)
	switch c.Difference, c.DifferenceCI = mean, [2]float64{low, high}; {
	case low > 0:
		c.Verdict = "better"
	case high < 0:
		c.Verdict = "worse"
	}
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
