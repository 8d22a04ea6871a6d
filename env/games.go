package env

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// Games lists the games, the default first.
func Games() []engine.Game {
	return lists.Map(games.All(), func(g *adapter.Game) engine.Game { return g.Game })
}

// Game finds a game by its name. No name finds the default.
func Game(name string) (engine.Game, error) {
	g, err := games.Named(name)
	if err != nil {
		return nil, err
	}
	return g.Game, nil
}

// Encodings lists the encodings of one of the [Games], the plainest first.
func Encodings(game engine.Game) []*encoding.Spec {
	return lists.Map(encodingsOf(game), func(e adapter.Encoding) *encoding.Spec { return e.Spec() })
}
