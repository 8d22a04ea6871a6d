package agents_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func solve(t *testing.T, spec env.Spec, pits bool) float64 {
	t.Helper()
	spec.Game = "formula"
	return want.Must(agents.Solve(t.Context(), want.Must(env.Open(spec)), pits)).ExpectedTurns
}

func TestSolveGivesTheReferenceFigures(t *testing.T) {
	for board, byLaps := range map[string]map[int]string{
		"classic": {1: "10.8106 10.8106", 3: "31.6770 31.6765", 5: "53.3797 53.1762"},
		"oval":    {1: "5.0000 5.0000", 3: "13.6946 13.6946", 5: "22.8306 22.8306"},
	} {
		for laps, figures := range byLaps {
			spec := env.Spec{Circuits: []string{board}, Laps: laps}
			want.Equal(t, fmt.Sprint(board, " over ", laps, ", without and with pits"), fmt.Sprintf("%.4f %.4f", solve(t, spec, false), solve(t, spec, true)), figures)
		}
	}
}

func yamlFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.yaml")
	want.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// The engine and the solver share no code for routes or pit cards, so each checks the other.
func TestTheSolversDriverTakesTheTurnsThatItExpects(t *testing.T) {
	// Pit cards are a ring in the engine and a fresh draw to the solver, which is the same if there is one kind.
	const stops = "tactics_dealt: 0\ngauges: {tyres: 2, brakes: 1}\npit_cards: [{id: %s, copies: 1, start: 5}]\n"
	for name, c := range map[string]struct{ board, rules string }{
		"summary":            {"classic", "base: summary\ntactics_dealt: 0"},
		"special tyres":      {"random:3", fmt.Sprintf(stops, "special_tyres")},
		"faulty tyres":       {"random:4", fmt.Sprintf(stops, "faulty_tyres")},
		"brake failure":      {"classic", fmt.Sprintf(stops, "brake_failure")},
		"spins that go back": {yamlFile(t, strings.Replace(string(want.Must(os.ReadFile("../configs/formula/circuits/oval.yaml"))), "[8, 19]", "[2, 13]", 1)), "tactics_dealt: 0"},
	} {
		spec := env.Spec{Game: "formula", Circuits: []string{c.board}, Rules: []string{yamlFile(t, c.rules)}, Laps: 3}
		expected, raced := solve(t, spec, true), play(t, match(spec, 2000, "solver")).MeanRounds
		// One race's deviation is at most 1.5, so this is four standard errors.
		if math.Abs(raced-expected) > 0.13 {
			t.Errorf("%s: %.3f turns raced, and %.3f expected", name, raced, expected)
		}
	}
}

func TestTheSolversCardsSaveMoreThanRacers(t *testing.T) {
	spec := env.Spec{Game: "formula"}
	if solver, racer := play(t, match(spec, 400, "solver")).MeanRounds, play(t, match(spec, 400, "racer")).MeanRounds; solver > racer-0.1 {
		t.Errorf("solver takes %.2f turns, and racer %.2f", solver, racer)
	}
}

func TestSolveRefusesWhatItCannot(t *testing.T) {
	_, err := agents.Solve(t.Context(), want.Must(env.Open(env.Spec{})), true)
	want.Error(t, err, "only formula")
	huge := env.Spec{Game: "formula", Laps: 20, Rules: []string{yamlFile(t, "gauges: {tyres: 15, brakes: 15}")}, Circuits: []string{yamlFile(t,
		"rows: ["+strings.Repeat(`"......", `, 1000)+"]\ngrid: [0, 1, 2, 3, 4, 5]\npits: [1, 2, 3, 4, 5, 6]\nspin_points: [9]\nfaults_from: 9")}}
	_, err = agents.Solve(t.Context(), want.Must(env.Open(huge)), true)
	want.Error(t, err, "solve fewer laps")
}
