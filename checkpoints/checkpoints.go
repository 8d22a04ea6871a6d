// Package checkpoints holds the trained drivers and the automa decks that ship with Pitwall.
// Each driver lies beside the recipes that made it. docs/champions.md and docs/automa.md have their results.
package checkpoints

import (
	"embed"
)

//go:embed automa
var decks embed.FS

// Champion returns the checkpoint file of a game's driver.
func Champion(game string) ([]byte, error) { return readChampion(game + ".safetensors") }

// Automa returns the YAML of a deck, named as in heat, heat-closer or v1/heat-3.
func Automa(name string) ([]byte, error) { return decks.ReadFile("automa/" + name + ".yaml") }
