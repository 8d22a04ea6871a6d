// Package stats holds statistics as pure functions of plain counts.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Wilson returns the Wilson score interval of a rate of independent trials, at a confidence such as 0.95.
func Wilson(successes, trials int, confidence float64) (low, high float64) {
	z, n := normalQuantile(confidence), float64(trials)
	return wilsonBound(float64(successes)/n, n, -z), wilsonBound(float64(successes)/n, n, z)
}

// wilsonBound is the rate that lies z of its own standard errors from a rate seen in n trials.
func wilsonBound(rate, n, z float64) float64 {
	pull := z * z / n
	bound := (rate + pull/2 + math.Copysign(math.Sqrt(pull*rate*(1-rate)+pull*pull/4), z)) / (1 + pull)
	if z < 0 { // against rounding
		return max(0, min(rate, bound))
	}
	return min(1, max(rate, bound))
}

// normalQuantile is how many standard errors a two-sided interval reaches either way.
func normalQuantile(confidence float64) float64 {
	return distuv.UnitNormal.Quantile((1 + confidence) / 2)
}
