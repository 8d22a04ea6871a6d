package nn

import (
	"math"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// An Actor runs a network on one batch after another. It follows any change to
// its weights, and is not safe for concurrent use.
type Actor struct {
	Batch
	run            func()
	logits, result []float32
}

// Run computes the results for the batch as it now stands.
func (a *Actor) Run() error {
	a.run()
	return nil
}

// Result returns a row's probabilities, in the order of its legal actions, and its value.
func (a *Actor) Result(row int) (chances []float32, value float32) {
	last := a.Offsets[row+1] - 1
	return a.result[a.Offsets[row] : last-1], a.result[last]
}

// Logits returns the logits of a row's legal actions.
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

// exponentiate is the first half of a stable softmax: it sets tops to each row's
// greatest logit, and odds to exp(logit - top).
func exponentiate(isa simd.ISA, odds, tops, z []float32, offsets []int32) {
	for row := range tops {
		logits, gaps := z[offsets[row]:offsets[row+1]-estimates], odds[offsets[row]:offsets[row+1]]
		top := greatest(logits)
		for i, logit := range logits {
			gaps[i] = logit - top
		}
		// The win logit becomes exp(-logit), for its sigmoid, capped against overflow.
		tops[row], gaps[len(logits)], gaps[len(logits)+1] = top, min(-z[offsets[row+1]-estimates], 60), 0
	}
	isa.Exp(odds[:offsets[len(tops)]])
}

// greatest compares floats as whole numbers in the same order, which takes no branch and has no care for NaN.
func greatest(x []float32) float32 {
	ordered := func(bits int32) int32 { return bits ^ bits>>31&math.MaxInt32 }
	top := int32(math.MinInt32)
	for _, v := range x {
		top = max(top, ordered(int32(math.Float32bits(v))))
	}
	return math.Float32frombits(uint32(ordered(top)))
}

// normalise turns each row's logits and its win logit into probabilities, and copies its value.
func normalise(isa simd.ISA, p, tops, z []float32, offsets []int32) {
	exponentiate(isa, p, tops, z, offsets)
	for row := range tops {
		win := offsets[row+1] - estimates
		toChances(p[offsets[row]:win])
		p[win], p[win+1] = 1/(1+p[win]), z[win+1]
	}
}

// toChances scales some odds to a sum of 1.
func toChances(odds []float32) {
	total := float32(0)
	for _, o := range odds {
		total += o
	}
	for i, scale := 0, 1/total; i < len(odds); i++ {
		odds[i] *= scale
	}
}
