package train

import (
	"runtime"
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/parallel/memory"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func liveHeap() float64 {
	var stats runtime.MemStats
	for range 3 { // pools and finalizers hold garbage for a cycle or two
		runtime.GC()
	}
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestATrainersFootprintIsNearWhatItHolds(t *testing.T) {
	for name, change := range map[string]func(*Recipe){
		"hidden":    func(r *Recipe) { r.Hidden, r.Rollout, r.Minibatch = []int{1024, 1024}, 64, 64 },
		"races":     func(r *Recipe) { r.Races, r.Garage = 2048, []string{"mixed"} },
		"rollout":   func(r *Recipe) { r.Rollout = 1 << 15 },
		"lessons":   func(r *Recipe) { r.Rollout, r.Teach, r.Cars = 1<<15, true, []int{1} },
		"minibatch": func(r *Recipe) { r.Hidden, r.Rollout, r.Minibatch = []int{128, 128}, 1<<13, 1<<13 },
	} {
		r := small("heat")
		change(&r)
		series, before := want.Must(env.Open(r.Spec)), liveHeap()
		tr := want.Must(newTrainer(&r, series, nil))
		want.Must(tr.update(0))
		held, f := liveHeap()-before, trainerFootprint(&r, dimensionsOf(&r, series), r.workers())
		t.Cleanup(tr.close) // freed now, it would count against the next
		estimate := float64(f.hidden + f.races + f.rollout + f.minibatch)
		if estimate < held || estimate > 2*held {
			t.Errorf("large %s: the estimate is %.0f bytes, and it holds %.0f", name, estimate, held)
		}
	}
}

func TestARecipeThatCannotFitSaysWhatItNeeds(t *testing.T) {
	r, limit := want.Must(DefaultRecipe("heat")), memory.Limit{Bytes: 1e9, Cause: "the ulimit"}
	series := want.Must(env.Open(r.Spec))
	r.Threads = 16
	want.NoError(t, runFootprint(&r, series).fit(limit))
	want.NoError(t, benchFootprint(&r, series).fit(memory.Limit{Bytes: 2e9}))
	r.Rollout = 1 << 20
	want.Error(t, runFootprint(&r, series).fit(limit), "GB of memory, and the ulimit leaves 1.0 GB: lower rollout")
}
