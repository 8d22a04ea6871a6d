// Package stats holds statistics as pure functions of plain counts.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Wilson returns the Wilson score interval of a rate at a confidence such as 0.95.
func Wilson(successes, trials int, confidence float64) (low, high float64) {
	z, n := distuv.UnitNormal.Quantile((1+confidence)/2), float64(trials)
	rate, pull := float64(successes)/n, z*z/n
	centre, reach := rate+pull/2, math.Sqrt(pull*rate*(1-rate)+pull*pull/4)
	return max(0, min(rate, (centre-reach)/(1+pull))), min(1, max(rate, (centre+reach)/(1+pull)))
}
