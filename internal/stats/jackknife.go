package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a figure with its standard error, from batches of samples that may come in groups.
type Estimate struct {
	Value float64
	// Error comes of the spread among the groups or, without groups, among the batches.
	Error float64
	// Sampling is the error that the spread among the batches alone gives.
	Sampling float64

	freedom, samplingFreedom float64 // of each error's Student's t
	grouped                  bool
}

// Jackknife estimates a figure from its value over all samples, its values with each batch of them left out and,
// if groups of batches share a random effect, its values with each group left out.
//
// The groups' spread alone is exact however large that effect is. Borrowing degrees of freedom from the batches,
// as Satterthwaite's rule does, gives p-values that are many times too small in the far tail.
func Jackknife(whole float64, lessABatch, lessAGroup []float64) Estimate {
	spread := func(values []float64) (standardError, freedom float64) {
		n := float64(len(values))
		return stat.StdDev(values, nil) * (n - 1) / math.Sqrt(n), n - 1
	}
	e := Estimate{Value: whole, grouped: len(lessAGroup) > 1}
	e.Sampling, e.samplingFreedom = spread(lessABatch)
	if e.Error, e.freedom = e.Sampling, e.samplingFreedom; e.grouped {
		e.Error, e.freedom = spread(lessAGroup)
	}
	return e
}

// AtLeast puts a floor under the errors, for counts whose batches may all agree by chance.
func (e Estimate) AtLeast(standardError float64) Estimate {
	e.Error, e.Sampling = max(e.Error, standardError), max(e.Sampling, standardError)
	return e
}

// Ungrouped is the estimate from the batches alone.
func (e Estimate) Ungrouped() Estimate {
	e.Error, e.freedom, e.grouped = e.Sampling, e.samplingFreedom, false
	return e
}

func studentsT(freedom float64) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: freedom} }

// Interval is Student's.
func (e Estimate) Interval(confidence float64) [2]float64 {
	reach := e.reach(confidence)
	return [2]float64{e.Value - reach, e.Value + reach}
}

func (e Estimate) reach(confidence float64) float64 {
	return e.Error * studentsT(e.freedom).Quantile((1+confidence)/2)
}

// scorePull is t squared over the effective number of tries: the number of independent ones that would give the
// estimate's error. Under ten events say little about their own spread, and count as no better than independent.
func (e Estimate) scorePull(variance, events, tries, confidence float64) float64 {
	const few = 10
	if events >= few {
		return math.Pow(e.reach(confidence), 2) / variance
	}
	effective := tries
	if events > 0 {
		effective = min(tries, variance/(e.Sampling*e.Sampling))
	}
	return math.Pow(distuv.UnitNormal.Quantile((1+confidence)/2), 2) / effective
}

// ShareInterval is Wilson's at the effective number of tries, for a value that is the share of some tries. It lies within 0 and 1.
func (e Estimate) ShareInterval(tries, confidence float64) [2]float64 {
	variance := e.Value * (1 - e.Value)
	pull := e.scorePull(variance, math.Round(tries*min(e.Value, 1-e.Value)), tries, confidence)
	centre, reach := e.Value+pull/2, math.Sqrt(pull*variance+pull*pull/4)
	return [2]float64{max(0, min(e.Value, (centre-reach)/(1+pull))), min(1, max(e.Value, (centre+reach)/(1+pull)))}
}

// RateInterval is the quasi-Poisson score interval, for a value that counts events in each of some tries. It is never below 0.
func (e Estimate) RateInterval(tries, confidence float64) [2]float64 {
	pull := e.scorePull(e.Value, math.Round(tries*e.Value), tries, confidence)
	centre, reach := e.Value+pull/2, math.Sqrt(pull*e.Value+pull*pull/4)
	return [2]float64{max(0, centre-reach), centre + reach}
}

// P is at least the chance of a value so far from 0, if the truth is 0. The value must stand out from the batches
// as well as from the groups, since a few groups of whole numbers can agree by chance. That costs next to no power.
func (e Estimate) P() float64 {
	const rounding = 1e-9
	if math.Abs(e.Value) < rounding {
		return 1
	}
	p := func(standardError, freedom float64) float64 {
		return 2 * studentsT(freedom).CDF(-math.Abs(e.Value)/max(standardError, rounding*rounding))
	}
	return max(p(e.Error, e.freedom), p(e.Sampling, e.samplingFreedom))
}

// Holm says which of some p-values stand, if the chance that any stands by chance may be alpha.
func Holm(p []float64, alpha float64) []bool {
	order, stands := make([]int, len(p)), make([]bool, len(p))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(p[i], p[j]) })
	for rank, i := range order {
		if !(p[i] <= alpha/float64(len(p)-rank)) {
			break
		}
		stands[i] = true
	}
	return stands
}

// Settling is how many times the samples, in so many groups, would four times in five give a p-value under alpha
// if the truth is the value seen. It is +Inf if no number would. Without groups, their number is ignored.
func (e Estimate) Settling(alpha float64, groups int) float64 {
	const power = 0.8
	freedom, shared := e.freedom, 0.0
	if e.grouped {
		freedom, shared = float64(groups-1), max(0, e.Error*e.Error-e.Sampling*e.Sampling)*(e.freedom+1)/float64(groups)
	}
	t := studentsT(freedom).Quantile(1 - alpha/2)
	needed := t + distuv.UnitNormal.Quantile(power)*math.Sqrt(1+t*t/(2*freedom)) // the noncentral t, taken as normal
	allowed := e.Value / needed
	return e.Sampling * e.Sampling / max(0, allowed*allowed-shared)
}
