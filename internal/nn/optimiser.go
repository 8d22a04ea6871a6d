//go:build !js

package nn

import (
	"errors"
	"math"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/parallel"
)

// ErrNotFinite is returned in place of a step that would make the weights NaN or infinite.
var ErrNotFinite = errors.New("the gradient is not finite")

// Adam's constants.
const (
	beta1, beta2 = 0.9, 0.999
	epsilon      = 1e-5
)

// A Method is a rule for turning gradients into steps. The zero one is Adam.
type Method struct {
	// Muon takes the hidden layers' matrices, and leaves all else to Adam.
	Muon bool
	// Smoothing makes each tag also learn from the gradients of the others in its column, by this share raised to the power
	// of their distance. Most neighbours are steps on one scale, such as "owes 2" and "owes 3", and alone a tag's few rows
	// teach it mostly noise. The filter loses nothing, so a tag that differs from its neighbours still learns that, but later.
	Smoothing float32
}

// An Optimiser applies a [Method], with clipping by the global norm. Gorgonia's
// solvers hide their state, which a resumed run needs, and clip each element separately.
type Optimiser struct {
	// The state: the steps taken, and the gradient's first and second moments. Muon's momentum is in First.
	Steps         int
	First, Second *Weights

	isa           simd.ISA
	pool          *parallel.Pool
	learners      []*Learner
	weights, m, v [][]float32
	shares        []share // by worker
	smoothing     float32
}

// A share is the weights that one worker updates.
type share struct {
	spans          []span // by Adam
	blocks         []muonBlock
	orthogonaliser *orthogonaliser
	squares        float64 // of their gradient
}

// A span is a range of one of the weights' Parts.
type span struct {
	part, first, end int
	tagWidth         int // the numbers for each tag, if it is a column of the head to smooth
}

func (s span) of(parts [][]float32) []float32 { return parts[s.part][s.first:s.end] }

// NewOptimiser returns one for weights whose gradient is the sum of the
// learners', of which each worker of the pool has one.
func NewOptimiser(isa simd.ISA, method Method, w *Weights, team *parallel.Pool, learners []*Learner) *Optimiser {
	o := &Optimiser{First: NewWeights(w.Shape), Second: NewWeights(w.Shape), isa: isa, pool: team, learners: learners, smoothing: method.Smoothing}
	o.weights, o.m, o.v, o.shares = w.Parts(), o.First.Parts(), o.Second.Parts(), make([]share, team.Size())
	var blocks []muonBlock
	maxRows := 0
	for part, numbers := range o.weights {
		l, isMatrix := w.Layers[part/2], part%2 == 0
		if o.smoothing > 0 && l.Kind == Head {
			o.shareHead()
			break
		}
		if method.Muon && isMatrix && l.Kind != Head {
			blocks, maxRows = append(blocks, muonBlocks(part, l)...), max(maxRows, l.Inputs)
			continue
		}
		for worker := range o.shares {
			first, end := team.Share(worker, (len(numbers)+simd.CacheLine-1)/simd.CacheLine)
			o.shares[worker].spans = append(o.shares[worker].spans, span{part, min(first*simd.CacheLine, len(numbers)), min(end*simd.CacheLine, len(numbers)), 0})
		}
	}
	for i, block := range blocks {
		s := &o.shares[i%len(o.shares)]
		if s.blocks = append(s.blocks, block); s.orthogonaliser == nil {
			s.orthogonaliser = newOrthogonaliser(isa, maxRows)
		}
	}
	return o
}

// Step is called by every worker once its learner has run. Each sums and applies
// its own share of the gradient, and all get the same result: the gradient's
// norm before clipping, or an error and no change.
func (o *Optimiser) Step(worker int, rate, maxNorm float64) (norm float64, err error) {
	o.pool.Barrier()
	step := o.Steps + 1
	o.shares[worker].squares = o.sum(worker)
	o.pool.Barrier()
	defer o.pool.Barrier()

	for i := range o.shares {
		norm += o.shares[i].squares
	}
	if norm = math.Sqrt(norm); math.IsNaN(norm) || math.IsInf(norm, 0) {
		return norm, ErrNotFinite
	}
	o.apply(worker, step, float32(min(1, maxNorm/(norm+1e-6))), rate)
	if worker == 0 {
		o.Steps = step
	}
	return norm, nil
}

// sum adds up the learners' gradients over a worker's share, and returns the sum of the result's squares.
func (o *Optimiser) sum(worker int) (squares float64) {
	share := &o.shares[worker]
	for _, s := range share.spans {
		total := s.of(o.learners[worker].Gradients)
		for i, other := range o.learners {
			if i != worker {
				o.isa.Blend(total, 1, s.of(other.Gradients), 1)
			}
		}
		squares += float64(o.isa.SumSquares(total))
	}
	for i := range share.blocks {
		squares += share.blocks[i].sum(o.isa, o.learners)
	}
	return squares
}

// apply updates a worker's share by its summed gradient times scale.
func (o *Optimiser) apply(worker, step int, scale float32, rate float64) {
	share := &o.shares[worker]
	bias1, bias2 := 1-math.Pow(beta1, float64(step)), math.Sqrt(1-math.Pow(beta2, float64(step)))
	coefficients := simd.AdamStep{Beta1: beta1, Beta2: beta2, Scale: scale, Rate: float32(rate * bias2 / bias1), Epsilon: float32(epsilon * bias2)}
	for _, s := range share.spans {
		gradient := s.of(o.learners[worker].Gradients)
		if s.tagWidth > 0 {
			smooth(o.isa, gradient, s.tagWidth, o.smoothing)
		}
		o.isa.Adam(s.of(o.weights), gradient, s.of(o.m), s.of(o.v), coefficients)
	}
	for i := range share.blocks {
		b := &share.blocks[i]
		if b.apply(share.orthogonaliser, o.weights[b.part], o.m[b.part], scale, rate); step%flushEvery == 0 {
			b.flush(o.m[b.part])
		}
	}
}
