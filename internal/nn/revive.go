//go:build !js

package nn

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// A unit is dead if it fires on less than deadShare of the rows. A new one fires on freshShare of them.
const deadShare, freshShare = 0.001, 0.25

// Revive replaces the hidden units that hardly fire on some rows of features, and returns how many (Sokar et al., 2023).
// Muon moves a unit as far on a few rows as on many, so over a long run half of them stray to where no gradient reaches.
//
// Nothing reads a new unit at first, so the play stays as it was. average gets the same units. Residual blocks, and the layer
// that they add to, are left alone.
func (o *Optimiser) Revive(w, average *Weights, features simd.Left, rows int, seed uint64) (revived int) {
	rng, x := rand.New(new(engine.RNG(seed))), features
	for i, l := range w.Hidden {
		if w.Layers[i+1].Norm {
			break
		}
		y := make([]float32, rows*l.Outputs)
		o.isa.MatMul(y, x, l.Matrix, rows, l.Outputs, l.Inputs, simd.Finish{Bias: l.Bias, ReLU: true})
		deviation := math.Sqrt(float64(o.isa.SumSquares(l.Matrix)) / float64(len(l.Matrix)))
		for _, unit := range deadUnits(y, l.Outputs) {
			incoming, sums := make([]float32, l.Inputs), make([]float32, rows)
			for j := range incoming {
				incoming[j] = float32(rng.NormFloat64() * deviation)
			}
			o.isa.MatMul(sums, x, incoming, rows, 1, l.Inputs, simd.Finish{})
			slices.Sort(sums)
			bias := -sums[int(float64(rows)*(1-freshShare))]
			w.setUnit(i, unit, incoming, bias)
			average.setUnit(i, unit, incoming, bias)
			o.First.setUnit(i, unit, make([]float32, l.Inputs), 0)
			revived++
		}
		x = simd.Left{Data: y, RowStride: l.Outputs, Stride: 1}
	}
	return revived
}

func deadUnits(outputs []float32, width int) (dead []int) {
	fired := make([]int, width)
	for i, y := range outputs {
		if y > 0 {
			fired[i%width]++
		}
	}
	for unit, rows := range fired {
		if float64(rows) < deadShare*float64(len(outputs)/width) {
			dead = append(dead, unit)
		}
	}
	return dead
}

// setUnit gives a unit of a hidden layer its incoming weights, and no outgoing ones.
func (w *Weights) setUnit(layer, unit int, incoming []float32, bias float32) {
	l, next := w.Layers[layer], w.Layers[layer+1]
	for j, weight := range incoming {
		l.Matrix[j*l.Outputs+unit] = weight
	}
	l.Bias[unit] = bias
	if next.Kind != Head {
		clear(next.Matrix[unit*next.Outputs:][:next.Outputs])
		return
	}
	for output := range next.Outputs {
		next.Matrix[output*next.Inputs+unit] = 0
	}
}
