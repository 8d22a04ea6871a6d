package agents

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/agents/internal/deckfit"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/games/content"
	"github.com/pitwall-rl/pitwall/internal/races/batch"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// courseOf reads a race that has just been reset.
func courseOf(game *adapter.Automa, race engine.Race) *deckfit.Course {
	grid, ahead := game.Course(race)
	c := deckfit.Course{Grid: grid, First: slices.Min(grid), SpinsBack: game.SpinsBack}
	for at := c.First; at < race.Length(); at++ {
		c.Roads = append(c.Roads, ahead(at))
	}
	return &c
}

// A trace is one car's race.
type trace struct {
	distances []int // on the grid, and after each round
	spins     int
	rounds    float64
	won       bool
}

func (t *trace) note(e engine.Event, distance int, isSpin bool) {
	for len(t.distances) <= e.Round {
		t.distances = append(t.distances, distance)
	}
	t.distances[e.Round] = distance
	if isSpin {
		t.spins++
	}
}

// A traced is a race with a trace of each car.
type traced struct {
	engine.Race
	cars [engine.MaxCars]trace
}

func newTraced(game *adapter.Automa, race engine.Race) engine.Race {
	t := &traced{Race: race}
	race.Listen(func(e engine.Event) {
		if e.Seat != engine.NoSeat {
			t.cars[e.Seat].note(e, race.Standing(e.Seat).Distance, game.IsSpin(e))
		}
	})
	return t
}

// A timing is what some races showed of one driver.
type timing struct {
	courses []*deckfit.Course // by circuit; nil for one that was not raced
	times   []deckfit.Times
	habits  deckfit.Habits
	winRate float64
}

// timeDriver races a driver from every seat in turn among a rival's cars. If the two are one, every car counts.
func timeDriver(ctx context.Context, series *env.Series, driver, rival env.Entrant, races, threads int, seed uint64) (*timing, error) {
	cars := series.Spec().Cars[0]
	p := batch.New(series, []env.Entrant{driver, rival}, threads, races, func(race engine.Race) engine.Race { return newTraced(automaOf(series), race) })
	// The grid is drawn by lot, so seat 0 starts everywhere.
	seating := func(n int) (engine.Setup, []int) {
		return series.Setup(seed, uint64(n)), append([]int{0}, slices.Repeat([]int{1}, cars-1)...)
	}
	counted, all := 1, make([][]trace, races)
	if driver.Name == rival.Name {
		counted = cars
	}
	var played atomic.Int64
	err := p.Play(ctx, 0, races, seating, func(r batch.Result) {
		n, race := r.N, r.Race
		traces := race.(*traced).cars[:]
		for seat, t := range traces[:counted] {
			s := race.Standing(seat)
			t.rounds, t.won = FullRounds(s, race.Length()), s.Place == 1
			all[n] = append(all[n], t)
		}
		clear(traces)
		_ = progress.Report(ctx, "timing", float64(played.Add(1))/float64(races)) // Play heeds the context itself
	})
	if err != nil {
		return nil, err
	}
	return sumTraces(ctx, series, all, seed)
}

func sumTraces(ctx context.Context, series *env.Series, races [][]trace, seed uint64) (*timing, error) {
	circuits, blank := series.Catalog().Circuits(), series.Catalog().NewRaces(1)[0]
	t := &timing{courses: make([]*deckfit.Course, len(circuits)), times: make([]deckfit.Times, len(circuits))}
	// A circuit listed many times, under any names, is timed as one: apart, the fit would chase the noise in each copy's few cars.
	firstCopy, firstByKey := make([]int, len(circuits)), map[string]int{}
	for i, circuit := range circuits {
		key := content.Key(circuit)
		if _, seen := firstByKey[key]; !seen {
			firstByKey[key] = i
		}
		firstCopy[i] = firstByKey[key]
	}
	watches := map[int]*deckfit.Stopwatch{}
	for n, traces := range races {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		setup := series.Setup(seed, uint64(n))
		i := firstCopy[setup.Circuit]
		if t.courses[i] == nil {
			if err := blank.Reset(setup); err != nil {
				return nil, err
			}
			t.courses[i] = courseOf(automaOf(series), blank)
			watches[i] = deckfit.NewStopwatch(t.courses[i])
		}
		for _, car := range traces {
			watches[i].Add(car.distances, car.rounds)
			if t.habits.Add(t.courses[i], car.distances, car.spins); car.won {
				t.winRate += 1 / float64(len(races)*len(traces))
			}
		}
	}
	for i, watch := range watches {
		t.times[i] = watch.Read()
	}
	return t, nil
}

func automaOf(series *env.Series) *adapter.Automa { return games.Of(series.Catalog().Game()).Automa }
