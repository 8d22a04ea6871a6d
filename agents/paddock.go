package agents

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
)

// A paddock has a race and a driver for each entrant, for each of some threads.
type paddock struct {
	races   []engine.Race
	drivers [][]env.Entrant // whose NewDriver returns the thread's one driver
}

func newPaddock(series *env.Series, entrants []env.Entrant, threads, races int) *paddock {
	threads = cmp.Or(threads, runtime.GOMAXPROCS(0))
	p := new(paddock)
	for range min(threads, races) {
		own := make([]env.Entrant, len(entrants))
		for i, e := range entrants {
			if own[i] = e; e.NewDriver != nil {
				own[i].NewDriver = sync.OnceValue(e.NewDriver)
			}
		}
		p.races, p.drivers = append(p.races, series.Catalog().NewRaces(1)[0]), append(p.drivers, own)
	}
	return p
}

// A lineUp says who sits where in a race: an index among the paddock's entrants for each seat.
type lineUp func(n int) (engine.Setup, []int)

// play runs the races numbered from first up to end, and visits each that is over, from any goroutine.
func (p *paddock) play(ctx context.Context, first, end int, seating lineUp, visit func(n int, race engine.Race)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var (
		next    atomic.Int64
		workers sync.WaitGroup
	)
	next.Store(int64(first))
	for thread, race := range p.races {
		workers.Go(func() {
			for n := int(next.Add(1) - 1); n < end && ctx.Err() == nil; n = int(next.Add(1) - 1) {
				setup, seats := seating(n)
				entrants := make([]env.Entrant, len(seats))
				for seat, i := range seats {
					entrants[seat] = p.drivers[thread][i]
				}
				field, err := env.NewField(entrants)
				if err == nil {
					err = field.Race(race, setup)
				}
				if err != nil {
					stop(err)
					return
				}
				visit(n, race)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

// rotated moves each of a list so many seats further on.
func rotated(seats []int, by int) []int {
	by = len(seats) - by%len(seats)
	return append(seats[by:len(seats):len(seats)], seats[:by]...)
}
