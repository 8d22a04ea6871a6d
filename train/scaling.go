package train

import (
	"cmp"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// A scaling centres the features and evens out their spread, which speeds
// learning. It never leaves the trainer: checkpoints have it folded into their
// first layer. Its tags are part of the saved run.
type scaling struct {
	Means []float32 `json:"means"`
	Gains []float32 `json:"gains"`

	varies []bool
}

// newScaling measures the features over a spell of play by the weights that a run starts from or, if those are nil, at random.
// In random play the cars lie rounds apart, so a trained driver's leads would look tiny, and be slow to learn from.
func newScaling(series *env.Series, start *nn.Weights, runSeed uint64) (*scaling, error) {
	const (
		races, steps = 32, 800
		spread       = 0.6  // that a feature is given
		floor        = 0.02 // added to each variance, so that a rare feature is not blown up
	)
	seed := engine.Derive(runSeed, "scaling", 0)
	vec, err := env.NewVec(series, env.VecOptions{Races: races, Threads: 1})
	if err != nil {
		return nil, err
	}
	defer vec.Close()
	width, out, actions, rng := len(series.Encoding().Features), series.NewBuffers(races), make([]engine.Action, races), engine.RNG(seed)
	var driver *trained.Player
	if start != nil {
		driver = trained.NewPlayer(series, start)
	}
	sums, squares := make([]float64, width), make([]float64, width)
	err = vec.Reset(seed, out)
	for step := 0; step < steps && err == nil; step++ {
		for row := range races {
			for i, v := range out.Features[row*width:][:width] {
				sums[i], squares[i] = sums[i]+float64(v), squares[i]+float64(v)*float64(v)
			}
		}
		if driver == nil {
			pickAtRandom(actions, out, &rng)
		} else if err = pickBest(actions, vec, driver); err != nil {
			break
		}
		err = cmp.Or(vec.Step(actions, out), progress.Report(series.Context(), "measuring the features", float64(step+1)/steps))
	}
	s := new(scaling)
	for i, sum := range sums {
		mean := sum / (races * steps)
		variance := squares[i]/(races*steps) - mean*mean
		s.Means, s.Gains, s.varies = append(s.Means, float32(mean)), append(s.Gains, float32(spread/math.Sqrt(variance+floor))), append(s.varies, variance > 1e-9)
	}
	return s, err
}

// isNear allows for another kind of CPU, which rounds differently.
func (s *scaling) isNear(other *scaling) bool {
	return slices.EqualFunc(s.Means, other.Means, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-5 })
}

// pickAtRandom chooses any legal action in each race.
func pickAtRandom(actions []engine.Action, out *env.Buffers, rng *engine.RNG) {
	most := len(out.Legal) / len(actions)
	for row, count := range out.Counts {
		actions[row] = out.Legal[row*most+rng.IntN(int(count))]
	}
}

// pickBest chooses a driver's likeliest action in each race.
func pickBest(actions []engine.Action, vec *env.Vec, driver *trained.Player) (err error) {
	for done, rows := 0, 0; done < len(actions) && err == nil; done += rows {
		view := func(row int) engine.View { return vec.Race(done + row).View(vec.Race(done + row).Seat()) }
		rows, err = driver.AdviseFirst(len(actions)-done, view, func(row int, a trained.Advice) { actions[done+row] = a.Legal[nn.Likeliest(a.Chances)] })
	}
	return err
}

// quieten zeroes the starting weights of features that did not vary. Unless
// they vary later, those stay 0, and the policy ignores rules and field sizes
// that it has not met instead of reacting to them at random.
func (s *scaling) quieten(w *nn.Weights) {
	first := w.Hidden[0]
	for i, varies := range s.varies {
		if !varies {
			clear(first.Matrix[i*first.Outputs:][:first.Outputs])
		}
	}
}

// apply scales rows of features in place.
func (s *scaling) apply(features []float32) {
	isa := simd.Best()
	for row := range slices.Chunk(features, len(s.Means)) {
		isa.Rescale(row, s.Means, s.Gains)
	}
}

// folded returns weights that do to plain features what w does to scaled ones.
func (s *scaling) folded(w *nn.Weights) *nn.Weights {
	w = w.Clone()
	first := w.Hidden[0]
	for i, mean := range s.Means {
		for j := range first.Bias {
			weight := &first.Matrix[i*first.Outputs+j]
			*weight *= s.Gains[i]
			first.Bias[j] -= mean * *weight
		}
	}
	return w
}

// unfolded is the reverse of folded.
func (s *scaling) unfolded(w *nn.Weights) *nn.Weights {
	w = w.Clone()
	first := w.Hidden[0]
	for i, mean := range s.Means {
		for j := range first.Bias {
			weight := &first.Matrix[i*first.Outputs+j]
			first.Bias[j] += mean * *weight
			*weight /= s.Gains[i]
		}
	}
	return w
}
