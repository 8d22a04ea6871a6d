package adapter

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/spec"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// Documents are the hooks through which a game's circuits, rulesets and seasons are loaded.
type Documents struct {
	// Generators make circuits from a seed, by the prefix of their names, as in random:7.
	Generators map[string]func(id string, d *generate.Dice) engine.Document
	// WildRules, if set, changes figures of a fresh copy of the published rules at random.
	WildRules func(rules engine.Document, d *generate.Dice)
	// Editor is nil for a game whose circuits are all YAML.
	Editor *Editor
	// Raced returns a circuit in its standard form, with what a spec changes in it.
	Raced func(circuit engine.Document, s *spec.Spec) engine.Document
	// Variants returns a ruleset once for each combination of a spec's modules. A
	// [*engine.FieldError] blames a key of the ruleset.
	Variants func(rules engine.Document, s *spec.Spec) ([]engine.Document, error)
	// Unused finds the figures that a ruleset changes in its base, and that count in none of its variants.
	Unused func(base, rules engine.Document, variants []engine.Document) []engine.FieldError
	// Uncorrected returns a circuit or a ruleset as the first release raced it.
	Uncorrected func(engine.Document) engine.Document
	// Choices lists the values of the spec's keys that the game has, such as garage.
	Choices map[string][]string
	// NewSeason returns an empty one for a decoder to fill. It is nil for a game without seasons.
	NewSeason func() Season
	// RandomSeason draws one from those of the shipped circuits and seasons that a ruleset has in play.
	RandomSeason func(seed uint64, rules engine.Document, circuits []engine.Document, seasons []Season) (Season, error)
}

// An Editor reads the circuits of a game's own track editor, which are JSON.
type Editor struct {
	// Is reports whether a file is the editor's.
	Is func(path string) bool
	// Read returns the circuit in a file, which goes by id unless it has its own.
	Read func(file *yamlfile.File, id string) (engine.Document, error)
	// Key is the path in the editor's file of a path in a circuit.
	Key func(path string) string
}

// A Season is a list of races between which something carries over. Its key for them is races.
type Season interface {
	engine.Document
	// Title is its name for people.
	Title() string
	// Circuits names that of each race, in any way that a spec can.
	Circuits() []string
	SetCircuit(race int, name string)
	// Rules returns a ruleset as it holds in one race, counted from 0.
	Rules(base engine.Document, race int) engine.Document
	// Lint returns a [*engine.FieldError] for a setting that can have no effect.
	Lint() error
}

// withoutModules is Variants for a game that has none.
func (g *Game) withoutModules(rules engine.Document, s *spec.Spec) ([]engine.Document, error) {
	hasGarage := slices.ContainsFunc(s.Garage, func(name string) bool { return suggest.Fold(name) != "none" })
	if hasGarage || slices.Contains(s.Draft, true) || slices.Contains(s.Weather, true) || len(s.Expansions) > 0 || s.Season != "" {
		return nil, fmt.Errorf("the Garage, the draft, the weather, expansions and seasons belong to heat, but the game is %s", g.Name())
	}
	return []engine.Document{rules}, nil
}
