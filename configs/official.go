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
