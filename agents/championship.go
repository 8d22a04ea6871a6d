package agents

import (
	"cmp"
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
)

// A Championship adds up points over the first races of a series. If that has a
// season, cards carry over and the standings set each grid (H37, H38). If not it
// is a tournament, with a new draw for each race (F26).
type Championship struct {
	// Series must have as many cars as there are drivers.
	Series  *env.Series
	Drivers []env.Entrant // by seat
	// Races may be 0 for the whole of a season.
	Races int
	Seed  uint64
	// Threads is for a driver that searches, and 0 for all cores.
	Threads int
	// Progress, if set, is told of each race that ends.
	Progress func()
}

// A ChampionshipResult is how a championship went.
type ChampionshipResult struct {
	Races []RaceResult `json:"races"`
	// Standings has the leader first. Ties go to the better place in the latest race.
	Standings []Total `json:"standings"`
	// Forfeits counts the races that each driver gave up, by seat.
	Forfeits []int `json:"forfeits"`
}

// A RaceResult is the result of one race.
type RaceResult struct {
	Circuit   string    `json:"circuit"`
	Truncated bool      `json:"truncated"`
	Results   []Placing `json:"results"` // the winner first
	// Setup is the race's in the series' catalog, before its Legends were seated.
	Setup engine.Setup `json:"-"`
}

// A Total is a driver's points.
type Total struct {
	Driver string `json:"driver"`
	Seat   int    `json:"seat"`
	Points int    `json:"points"`
}

// A Placing is one car's result, with its points from that race.
type Placing struct {
	Total
	engine.Standing
	Forfeited bool     `json:"forfeited"`       // its driver gave up the race
	Cards     []string `json:"cards,omitempty"` // its upgrades and unused sponsor cards
}

// Play runs the races.
func (c Championship) Play(ctx context.Context) (ChampionshipResult, error) {
	races, season := c.Races, c.Series.Season()
	if season != nil {
		races = cmp.Or(races, len(season.Circuits()))
	}
	switch cars := c.Series.Spec().Cars; {
	case !slices.Equal(cars, []int{len(c.Drivers)}):
		return ChampionshipResult{}, input.Errorf("%d drivers do not fit a series for %v cars", len(c.Drivers), cars)
	case races < 1:
		return ChampionshipResult{}, input.Errorf("a championship needs a race, not %d", races)
	case season != nil && races > len(season.Circuits()):
		return ChampionshipResult{}, input.Errorf("the season %s has %d races, not %d", season.Label(), len(season.Circuits()), races)
	}
	field, err := env.NewField(c.Drivers)
	if err != nil {
		return ChampionshipResult{}, err
	}
	field.Spread(c.Threads)
	field.StopAt(ctx)
	result := ChampionshipResult{Forfeits: make([]int, len(c.Drivers))}
	race := c.Series.Catalog().NewRaces(1)[0]
	for n := 0; n < races && ctx.Err() == nil; n++ {
		setup := c.Series.Setup(c.Seed, uint64(n))
		if season != nil && n > 0 {
			setup.Handover = result.handover()
		}
		if err := field.Race(race, setup); err != nil {
			return ChampionshipResult{}, err
		}
		result.add(c.raceResult(race, setup, field.Forfeits()))
		if c.Progress != nil {
			c.Progress()
		}
	}
	return result, ctx.Err()
}

func (c Championship) raceResult(race engine.Race, setup engine.Setup, forfeits env.Forfeits) RaceResult {
	h := RaceResult{c.Series.Catalog().Circuits()[setup.Circuit].Label(), race.Status() == engine.Truncated, make([]Placing, race.Cars()), setup}
	for seat, driver := range c.Drivers {
		s := race.Standing(seat)
		h.Results[s.Place-1] = Placing{Total{driver.Name, seat, race.Points(seat)}, s, forfeits[seat], race.Kept(seat)}
	}
	return h
}

func (t *ChampionshipResult) add(latest RaceResult) {
	var before [engine.MaxCars]int
	for _, total := range t.Standings {
		before[total.Seat] = total.Points
	}
	t.Races, t.Standings = append(t.Races, latest), nil
	for _, placing := range latest.Results {
		t.Forfeits[placing.Seat] += int(oneIf(placing.Forfeited))
		placing.Points += before[placing.Seat]
		t.Standings = append(t.Standings, placing.Total)
	}
	slices.SortStableFunc(t.Standings, func(a, b Total) int { return b.Points - a.Points })
}

func (t *ChampionshipResult) handover() *engine.Handover {
	h := &engine.Handover{Cards: make([][]string, len(t.Standings))}
	for _, total := range t.Standings {
		h.Grid = append(h.Grid, total.Seat)
	}
	for _, placing := range t.Races[len(t.Races)-1].Results {
		h.Cards[placing.Seat] = placing.Cards
	}
	return h
}
