package configs_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/want"
)

func file(t testing.TB, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "mine.yaml")
	want.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestPresetsDifferInTheirSwitches(t *testing.T) {
	switches := func(preset string) []any {
		h, f := want.Must(configs.Rules(heat.Game{}, preset)).(*heat.Rules), want.Must(configs.Rules(formula.Game{}, preset)).(*formula.Rules)
		return []any{
			h.CooldownFrom, h.Adrenaline, h.MustSlipstream, h.DiscardStress, h.FinishOrder, h.StartingUpgrades, h.DeliberateClutter,
			f.FirstTurn, f.GrossOverspeed, f.Penalties, f.Ending, f.Points,
		}
	}
	want.Equal(t, "published", switches("published"), "[hand both false false furthest true false free spin_point published round [10 8 6 4 2 1]]")
	want.Equal(t, "summary", switches("Summary"), "[discard either true true nearest true false exact pit summary lap [10 8 6 4 2 0]]")
}

func TestARulesetChangesOnlyWhatItStates(t *testing.T) {
	r := want.Must(configs.Rules(heat.Game{}, file(t, "base: summary\nAdrenaline: Both\ncooldown by gear: {2: '2'}\ndeck: {hand: 8}"))).(*heat.Rules)
	want.Equal(t, "rules", []any{r.ID, r.CooldownFrom, r.Adrenaline, r.CooldownByGear, r.Deck.Hand, r.Deck.Copies}, "[mine discard both map[1:3 2:2 3:0 4:0] 8 3]")
	want.Equal(t, "a name as people write it", want.Must(configs.Circuit(heat.Game{}, "Great Britain")).Label(), "great-britain")
}

const circuit = "spaces: 30\nlaps: 2\nheat: 6\nstress: 3\ncorners:\n- {at: 5, limit: 3, legends_line: 4}\n"

func TestWhatCannotBeRacedIsRefusedWithItsLine(t *testing.T) {
	oval := string(want.Must(os.ReadFile("formula/circuits/oval.yaml")))
	bomb := "corners:\n- {at: 1, limit: 1, legends_line: 1}\noutline:\n- &a [" + strings.Repeat("1,", 999) + "1]\n" + strings.Repeat("- *a\n", 1000)
	for _, c := range []struct {
		game        engine.Game
		load        func(engine.Game, string) (engine.Document, error)
		text, cause string
	}{
		{heat.Game{}, configs.Circuit, circuit + "- {at: 61, limit: 3, legends_line: 4}", "mine.yaml:7: corners.1.at: corner at space 61, but the circuit has spaces 0 to 29"},
		{heat.Game{}, configs.Circuit, circuit + "- {at: 5, limit: 2, legends_line: 4}", "mine.yaml:7: corners.1.at: there is a corner at space 5 already"},
		{heat.Game{}, configs.Circuit, circuit + "- {limit: 2, legends_line: 4}", "mine.yaml:7: corners.1: the key at is missing"},
		{heat.Game{}, configs.Circuit, bomb, "counting those that aliases repeat"},
		{heat.Game{}, configs.Circuit, oval, `mine.yaml:1: game: this circuit is for "formula", but the game is heat`},
		{formula.Game{}, configs.Circuit, strings.Replace(oval, `"#^...#", "#....#"`, `"#^...#", "####.#"`, 1), "mine.yaml:7: rows.9: lane 1 of row 9 is a dead end"},
		{formula.Game{}, configs.Circuit, strings.Replace(oval, "pits: [2,", "pits: [12,", 1), "mine.yaml:12: pits.0: the pit in row 12 cannot be reached"},
		{heat.Game{}, configs.Rules, "\ncooldown_from: engine", `mine.yaml:2: cooldown_from: "engine" is unknown: use hand or discard`},
		{heat.Game{}, configs.Rules, "must_slipsteam: yes", "did you mean must_slipstream?"},
		{heat.Game{}, configs.Rules, "base: house", `mine.yaml:1: base: unknown preset "house"`},
		{heat.Game{}, configs.Rules, "cooldown_by_gear: {5: 1}", "has a key outside 1 to 4"},
		{formula.Game{}, configs.Rules, "speed: {top: 13}", "mine.yaml:1: speed.top: 13 is out of range: use 1 to 12"},
		{formula.Game{}, configs.Rules, "gauges: {tyres: 300}", "mine.yaml:1: gauges.tyres: 300 is out of range"},
		{formula.Game{}, configs.Rules, "tactics_dealt: 6", "30 tactic cards cannot give six drivers 6 each"},
	} {
		_, err := c.load(c.game, file(t, c.text))
		want.Error(t, err, c.cause)
		want.Equal(t, "bad input", fault.IsInput(err), true)
	}
}

// FuzzFiles wants whatever is accepted to be raceable.
func FuzzFiles(f *testing.F) {
	for _, path := range append(want.Must(filepath.Glob("*/*/*.yaml")), want.Must(filepath.Glob("../env/testdata/*-*.yaml"))...) {
		f.Add(string(want.Must(os.ReadFile(path))))
	}
	f.Fuzz(func(t *testing.T, text string) {
		path := file(t, text)
		for _, game := range []engine.Game{heat.Game{}, formula.Game{}} {
			track, trackErr := configs.Circuit(game, path)
			rules, rulesErr := configs.Rules(game, path)
			if trackErr != nil {
				track = want.Must(configs.Circuit(game, configs.Circuits(game)[0]))
			}
			if rulesErr != nil {
				rules = want.Must(configs.Rules(game, configs.DefaultRules))
			}
			catalog, err := game.Open([]engine.Document{track}, []engine.Document{rules})
			if err != nil || trackErr != nil && rulesErr != nil {
				continue
			}
			race, rng := catalog.NewRaces(1)[0], engine.RNG(1)
			want.NoError(t, race.Reset(engine.Setup{Cars: 6, MaxRounds: 40}))
			for race.Status() == engine.Running {
				legal := race.Legal(nil)
				want.NoError(t, race.Step(legal[rng.IntN(len(legal))]))
				want.NoError(t, race.Check())
			}
		}
	})
}
