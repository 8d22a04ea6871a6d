// Package checkpoints holds the trained drivers and the automa decks that ship with Pitwall.
// Each driver lies beside the recipes that made it. docs/champions.md and docs/automa.md have their results.
package checkpoints

import (
	"embed"
	"fmt"
)

//go:embed automa/*.yaml
var shipped embed.FS

// Champion returns the checkpoint file of the driver for heat, heat-modules, formula or formula-boards.
func Champion(name string) ([]byte, error) { return readChampion(name + ".safetensors") }

// Automa returns the YAML of a game's deck for a level from 1 to 5.
func Automa(game string, level int) ([]byte, error) {
	return shipped.ReadFile(fmt.Sprintf("automa/%s-%d.yaml", game, level))
}
