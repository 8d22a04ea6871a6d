package agents

import (
	"context"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/paddock"
	"github.com/pitwall-rl/pitwall/internal/stats"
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
}

// A Score is how a match went for its driver.
type Score struct {
	Races     int        `json:"races"`
	WinRate   float64    `json:"win_rate"`
	WinRateCI [2]float64 `json:"win_rate_ci"` // Wilson's, at 95%
	MeanPlace float64    `json:"mean_place"`
	// MeanRounds is that of [FullRounds].
	MeanRounds float64 `json:"mean_rounds"`
	Truncated  int     `json:"truncated"` // races stopped by the cap on rounds
	Retired    int     `json:"retired"`   // races that the driver forfeited, or that a rule put it out of
}

// FullRounds is the round in which a car finished a race of some length or, if
// the race ended first, its rounds scaled up to the full distance.
func FullRounds(s engine.Standing, length int) float64 {
	if s.Finished || s.Distance >= length {
		return float64(s.Rounds)
	}
	return float64(s.Rounds) * float64(length) / float64(max(s.Distance, 1))
}

// A tally sums results in whole numbers, so that their order does not matter.
type tally struct{ wins, places, microRounds, truncated, retired atomic.Int64 }

// confidence is that of every interval.
const confidence = 0.95

func (t *tally) score(races int) Score {
	n := float64(races)
	low, high := stats.Wilson(int(t.wins.Load()), races, confidence)
	return Score{
		Races: races, WinRate: float64(t.wins.Load()) / n, WinRateCI: [2]float64{low, high},
		MeanPlace: float64(t.places.Load()) / n, MeanRounds: float64(t.microRounds.Load()) / 1e6 / n, Truncated: int(t.truncated.Load()),
		Retired: int(t.retired.Load()),
	}
}

// Play runs the match.
func (m Match) Play(ctx context.Context) (Score, error) {
	entrants, err := m.seats()
	if err != nil {
		return Score{}, err
	}
	var total tally
	err = paddock.New(m.Series, entrants, m.Threads, m.Races, nil).Play(ctx, 0, m.Races, m.seating(0, len(entrants)), func(n int, race engine.Race) { m.count(&total, n, race) })
	if err != nil {
		return Score{}, err
	}
	return total.score(m.Races), nil
}

func (m Match) seats() ([]env.Entrant, error) {
	cars := m.Series.Spec().Cars
	switch {
	case len(cars) != 1:
		return nil, fault.Inputf("a match needs one number of cars, not %v", cars)
	case m.Races < 1 || m.Threads < 0:
		return nil, fault.Inputf("a match cannot play %d races on %d threads", m.Races, m.Threads)
	case len(m.Rivals) >= cars[0] || len(m.Rivals) == 0 && cars[0] > 1:
		return nil, fault.Inputf("%d rivals do not go into the other seats of %d cars", len(m.Rivals), cars[0])
	}
	entrants := []env.Entrant{m.Driver}
	for seat := range cars[0] - 1 {
		entrants = append(entrants, m.Rivals[seat%len(m.Rivals)])
	}
	return entrants, nil
}

// seating gives race n's own seat to one of the entrants, and the seats after it to the rivals.
func (m Match) seating(entrant, cars int) paddock.LineUp {
	seed := engine.Derive(m.Seed, "match", 0)
	return func(n int) (engine.Setup, []int) {
		return m.Series.Setup(seed, uint64(n/cars)), paddock.Rotated([]int{entrant, 1, 2, 3, 4, 5}[:cars], n%cars)
	}
}

func (m Match) count(total *tally, n int, race engine.Race) {
	s := race.Standing(n % race.Cars())
	if s.Place == 1 {
		total.wins.Add(1)
	}
	if race.Status() == engine.Truncated {
		total.truncated.Add(1)
	}
	if s.Retired {
		total.retired.Add(1)
	}
	total.places.Add(int64(s.Place))
	total.microRounds.Add(int64(FullRounds(s, race.Length()) * 1e6))
	if m.Progress != nil {
		m.Progress()
	}
}
