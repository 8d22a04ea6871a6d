package configs_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/drawing"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/want"
)

// raceIfAccepted wants a spec to be refused as bad input, or else to race and be observed.
func raceIfAccepted(t *testing.T, spec env.Spec) *env.Series {
	t.Helper()
	spec.MaxRounds = 12
	series, err := env.Open(spec)
	if err != nil {
		want.Equal(t, "is bad input: "+err.Error(), fault.IsInput(err), true)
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
			drawing.SVG(series.Catalog().Circuits()[0])
		}
	})
}
