package configs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// raceIfAccepted wants a spec to be refused as bad input, or else to race and be observed.
func raceIfAccepted(t *testing.T, spec env.Spec) *env.Series {
	t.Helper()
	spec.MaxRounds = 12
	series, err := env.Open(spec)
	if err != nil {
		want.BadInput(t, "is bad input: "+err.Error(), err)
		return nil
	}
	catalog, rng := series.Catalog(), engine.RNG(1)
	race, observer := catalog.NewRaces(1)[0], series.NewObserver()
	features, legal, tags := make([]float32, len(series.Encoding().Features)), make([]engine.Action, catalog.MaxLegal()), make([]encoding.Tags, catalog.MaxLegal())
	want.NoError(t, race.Reset(series.Setup(1, uint64(len(catalog.Circuits())-1))))
	for race.Status() == engine.Running {
		count := observer.Observe(race.View(race.Seat()), features, legal, tags)
		want.NoError(t, race.Step(legal[rng.IntN(count)]))
		want.NoError(t, race.Check())
	}
	return series
}

// FuzzFiles reads YAML as a circuit, a ruleset and a season of each game.
func FuzzFiles(f *testing.F) {
	for _, path := range append(want.Must(filepath.Glob("*/*/*.yaml")), want.Must(filepath.Glob("../env/testdata/*-*.yaml"))...) {
		f.Add(string(want.Must(os.ReadFile(path))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := file(t, text)
		for _, game := range env.Games() {
			circuits := configs.Circuits(game)
			raceIfAccepted(t, env.Spec{Game: game.Name(), Circuits: []string{path}})
			raceIfAccepted(t, env.Spec{Game: game.Name(), Circuits: circuits[len(circuits)-1:], Rules: []string{path}})
		}
		raceIfAccepted(t, env.Spec{Game: "heat", Season: path})
	})
}

func FuzzHeatFiles(f *testing.F) {
	f.Add(editorText(nil))
	f.Fuzz(func(t *testing.T, text string) {
		if series := raceIfAccepted(t, env.Spec{Circuits: []string{named(t, "mine.heat", text)}, Weather: []bool{true}}); series != nil {
			games.Of(series.Catalog().Game()).Draw(series.Catalog().Circuits()[0]).SVG()
		}
	})
}

var figure = regexp.MustCompile(`(: |\[|, )-?\d+`)

// withOddFigures changes some of a file's numbers, one at a time, to any others with which it is accepted.
func withOddFigures(t *testing.T, rng *engine.RNG, text string, accepts func(path string) bool) string {
	t.Helper()
	path := file(t, text)
	for range 25 {
		all := figure.FindAllStringSubmatchIndex(text, -1)
		at := all[rng.IntN(len(all))]
		odd := fmt.Sprint(text[:at[3]], []int{0, 0, 1, 1, 2, 4, 6, 9, 9, 10, 12, 15, 20, 30, 63, -9}[rng.IntN(16)], text[at[1]:])
		if want.NoError(t, os.WriteFile(path, []byte(odd), 0o644)); accepts(path) {
			text = odd
		}
	}
	return file(t, text)
}

// FuzzFigures reaches what random bytes seldom do: files that are accepted, with figures at their limits.
func FuzzFigures(f *testing.F) {
	for seed := range uint64(4) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		sample := func(name string) string { return string(want.Must(os.ReadFile("../env/testdata/" + name + ".yaml"))) }
		rng, spec := engine.RNG(seed), env.Spec{Game: "heat", Cars: []int{6}}
		rules := sample("garage-heat") + "weather: {sun: {setup: {stress: 1, heat: 1, heat_to_deck: 1, heat_to_discard: 1}, sector: cooldown_plus_1}}\n" +
			"deck: {speed_cards: [1, 2, 3, 4], copies: 3, hand: 7}\ncooldown_by_gear: {1: 3, 4: 0}\nslipstream: 2\nboost_cost: 1\nflood_cost: 1\n" +
			"championship: {race: 5, sponsors: 2, press: [0, 1], heat: 1, stress: 1}\n"
		if spec.Weather = []bool{true}; seed%4 == 0 {
			spec, rules = env.Spec{Game: "formula"}, sample("house-formula")
		}
		opens := func(change func(*env.Spec, string)) func(string) bool {
			return func(path string) bool {
				trial := spec
				change(&trial, path)
				_, err := env.Open(trial)
				return err == nil
			}
		}
		spec.Circuits = []string{withOddFigures(t, &rng, sample("tiny-"+spec.Game), opens(func(s *env.Spec, path string) { s.Circuits = []string{path} }))}
		spec.Rules = []string{withOddFigures(t, &rng, rules, opens(func(s *env.Spec, path string) { s.Rules = []string{path} }))}
		series := raceIfAccepted(t, spec)
		if series == nil {
			return
		}
		drivers := []string{"racer", "cautious", "champion", "random", "racer", "search:champion@4"}
		if spec.Game == "formula" { // On a crowded board the scripts' tables take longer than the fuzzer waits.
			drivers[0], drivers[1], drivers[4] = "champion", "random", "random"
		}
		field, race := want.Must(env.NewField(want.Must(agents.Open(series, drivers...)))), series.Catalog().NewRaces(1)[0]
		for n := range uint64(3) {
			want.NoError(t, field.Race(race, series.Setup(seed, n)))
			want.NoError(t, race.Check())
		}
	})
}
