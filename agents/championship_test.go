package agents

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestCase43TiesGoToTheLatestRace(t *testing.T) {
	const a, b, c = 0, 1, 2
	table := ChampionshipResult{Forfeits: make([]int, 3)}
	for _, order := range [][]int{{a, c, b}, {b, c, a}} {
		var race RaceResult
		for place, seat := range order {
			race.Results = append(race.Results, Placing{Total: Total{Seat: seat, Points: []int{9, 6, 4}[place]}})
		}
		table.add(race)
	}
	want.Equal(t, "standings", table.Standings, []Total{{"", b, 13}, {"", a, 13}, {"", c, 12}})

	series := want.Must(env.Open(env.Spec{Season: "1961", Cars: []int{3}}))
	race, setup := series.Catalog().NewRaces(1)[0], series.Setup(1, 2)
	setup.Handover = table.handover()
	want.NoError(t, race.Reset(setup))
	for _, seat := range []int{c, a, b} {
		want.Equal(t, "who picks", race.Seat(), seat)
		want.NoError(t, race.Step(race.Legal(nil)[0]))
	}
	want.Equal(t, "B's distance and C's", []int{race.Standing(b).Distance, race.Standing(c).Distance}, []int{-1, -2})
}

func play(t *testing.T, spec env.Spec, races int, drivers ...string) ChampionshipResult {
	t.Helper()
	spec.Cars = []int{len(drivers)}
	series := want.Must(env.Open(spec))
	return want.Must(Championship{Series: series, Drivers: want.Must(Open(series, drivers...)), Races: races, Seed: 1}.Play(t.Context()))
}

func pointsOf(table ChampionshipResult) (bySeat [engine.MaxCars]int) {
	for _, race := range table.Races {
		for _, car := range race.Results {
			bySeat[car.Seat] += car.Points
		}
	}
	return bySeat
}

// Each subtest is a statement of one of the two summaries.
func TestSummaryChampionships(t *testing.T) {
	table := play(t, env.Spec{Season: "1962", Rules: []string{"summary"}}, 0, "racer", "cautious", "legend")
	t.Run("each race ranks all cars in a Hall of Fame, and a championship adds the placings up", func(t *testing.T) {
		for i, points := range [][]int{{9, 6, 4}, {9, 6, 4}, {10, 7, 5}} {
			for place, car := range table.Races[i].Results {
				want.Equal(t, "place, points, finished", []any{car.Place, car.Points, car.Finished}, []any{place + 1, points[place], true})
			}
		}
		for _, total := range table.Standings {
			want.Equal(t, total.Driver, total.Points, pointsOf(table)[total.Seat])
		}
	})
	t.Run("upgrades from the Garage change a deck between one race and the next", func(t *testing.T) {
		for i, race := range table.Races {
			racer := race.Results[slices.IndexFunc(race.Results, func(p Placing) bool { return p.Seat == 0 })]
			want.Equal(t, "upgrades", len(slices.DeleteFunc(racer.Cards, func(name string) bool { return strings.HasPrefix(name, "sponsor") })), i+1)
		}
	})
	t.Run("the weather changes the corners' limits", func(t *testing.T) {
		solo := want.Must(env.Open(env.Spec{Circuits: []string{"italy"}, Rules: []string{"summary"}, Weather: []bool{true}, Cars: []int{1}, MaxRounds: 4}))
		want.Equal(t, "limits of Italy's first corner", firstLimits(t, solo), map[int]bool{4: true, 5: true, 6: true})
	})
	t.Run("a Formula tournament gives 10, 8, 6, 4 and 2 points, with a new draw for each race", func(t *testing.T) {
		table := play(t, env.Spec{Game: "formula", Circuits: []string{"oval"}, Rules: []string{"summary"}, Laps: 1}, 5, slices.Repeat([]string{"cautious"}, 6)...)
		winners := map[int]bool{}
		for _, race := range table.Races {
			winners[race.Results[0].Seat] = true
			for place, car := range race.Results {
				want.Equal(t, "points", car.Points, []int{10, 8, 6, 4, 2, 0}[place])
			}
		}
		want.Equal(t, "the leader's points, and several winners", []any{table.Standings[0].Points, len(winners) > 1}, []any{slices.Max(new(pointsOf(table))[:]), true})
	})
}

// firstLimits collects the limits that a lone car meets at its first corner, over many races.
func firstLimits(t *testing.T, series *env.Series) map[int]bool {
	t.Helper()
	race, field, limits := series.Catalog().NewRaces(1)[0], want.Must(env.NewField(want.Must(Open(series, "racer")))), map[int]bool{}
	race.Listen(func(e engine.Event) {
		if detail := e.Detail.(heat.Event); detail.Kind == heat.Cornered && detail.To == 10 {
			limits[detail.Limit] = true
		}
	})
	for n := range uint64(60) {
		want.NoError(t, field.Race(race, series.Setup(1, n)))
	}
	return limits
}

func TestRacerUsesItsUpgrades(t *testing.T) {
	series := want.Must(env.Open(env.Spec{Garage: []string{"advanced"}, Cars: []int{1}}))
	race, field, seen := series.Catalog().NewRaces(1)[0], want.Must(env.NewField(want.Must(Open(series, "racer")))), map[any]int{}
	race.Listen(func(e engine.Event) {
		seen[e.Detail.(heat.Event).Kind]++
		seen[e.Detail.(heat.Event).By]++
	})
	for n := range uint64(200) {
		want.NoError(t, field.Race(race, series.Setup(1, n)))
	}
	for _, use := range []any{heat.PlayedDirectly, heat.Relieved, heat.Salvaged, heat.Refreshed, heat.ByAccelerate} {
		want.AtLeast(t, fmt.Sprint(use, " is used"), seen[use], 10)
	}

	rounds := func(draft bool) float64 {
		series := want.Must(env.Open(env.Spec{Garage: []string{"mixed"}, Draft: []bool{draft}, Cars: []int{1}}))
		return want.Must(Match{Series: series, Driver: want.Must(Open(series, "racer"))[0], Races: 1200}.Play(t.Context())).MeanRounds
	}
	if dealt, drafted := rounds(false), rounds(true); drafted > dealt-0.1 {
		t.Errorf("%.2f rounds with dealt upgrades, and %.2f with drafted ones", dealt, drafted)
	}
}
