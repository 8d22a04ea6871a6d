package nn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/parallel"
)

// smoothedByHand is the filter as one matrix, for a head's part with so many numbers an output.
func smoothedByHand(gradient []float32, shape Shape, width int, share float64) []float32 {
	result, first := append([]float32{}, gradient...), estimates
	for _, tags := range shape.Tags {
		clear(result[first*width:][:tags*width])
		for i := range tags {
			for j := range tags {
				weight := math.Pow(share, math.Abs(float64(i-j))) * (1 - math.Pow(share, float64(2*(tags-max(i, j))))) / (1 - share*share)
				simd.Go.Blend(result[(first+i)*width:][:width], 1, gradient[(first+j)*width:], float32(weight))
			}
		}
		first += tags
	}
	return result
}

func TestSmoothingStaysWithinEachColumnOnAnyNumberOfWorkers(t *testing.T) {
	const share = 0.6
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		workers := 1 + len(w.Shape.Hidden)%3*2
		team, learners, sum := parallel.NewPool(workers), make([]*Learner, workers), NewWeights(w.Shape)
		defer team.Close()
		for i := range learners {
			gradient := randomWeights(w.Shape, rng)
			learners[i] = &Learner{Gradients: gradient.Parts()}
			simd.Go.Blend(sum.All, 1, gradient.All, 1)
		}
		o := NewOptimiser(isa, Method{Smoothing: share}, w, team, learners)
		team.Run(func(worker int) { _, _ = o.Step(worker, 1e-3, math.MaxFloat32) })

		copy(sum.Head.Matrix, smoothedByHand(sum.Head.Matrix, w.Shape, w.Head.Inputs, share))
		copy(sum.Head.Bias, smoothedByHand(sum.Head.Bias, w.Shape, 1, share))
		simd.Go.Blend(sum.All, 1-beta1, sum.All, 0)
		if gap := worstGap(o.First.All, sum.All); !(gap < 1e-5) {
			t.Errorf("%v: the first moment is off by %v of its largest", w.Shape, gap)
		}
	})
}
