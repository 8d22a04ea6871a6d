package env

import (
	"sync"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	formulaencoder "github.com/pitwall-rl/pitwall/internal/games/formula/encoder"
	"github.com/pitwall-rl/pitwall/internal/games/heat/encoder"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
)

// A registration ties a game to its encodings.
type registration struct {
	game     engine.Game
	codecs   []codec  // a series takes the first that can express it
	circuits []string // raced in turn by default; the first serves a single race
}

// A codec is one encoding of a game.
type codec struct {
	spec       func() *encoding.Spec
	newEncoder func(engine.Catalog) encoding.Encoder
	// lacks, if set, says what in a catalog it cannot express.
	lacks func(engine.Catalog) string
}

// registry has a line for each game, the default first.
var registry = []registration{
	{heat.Game{}, []codec{{sync.OnceValue(encoder.Spec), encoder.New, encoder.Lacks}, {sync.OnceValue(encoder.ModuleSpec), encoder.NewForModules, encoder.ModulesLack}, {sync.OnceValue(encoder.FullSpec), encoder.NewFull, nil}}, []string{"usa", "france", "great-britain", "italy"}},
	{formula.Game{}, []codec{{sync.OnceValue(formulaencoder.Spec), formulaencoder.New, nil}, {sync.OnceValue(formulaencoder.PlannedSpec), formulaencoder.NewPlanned, nil}}, []string{"classic"}},
}

// Games lists the games, the default first.
func Games() []engine.Game {
	games := make([]engine.Game, len(registry))
	for i, r := range registry {
		games[i] = r.game
	}
	return games
}

// Game finds a game by its name. No name finds the default.
func Game(name string) (engine.Game, error) {
	r, err := lookUp(name)
	return r.game, err
}

// Encodings lists the encodings of one of the [Games], the plainest first.
func Encodings(game engine.Game) (specs []*encoding.Spec) {
	for _, r := range registry {
		for _, c := range r.codecs {
			if r.game == game {
				specs = append(specs, c.spec())
			}
		}
	}
	return specs
}

func lookUp(name string) (registration, error) {
	if name == "" {
		return registry[0], nil
	}
	var names []string
	for _, r := range registry {
		names = append(names, r.game.Name())
	}
	if i := suggest.Index(name, names); i >= 0 {
		return registry[i], nil
	}
	return registration{}, input.Bad(suggest.Unknown("game", name, names))
}
