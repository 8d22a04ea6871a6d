package nn

import (
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// An Actor runs a network on one batch after another. It is not safe for concurrent use.
type Actor struct {
	Batch
	// SameWeights promises Run that they are as at its last call, which spares it some rounding to bfloat16.
	SameWeights bool

	run            func()
	logits, result []float32
}

// Run computes the results for the batch and the weights as they now stand.
func (a *Actor) Run() error {
	a.run()
	return nil
}

// Result returns a row's probabilities, in the order of its legal actions, and its value.
func (a *Actor) Result(row int) (chances []float32, value float32) {
	last := a.Offsets[row+1] - 1
	return a.result[a.Offsets[row] : last-1], a.result[last]
}

// Logits returns the logits of a row's legal actions, but for a constant.
func (a *Actor) Logits(row int) []float32 {
	return a.logits[a.Offsets[row] : a.Offsets[row+1]-estimates]
}

// Auxiliary returns the auxiliary outputs, row by row.
func (a *Actor) Auxiliary() []float32 { return a.logits[len(a.Tags):] }

// Win returns a row's chance of winning the race.
func (a *Actor) Win(row int) float32 { return a.result[a.Offsets[row+1]-estimates] }

// Uniform turns 64 random bits into a number from 0 up to 1.
func Uniform(random uint64) float32 { return float32(random>>40) / (1 << 24) }

// Sample picks an index by its probability, given 64 random bits. Rounding cannot
// take it past the end, and every index stands for a legal action.
func Sample(chances []float32, random uint64) int {
	left := Uniform(random)
	for i, chance := range chances {
		if left -= chance; left < 0 {
			return i
		}
	}
	return Likeliest(chances)
}

// Likeliest returns the index of the greatest probability, the first if several tie.
func Likeliest(chances []float32) (best int) {
	for i, chance := range chances {
		if chance > chances[best] {
			best = i
		}
	}
	return best
}

// normaliser returns the function that turns each row's logits and its win logit into probabilities, and copies its value.
func normaliser(isa simd.ISA, p []float32, rows int) func(z []float32, offsets []int32) {
	odds, figures := make([]float32, len(p)), make([]simd.Softmax, rows)
	return func(z []float32, offsets []int32) {
		isa.Odds(odds, figures, z, offsets)
		for row := range figures {
			win := offsets[row+1] - estimates
			figures[row].Scale, figures[row].Level = 1/figures[row].Total, 1
			// The vectors' odds round differently from those left over, so a row's would depend on its place in the batch.
			p[win], p[win+1] = simd.Sigmoid1(z[win]), z[win+1]
		}
		isa.Weigh(p, odds, figures, z, offsets)
	}
}
