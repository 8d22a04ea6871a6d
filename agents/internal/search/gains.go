package search

import (
	"math"

	"github.com/pitwall-rl/pitwall/engine"
)

// Gains are in units of the champions' reward, where a win is about 1. The figures were fitted to long rollouts in both games.
const (
	pull   = 0.003 // what an action is expected to lose for each unit of log chance below the likeliest
	spread = 0.02  // how far that expectation is usually off,
	stakes = 0.35  // and further by this share of the noise, which is high where much is at stake
)

// An outcome is the returns of one world, by horizon and candidate.
type outcome struct {
	returns [mostHorizons][mostCandidates]float32
	known   [mostHorizons]int // candidates
}

// added is what a horizon adds to a candidate's gain over the likeliest.
func (o *outcome) added(horizon, candidate int) float64 {
	gain := o.returns[horizon][candidate] - o.returns[horizon][0]
	if horizon > 0 {
		gain -= o.returns[horizon-1][candidate] - o.returns[horizon-1][0]
	}
	return float64(gain)
}

// complete is the worlds before the first that has not reached a horizon. Later ones would favour short rollouts.
func (d *decision) complete(horizon int) []outcome {
	for i := range d.outcomes {
		if d.outcomes[i].known[horizon] < len(d.candidates) {
			return d.outcomes[:i]
		}
	}
	return d.outcomes
}

// measure returns a candidate's mean gain over the likeliest, the variance of that mean, and that of one rollout.
func (d *decision) measure(candidate int) (mean, variance, noise float64) {
	for horizon, h := range d.horizons {
		worlds := d.complete(horizon)
		if len(worlds) == 0 {
			break
		}
		n, sum, squares := float64(len(worlds)), 0.0, 0.0
		for i := range worlds {
			added := worlds[i].added(horizon, candidate)
			sum, squares = sum+added, squares+added*added
		}
		// Two made-up rollouts of typical noise keep a few alike ones from passing for certainty.
		own := h.share * h.share * (squares - sum*sum/n + 2*h.noise*h.noise) / (n + 1)
		mean, variance, noise = mean+h.share*sum/n, variance+own/n, noise+own
	}
	return mean, variance, noise
}

// best weighs each candidate's measured gain against what the policy expects of it, each by its precision.
func (d *decision) best() engine.Action {
	best, most := d.candidates[0], 0.0
	for i := 1; i < len(d.candidates); i++ {
		mean, variance, noise := d.measure(i)
		expected, doubt := pull*math.Log(float64(d.candidates[i].chance/d.candidates[0].chance)), spread*spread+stakes*stakes*noise
		if gain := (expected*variance + mean*doubt) / (variance + doubt); gain > most {
			best, most = d.candidates[i], gain
		}
	}
	return best.action
}
