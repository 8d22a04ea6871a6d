package configs

import (
	"embed"

	"github.com/pitwall-rl/pitwall/engine"
)

//go:embed */range.json
var ranges embed.FS

// OfficialRange returns the JSON of what a game's official circuits measure in the balance lab, or nil if none ships.
func OfficialRange(game engine.Game) []byte {
	text, _ := ranges.ReadFile(game.Name() + "/range.json") // no file, no text
	return text
}

// PublishedFor returns the published rules as a catalog's circuits race them, with any expansion that those bring.
func PublishedFor(catalog engine.Catalog) (engine.Document, error) {
	rules, err := Rules(catalog.Game(), DefaultRules)
	if err != nil {
		return nil, err
	}
	if plain, err := catalog.Game().Open(catalog.Circuits(), []engine.Document{rules}); err == nil { // a circuit may need a house rule
		rules = plain.Rules()[0]
	}
	return rules, nil
}
