package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"
)

// priorPrecision is that of a wide normal prior, which keeps the strength of a player who always loses finite.
const priorPrecision = 0.01

// PlackettLuce fits the log strengths of some players to orders of finishing, the
// winner first. The orders of one group need not be independent. Each strength is
// good to its reach either way, at a confidence. They are centred on a mean that
// weighs each player by how well it is known, so that a vague one does not blur the rest.
func PlackettLuce(players int, groups [][][]int, confidence float64) (strengths, reaches []float64) {
	strengths = make([]float64, players)
	var (
		curvature, scatter *mat.SymDense
		factors            mat.Cholesky
	)
	for range 100 { // Newton's method
		slope := floats.ScaleTo(make([]float64, players), -priorPrecision, strengths)
		curvature, scatter = mat.NewSymDense(players, nil), mat.NewSymDense(players, nil)
		for i := range players {
			curvature.SetSym(i, i, priorPrecision)
		}
		for _, group := range groups {
			own := make([]float64, players)
			for _, order := range group {
				addOrder(own, curvature, strengths, order)
			}
			floats.Add(slope, own)
			scatter.SymRankOne(scatter, 1, mat.NewVecDense(players, own))
		}
		var step mat.VecDense
		factors.Factorize(curvature)                                   // the prior makes it positive definite
		_ = factors.SolveVecTo(&step, mat.NewVecDense(players, slope)) // which can only warn of its condition
		size := step.Norm(math.Inf(1))
		if floats.AddScaled(strengths, 1/max(1, size), step.RawVector().Data); size < 1e-8 {
			break
		}
	}

	weights := make([]float64, players)
	for i := range weights {
		weights[i] = curvature.At(i, i) / curvature.Trace()
	}
	floats.AddConst(-floats.Dot(weights, strengths), strengths)
	z := distuv.UnitNormal.Quantile((1 + confidence) / 2)
	for i := range players {
		contrast := mat.NewVecDense(players, floats.ScaleTo(make([]float64, players), -1, weights))
		contrast.SetVec(i, contrast.AtVec(i)+1)
		var pull mat.VecDense
		_ = factors.SolveVecTo(&pull, contrast)
		// The sandwich allows for groups, but fails where nothing varies; the model's own variance does not.
		reaches = append(reaches, z*math.Sqrt(max(mat.Inner(&pull, scatter, &pull), mat.Dot(contrast, &pull))))
	}
	return strengths, reaches
}

// addOrder adds one order's part of the slope of the log-likelihood, and of its negative curvature.
func addOrder(slope []float64, curvature *mat.SymDense, strengths []float64, order []int) {
	odds := make([]float64, len(order))
	for place, player := range order {
		odds[place] = math.Exp(strengths[player])
	}
	for ; len(order) > 1; order, odds = order[1:], odds[1:] {
		total := floats.Sum(odds)
		slope[order[0]]++
		for i, a := range order {
			chance := odds[i] / total
			slope[a] -= chance
			curvature.SetSym(a, a, curvature.At(a, a)+chance)
			for j, b := range order {
				if a <= b {
					curvature.SetSym(a, b, curvature.At(a, b)-chance*odds[j]/total)
				}
			}
		}
	}
}
