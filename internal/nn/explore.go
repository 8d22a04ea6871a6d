package nn

import "github.com/pitwall-rl/pitwall/internal/nn/simd"

// A policy never learns that it is wrong about an action that it no longer plays. So some decisions
// explore: they are played, and learned, by its logits at a higher temperature.
const (
	exploringTemperature = 4
	// exploringEntropy takes the place of the objective's. With less, the logits would spread until nothing was explored.
	exploringEntropy = 0.1
)

// Exploring returns the probabilities by which an exploring decision is played. room must be as long as the logits.
func Exploring(room, logits []float32) []float32 {
	chances, total := room[:len(logits)], float32(0)
	temper(chances, logits, greatest(logits))
	for _, odds := range chances {
		total += odds
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// temper is [exponentiate] for the logits of an exploring decision.
func temper(odds, logits []float32, top float32) {
	for i, logit := range logits {
		odds[i] = simd.Exp1((logit - top) / exploringTemperature)
	}
}
