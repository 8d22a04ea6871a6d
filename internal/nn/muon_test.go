package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/parallel"
)

// bySVD applies the Newton-Schulz polynomial to each singular value, in float64.
func bySVD(t *testing.T, x mat.Matrix) *mat.Dense {
	t.Helper()
	var svd mat.SVD
	if !svd.Factorize(x, mat.SVDThin) {
		t.Fatal("no SVD")
	}
	values := svd.Values(nil)
	for i := range values {
		s := values[i] / mat.Norm(x, 2)
		for range newtonSchulzSteps {
			s *= newtonA + s*s*(newtonB+s*s*newtonC)
		}
		values[i] = s
	}
	var u, v, result mat.Dense
	svd.UTo(&u)
	svd.VTo(&v)
	result.Product(&u, mat.NewDiagDense(len(values), values), v.T())
	return &result
}

func TestMuonMatchesAnSVDOnAnyNumberOfWorkers(t *testing.T) {
	const rate, maxNorm = 0.01, 0.05
	eachNetwork(t, func(t *testing.T, isa simd.ISA, w *Weights, rng *rand.Rand) {
		workers := 1 + len(w.Shape.Hidden)%3*2
		team, learners := parallel.NewPool(workers), make([]*Learner, workers)
		defer team.Close()
		for i := range learners {
			learners[i] = newLearner(t, isa, w, 30)
		}
		o, momentum := NewOptimiser(isa, Method{Muon: true}, w, team, learners), NewWeights(w.Shape)
		for step := range 2 {
			before, sum := w.Clone(), NewWeights(w.Shape)
			for _, l := range learners {
				fillLearner(l, w.Shape, rng)
				run(t, l)
				for part, total := range sum.Parts() {
					simd.Go.Blend(total, 1, l.Gradients[part], 1)
				}
			}
			team.Run(func(worker int) { _, _ = o.Step(worker, rate, maxNorm) })

			scale := float32(maxNorm / math.Sqrt(float64(simd.Go.SumSquares(sum.All))))
			simd.Go.Blend(momentum.All, muonMomentum, sum.All, scale)
			simd.Go.Blend(sum.All, scale, momentum.All, muonMomentum)
			simd.Go.Blend(before.All, -1, w.All, 1)
			nesterov, moved := newPlain(sum).parts, before.Parts()
			for i, l := range w.Layers {
				if l.Kind == Head {
					if size := float64(slices.Max(moved[2*i])); step == 0 && math.Abs(size/rate-1) > 0.05 {
						t.Errorf("%s first moved by %v, want Adam's %v", l.Name, size, rate)
					}
					continue
				}
				want := make([]float32, len(l.Matrix))
				for first := 0; first < l.Outputs; first += muonColumns {
					columns := min(muonColumns, l.Outputs-first)
					block := bySVD(t, mat.NewDense(l.Inputs, l.Outputs, nesterov[2*i]).Slice(0, l.Inputs, first, first+columns))
					for at, v := range block.RawMatrix().Data {
						want[at/columns*l.Outputs+first+at%columns] = float32(-rate * muonSize * math.Sqrt(float64(max(l.Inputs, columns))) * v)
					}
				}
				if gap := worstGap(moved[2*i], want); !(gap < 2e-3) {
					t.Errorf("%v, step %d: the step of %s is off by %v of its largest", w.Shape, step, l.Name, gap)
				}
			}
		}
	})
}

// Training relies on this to keep a policy blind to features that never varied.
func TestMuonLeavesWeightsWithoutGradientAloneAndFlushesTheirMomentum(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	w := randomWeights(testShapes[1], rng)
	l, width := newLearner(t, simd.Best(), w, 8), w.Layers[0].Outputs
	o, before := NewOptimiser(simd.Best(), Method{Muon: true}, w, parallel.NewPool(1), []*Learner{l}), w.Clone()
	for step := range 5 * flushEvery {
		fillLearner(l, w.Shape, rng)
		for row := range l.Rows {
			if l.Features[row*w.Shape.Inputs] = 0; step > 0 {
				l.Features[row*w.Shape.Inputs+1] = 0
			}
		}
		run(t, l)
		if _, err := o.Step(0, 1e-3, 1); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := w.Layers[0].Matrix[:width], before.Layers[0].Matrix[:width]; !slices.Equal(got, want) {
		t.Errorf("the weights of a feature that is always 0 went from %v to %v", want, got)
	}
	if got := o.First.Layers[0].Matrix[width:][:width]; !slices.Equal(got, make([]float32, width)) {
		t.Errorf("the momentum of a feature that was seen once is still %v", got)
	}
}

// BenchmarkSlowestShare times the part of a step that does not shrink with more threads: that of the worker with the most
// to sum and apply, for a network of the default size. scripts/peers models larger machines with it.
func BenchmarkSlowestShare(b *testing.B) {
	shape, isa := Shape{Inputs: 327, Hidden: []int{128, 128}, Tags: [...]int{88, 97, 87, 80, 119, 31, 40, 114}}, simd.Best()
	for workers := 1; workers <= 16; workers *= 2 {
		b.Run(fmt.Sprint(workers), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 2))
			w, learners := randomWeights(shape, rng), make([]*Learner, workers)
			for i := range learners {
				learners[i] = &Learner{Gradients: randomWeights(shape, rng).Parts()}
			}
			team := parallel.NewPool(workers)
			o := NewOptimiser(isa, Method{Muon: true, Smoothing: 0.9}, w, team, learners)
			team.Close()
			for b.Loop() { // The first worker has a block of the largest matrix.
				o.sum(0)
				o.apply(0, 1, 1e-6, 1e-7)
			}
		})
	}
}
