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

func (t *tally) totals(races int) Totals {
	return Totals{int64(races), t.wins.Load(), t.places.Load(), t.microRounds.Load(), t.truncated.Load(), t.retired.Load()}
}

// Totals are sums over some races of a match. Those of its parts add up, field by field, to the whole's.
type Totals struct {
	Races       int64 `json:"races"`
	Wins        int64 `json:"wins"`
	Places      int64 `json:"places"`
	MicroRounds int64 `json:"micro_rounds"`
	Truncated   int64 `json:"truncated"`
	Retired     int64 `json:"retired"`
}

// Score turns the sums over one race or more into rates.
func (t Totals) Score() Score {
	n := float64(t.Races)
	low, high := stats.Wilson(int(t.Wins), int(t.Races), confidence)
	return Score{
		Races: int(t.Races), WinRate: float64(t.Wins) / n, WinRateCI: [2]float64{low, high},
		MeanPlace: float64(t.Places) / n, MeanRounds: float64(t.MicroRounds) / 1e6 / n, Truncated: int(t.Truncated), Retired: int(t.Retired),
	}
}

// Play runs the match.
func (m Match) Play(ctx context.Context) (Score, error) {
	totals, err := m.PlayPart(ctx, 0, m.Races)
	if err != nil {
		return Score{}, err
	}
	return totals.Score(), nil
}

// PlayPart runs the races of the match that are numbered from first up to end.
func (m Match) PlayPart(ctx context.Context, first, end int) (Totals, error) {
	entrants, err := m.seats()
	if err != nil {
		return Totals{}, err
	}
	if first < 0 || end <= first || end > m.Races {
		return Totals{}, fault.Inputf("a match of %d races has no part from %d up to %d", m.Races, first, end)
	}
	var total tally
	err = paddock.New(m.Series, entrants, m.Threads, end-first, nil).Play(ctx, first, end, m.seating(0, len(entrants)), func(n int, race engine.Race) { m.count(&total, n, race) })
	return total.totals(end - first), err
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
	seed, seats := paddock.MatchSeed(m.Seed), []int{entrant}
	for rival := 1; rival < cars; rival++ {
		seats = append(seats, rival)
	}
	return func(n int) (engine.Setup, []int) {
		return m.Series.Setup(seed, uint64(n/cars)), paddock.Rotated(seats, n%cars)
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
