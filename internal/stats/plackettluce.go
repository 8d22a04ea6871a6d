package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/pitwall-rl/pitwall/internal/lists"
)

// priorPrecision is that of a wide normal prior, which keeps the strength of a player who always loses finite.
const priorPrecision = 0.01

// A Strength is a player's log strength, with its interval.
type Strength struct{ Value, Low, High float64 }

// PlackettLuce fits the log strengths of some players to orders of finishing, the
// winner first. The orders of one group have the same players, and need not be independent. The groups are of one size.
// The strengths are centred on a mean that weighs each player by how well it is known,
// so that a vague one does not blur the rest.
func PlackettLuce(players int, groups [][][]int, confidence float64) []Strength {
	best := climb(likelihoodAt(make([]float64, players), groups), groups, (*likelihood).newtonStep)
	weights := make([]float64, players)
	for i := range weights {
		weights[i] = best.curvature.At(i, i) / best.curvature.Trace()
	}
	scatter, appearances := scatterAt(best.strengths, groups)
	strengths, z, size := make([]Strength, players), normalQuantile(confidence), float64(len(groups[0]))
	for i := range strengths {
		contrast := mat.NewVecDense(players, floats.ScaleTo(make([]float64, players), -1, weights))
		contrast.SetVec(i, contrast.AtVec(i)+1)
		pull := best.solve(contrast)
		// The sandwich variance over the model's own is the design effect of the groups.
		variance, effect := mat.Dot(contrast, pull), size
		if n := appearances[i]; n > 1 {
			seen := mat.Inner(pull, scatter, pull) / variance * (n + 1) / (n - 1) // corrected for few groups, as Student's t would
			effect = size * varianceShare(seen/size, weights[i]*best.curvature.Trace()/size)
		}
		bound := func(z float64) float64 { return best.bound(groups, contrast, z*math.Sqrt(effect)) }
		strengths[i] = Strength{mat.Dot(contrast, mat.NewVecDense(players, best.strengths)), bound(-z), bound(z)}
	}
	return strengths
}

// A likelihood is the log-likelihood, prior included, at some strengths, with its slope and negative curvature.
type likelihood struct {
	strengths, slope []float64
	value            float64
	curvature        *mat.SymDense
	factors          mat.Cholesky
}

func likelihoodAt(strengths []float64, groups [][][]int) *likelihood {
	players := len(strengths)
	l := &likelihood{
		strengths: strengths, slope: floats.ScaleTo(make([]float64, players), -priorPrecision, strengths),
		value: -priorPrecision / 2 * floats.Dot(strengths, strengths), curvature: mat.NewSymDense(players, nil),
	}
	for i := range players {
		l.curvature.SetSym(i, i, priorPrecision)
	}
	odds, curvature := oddsOf(strengths), l.curvature.RawSymmetric().Data
	for _, group := range groups {
		for _, order := range group {
			l.value += math.Log(addOrder(l.slope, curvature, odds, order))
		}
	}
	l.factors.Factorize(l.curvature) // the prior makes it positive definite
	return l
}

func (l *likelihood) solve(v *mat.VecDense) *mat.VecDense {
	var x mat.VecDense
	_ = l.factors.SolveVecTo(&x, v) // which can only warn of its condition
	return &x
}

func (l *likelihood) newtonStep() *mat.VecDense {
	return l.solve(mat.NewVecDense(len(l.slope), l.slope))
}

// climb takes steps, of at most 1 in any strength, until they vanish.
func climb(l *likelihood, groups [][][]int, stepFrom func(*likelihood) *mat.VecDense) *likelihood {
	for range 200 {
		step := stepFrom(l)
		size := step.Norm(math.Inf(1))
		if size < 1e-5 {
			break
		}
		l = likelihoodAt(floats.AddScaledTo(make([]float64, step.Len()), l.strengths, 1/max(1, size), step.RawVector().Data), groups)
	}
	return l
}

// bound is the value of a contrast at which its profile likelihood is z²/2 below this peak, on the side of z's
// sign (Venzon and Moolgavkar's method). Unlike a multiple of the standard error, it holds after a clean sweep.
func (l *likelihood) bound(groups [][][]int, contrast *mat.VecDense, z float64) float64 {
	const nearlyQuadratic = 0.15 // a reach under this is within 3% of the profile's, and needs no pass over the orders
	valueAt := func(at *likelihood) float64 { return mat.Dot(contrast, mat.NewVecDense(contrast.Len(), at.strengths)) }
	if reach := z * math.Sqrt(mat.Dot(contrast, l.solve(contrast))); math.Abs(reach) < nearlyQuadratic {
		return valueAt(l) + reach
	}
	return valueAt(climb(l, groups, func(at *likelihood) *mat.VecDense {
		step, pull := at.newtonStep(), at.solve(contrast)
		spare := at.value + floats.Dot(at.slope, step.RawVector().Data)/2 - (l.value - z*z/2)
		step.AddScaledVec(step, math.Copysign(math.Sqrt(2*max(0, spare)/mat.Dot(contrast, pull)), z), pull)
		return step
	}))
}

// scatterAt sums the outer products of the groups' slopes, and counts the groups that each player is in.
func scatterAt(strengths []float64, groups [][][]int) (scatter *mat.SymDense, appearances []float64) {
	players := len(strengths)
	scatter, appearances = mat.NewSymDense(players, nil), make([]float64, players)
	odds, unused := oddsOf(strengths), make([]float64, players*players)
	for _, group := range groups {
		slope := make([]float64, players)
		for _, order := range group {
			addOrder(slope, unused, odds, order)
		}
		scatter.SymRankOne(scatter, 1, mat.NewVecDense(players, slope))
		for _, player := range slices.Compact(slices.Sorted(slices.Values(group[0]))) {
			appearances[player]++
		}
	}
	return scatter, appearances
}

func oddsOf(strengths []float64) []float64 { return lists.Map(strengths, math.Exp) }

// addOrder adds one order's part of the slope of the log-likelihood, and of the upper triangle
// of its negative curvature, and returns its likelihood.
func addOrder(slope, curvature, odds []float64, order []int) float64 {
	whole, total := 1.0, odds[order[len(order)-1]]
	for place := len(order) - 2; place >= 0; place-- { // the choice of each place among those left
		total += odds[order[place]]
		whole *= odds[order[place]] / total
		slope[order[place]]++
		for _, a := range order[place:] {
			chance, row := odds[a]/total, curvature[a*len(odds):]
			slope[a] -= chance
			row[a] += chance
			for _, b := range order[place:] {
				if a <= b {
					row[b] -= chance * odds[b] / total
				}
			}
		}
	}
	return whole
}
