// Package generate holds what the games' circuit generators share.
//
// Runs and recipes name generated circuits by seed alone, so a seed must give the same circuit
// in every release and on every CPU: the generators use whole numbers only, and a test pins their output.
package generate

import "github.com/pitwall-rl/pitwall/engine"

// Dice draw a circuit's figures.
type Dice struct{ engine.RNG }

// Between returns a number from low to high.
func (d *Dice) Between(low, high int) int { return low + d.IntN(high-low+1) }

// OneIn is true once in so many times.
func (d *Dice) OneIn(n int) bool { return d.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](d *Dice, choices ...T) T { return choices[d.IntN(len(choices))] }

// Split shares a total among parts, in proportion to their weights.
func Split(total int, weights []int) []int {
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
