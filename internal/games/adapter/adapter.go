// Package adapter is the contract between a game and the rest of Pitwall.
package adapter

import (
	"context"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"sync"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/env/spec"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

// A Game is all that the rest of Pitwall needs to know of one game. The first group of
// fields is required. [Game.WithDefaults] fills in the others.
type Game struct {
	engine.Game
	// DefaultCircuits are raced in turn when none is named.
	DefaultCircuits []string
	// Encodings has the plainest first. A series takes the first that can express it.
	Encodings []Encoding
	// Scripts are the game's own drivers. Recipes and studies expect racer and cautious.
	Scripts []Script
	// Screen shows a seat's view to a person.
	Screen func(engine.View) display.Screen
	// Draw draws a circuit.
	Draw  func(circuit engine.Document) *drawing.Picture
	Study Study

	// Files holds circuits/, rules/, seasons/, studies/ and recipe.yaml. By default they are the game's folder in configs/.
	Files fs.FS
	Documents
	Words
	Play
	Search
	// Shaped is the reward of that name in Python. It defines an environment, so it stays as it is when the default recipe changes.
	Shaped *Reward
	// Legends says that the rules have an automatic driver: see [engine.Pilot].
	Legends bool
	// Automa is nil for a game that no deck can drive.
	Automa *Automa
	// Board is nil for a game whose circuits cannot be printed.
	Board *Board
	// Drafting is nil for a game whose circuits the app cannot edit.
	Drafting *Drafting
	// Solve, if set, finds the best that a lone car can do on a catalog's first circuit and ruleset. laps may be 0.
	Solve func(ctx context.Context, catalog engine.Catalog, laps int, pits bool) (Solution, error)
}

// An Encoding is one way to turn a game's views into numbers.
type Encoding struct {
	Spec func() *encoding.Spec
	New  func(engine.Catalog) encoding.Encoder
	// Lacks, if set, says what in a catalog it cannot express.
	Lacks func(engine.Catalog) string
}

// A Reward has the figures of an env.Reward.
type Reward struct {
	Places                  []float32
	Round, Distance, Beyond float32
}

// A Driver is an env.Driver.
type Driver interface {
	Choose(view engine.View, rng *engine.RNG) (engine.Action, error)
}

// A Script is a driver that plays by fixed rules.
type Script struct {
	Name, About string
	// Open returns a maker of drivers that share their tables. Once the context is done, they build no more.
	Open func(context.Context) func() Driver
}

// Words are what a game says of its documents and events.
type Words struct {
	// Title is a circuit's name for people.
	Title func(circuit engine.Document) string
	// ModulesText names what a ruleset has in play, and FixtureText what a season changes in it. Either may be empty.
	ModulesText, FixtureText func(rules engine.Document) string
	// Reveals reports whether one of a seat's own events shows it a card or a die, after which it cannot undo.
	Reveals func(engine.Event) bool
	// SilentDraws changes whenever a seat sees a card that no event tells of.
	SilentDraws func(race engine.Race, seat int) [2]int
}

// A Solution is the result of value iteration.
type Solution struct {
	Laps, Sweeps, States int
	Turns, Tolerance     float64
}

// WithDefaults returns the game with a function for each hook that it leaves out.
func (g Game) WithDefaults() *Game {
	g.Encodings = slices.Clone(g.Encodings)
	for i := range g.Encodings {
		g.Encodings[i].Spec = sync.OnceValue(g.Encodings[i].Spec)
	}
	noText := func(engine.Document) string { return "" }
	orElse(&g.Title, engine.Document.Label)
	orElse(&g.ModulesText, noText)
	orElse(&g.FixtureText, noText)
	g.fillIn()
	orElse(&g.KeepsHand, func(engine.View) (engine.Action, bool) { return 0, false })
	orElse(&g.Outcomes, func(engine.View) uint64 { return 0 })
	orElse(&g.Move, func(_ engine.View, a engine.Action) uint64 { return uint64(a) })
	orElse(&g.Reveals, func(engine.Event) bool { return true })
	orElse(&g.SilentDraws, func(engine.Race, int) [2]int { return [2]int{} })
	orElse(&g.Raced, func(circuit engine.Document, _ *spec.Spec) engine.Document { return circuit })
	orElse(&g.Uncorrected, func(doc engine.Document) engine.Document { return doc })
	orElse(&g.Variants, g.withoutModules)
	orElse(&g.Unused, func(_, _ engine.Document, _ []engine.Document) []engine.FieldError { return nil })
	orElse(&g.Study.Slot, func(_ engine.Catalog, slot int) string { return fmt.Sprint("grid slot ", slot+1) })
	orElse(&g.Study.Idle, func(*Design) []IdleFigure { return nil })
	orElse(&g.Study.Deals, func(spec.Spec, engine.Document) []Deal { return nil })
	return &g
}

func orElse[F any](hook *F, fallback F) {
	if reflect.ValueOf(*hook).IsNil() {
		*hook = fallback
	}
}
