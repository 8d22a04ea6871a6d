//go:build !js

package nn

import (
	G "gorgonia.org/gorgonia"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// softmax is a [normaliser] as an op. Gorgonia's own can give NaN for valid logits.
func softmax(isa simd.ISA, z *G.Node, batch inputs) *G.Node {
	o, p := newOp("softmax", z.Shape()...)
	normalise := normaliser(isa, p, batch.offsets.Shape()[0]-1)
	o.run = func(in []G.Value) { normalise(floats(in[0]), int32s(in[1])) }
	return o.apply(z, batch.offsets)
}

// A Target is what the loss needs to know of one row's decision.
type Target struct {
	Choice         int32   // the index of the action taken, among the legal ones
	LogChance      float32 // its log-probability under the policy that acted
	Advantage      float32
	Return         float32
	Win, WinWeight float32 // the target for the probability of winning, and its weight in the loss
	Explored       bool    // it was played by [Exploring]
}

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

// ppoLoss tempers the logits of exploring rows in place, which nothing reads after it.
func ppoLoss(isa simd.ISA, z *G.Node, batch inputs, l *Learner) *G.Node {
	objective, stats := &l.Objective, &l.Stats
	odds, figures := make([]float32, z.Shape().TotalSize()), make([]simd.Softmax, l.Rows)
	return fusedLoss("ppo", z, batch, func(z, dz []float32, offsets []int32) float32 {
		for row := range l.Targets {
			if l.Targets[row].Explored {
				logits := z[offsets[row] : offsets[row+1]-estimates]
				isa.Blend(logits, 1./exploringTemperature, logits, 0)
			}
		}
		isa.Odds(odds, figures, z, offsets)
		*stats = Stats{}
		total := 0.0
		for row := range figures {
			first, win, t := offsets[row], offsets[row+1]-estimates, &l.Targets[row]
			total += objective.addPolicy(isa, &figures[row], z[first+t.Choice], t, stats)
			total += objective.addEstimates(dz[win:], z[win:], odds[win], t, stats)
		}
		isa.Weigh(dz, odds, figures, z, offsets)
		for row := range figures {
			dz[offsets[row]+l.Targets[row].Choice] -= objective.Weight * figures[row].Level
		}
		squares, gradients := float32(0), auxiliaryOf(dz, batch)
		for i, output := range auxiliaryOf(z, batch) {
			miss := output - l.AuxiliaryTargets[i]
			squares, gradients[i] = squares+miss*miss, objective.Weight*objective.Auxiliary*miss
		}
		return objective.Weight * (float32(total) + objective.Auxiliary*squares/2)
	})
}

// fusedLoss is an op that computes a loss and its gradient in one pass; its backward op only returns that gradient.
func fusedLoss(name string, z *G.Node, batch inputs, compute func(z, dz []float32, offsets []int32) float32) *G.Node {
	backward, dz := newOp(name+" dZ", z.Shape()...)
	loss := G.NewF32(0)
	o := &op{name: name, output: loss, wrt: []bool{true, false}}
	o.run = func(in []G.Value) { *loss = G.F32(compute(floats(in[0]), dz, int32s(in[1]))) }
	o.derive = func(output, gradient *G.Node) G.Nodes {
		backward.run = func(in []G.Value) {
			if scale := float32(*in[1].(*G.F32)); scale != 1 {
				for i := range dz {
					dz[i] *= scale
				}
			}
		}
		return G.Nodes{backward.apply(output, gradient), nil} // output is an input only to fix the order
	}
	return o.apply(z, batch.offsets)
}

// addPolicy returns a row's policy and entropy terms, given the logit of its choice. It sets the figures that weigh its odds
// into their gradient, whose Level is the derivative of the surrogate objective by the choice's log-probability.
func (o *Objective) addPolicy(isa simd.ISA, s *simd.Softmax, chosen float32, t *Target, stats *Stats) float64 {
	temperature, bonus := float32(1), o.Entropy
	if t.Explored {
		temperature, bonus = exploringTemperature, exploringEntropy
	}
	logTotal, inverse := isa.Log(s.Total), 1/s.Total
	entropy := logTotal - s.Weighted*inverse
	logRatio := min(chosen-s.Top-logTotal-t.LogChance, 20)
	ratio := simd.Exp1(logRatio)
	gain := ratio * t.Advantage
	s.Scale, s.Level, s.Slope, s.Centre = o.Weight*inverse, gain, bonus, entropy-logTotal
	if clipped := min(max(ratio, 1-o.Clip), 1+o.Clip) * t.Advantage; clipped < gain {
		gain, s.Level = clipped, 0
		stats.Clipped++
	}
	stats.Rows++
	stats.Policy -= float64(gain)
	stats.Entropy += float64(entropy)
	stats.KL += float64(ratio - 1 - logRatio)
	return float64(-temperature * (gain + bonus*entropy))
}

// addEstimates returns the terms of a row's win logit and value, and sets their gradients. against is the odds against winning.
func (o *Objective) addEstimates(dz, z []float32, against float32, t *Target, stats *Stats) float64 {
	win, miss := z[0], z[1]-t.Return
	dz[0], dz[1] = o.Weight*t.WinWeight*(1/(1+against)-t.Win), o.Weight*o.Value*miss
	stats.Value += float64(miss * miss / 2)
	return float64(t.WinWeight*(simd.Log1(1+against)+(1-t.Win)*win) + o.Value*miss*miss/2)
}
