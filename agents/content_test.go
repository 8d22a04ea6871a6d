package agents_test

import (
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// storyOf returns what a driver does in a short race, deciding alone or in a batch.
func storyOf(t *testing.T, series *env.Series, driver string, circuit, rules int, batched bool) (events []engine.Event) {
	race, d, rng := series.Catalog().NewRaces(1)[0], want.Must(agents.Open(series, driver))[0].NewDriver(), engine.RNG(1)
	race.Listen(func(e engine.Event) { events = append(events, e) })
	want.NoError(t, race.Reset(engine.Setup{Circuit: circuit, Rules: rules, Cars: 3, Laps: 1, Seed: 1}))
	for race.Status() == engine.Running {
		if batched {
			want.NoError(t, d.(*trained.Player).StepAll([]engine.Race{race}))
		} else {
			want.NoError(t, race.Step(want.Must(d.Choose(race.View(race.Seat()), &rng))))
		}
	}
	return events
}

func TestAChampionRacesAlikeWhateverElseIsInTheSeries(t *testing.T) {
	boards := env.Spec{Game: "formula", Circuits: []string{"classic", "random:1"}}
	modules := env.Spec{Circuits: []string{"usa"}, Garage: []string{"none", "basic"}}
	for name, c := range map[string]struct {
		mixed, alone   env.Spec
		circuit, rules int
	}{
		"classic":     {boards, env.Spec{Game: "formula"}, 0, 0},
		"a new board": {boards, env.Spec{Game: "formula", Circuits: []string{"random:1"}}, 1, 0},
		"plain Heat":  {modules, env.Spec{Circuits: []string{"usa"}}, 0, 0},
		"the Garage":  {modules, env.Spec{Circuits: []string{"usa"}, Garage: []string{"basic"}}, 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			mixed, alone := want.Must(env.Open(c.mixed)), want.Must(env.Open(c.alone))
			for _, driver := range []string{"champion", "search:champion@5"} {
				want.Equal(t, driver, storyOf(t, mixed, driver, c.circuit, c.rules, false), storyOf(t, alone, driver, 0, 0, false))
			}
			want.Equal(t, "in a batch", storyOf(t, mixed, "champion", c.circuit, c.rules, true), storyOf(t, alone, "champion", 0, 0, false))
		})
	}
}
