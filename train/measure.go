package train

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"time"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/parallel/memory"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// Rates are per second. A step is one decision of one seat, forced moves not counted.
type Rates struct {
	// Engine and CarTurns are for random play: listing the legal actions, picking one and playing it.
	Engine   float64 `json:"engine_steps_per_second"`
	CarTurns float64 `json:"car_turns_per_second"`
	// Env is the same through a Vec, with observations, masks and rewards.
	Env float64 `json:"env_steps_per_second"`
	// Train is whole PPO from random weights, without scoring or saving.
	Train float64 `json:"train_steps_per_second"`
}

// Speeds are what [Measure] finds.
type Speeds struct {
	Game    string `json:"game"`
	Kernels string `json:"kernels"`
	Threads int    `json:"threads"`
	Rates
	OneThread Rates `json:"one_thread"`

	EnvToEngine    float64 `json:"env_to_engine"` // on one thread
	EnvAllocations float64 `json:"env_allocations_per_step"`
	// On one core: forward, loss, backward and Adam on a minibatch of real
	// decisions. Stock is the same network from gorgonia's own ops; PlainStock
	// takes the head's outputs for logits, which spares it the sums of tags.
	Learner    float64 `json:"learner_samples_per_second"`
	Stock      float64 `json:"stock_samples_per_second"`
	PlainStock float64 `json:"plain_stock_samples_per_second"`
}

// A load is some work that can be done again and again. Each call returns how much it did.
type load func() (float64, error)

type trial struct {
	name string
	into *float64
	work load

	done, seconds float64
}

// Measure times the parts of a recipe's run, for about the recipe's Time. The
// parts take short turns, so that a busy machine slows them all alike.
// It limits the whole process to one core for some of them.
// When the context ends it returns at once, and the part in hand ends in the background.
func Measure(ctx context.Context, recipe Recipe, report func(share float64, what string)) (Speeds, error) {
	if err := recipe.Validate(); err != nil {
		return Speeds{}, input.Bad(err)
	}
	var latest progress.Latest
	latest.Set("setting up", 0)
	tell := func() {
		if what, share := latest.Get(); report != nil {
			report(share, what)
		}
	}
	return progress.Await(ctx, tell, func() (Speeds, error) { return measure(ctx, recipe, latest.Set) })
}

func measure(ctx context.Context, recipe Recipe, report progress.Func) (Speeds, error) {
	series, err := env.Open(recipe.Spec)
	if err != nil {
		return Speeds{}, err
	}
	series = series.WithContext(progress.With(ctx, func(string, float64) {})) // its trainers' progress is not the measurement's
	if err := benchFootprint(&recipe, series).fit(memory.Tightest()); err != nil {
		return Speeds{}, err
	}
	s := Speeds{Game: series.Spec().Game, Kernels: recipe.kernels().String(), Threads: cmp.Or(recipe.Threads, runtime.GOMAXPROCS(0))}
	rig := &rig{series: series, recipe: recipe}
	defer rig.close()
	trials := []*trial{
		{name: "the engine", into: &s.OneThread.Engine, work: rig.engine(1)},
		{name: "the Vec", into: &s.OneThread.Env, work: rig.vec(1)},
		{name: "the Vec", into: &s.Env, work: rig.vec(s.Threads)},
		{name: "the engine", into: &s.Engine, work: rig.engine(s.Threads)},
		{name: "training", into: &s.OneThread.Train, work: rig.training(1)},
		{name: "training", into: &s.Train, work: rig.training(s.Threads)},
		{name: "the learner", into: &s.Learner, work: rig.learner(1)},
		{name: "stock gorgonia", into: &s.PlainStock, work: rig.stock(false)},
		{name: "stock gorgonia", into: &s.Stock, work: rig.stock(true)},
	}
	if rig.err != nil {
		return Speeds{}, rig.err
	}
	if s.EnvAllocations, err = allocationsOf(trials[1].work); err != nil {
		return Speeds{}, err
	}
	if err := takeTurns(ctx, trials, time.Duration(recipe.Time), report); err != nil {
		return Speeds{}, err
	}
	turnsAStep, err := rig.turnsAStep()
	s.CarTurns, s.OneThread.CarTurns, s.EnvToEngine = s.Engine*turnsAStep, s.OneThread.Engine*turnsAStep, s.OneThread.Env/s.OneThread.Engine
	return s, err
}

func takeTurns(ctx context.Context, trials []*trial, budget time.Duration, report progress.Func) error {
	const turn = 80 * time.Millisecond
	for began := time.Now(); trials[0].done == 0 || time.Since(began) < budget; {
		for _, t := range trials {
			report(t.name, min(1, float64(time.Since(began))/float64(max(budget, 1))))
			runtime.GC() // or this trial would pay for the garbage of the last
			// The first call wakes the threads and fills the caches, as a long run does only once.
			if _, err := t.work(); err != nil {
				return err
			}
			total, start := 0.0, time.Now()
			for total == 0 || time.Since(start) < turn {
				done, err := t.work()
				if err := cmp.Or(err, ctx.Err()); err != nil {
					return err
				}
				total += done
			}
			t.done, t.seconds = t.done+total, t.seconds+time.Since(start).Seconds()
			*t.into = t.done / t.seconds
		}
	}
	return nil
}

// allocationsOf returns the mean allocations in one call of a load. The count is
// that of the whole process, so it takes the quietest of several spells.
func allocationsOf(work load) (float64, error) {
	const spells, calls = 5, 100
	least := uint64(math.MaxUint64)
	for range spells {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range calls {
			if _, err := work(); err != nil {
				return 0, err
			}
		}
		runtime.ReadMemStats(&after)
		least = min(least, after.Mallocs-before.Mallocs)
	}
	return float64(least) / calls, nil
}
