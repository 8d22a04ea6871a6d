package configs_test

import (
	"os"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func file(t testing.TB, text string) string {
	t.Helper()
	return named(t, "mine.yaml", text)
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
	want.Equal(t, "a name in full-width letters", want.Must(configs.Circuit(heat.Game{}, "ＵＳＡ")).Label(), "usa")
}

func withRules(game engine.Game, path string) (engine.Document, error) {
	_, err := configs.Open(game, configs.Selection{Circuits: []string{"usa"}, Rules: []string{path}})
	return nil, err
}

func onCircuit(game engine.Game, path string) (engine.Document, error) {
	_, err := configs.Open(game, configs.Selection{Circuits: []string{path}, Rules: []string{"published"}})
	return nil, err
}

func asSeason(game engine.Game, path string) (engine.Document, error) {
	_, err := configs.Open(game, configs.Selection{Season: path, Rules: []string{"published"}})
	return nil, err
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
		{formula.Game{}, configs.Circuit, strings.Replace(oval, `"#^...#"`, `#^...#`, 1), "mine.yaml:7: put #^...# in quotes"},
		{heat.Game{}, configs.Rules, "\ncooldown_from: engine", `mine.yaml:2: cooldown_from: "engine" is unknown: use hand or discard`},
		{heat.Game{}, configs.Rules, "must_slipsteam: yes", "did you mean must_slipstream?"},
		{heat.Game{}, configs.Circuit, circuit + "flooded: [[7, 3]]", "mine.yaml:7: flooded.0: the range runs backwards"},
		{heat.Game{}, configs.Circuit, circuit + "tunnels: [3, 7]", "mine.yaml:7: tunnels.0: expected ranges"},
		{heat.Game{}, configs.Circuit, circuit + "- {at: 9, limit: 2, legends_line: 0}", "mine.yaml:7: corners.1.legends_line: cannot be 0"},
		{heat.Game{}, configs.Circuit, strings.Replace(circuit, "30", "1001", 1), "mine.yaml:1: spaces: 1001 is out of range: use 10 to 1000"},
		{heat.Game{}, withRules, "\nstarting_upgrades: no\ndeck: {copies: 1, hand: 9}", "mine.yaml:3: deck.hand: rules \"mine\" on circuit \"usa\": a deck of 7 cards is too small for a hand of 9"},
		{heat.Game{}, withRules, "deck: {copies: 15}", "mine.yaml:1: deck.copies: rules \"mine\" on circuit \"usa\": a driver has 72 cards"},
		{heat.Game{}, withRules, "modules: {garage: basic}\ngarage: {copies: 1}", "mine.yaml:2: garage: rules \"mine\" on circuit \"usa\": 6 drivers need 18 upgrades, and the basic Garage has 17"},
		{heat.Game{}, withRules, "modules: {draft: true}", "mine.yaml:1: modules.draft: a draft needs upgrades"},
		{heat.Game{}, onCircuit, strings.Replace(circuit, "stress: 3", "stress: 7", 1), "mine.yaml:4: stress: rules \"published\" on circuit \"mine\": six decks need 42 Stress"},
		{heat.Game{}, configs.Rules, "garage: {advanced: {wing_6: {speed: 5}}}", "did you mean wings_6?"},
		{heat.Game{}, configs.Rules, "garage: {advanced: {wings_6: {heat: 1}}}", "garage.advanced.wings_6.speed: is missing"},
		{heat.Game{}, configs.Rules, "without: [frog]", "did you mean fog?"},
		{heat.Game{}, asSeason, "races:\n- {circuit: usa}\n- {circuit: monza}", `mine.yaml:3: races.1.circuit: unknown heat circuit "monza"`},
		{heat.Game{}, asSeason, "races:\n- {circuit: usa, event: spin}", "mine.yaml:2: races.0.event: unknown name"},
		{heat.Game{}, configs.Rules, "base: house", `mine.yaml:1: base: unknown preset "house"`},
		{heat.Game{}, configs.Rules, "cooldown_by_gear: {5: 1}", "has a key outside 1 to 4"},
		{formula.Game{}, configs.Rules, "speed: {top: 13}", "mine.yaml:1: speed.top: 13 is out of range: use 1 to 12"},
		{formula.Game{}, configs.Rules, "gauges: {tyres: 300}", "mine.yaml:1: gauges.tyres: 300 is out of range"},
		{formula.Game{}, configs.Rules, "tactics_dealt: 6", "30 tactic cards cannot give six drivers 6 each"},
	} {
		_, err := c.load(c.game, file(t, c.text))
		want.Error(t, err, c.cause)
		want.BadInput(t, "bad input", err)
	}
}
