// Package generate makes circuits from seeds.
//
// Runs and recipes name these circuits by seed alone, so a seed must give the
// same circuit in every release and on every CPU: the code uses whole numbers
// only, and a test pins its output.
package generate

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
)

// Prefix begins the name of a generated circuit, and the seed ends it.
const Prefix = "random:"

var generators = map[string]func(id string, d *dice) engine.Document{"heat": heatCircuit, "formula": formulaBoard}

// Circuit returns a game's circuit for a seed.
func Circuit(game engine.Game, seed uint64) (engine.Document, error) {
	generator, ok := generators[game.Name()]
	if !ok {
		return nil, fmt.Errorf("%s has no generated circuits", game.Name())
	}
	return generator(fmt.Sprint(Prefix, seed), &dice{engine.RNG(engine.Derive(seed, "circuit", 0))}), nil
}

type dice struct{ engine.RNG }

func (d *dice) between(low, high int) int { return low + d.IntN(high-low+1) }

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func pick[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// split shares a total among parts, in proportion to their weights.
func split(total int, weights []int) []int {
	sum := 0
	for _, w := range weights {
		sum += w
	}
	parts := make([]int, len(weights))
	for i, w := range weights {
		parts[i] = total * w / sum
		total, sum = total-parts[i], sum-w
	}
	return parts
}
