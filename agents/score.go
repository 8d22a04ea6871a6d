package agents

import (
	"slices"
	"sync"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/races/batch"
	"github.com/pitwall-rl/pitwall/internal/stats"
)

// confidence is that of every interval.
const confidence = 0.95

// A Score is how a match went for its driver.
type Score struct {
	Races     int        `json:"races"`
	WinRate   float64    `json:"win_rate"`
	WinRateCI [2]float64 `json:"win_rate_ci"` // at 95%, with a deal as one sample
	MeanPlace float64    `json:"mean_place"`
	// MeanRounds is that of [FullRounds].
	MeanRounds    float64 `json:"mean_rounds"`
	Truncated     int     `json:"truncated"`      // races stopped by the cap on rounds
	Retired       int     `json:"retired"`        // races that the driver forfeited, or that a rule put it out of
	Forfeits      int     `json:"forfeits"`       // those that it forfeited
	RivalForfeits int     `json:"rival_forfeits"` // races that one rival or more forfeited
}

// FullRounds is the round in which a car finished a race of some length or, if
// the race ended first, its rounds scaled up to the full distance.
func FullRounds(s engine.Standing, length int) float64 {
	if s.Finished || s.Distance >= length {
		return float64(s.Rounds)
	}
	return float64(s.Rounds) * float64(length) / float64(max(s.Distance, 1))
}

// Totals are sums over some deals of a match. Those of its parts add up, field by field, to the whole's.
type Totals struct {
	Races         int64 `json:"races"`
	Wins          int64 `json:"wins"`
	Places        int64 `json:"places"`
	MicroRounds   int64 `json:"micro_rounds"`
	Truncated     int64 `json:"truncated"`
	Retired       int64 `json:"retired"`
	Forfeits      int64 `json:"forfeits"`
	RivalForfeits int64 `json:"rival_forfeits"`

	// The interval needs the number of deals, and sums of products of each deal's wins and races.
	Deals        int64 `json:"deals"`
	SquaredWins  int64 `json:"squared_wins"`
	WinsByRaces  int64 `json:"wins_by_races"`
	SquaredRaces int64 `json:"squared_races"`
}

func (t Totals) wins() stats.Clusters {
	return stats.Clusters{Count: t.Deals, Hits: t.Wins, Tries: t.Races, SquaredHits: t.SquaredWins, HitsByTries: t.WinsByRaces, SquaredTries: t.SquaredRaces}
}

// Score turns the sums over one race or more into rates.
func (t Totals) Score() Score {
	n := float64(t.Races)
	low, high := t.wins().Interval(confidence)
	return Score{
		Races: int(t.Races), WinRate: float64(t.Wins) / n, WinRateCI: [2]float64{low, high},
		MeanPlace: float64(t.Places) / n, MeanRounds: float64(t.MicroRounds) / 1e6 / n,
		Truncated: int(t.Truncated), Retired: int(t.Retired), Forfeits: int(t.Forfeits), RivalForfeits: int(t.RivalForfeits),
	}
}

// A tally sums results in whole numbers, so that their order does not matter. It is safe for concurrent use.
type tally struct {
	races int // of the whole match, whose last deal may be short

	mu    sync.Mutex
	sums  Totals
	begun map[int]dealWins // the deals with races still to end
}

type dealWins struct{ wins, races int64 }

func newTally(races int) *tally { return &tally{races: races, begun: map[int]dealWins{}} }

func (t *tally) add(r batch.Result) {
	cars := r.Race.Cars()
	number, seat := r.N/cars, r.N%cars
	s, forfeited := r.Race.Standing(seat), r.Forfeits[seat]
	r.Forfeits[seat] = false
	won := oneIf(s.Place == 1)

	t.mu.Lock()
	defer t.mu.Unlock()
	sums := &t.sums
	sums.Races++
	sums.Wins += won
	sums.Places += int64(s.Place)
	sums.MicroRounds += int64(FullRounds(s, r.Race.Length()) * 1e6)
	sums.Truncated += oneIf(r.Race.Status() == engine.Truncated)
	sums.Retired += oneIf(s.Retired || forfeited)
	sums.Forfeits += oneIf(forfeited)
	sums.RivalForfeits += oneIf(slices.Contains(r.Forfeits[:], true))

	deal := t.begun[number]
	deal = dealWins{deal.wins + won, deal.races + 1}
	if int(deal.races) < min(cars, t.races-number*cars) {
		t.begun[number] = deal
		return
	}
	delete(t.begun, number)
	sums.Deals++
	sums.SquaredWins += deal.wins * deal.wins
	sums.WinsByRaces += deal.wins * deal.races
	sums.SquaredRaces += deal.races * deal.races
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
