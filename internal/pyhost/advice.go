package pyhost

import (
	"cmp"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/pitwall-rl/pitwall/engine"
)

// advice returns what a driver would do in each race of a batch, or 0 where nobody is on turn.
func (h *host) advice(r *request) ([]engine.Action, error) {
	views, err := h.viewsOf(r.Batch)
	if err != nil {
		return nil, err
	}
	entrant, err := h.decider(r.Driver)
	if err != nil {
		return nil, err
	}
	threads := min(len(views), cmp.Or(h.options.Threads, runtime.GOMAXPROCS(0)))
	for len(h.advisers[r.Driver]) < threads {
		h.advisers[r.Driver] = append(h.advisers[r.Driver], entrant.NewDriver())
	}
	var workers errgroup.Group
	actions := make([]engine.Action, len(views))
	for thread, driver := range h.advisers[r.Driver][:threads] {
		workers.Go(func() (err error) {
			for row := thread; row < len(views) && err == nil; row += threads {
				if rng := engine.RNG(engine.Derive(r.Seed, "advice", uint64(row))); views[row] != nil {
					actions[row], err = driver.Choose(views[row], &rng)
				}
			}
			return cmp.Or(err, h.ctx.Err())
		})
	}
	return actions, workers.Wait()
}
