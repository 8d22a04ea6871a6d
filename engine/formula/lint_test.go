package formula_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func publishedRules() *formula.Rules {
	return want.Must(configs.Rules(formula.Game{}, "published")).(*formula.Rules)
}

func TestShippedFilesPassLint(t *testing.T) {
	for _, name := range append(configs.Circuits(formula.Game{}), "random:1", "random:2", "random:3") {
		want.NoError(t, want.Must(configs.Circuit(formula.Game{}, name)).(*formula.Board).Lint())
	}
	for _, name := range configs.Presets(formula.Game{}) {
		rules := want.Must(configs.Rules(formula.Game{}, name)).(*formula.Rules)
		want.NoError(t, rules.Lint())
		want.Equal(t, "unused in "+name, len(rules.Unused(publishedRules())), 0)
	}
}

func TestABoardsSettingWithoutEffectFailsLintButCanBeRaced(t *testing.T) {
	for words, change := range map[string]func(*formula.Board){
		"row 10 has a spin-off point already": func(b *formula.Board) { b.SpinPoints = []int{10, 10} },
		"row 16 is not the nearest":           func(b *formula.Board) { b.SpinPoints = []int{10, 16} },
		"lane 0 of row 10 has no effect":      func(b *formula.Board) { b.Rows[9] = "##...." },
	} {
		b := &formula.Board{Rows: slices.Repeat([]string{"......"}, 20), Grid: []int{5, 4, 3, 2, 1, 0}, Pits: []int{2, 1, 0, 19, 18, 17}, SpinPoints: []int{10}}
		b.Rows[8], b.Rows[10] = "#.....", "333333"
		want.NoError(t, b.Lint())
		change(b)
		want.NoError(t, b.Validate())
		want.Error(t, b.Lint(), words)
	}
}

func TestARulesetThatContradictsItselfFailsLint(t *testing.T) {
	for words, change := range map[string]func(*formula.Rules){
		"a drop in speed is 1 to 12": func(r *formula.Rules) { r.Braking[0] = formula.Wear{Tyres: 1} },
		"a spin adds no wear":        func(r *formula.Rules) { r.Charts["published"]["3"] = formula.Penalty{Spin: true, Tyres: 2} },
	} {
		rules := publishedRules()
		change(rules)
		want.NoError(t, rules.Validate())
		want.Error(t, rules.Lint(), words)
	}
}

func TestOnlyWhatARulesetChangesToNoEffectIsUnused(t *testing.T) {
	for path, change := range map[string]func(*formula.Rules){
		"": func(r *formula.Rules) { r.Speed.Top, r.Speed.MaxDrop, r.Gauges.Tyres, r.TacticsDealt = 4, 2, 3, 0 },

		"first_turn":     func(r *formula.Rules) { r.FirstTurn, r.Speed.MaxRise = "exact", 1 },
		"speed.max_drop": func(r *formula.Rules) { r.Speed.Top, r.Speed.MaxDrop = 3, 4 },
		"braking.6":      func(r *formula.Rules) { r.Braking[6] = formula.Wear{Brakes: 5} },
		"braking.5":      func(r *formula.Rules) { r.Speed.Top, r.Braking[5] = 4, formula.Wear{} },
		"charts.summary": func(r *formula.Rules) { r.Charts["summary"]["7"] = formula.Penalty{Spin: true} },
		"charts.published.2": func(r *formula.Rules) {
			r.Charts["published"]["2"], r.Charts["published"]["double_1"] = formula.Penalty{Spin: true}, formula.Penalty{}
		},
		"charts.published.4.spin_if_tyres": func(r *formula.Rules) { r.Charts["published"]["4"] = formula.Penalty{Tyres: 1, SpinIfTyres: 8} },
		"tactic_cards":                     func(r *formula.Rules) { r.TacticsDealt, r.PitCards, r.TacticCards[0].Copies = 0, r.PitCards[:1], 9 },
		"pit_cards.0.extra_tactic_card":    func(r *formula.Rules) { r.TacticsDealt, r.TacticCards, r.PitCards[0].ExtraTacticCard = 0, nil, true },
	} {
		rules := publishedRules()
		change(rules)
		want.NoError(t, rules.Validate())
		paths := lists.Map(rules.Unused(publishedRules()), func(e engine.FieldError) string { return e.Path })
		want.Equal(t, "the unused settings", strings.Join(paths, " "), path)
	}
}
