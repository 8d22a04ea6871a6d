package agents_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func match(spec env.Spec, races int, drivers ...string) agents.Match {
	if len(drivers) == 1 {
		spec.Cars = []int{1}
	}
	series := want.Must(env.Open(spec))
	entrants := want.Must(agents.Open(series, drivers...))
	return agents.Match{Series: series, Driver: entrants[0], Rivals: entrants[1:], Races: races, Seed: 1}
}

func play(t *testing.T, m agents.Match) agents.Score {
	t.Helper()
	score, err := m.Play(t.Context())
	want.NoError(t, err)
	return score
}

// racer is the yardstick of published results, so any change to its play must show here.
func TestRacerPlaysAsItAlwaysHas(t *testing.T) {
	uncorrected := filepath.Join(t.TempDir(), "summary.yaml") // as the first release had it
	want.NoError(t, os.WriteFile(uncorrected, []byte("base: summary\nslipstream_over_finish: false\nadrenaline_first: false"), 0o644))
	for _, c := range []struct {
		game, rules string
		drivers     []string
		score       string
	}{
		{"heat", "published", []string{"racer", "legend"}, "0.6617 1.5417 17.3833"},
		{"heat", uncorrected, []string{"racer", "legend"}, "0.1133 4.0150 19.5483"},
		{"formula", "published", []string{"racer"}, "1.0000 1.0000 51.2833"},
		{"formula", "published", []string{"racer", "cautious", "racer"}, "0.3333 2.0000 52.5254"},
		{"formula", "summary", []string{"racer"}, "1.0000 1.0000 52.5450"},
	} {
		s := play(t, match(env.Spec{Game: c.game, Rules: []string{c.rules}}, 600, c.drivers...))
		want.Equal(t, fmt.Sprint(c.game, " ", c.rules, " ", c.drivers), fmt.Sprintf("%.4f %.4f %.4f", s.WinRate, s.MeanPlace, s.MeanRounds), c.score)
	}
}

func TestCautiousTakesTheCarefulTurnsOfTheReference(t *testing.T) {
	for board, byLaps := range map[string]map[int]float64{"classic": {1: 13, 3: 37, 5: 61, 20: 241}, "oval": {1: 5, 3: 15, 5: 25}} {
		for laps, turns := range byLaps {
			want.Equal(t, fmt.Sprint(board, " over ", laps), play(t, match(env.Spec{Game: "formula", Circuits: []string{board}, Laps: laps}, 3, "cautious")).MeanRounds, turns)
		}
	}
}

// spinsIn counts a lone driver's spins over some races.
func spinsIn(t *testing.T, game, driver string) (spins int) {
	t.Helper()
	m := match(env.Spec{Game: game}, 0, driver)
	field, race := want.Must(env.NewField([]env.Entrant{m.Driver})), m.Series.Catalog().NewRaces(1)[0]
	race.Listen(func(e engine.Event) {
		h, _ := e.Detail.(heat.Event)
		if f, _ := e.Detail.(formula.Event); h.Kind == heat.Spun || f.Kind == formula.Spun {
			spins++
		}
	})
	for n := range uint64(100) {
		want.NoError(t, field.Race(race, m.Series.Setup(1, n)))
	}
	return spins
}

func TestCautiousHardlyEverSpins(t *testing.T) {
	for game, most := range map[string]int{"heat": 5, "formula": 0} {
		if spins, wild := spinsIn(t, game, "cautious"), spinsIn(t, game, "random"); spins > most || wild < 100 {
			t.Errorf("%s: cautious spun %d times in 100 races, and random %d", game, spins, wild)
		}
	}
}

func TestEqualDriversShareEvenlyBecauseTheGridRotates(t *testing.T) {
	for _, game := range env.Games() {
		s := play(t, match(env.Spec{Game: game.Name(), Laps: 1}, 48, "random", "random"))
		want.Equal(t, game.Name(), []float64{s.WinRate, s.MeanPlace}, []float64{1.0 / 6, 3.5})
	}
}

func TestAScoreDoesNotDependOnTheThreads(t *testing.T) {
	m := match(env.Spec{Game: "formula", Laps: 1}, 100, "random", "cautious", "random")
	m.Threads = 1
	one := play(t, m)
	m.Threads = 5
	want.Equal(t, "score", play(t, m), one)
	m.Seed++
	want.Differ(t, "another seed gives the same", play(t, m), one)
}

func TestTruncatedRacesAreCounted(t *testing.T) {
	s := play(t, match(env.Spec{Game: "formula", MaxRounds: 13}, 10, "cautious"))
	// One lap of five takes it 13 turns, so the rounds scale to over 60.
	want.Equal(t, fmt.Sprintf("%+v", s), s.Truncated, 10)
	want.Above(t, fmt.Sprintf("%+v", s), s.MeanRounds, 55)
	want.Below(t, fmt.Sprintf("%+v", s), s.MeanRounds, 70)
}

type cheat struct{}

func (cheat) Choose(engine.View, *engine.RNG) (engine.Action, error) { return -1, nil }

func TestAMatchReportsWhatStopsIt(t *testing.T) {
	m := match(env.Spec{}, 1000, "random", "random")
	ctx, stop := context.WithCancel(t.Context())
	m.Progress = stop
	_, err := m.Play(ctx)
	want.Is(t, "cancelled", err, context.Canceled)

	m.Progress, m.Driver = nil, env.Entrant{Name: "cheat", NewDriver: func() env.Driver { return cheat{} }}
	_, err = m.Play(t.Context())
	want.Error(t, err, "driver cheat: illegal action")
}

func ExampleMatch() {
	series, err := env.Open(env.Spec{Game: "formula", Cars: []int{2}})
	if err != nil {
		log.Fatal(err)
	}
	drivers, err := agents.Open(series, "racer", "random")
	if err != nil {
		log.Fatal(err)
	}
	score, err := agents.Match{Series: series, Driver: drivers[0], Rivals: drivers[1:], Races: 20}.Play(context.Background())
	fmt.Println(score.WinRate, err)
	// Output: 1 <nil>
}

// BenchmarkRacer gives the time of one decision.
func BenchmarkRacer(b *testing.B) {
	for _, game := range env.Games() {
		b.Run(game.Name(), func(b *testing.B) {
			m := match(env.Spec{Game: game.Name()}, 0, "racer", "racer")
			field, race := want.Must(env.NewField([]env.Entrant{m.Driver, m.Driver, m.Driver, m.Driver, m.Driver, m.Driver})), m.Series.Catalog().NewRaces(1)[0]
			for n := range uint64(4) { // builds the tables
				want.NoError(b, field.Race(race, m.Series.Setup(1, n)))
			}
			driver, n := m.Driver.NewDriver(), uint64(0)
			for b.Loop() {
				if race.Status() != engine.Running {
					n++
					want.NoError(b, race.Reset(m.Series.Setup(1, n)))
				}
				want.NoError(b, race.Step(want.Must(driver.Choose(race.View(race.Seat()), nil))))
			}
		})
	}
}
