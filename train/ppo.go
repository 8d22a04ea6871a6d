package train

import (
	"cmp"
	"fmt"
	"math"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/parallel"
)

// A trainer is masked PPO with one policy in every seat that the league leaves it. It knows nothing of
// files or clocks, so its weights depend only on the recipe and the updates made.
type trainer struct {
	recipe    *Recipe
	series    *env.Series
	weights   *nn.Weights
	average   *nn.Weights
	scaling   *scaling
	league    *league
	optimiser *nn.Optimiser
	critic    *critic  // nil for none
	teaching  teaching // empty unless search teaches
	pool      *parallel.Pool
	workers   []*worker
	updates   int64
	steps     int64
	// lastStep, if not 0, is the step of the optimiser after which a stopped update ends.
	lastStep atomic.Int64
}

// newTrainer starts from some weights or, if those are nil, from random ones.
func newTrainer(recipe *Recipe, series *env.Series, start *nn.Weights) (*trainer, error) {
	t := &trainer{recipe: recipe, series: series, weights: nn.NewWeights(recipe.shape(series))}
	t.weights.Randomize(engine.Derive(recipe.Seed, "weights", 0))
	var err error
	if t.scaling, err = newScaling(series, start, recipe.Seed); err != nil {
		return nil, err
	}
	if t.scaling.quieten(t.weights); start != nil {
		t.weights.Embed(t.scaling.unfolded(start))
	}
	t.average = t.weights.Clone()
	if t.league, err = newLeague(recipe, series, t.policy()); err != nil {
		return nil, err
	}
	if recipe.Teach {
		t.teaching = teaching{policy: t.policy(), start: t.weights.Clone()}
	}
	t.pool = parallel.NewPool(recipe.workers())
	var learners []*nn.Learner
	for i := range t.pool.Size() {
		w, err := t.newWorker(i)
		if err != nil {
			t.close()
			return nil, err
		}
		t.workers, learners = append(t.workers, w), append(learners, w.learner)
	}
	method := nn.Method{Muon: recipe.Optimiser == "muon", Smoothing: float32(recipe.TagSmoothing)}
	t.optimiser = nn.NewOptimiser(simd.Best(), method, t.weights, t.pool, learners)
	if recipe.hasCritic() {
		t.critic, err = t.newCritic()
	}
	if err := cmp.Or(err, t.startRaces()); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *trainer) share(worker, n int) int {
	first, end := t.pool.Share(worker, n)
	return end - first
}

func (t *trainer) newWorker(i int) (w *worker, err error) {
	races, isa := t.share(i, t.recipe.Races), t.recipe.kernels()
	w = &worker{isFirst: i == 0, isa: isa, scaling: t.scaling, skipSure: float32(t.recipe.skipSure()), maxLegal: t.league.mostLegal(), actions: make([]engine.Action, races), out: t.series.NewBuffers(races)}
	w.isGreedy, w.explore, w.tempered = !t.recipe.isPPO(), float32(t.recipe.Explore), make([]float32, w.maxLegal)
	w.actor = nn.NewActor(isa, t.weights, races, w.maxLegal)
	w.out.Features, w.out.Mask, w.out.FinalFeatures, w.out.Legal, w.out.Tags = w.actor.Features, nil, nil, nil, nil
	if err := t.league.seat(w); err != nil {
		return nil, err
	}
	newLearner := nn.NewLearner
	if t.recipe.Teach {
		newLearner, w.lessons = nn.NewPupil, newLessons(t, w)
	}
	w.learner, err = newLearner(isa, t.weights, t.share(i, t.recipe.Minibatch), w.maxLegal)
	return w, err
}

// startRaces gives every worker new races. Each has a seed of its own, and so
// meets all of the series' circuits.
func (t *trainer) startRaces() error {
	seed := engine.Derive(t.recipe.Seed, "training", uint64(t.recipe.stage)<<48+uint64(t.updates))
	for i, w := range t.workers {
		w.rollout, w.rng = newRollout(len(w.actions), t.league.mostSeats(), t.weights.Shape.Inputs), engine.RNG(engine.Derive(seed, "sampling", uint64(i)))
		if w.critic != nil {
			w.rollout.width = w.critic.width
		}
		if t.recipe.Calibrate {
			w.rollout.winLambda = 1
		}
		w.rollout.hasForecasts = t.weights.Shape.Auxiliary > 0
		w.rollout.reserve(t.quota(w) + len(w.actions))
		for n, group := range w.groups {
			if err := group.vec.Reset(engine.Derive(seed, "worker", uint64(n*len(t.workers)+i)), group.out); err != nil {
				return err
			}
		}
	}
	return nil
}

// quota is a worker's share of a rollout.
func (t *trainer) quota(w *worker) int {
	return max(1, t.recipe.Rollout*w.learner.Rows/t.recipe.Minibatch)
}

// mostSteps bounds a worker's steps in the next update, so that skipped decisions do not carry a run past its last whole rollout.
func (t *trainer) mostSteps(worker int) int64 {
	r, races := t.recipe, int64(len(t.workers[worker].actions))
	if r.Steps == 0 || r.skipSure() == 0 {
		return math.MaxInt32
	}
	rollout, workers := int64(r.Rollout), int64(len(t.workers))
	turns := ((r.Steps+rollout-1)/rollout*rollout - t.steps) / races // each a step of all of one worker's races
	return races * max(1, (turns+int64(worker))/workers)
}

// policy returns the weights to score and to store.
func (t *trainer) policy() *nn.Weights { return t.scaling.folded(t.average) }

func (t *trainer) close() {
	t.pool.Close()
	for _, w := range t.workers {
		for _, group := range w.groups {
			group.vec.Close()
		}
	}
}

// update collects one rollout and learns from it, at a share of the budget spent.
// If the series' context ends, it fails part of the way through, and the trainer is of no further use.
func (t *trainer) update(spent float64) (tally, error) {
	r := t.recipe
	if r.Teach {
		copy(t.teaching.policy.All, t.policy().All)
	}
	if err := t.onEveryWorker(func(i int, w *worker) error {
		return w.collect(t.series.Context(), t.quota(w), t.mostSteps(i), float32(r.Gamma), float32(r.Lambda))
	}); err != nil {
		return tally{}, err
	}
	var err error
	switch {
	case r.Calibrate:
		err = t.calibrate()
	case r.Teach:
		err = t.study(spent)
	default:
		err = t.learn(spent)
	}
	if err != nil {
		return tally{}, err
	}

	total := t.workers[0].tally
	for _, w := range t.workers[1:] {
		total.steps, total.races, total.truncated = total.steps+w.steps, total.races+w.races, total.truncated+w.truncated
		total.cars, total.rounds = total.cars+w.cars, total.rounds+w.rounds
		total.loss.Add(w.loss)
	}
	t.updates++
	t.league.remember(t.updates, t.policy)
	t.steps += total.steps
	return total, nil
}

// learn takes the optimiser's steps on a rollout.
func (t *trainer) learn(spent float64) error {
	r := t.recipe
	if r.ReviveEvery > 0 && t.updates%int64(r.ReviveEvery) == firstRevival%int64(r.ReviveEvery) {
		t.revive()
	}
	rate, entropy := r.schedule(spent)
	if err := t.onEveryWorker(func(i int, w *worker) error {
		defer w.rollout.carryOver()
		return t.improve(i, w, rate, 0, entropy)
	}); err != nil {
		return err
	}
	// Early on the average is short, or the first weights would linger in it.
	keep := float32(min(r.Average, float64(t.updates)/float64(t.updates+9)))
	simd.Best().Blend(t.average.All, keep, t.weights.All, 1-keep)
	return nil
}

// firstRevival is not the first update, whose races have only begun.
const firstRevival = 4

// revive judges the hidden units by the first worker's rollout.
func (t *trainer) revive() {
	r := t.workers[0].rollout
	features := simd.Left{Data: r.Features, RowStride: r.width, Stride: 1}
	t.optimiser.Revive(t.weights, t.average, features, len(r.Features)/r.width, engine.Derive(t.recipe.Seed, "revival", uint64(t.updates)))
}

// improve is one worker's part in the steps of the optimiser. Every worker must
// take every step or none, since they meet within each. The rate loses a share of itself, its fall, over those steps.
func (t *trainer) improve(i int, w *worker, firstRate, fall, entropy float64) (failure error) {
	r := t.recipe
	w.learner.Objective = nn.Objective{Clip: float32(r.Clip), Value: float32(r.ValueWeight), Auxiliary: float32(r.AuxiliaryWeight), Entropy: float32(entropy), Weight: 1 / float32(r.Minibatch)}
	steps := int64(r.Epochs * r.Rollout / r.Minibatch)
	for step := int64(1); step <= steps; step++ {
		done := float64(step-1) / float64(steps)
		rate := firstRate * (1 - fall*done)
		// Set before the workers meet, so that all of them see it after the same step.
		if w.report(t.series.Context(), "learning from a rollout", done) != nil {
			t.lastStep.CompareAndSwap(0, step)
		}
		w.fill()
		_, err := w.learner.Run()
		failure = cmp.Or(failure, err)
		norm, err := t.optimiser.Step(i, rate, r.MaxGradientNorm)
		if err == nil && t.critic != nil {
			_, err = w.critic.learner.Run()
			failure = cmp.Or(failure, err)
			_, err = t.critic.optimiser.Step(i, rate, r.MaxGradientNorm)
		}
		if err != nil {
			s := w.learner.Stats
			return fmt.Errorf("%w (policy loss %g, value loss %g, entropy %g)", err, s.Policy/s.Rows, s.Value/s.Rows, s.Entropy/s.Rows)
		}
		w.loss.Add(w.learner.Stats)
		w.norms, w.optimiserSteps = w.norms+norm, w.optimiserSteps+1
		if t.lastStep.Load() == step {
			return t.series.Context().Err()
		}
	}
	return failure
}

func (t *trainer) onEveryWorker(job func(i int, w *worker) error) error {
	t.pool.Run(func(i int) { t.workers[i].err = job(i, t.workers[i]) })
	for _, w := range t.workers {
		if w.err != nil {
			return fmt.Errorf("update %d: %w", t.updates+1, w.err)
		}
	}
	return nil
}
