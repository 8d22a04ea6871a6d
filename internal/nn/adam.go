package nn

import (
	"errors"
	"math"

	"github.com/pitwall-rl/pitwall/internal/crew"
	"github.com/pitwall-rl/pitwall/internal/simd"
)

// ErrNotFinite is returned in place of a step that would make the weights NaN or infinite.
var ErrNotFinite = errors.New("the gradient is not finite")

const (
	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-5
)

// Adam is the optimiser, with clipping by the global norm. Gorgonia's own hides
// its state, which a resumed run needs, and clips each element separately.
type Adam struct {
	// The state: the steps taken, and the gradient's first and second moments.
	Steps         int
	First, Second *Weights

	isa              simd.ISA
	crew             *crew.Crew
	learners         []*Learner
	weights, m, v    [][]float32
	squaresOfWorkers []float64
}

// NewAdam returns an optimiser for weights whose gradient is the sum of the
// learners', of which each worker of the crew has one.
func NewAdam(isa simd.ISA, w *Weights, team *crew.Crew, learners []*Learner) *Adam {
	a := &Adam{First: NewWeights(w.Shape), Second: NewWeights(w.Shape), isa: isa, crew: team, learners: learners}
	a.weights, a.m, a.v, a.squaresOfWorkers = w.Parts(), a.First.Parts(), a.Second.Parts(), make([]float64, team.Size())
	return a
}

// Step is called by every worker once its learner has run. Each sums and applies
// its own share of the gradient, and all get the same result: the gradient's
// norm before clipping, or an error and no change.
func (a *Adam) Step(worker int, rate, maxNorm float64) (norm float64, err error) {
	a.crew.Meet()
	own, step, squares := a.learners[worker].Gradients, float64(a.Steps+1), 0.0
	for part, gradient := range own {
		first, end := a.share(worker, part)
		for i, other := range a.learners {
			if i != worker {
				a.isa.Blend(gradient[first:end], 1, other.Gradients[part][first:end], 1)
			}
		}
		squares += float64(a.isa.SumSquares(gradient[first:end]))
	}
	a.squaresOfWorkers[worker] = squares
	a.crew.Meet()
	defer a.crew.Meet()

	for _, squares := range a.squaresOfWorkers {
		norm += squares
	}
	if norm = math.Sqrt(norm); math.IsNaN(norm) || math.IsInf(norm, 0) {
		return norm, ErrNotFinite
	}
	bias1, bias2 := 1-math.Pow(beta1, step), math.Sqrt(1-math.Pow(beta2, step))
	coefficients := simd.AdamStep{
		Beta1: beta1, Beta2: beta2, Scale: float32(min(1, maxNorm/(norm+1e-6))),
		Rate: float32(rate * bias2 / bias1), Epsilon: float32(epsilon * bias2),
	}
	for part, gradient := range own {
		first, end := a.share(worker, part)
		a.isa.Adam(a.weights[part][first:end], gradient[first:end], a.m[part][first:end], a.v[part][first:end], coefficients)
	}
	if worker == 0 {
		a.Steps++
	}
	return norm, nil
}

// share is a worker's range of one part, in whole cache lines.
func (a *Adam) share(worker, part int) (first, end int) {
	size := len(a.weights[part])
	first, end = a.crew.Share(worker, (size+cacheLine-1)/cacheLine)
	return min(first*cacheLine, size), min(end*cacheLine, size)
}
