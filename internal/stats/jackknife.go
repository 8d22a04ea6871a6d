package stats

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a figure with its standard error, which follows Student's t with some degrees of freedom.
type Estimate struct {
	Value, Error, Freedom float64
	// Sampling is the part of Error that more samples in the same groups would shrink.
	Sampling float64

	groups      int
	amongGroups float64 // the error that their spread alone gives
}

// Jackknife estimates a figure from its value over all samples, its values with each batch of them left out and,
// if groups of batches share some luck of their own, its values with each group left out.
func Jackknife(whole float64, lessABatch, lessAGroup []float64) Estimate {
	variance := func(values []float64) float64 {
		n := float64(len(values))
		return stat.Variance(values, nil) * (n - 1) * (n - 1) / n
	}
	within, freedom := variance(lessABatch), float64(len(lessABatch)-1)
	e := Estimate{whole, math.Sqrt(within), freedom, math.Sqrt(within), len(lessAGroup), 0}
	if len(lessAGroup) < 2 {
		return e
	}
	// The groups' own luck is what their spread has beyond the batches'. Satterthwaite's rule joins the two.
	total := variance(lessAGroup)
	if e.amongGroups = math.Sqrt(total); total > within {
		shared := total - within
		e.Error, e.Freedom = math.Sqrt(total), total*total/(shared*shared/float64(len(lessAGroup)-1)+within*within/freedom)
	}
	return e
}

// Reach is half the width of the interval at a confidence. With few groups Satterthwaite's
// rule covers 92% for 95%, so the interval is never narrower than that of the groups alone.
func (e Estimate) Reach(confidence float64) float64 {
	t := func(freedom float64) float64 {
		return distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile((1 + confidence) / 2)
	}
	return max(e.Error*t(e.Freedom), e.amongGroups*t(float64(max(1, e.groups-1))))
}

// P is the chance of a value so far from 0, if the truth is 0.
func (e Estimate) P() float64 {
	const rounding = 1e-9
	if math.Abs(e.Value) < rounding {
		return 1
	}
	return 2 * distuv.StudentsT{Sigma: 1, Nu: e.Freedom}.CDF(-math.Abs(e.Value)/max(e.Error, rounding*rounding))
}

// Holm says which of some p-values stand, if the chance that any stands by luck may be alpha.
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

// Settling is how many times the samples would, four times in five, give a p-value under alpha if the truth is the value seen.
func (e Estimate) Settling(alpha float64) float64 {
	const power = 0.8
	needed := (distuv.UnitNormal.Quantile(1-alpha/2) + distuv.UnitNormal.Quantile(power)) * e.Error / e.Value
	return needed * needed
}
