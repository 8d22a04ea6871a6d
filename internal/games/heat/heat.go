// Package heat is the adapter of Heat: all that the rest of Pitwall knows of it, beyond its rules.
package heat

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
	"github.com/pitwall-rl/pitwall/internal/games/heat/bots"
	"github.com/pitwall-rl/pitwall/internal/games/heat/encoder"
	"github.com/pitwall-rl/pitwall/internal/games/heat/heatfile"
)

// Adapter ties Heat to the rest of Pitwall.
var Adapter = adapter.Game{
	Game:            heat.Game{},
	DefaultCircuits: []string{"usa", "france", "great-britain", "italy"},
	Encodings: []adapter.Encoding{
		{Spec: encoder.Spec, New: encoder.New, Lacks: encoder.Lacks},
		{Spec: encoder.ModuleSpec, New: encoder.NewForModules, Lacks: encoder.ModulesLack},
		{Spec: encoder.FullSpec, New: encoder.NewFull},
		{Spec: encoder.FieldSpec, New: encoder.NewForField},
	},
	Scripts: []adapter.Script{
		{Name: "cautious", About: "as fast as it can go without risking a corner", Open: bots.Cautious},
		{Name: "racer", About: "a planner that manages Heat: the yardstick", Open: bots.Racer},
	},
	Screen: newScreen,
	Draw:   draw,
	Study:  study,
	Documents: adapter.Documents{
		Generators:   map[string]func(string, *generate.Dice) engine.Document{"random": randomCircuit, "wild": wildCircuit},
		WildRules:    wildRules,
		Editor:       &adapter.Editor{Is: heatfile.Is, Read: readEditors, Key: heatfile.TheirKey},
		Raced:        raced,
		Variants:     variants,
		Unused:       unused,
		Uncorrected:  uncorrected,
		Choices:      map[string][]string{"garage": heat.Garages(), "expansions": append(heat.Expansions(), "all")},
		NewSeason:    func() adapter.Season { return new(Season) },
		RandomSeason: randomSeason,
	},
	Words:    adapter.Words{Title: title, ModulesText: modulesText, FixtureText: fixtureText, Reveals: reveals, SilentDraws: silentDraws},
	Play:     play,
	Shaped:   &adapter.Reward{Places: []float32{0.9, 0.2, 0, -0.15, -0.25, -0.35}, Round: -1, Distance: 0.125, Beyond: 0.05},
	Legends:  true,
	Search:   search,
	Automa:   &automa,
	Board:    &printing,
	Drafting: &drafting,
}
