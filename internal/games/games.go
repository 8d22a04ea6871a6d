// Package games lists the games. Each has a folder here with its adapter, its encoder and its bots,
// and nothing else outside engine/ names a game.
package games

import (
	"cmp"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/games/formula"
	"github.com/pitwall-rl/pitwall/internal/games/heat"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

var all = []*adapter.Game{heat.Adapter.WithDefaults(), formula.Adapter.WithDefaults()}

// Register adds a game that lives in a test. Call it before any other function here.
func Register(game adapter.Game) { all = append(all, game.WithDefaults()) }

// All lists the games, the default first. Do not change it.
func All() []*adapter.Game { return all }

// Of returns the adapter of a registered game.
func Of(game engine.Game) *adapter.Game {
	return all[slices.IndexFunc(all, func(g *adapter.Game) bool { return g.Game == game })]
}

// Named finds a game by its name. No name finds the default.
func Named(name string) (*adapter.Game, error) {
	names := lists.Map(all, func(g *adapter.Game) string { return g.Name() })
	if i := suggest.Index(cmp.Or(name, names[0]), names); i >= 0 {
		return all[i], nil
	}
	return nil, input.Bad(suggest.Unknown("game", name, names))
}

// Screen shows a view of one of a catalog's races.
func Screen(catalog engine.Catalog, view engine.View) display.Screen {
	return Of(catalog.Game()).Screen(view)
}

// RulesText names one of a catalog's rulesets, and the modules in play.
func RulesText(catalog engine.Catalog, index int) string {
	rules := catalog.Rules()[index]
	return words.Joined(rules.Label()+" rules", Of(catalog.Game()).ModulesText(rules))
}

// EditedBy returns the game whose track editor wrote a file, or nil.
func EditedBy(path string) *adapter.Game {
	if i := slices.IndexFunc(all, func(g *adapter.Game) bool { return g.Editor != nil && g.Editor.Is(path) }); i >= 0 {
		return all[i]
	}
	return nil
}
