//go:build !js

package nn

import (
	"math"
	"unsafe"

	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// softmax is [normalise] as an op. Gorgonia's own can give NaN for valid logits.
func softmax(isa simd.ISA, z *G.Node, batch inputs) *G.Node {
	tops := make([]float32, batch.offsets.Shape()[0]-1)
	o, p := newOp("softmax", z.Shape()...)
	o.run = func(in []G.Value) { normalise(isa, p, tops, floats(in[0]), int32s(in[1])) }
	return o.apply(z, batch.offsets)
}

// A Target is what the loss needs to know of one row's decision.
type Target struct {
	Choice         float32 // the index of the action taken, among the legal ones
	LogChance      float32 // its log-probability under the policy that acted
	Advantage      float32
	Return         float32
	Win, WinWeight float32 // the target for the probability of winning, and its weight in the loss
	Explored       float32 // 1 if it was played by [Exploring], and otherwise 0
}

const targetFloats = 7

// An Objective holds the coefficients of the PPO loss. Over a batch, the loss is Weight
// times the sum of: the clipped policy term, Value times half the squared error
// of the value, WinWeight times the cross-entropy of winning, Auxiliary times half the squared
// errors of the auxiliary outputs, less Entropy times the entropy.
// An exploring row has the policy term and the entropy of its tempered logits, times the temperature.
type Objective struct{ Clip, Value, Auxiliary, Entropy, Weight float32 }

// Stats are sums over the rows of a batch.
type Stats struct {
	Rows, Policy, Value, Entropy float64
	KL, Clipped                  float64 // the KL divergence from the policy that acted; rows whose ratio was clipped
}

// Add adds other's sums.
func (s *Stats) Add(other Stats) {
	*s = Stats{
		s.Rows + other.Rows, s.Policy + other.Policy, s.Value + other.Value,
		s.Entropy + other.Entropy, s.KL + other.KL, s.Clipped + other.Clipped,
	}
}

// ppoLoss computes the loss and its gradient in one pass; its backward op only returns that gradient.
// It tempers the logits of exploring rows in place, which nothing reads after it.
func ppoLoss(isa simd.ISA, z, targets *G.Node, batch inputs, l *Learner) *G.Node {
	objective, stats := &l.Objective, &l.Stats
	loss, tops := G.NewF32(0), make([]float32, targets.Shape()[0])
	backward, dz := newOp("ppo dZ", z.Shape()...)
	o := &op{name: "ppo", output: loss, wrt: []bool{true, false, false}}
	o.run = func(in []G.Value) {
		z, offsets, targets := floats(in[0]), int32s(in[1]), floats(in[2])
		target := func(row int) *Target { return (*Target)(unsafe.Pointer(&targets[row*targetFloats])) }
		for row := range tops {
			if target(row).Explored != 0 {
				logits := z[offsets[row] : offsets[row+1]-estimates]
				isa.Blend(logits, 1./exploringTemperature, logits, 0)
			}
		}
		exponentiate(isa, dz, tops, z, offsets)
		*stats = Stats{}
		total := 0.0
		for row, top := range tops {
			first, end := offsets[row], offsets[row+1]
			total += objective.addRow(dz[first:end], z[first:end], top, target(row), stats)
		}
		squares, gradients := float32(0), auxiliaryOf(dz, batch)
		for i, output := range auxiliaryOf(z, batch) {
			miss := output - l.AuxiliaryTargets[i]
			squares, gradients[i] = squares+miss*miss, objective.Weight*objective.Auxiliary*miss
		}
		*loss = G.F32(objective.Weight * (float32(total) + objective.Auxiliary*squares/2))
	}
	o.derive = func(output, gradient *G.Node) G.Nodes {
		backward.run = func(in []G.Value) {
			if scale := float32(*in[1].(*G.F32)); scale != 1 {
				for i := range dz {
					dz[i] *= scale
				}
			}
		}
		return G.Nodes{backward.apply(output, gradient), nil, nil} // output is an input only to fix the order
	}
	return o.apply(z, batch.offsets, targets)
}

// addRow turns one row's exponentiated logits, in dz, into the loss's gradient by them, and returns its term of the loss.
func (o *Objective) addRow(dz, z []float32, top float32, t *Target, stats *Stats) float64 {
	win, value := len(z)-estimates, len(z)-1
	logits, odds := z[:win], dz[:win]
	temperature, bonus := float32(1), o.Entropy
	if t.Explored != 0 {
		temperature, bonus = exploringTemperature, exploringEntropy
	}
	var total, weighted float32
	for i, logit := range logits {
		total += odds[i]
		weighted += odds[i] * (logit - top)
	}
	logTotal, inverse := float32(math.Log(float64(total))), 1/total
	entropy := logTotal - weighted*inverse

	choice := int(t.Choice)
	logRatio := min(logits[choice]-top-logTotal-t.LogChance, 20)
	ratio := simd.Exp1(logRatio)
	gain := ratio * t.Advantage
	pull := gain // the derivative of the surrogate objective by the action's log-probability
	if clipped := min(max(ratio, 1-o.Clip), 1+o.Clip) * t.Advantage; clipped < gain {
		gain, pull = clipped, 0
		stats.Clipped++
	}
	scale, centre := o.Weight*inverse, entropy-logTotal
	for i, logit := range logits {
		odds[i] *= scale * (pull + bonus*(logit-top+centre))
	}
	odds[choice] -= o.Weight * pull
	miss := z[value] - t.Return
	dz[value] = o.Weight * o.Value * miss
	against := dz[win]
	dz[win] = o.Weight * t.WinWeight * (1/(1+against) - t.Win)

	stats.Rows++
	stats.Policy -= float64(gain)
	stats.Value += float64(miss * miss / 2)
	stats.Entropy += float64(entropy)
	stats.KL += float64(ratio - 1 - logRatio)
	winLoss := math.Log(float64(1+against)) + float64((1-t.Win)*z[win])
	return float64(t.WinWeight)*winLoss + float64(o.Value*miss*miss/2-temperature*(gain+bonus*entropy))
}
