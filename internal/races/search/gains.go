package search

import (
	"iter"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// Gains are in units of the champions' reward, where a win is about 1. The figures were fitted to long rollouts in both games.
const (
	spread   = 0.01    // how far the policy's expectation of an action is usually off,
	widening = 0.00075 // more for each unit of log odds against it,
	stakes   = 0.35    // and further by this share of the noise, which is high where much is at stake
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

// complete yields each stint's worlds before the first that has not reached a horizon. Later ones would favour short rollouts.
func (d *decision) complete(horizon int) iter.Seq[*outcome] {
	return func(yield func(*outcome) bool) {
		for worlds := range slices.Chunk(d.outcomes, stint) {
			for i := 0; i < len(worlds) && worlds[i].known[horizon] == len(d.candidates); i++ {
				if !yield(&worlds[i]) {
					return
				}
			}
		}
	}
}

// measure returns a candidate's mean gain over the likeliest, the variance of that mean, and that of one rollout.
func (d *decision) measure(candidate int) (mean, variance, noise float64) {
	for horizon, h := range d.horizons {
		var n, sum, squares float64
		for o := range d.complete(horizon) {
			added := o.added(horizon, candidate)
			n, sum, squares = n+1, sum+added, squares+added*added
		}
		if n == 0 {
			break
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
		logOdds := float64(d.candidates[i].logOdds)
		off := spread - widening*logOdds
		expected, doubt := d.pull*logOdds, off*off+stakes*stakes*noise
		if gain := (expected*variance + mean*doubt) / (variance + doubt); gain > most {
			best, most = d.candidates[i], gain
		}
	}
	return best.action
}
