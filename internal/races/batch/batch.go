// Package batch plays many races to their ends, over several threads. Each thread
// keeps some going at once, so that a network decides for many in one pass.
package batch

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/races/runner"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// A Batch has races and drivers for each of some threads.
type Batch struct {
	catalog  engine.Catalog
	entrants []env.Entrant
	threads  []*thread
}

type thread struct {
	*runner.Runner
	lanes   []runner.Lane
	numbers []int // of the race in each lane
}

// New returns a batch for so many races. wrap, if not nil, puts a listener or a recorder round each race.
func New(series *env.Series, entrants []env.Entrant, threads, races int, wrap func(engine.Race) engine.Race) *Batch {
	b, count := &Batch{catalog: series.Catalog(), entrants: entrants}, min(cmp.Or(threads, runtime.GOMAXPROCS(0)), races)
	for range count {
		t, lanes := &thread{Runner: runner.New()}, 1
		most := trained.Batch
		for _, e := range entrants {
			d := e.Driver()
			if wide, ok := d.(interface{ Batch() int }); ok { // for which each batch is dear
				most = max(most, wide.Batch())
			}
			t.Add(e.Name, d)
		}
		if t.Batches() { // A thread that took all the races at once would leave the others idle.
			lanes = min(networkLanes(b.catalog, races, most), max(1, races/count/4))
		}
		for _, race := range b.catalog.NewRaces(lanes) {
			if wrap != nil {
				race = wrap(race)
			}
			t.lanes, t.numbers = append(t.lanes, runner.Lane{Race: race, State: new(runner.State)}), append(t.numbers, 0)
		}
		b.threads = append(b.threads, t)
	}
	return b
}

// A LineUp says who sits where in a race: an index among the batch's entrants for each seat.
type LineUp func(n int) (engine.Setup, []int)

// A Result is a race that is over. It is valid only during the visit.
type Result struct {
	N        int
	Race     engine.Race
	Seats    []int // as the [LineUp] gave them
	Forfeits env.Forfeits
}

// Play runs the races numbered from first up to end, and visits each that is over, from any goroutine.
func (b *Batch) Play(ctx context.Context, first, end int, seating LineUp, visit func(Result)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var (
		started atomic.Int64
		workers sync.WaitGroup
	)
	order := raceOrder(b.catalog, first, end, seating)
	start := func(t *thread, i int) (bool, error) {
		n := first + int(started.Add(1)) - 1
		if n >= end || ctx.Err() != nil {
			return false, context.Cause(ctx)
		}
		t.numbers[i] = order(n)
		return true, b.start(t, &t.lanes[i], seating, t.numbers[i])
	}
	for _, t := range b.threads {
		t.Context = ctx
		workers.Go(func() {
			if err := t.play(start, visit); err != nil {
				stop(err)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func (b *Batch) start(t *thread, lane *runner.Lane, seating LineUp, n int) error {
	setup, seats := seating(n)
	for seat, entrant := range seats {
		var err error
		if setup.Pilots[seat], err = b.entrants[entrant].PilotIn(&setup); err != nil {
			return err
		}
	}
	lane.Seats, *lane.State = seats, runner.NewState(setup.Seed)
	if err := lane.Race.Reset(setup); err != nil {
		return err
	}
	t.Start(lane.Race)
	return nil
}

func (t *thread) play(start func(*thread, int) (bool, error), visit func(Result)) error {
	used := 0
	for ; used < len(t.lanes); used++ {
		if ok, err := start(t, used); err != nil {
			return err
		} else if !ok {
			break
		}
	}
	return t.DriveAll(t.lanes[:used], func(i int) (bool, error) {
		lane := t.lanes[i]
		if lane.Race.Status() == engine.Running {
			return false, fmt.Errorf("seat %d has no driver", lane.Race.Seat())
		}
		visit(Result{t.numbers[i], lane.Race, lane.Seats, lane.Forfeits})
		return start(t, i)
	})
}

// Rotated moves each of a list so many seats further on.
func Rotated(seats []int, by int) []int {
	by = len(seats) - by%len(seats)
	return append(seats[by:len(seats):len(seats)], seats[:by]...)
}

// MatchSeed is that of the series from which a match with a seed takes its deals.
func MatchSeed(seed uint64) uint64 { return engine.Derive(seed, "match", 0) }
