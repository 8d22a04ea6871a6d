package nn

import (
	"slices"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// A policy never learns that it is wrong about an action that it no longer plays. So some decisions
// explore: they are played, and learned, by its logits at a higher temperature.
const (
	exploringTemperature = 4
	// exploringEntropy takes the place of the objective's. With less, the logits would spread until nothing was explored.
	exploringEntropy = 0.1
)

// Exploring returns the probabilities by which an exploring decision is played. room must be as long as the logits.
func Exploring(room, logits []float32) []float32 { return tempered(room, logits, exploringTemperature) }

func tempered(room, logits []float32, temperature float32) []float32 {
	chances, top, total := room[:len(logits)], slices.Max(logits), float32(0)
	for i, logit := range logits {
		chances[i] = simd.Exp1((logit - top) / temperature)
		total += chances[i]
	}
	for i, scale := 0, 1/total; i < len(chances); i++ {
		chances[i] *= scale
	}
	return chances
}
