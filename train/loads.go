package train

import (
	"cmp"
	"runtime"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/parallel"
)

// racesAThread is the size of the batches that are timed.
const racesAThread = 256

// A rig builds the loads that Measure times. It keeps the first error in building one.
type rig struct {
	series  *env.Series
	recipe  Recipe
	closers []func()
	err     error
}

func (r *rig) ok(err error) bool {
	r.err = cmp.Or(r.err, err)
	return r.err == nil
}

func (r *rig) close() {
	for _, closer := range r.closers {
		closer()
	}
}

// randomPlay returns a function that takes a step in each of so many new races. One that ends gives way to the next.
func (r *rig) randomPlay(seed uint64, count int, ended func(engine.Race)) func() error {
	races, legal := r.series.Catalog().NewRaces(count), make([]engine.Action, 0, r.series.Catalog().MaxLegal())
	started, steps := uint64(count), uint64(0)
	for i, race := range races {
		r.ok(race.Reset(r.series.Setup(seed, uint64(i))))
	}
	return func() (err error) {
		steps++
		rng := engine.RNG(engine.Derive(seed, "play", steps))
		for i := 0; i < count && err == nil; i++ {
			open := races[i].Legal(legal)
			if err = races[i].Step(open[rng.IntN(len(open))]); err != nil || races[i].Status() == engine.Running {
				continue
			}
			if ended != nil {
				ended(races[i])
			}
			err = races[i].Reset(r.series.Setup(seed, started))
			started++
		}
		return err
	}
}

func (r *rig) engine(threads int) load {
	const steps = 16
	team, plays, errs := parallel.NewPool(threads), make([]func() error, threads), make([]error, threads)
	r.closers = append(r.closers, team.Close)
	for i := range plays {
		plays[i] = r.randomPlay(r.recipe.Seed+uint64(i), racesAThread, nil)
	}
	return func() (float64, error) {
		team.Run(func(i int) {
			for range steps {
				errs[i] = cmp.Or(errs[i], plays[i]())
			}
		})
		return float64(steps * racesAThread * threads), cmp.Or(errs...)
	}
}

// turnsAStep counts car turns for each step over whole races of random play.
func (r *rig) turnsAStep() (float64, error) {
	races, turns, steps := 0, 0, 0
	play := r.randomPlay(r.recipe.Seed, 1, func(race engine.Race) {
		races++
		for seat := range race.Cars() {
			turns += race.Standing(seat).Rounds
		}
	})
	for ; races < 100; steps++ {
		if err := play(); err != nil {
			return 0, err
		}
	}
	return float64(turns) / float64(steps), nil
}

func (r *rig) vec(threads int) load { return r.vecOf(racesAThread*threads, threads, env.Options{}) }

// vecOf is in the encoding that an environment has by default, whichever the recipe trains in.
func (r *rig) vecOf(races, threads int, options env.Options) load {
	series, err := r.series.WithEncoding("")
	if !r.ok(err) {
		return nil
	}
	vec, err := env.NewVec(series, env.VecOptions{Options: options, Races: races, Threads: threads})
	if !r.ok(err) {
		return nil
	}
	r.closers = append(r.closers, vec.Close)
	out, actions, rng := series.NewBuffers(races), make([]engine.Action, races), engine.RNG(r.recipe.Seed)
	r.ok(vec.Reset(r.recipe.Seed, out))
	return func() (float64, error) {
		pickAtRandom(actions, out, &rng)
		return float64(races), vec.Step(actions, out)
	}
}

func (r *rig) trainer(threads int) *trainer {
	recipe := r.recipe
	recipe.Threads = threads
	recipe = recipe.sized()
	t, err := newTrainer(&recipe, r.series, nil)
	if r.ok(err) {
		r.closers = append(r.closers, t.close)
	}
	return t
}

func (r *rig) training(threads int) load {
	t := r.trainer(threads)
	return func() (float64, error) {
		seen, err := t.update(0)
		return float64(seen.steps), err
	}
}

// benchRate barely moves the weights, so the same minibatch stays a fair load.
const benchRate = 1e-7

// loadedTrainer returns a trainer whose learners hold a minibatch of real decisions, and the first of them.
func (r *rig) loadedTrainer(threads int) (*trainer, *nn.Learner) {
	t := r.trainer(threads)
	if r.err != nil {
		return nil, nil
	}
	_, err := t.update(0)
	r.ok(err)
	return t, t.workers[0].learner
}

func (r *rig) learner(threads int) load {
	t, _ := r.loadedTrainer(threads)
	return func() (float64, error) {
		return float64(t.recipe.Minibatch), t.onEveryWorker(func(i int, w *worker) error {
			_, failure := w.learner.Run()
			_, err := t.optimiser.Step(i, benchRate, r.recipe.MaxGradientNorm)
			return cmp.Or(failure, err)
		})
	}
}

func (r *rig) stock(sumTags bool) load {
	t, l := r.loadedTrainer(1)
	if r.err != nil {
		return nil
	}
	stock, err := nn.NewStock(t.weights, l, benchRate, sumTags)
	r.ok(err)
	return func() (float64, error) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // gonum would spread over the cores
		return float64(l.Rows), cmp.Or(stock.Run(), stock.Update())
	}
}
