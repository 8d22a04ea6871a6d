// Package formula is the adapter of Formula: all that the rest of Pitwall knows of it, beyond its rules.
package formula

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/games/formula/bots"
	"github.com/pitwall-rl/pitwall/internal/games/formula/encoder"
	"github.com/pitwall-rl/pitwall/internal/games/formula/solver"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
)

// Adapter ties Formula to the rest of Pitwall.
var Adapter = adapter.Game{
	Game:            formula.Game{},
	DefaultCircuits: []string{"classic"},
	Shaped:          &adapter.Reward{Places: []float32{1, 0.3, 0, -0.25, -0.45, -0.6}, Round: -1, Distance: 0.165, Beyond: 0.04},
	Encodings: []adapter.Encoding{
		{Spec: encoder.V1.Spec, New: encoder.V1.New},
		{Spec: encoder.Planned.Spec, New: encoder.Planned.New},
		{Spec: encoder.V3.Spec, New: encoder.V3.New},
		{Spec: encoder.V4.Spec, New: encoder.V4.New},
	},
	Scripts: []adapter.Script{
		{Name: "cautious", About: "as fast as it can go without risking a corner", Open: bots.Cautious},
		{Name: "racer", About: "a planner that manages wear: the yardstick", Open: bots.Racer},
		{Name: "solver", About: "the exact policy for a lone car, with its tactic cards where they save most", Open: solver.Driver},
	},
	Screen: newScreen,
	Draw:   draw,
	Study:  study,
	Documents: adapter.Documents{
		Generators:  map[string]func(string, *generate.Dice) engine.Document{"random": randomBoard, "wild": wildBoard},
		WildRules:   wildRules,
		Unused:      unused,
		Uncorrected: uncorrected,
	},
	Words:    adapter.Words{Title: title, Reveals: reveals},
	Play:     play,
	Search:   search,
	Automa:   &automa,
	Board:    &printing,
	Drafting: &drafting,
	Solve:    solve,
}

func unused(base, rules engine.Document, _ []engine.Document) []engine.FieldError {
	return rules.(*formula.Rules).Unused(base.(*formula.Rules))
}

func uncorrected(doc engine.Document) engine.Document {
	board, ok := doc.(*formula.Board)
	if !ok {
		return doc
	}
	// A board that is stored without the mark of the correction keeps the old rule.
	unmarked, _ := json.Marshal(board) // it holds plain values
	old := new(formula.Board)
	_ = old.LoadJSON(unmarked)
	return old
}

func solve(ctx context.Context, catalog engine.Catalog, laps int, pits bool) (adapter.Solution, error) {
	const tolerance = 1e-6
	track, rules := catalog.(*formula.Catalog).Track(0), catalog.(*formula.Catalog).Figures(0)
	s, err := solver.Solve(ctx, solver.Problem{Track: track, Rules: rules, Laps: cmp.Or(laps, track.Laps, rules.Laps), Pits: pits, Tolerance: tolerance})
	if err != nil {
		return adapter.Solution{}, err
	}
	return adapter.Solution{Laps: s.Laps, Sweeps: s.Sweeps, States: s.States, Turns: s.Turns, Tolerance: tolerance}, nil
}
