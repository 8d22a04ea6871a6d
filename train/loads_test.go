package train

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var defaultRecipe = flag.Bool("default-recipe", false, "time the default recipe, in place of the one that the peers can follow")

// BenchmarkLoads runs the loads of "pitwall bench" one at a time, for profiling and for scripts/peers.
func BenchmarkLoads(b *testing.B) {
	for _, game := range env.Games() {
		recipe := want.Must(DefaultRecipe(game.Name()))
		if !*defaultRecipe { // the figures of scripts/peers/settings.py
			recipe.Encoding, recipe.Optimiser, recipe.Races, recipe.Rollout, recipe.Minibatch = "", "adam", 128, 16384, 512
			recipe.LearningRate, recipe.ValueWeight, recipe.MaxGradientNorm, recipe.SkipSure, recipe.TagSmoothing = 0.0015, 2, 0.5, 0, 0
		}
		r := &rig{series: want.Must(env.Open(recipe.Spec)), recipe: recipe}
		for name, build := range map[string]func(int) load{
			"engine": r.engine, "vec": r.vec, "training": r.training, "learner": r.learner, "inference": r.inference,
			"wide":         func(threads int) load { return r.vecOf(1024, threads, env.Options{}) },
			"wide-legends": func(threads int) load { return r.vecOf(1024, threads, amongLegends) },
		} {
			for threads := 1; threads <= 2 && (game.Name() == "heat" || name != "wide-legends"); threads++ {
				b.Run(fmt.Sprint(game.Name(), "/", name, "/", threads), func(b *testing.B) {
					work, steps := build(threads), 0.0
					want.NoError(b, r.err)
					want.Must(work())
					for b.Loop() {
						steps += want.Must(work())
					}
					b.ReportMetric(steps/b.Elapsed().Seconds(), "per-second")
				})
			}
		}
		r.close()
	}
}

var amongLegends = env.Options{Entrants: append([]env.Entrant{{}}, slices.Repeat([]env.Entrant{{Pilot: engine.Pilot{Legend: true}}}, 5)...)}

// inference runs the network on 256 real decisions, shared among the threads.
func (r *rig) inference(threads int) load {
	const batch = 256
	wide := *r
	wide.recipe.Races = batch
	t, _ := wide.loadedTrainer(threads)
	r.closers, r.err = wide.closers, wide.err
	return func() (float64, error) {
		return batch, t.onEveryWorker(func(_ int, w *worker) error {
			w.setTags()
			return w.actor.Run()
		})
	}
}
