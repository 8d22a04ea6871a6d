package agents

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/races/batch"
)

// A Match gives one seat to a driver and the rest to its rivals. Each deal is
// raced once with the driver in each seat, and so from each place on the grid.
type Match struct {
	// Series must have one number of cars.
	Series *env.Series
	Driver env.Entrant
	// Rivals fill the other seats in turn.
	Rivals []env.Entrant
	Races  int
	// Seed decides the races. They are never those that training plays with the same seed.
	Seed uint64
	// Threads is 0 for all cores. It does not change the score.
	Threads int
	// Progress, if set, is told of each race that ends, from any goroutine.
	Progress func()
	// Visit, if set, is shown each of the driver's races that ends, from any goroutine. In race n it has seat n
	// modulo the cars. The race is valid only during the call.
	Visit func(n int, race engine.Race, forfeits env.Forfeits)
}

// Play runs the match.
func (m Match) Play(ctx context.Context) (Score, error) {
	totals, err := m.PlayPart(ctx, 0, m.Races)
	if err != nil {
		return Score{}, err
	}
	return totals.Score(), nil
}

// PlayPart runs the deals of the match whose first race is numbered from first up to end. No deal is
// split, so that the totals of parts add up exactly. A part of fewer races than cars may be empty.
func (m Match) PlayPart(ctx context.Context, first, end int) (Totals, error) {
	entrants, err := m.seats()
	if err != nil {
		return Totals{}, err
	}
	if first < 0 || end <= first || end > m.Races {
		return Totals{}, input.Errorf("a match of %d races has no part from %d up to %d", m.Races, first, end)
	}
	cars := len(entrants)
	nextDeal := func(n int) int { return min((n+cars-1)/cars*cars, m.Races) }
	first, end = nextDeal(first), nextDeal(end)
	total := newTally(m.Races)
	err = batch.New(m.Series, entrants, m.Threads, end-first, nil).Play(ctx, first, end, m.seating(0, cars), func(r batch.Result) { m.count(total, r) })
	return total.sums, err
}

func (m Match) seats() ([]env.Entrant, error) {
	cars := m.Series.Spec().Cars
	switch {
	case len(cars) != 1:
		return nil, input.Errorf("a match needs one number of cars, not %v", cars)
	case m.Races < 1 || m.Threads < 0:
		return nil, input.Errorf("a match cannot play %d races on %d threads", m.Races, m.Threads)
	case len(m.Rivals) >= cars[0] || len(m.Rivals) == 0 && cars[0] > 1:
		return nil, input.Errorf("%d rivals do not go into the other seats of %d cars", len(m.Rivals), cars[0])
	}
	entrants := []env.Entrant{m.Driver}
	for seat := range cars[0] - 1 {
		entrants = append(entrants, m.Rivals[seat%len(m.Rivals)])
	}
	return entrants, nil
}

// seating gives race n's own seat to one of the entrants, and the seats after it to the rivals.
func (m Match) seating(entrant, cars int) batch.LineUp {
	seed, seats := batch.MatchSeed(m.Seed), []int{entrant}
	for rival := 1; rival < cars; rival++ {
		seats = append(seats, rival)
	}
	return func(n int) (engine.Setup, []int) {
		return m.Series.Setup(seed, uint64(n/cars)), batch.Rotated(seats, n%cars)
	}
}

func (m Match) count(total *tally, r batch.Result) {
	total.add(r)
	if m.Visit != nil {
		m.Visit(r.N, r.Race, r.Forfeits)
	}
	if m.Progress != nil {
		m.Progress()
	}
}
