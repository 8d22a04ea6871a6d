package agents

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/races/batch"
	"github.com/pitwall-rl/pitwall/internal/stats"
)

// A Ladder rates drivers by the whole order in which they finish. Each deal draws
// its drivers by lot, and is raced once with each of them in each seat.
type Ladder struct {
	// Series must have one number of cars, two or more. With fewer drivers, some take several seats.
	Series  *env.Series
	Drivers []env.Entrant
	// Races is rounded up to whole deals.
	Races int
	Seed  uint64
	// Threads is 0 for all cores. It does not change the ratings.
	Threads int
	// Progress, if set, is told of each race that ends, from any goroutine.
	Progress func()
}

// A Rating is a driver's Plackett-Luce strength on the Elo scale: one that is 400
// higher finishes ahead ten times as often as behind. The field's mean is about 0.
type Rating struct {
	Driver    string     `json:"driver"`
	Rating    float64    `json:"rating"`
	CI        [2]float64 `json:"ci"`     // at 95%
	Starts    int        `json:"starts"` // the seats that it has had
	WinRate   float64    `json:"win_rate"`
	MeanPlace float64    `json:"mean_place"`
	Forfeits  int        `json:"forfeits"` // the starts that it gave up, which rank behind the rest
}

// Play runs the races, and returns the ratings, the highest first, and how many races that took.
func (l Ladder) Play(ctx context.Context) (ratings []Rating, races int, err error) {
	const mostDrivers, mostRaces = 64, 10_000_000
	switch cars := l.Series.Spec().Cars; {
	case len(l.Drivers) < 2 || len(l.Drivers) > mostDrivers:
		return nil, 0, input.Errorf("ratings need 2 to %d drivers, not %d", mostDrivers, len(l.Drivers))
	case len(cars) != 1 || cars[0] < 2:
		return nil, 0, input.Errorf("ratings need one number of cars, 2 or more, not %v", cars)
	case l.Races < len(l.Drivers) || l.Races > mostRaces || l.Threads < 0:
		return nil, 0, input.Errorf("ratings of %d drivers need %d to %d races, not %d", len(l.Drivers), len(l.Drivers), mostRaces, l.Races)
	}
	cars := l.Series.Spec().Cars[0]
	orders := make([][]int, (l.Races+cars-1)/cars*cars)
	forfeits := make([]atomic.Int64, len(l.Drivers))
	err = batch.New(l.Series, l.Drivers, l.Threads, len(orders), nil).Play(ctx, 0, len(orders), l.seating, func(r batch.Result) {
		orders[r.N] = make([]int, cars)
		for seat, driver := range r.Seats {
			orders[r.N][r.Race.Standing(seat).Place-1] = driver
			forfeits[driver].Add(oneIf(r.Forfeits[seat]))
		}
		if l.Progress != nil {
			l.Progress()
		}
	})
	if err != nil {
		return nil, 0, err
	}
	return l.rate(orders, cars, forfeits), len(orders), nil
}

// seating shuffles the drivers, and gives them out over as many deals as they fill, so that all start about equally often.
func (l Ladder) seating(n int) (engine.Setup, []int) {
	cars, count := l.Series.Spec().Cars[0], len(l.Drivers)
	deal, dealsAShuffle := n/cars, (count+cars-1)/cars
	drivers, rng := make([]int, count), engine.RNG(engine.Derive(l.Seed, "line-up", uint64(deal/dealsAShuffle)))
	for i := range drivers {
		drivers[i] = i
	}
	engine.Shuffle(&rng, drivers)
	seats := make([]int, cars)
	for seat := range seats {
		seats[seat] = drivers[(deal%dealsAShuffle*cars+seat)%count]
	}
	return l.Series.Setup(engine.Derive(l.Seed, "ladder", 0), uint64(deal)), batch.Rotated(seats, n%cars)
}

func (l Ladder) rate(orders [][]int, cars int, forfeits []atomic.Int64) []Rating {
	const elo = 400 / math.Ln10
	strengths := stats.PlackettLuce(len(l.Drivers), slices.Collect(slices.Chunk(orders, cars)), confidence)
	ratings := make([]Rating, len(l.Drivers))
	for _, order := range orders {
		ratings[order[0]].WinRate++
		for place, driver := range order {
			ratings[driver].Starts++
			ratings[driver].MeanPlace += float64(place + 1)
		}
	}
	for i := range ratings {
		r, starts := &ratings[i], float64(max(1, ratings[i].Starts))
		r.Driver, r.Forfeits = l.Drivers[i].Name, int(forfeits[i].Load())
		r.Rating, r.CI = elo*strengths[i].Value, [2]float64{elo * strengths[i].Low, elo * strengths[i].High}
		r.WinRate, r.MeanPlace = r.WinRate/starts, r.MeanPlace/starts
	}
	slices.SortStableFunc(ratings, func(a, b Rating) int { return cmp.Compare(b.Rating, a.Rating) })
	return ratings
}
