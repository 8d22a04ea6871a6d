// Package checkpoints holds the trained drivers that ship with Pitwall. Each lies
// beside the recipes that made it, and docs/champions.md has its results.
package checkpoints

import "embed"

//go:embed *.safetensors
var shipped embed.FS

// Champion returns the checkpoint file of the driver for heat, heat-modules or formula.
func Champion(name string) ([]byte, error) { return shipped.ReadFile(name + ".safetensors") }
