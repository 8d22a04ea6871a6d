// Package paddock plays many races to their ends, over several threads. Each thread
// keeps some going at once, so that a network decides for many in one pass.
package paddock

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A Paddock has races and drivers for each of some threads.
type Paddock struct {
	catalog engine.Catalog
	threads []*thread
}

type thread struct {
	// seated has the entrants as a race gets them: with the thread's one driver, or with none for a network.
	seated   []env.Entrant
	networks []*policy.Player // by entrant; nil for other drivers
	queues   []int            // by entrant, the first that plays like it
	lanes    []lane
}

// A lane is one race in progress.
type lane struct {
	race  engine.Race
	field *env.Field // nil while the lane is free
	n     int
	seats []int
}

// New returns a paddock for so many races. wrap, if not nil, puts a listener or a recorder round each race.
func New(series *env.Series, entrants []env.Entrant, threads, races int, wrap func(engine.Race) engine.Race) *Paddock {
	p, count := &Paddock{catalog: series.Catalog()}, min(cmp.Or(threads, runtime.GOMAXPROCS(0)), races)
	for range count {
		t, lanes := new(thread), 1
		for _, e := range entrants {
			var network *policy.Player
			if e.NewDriver != nil {
				driver := e.NewDriver()
				e.NewDriver = func() env.Driver { return driver }
				if network, _ = driver.(*policy.Player); network != nil {
					e.NewDriver, lanes = nil, networkLanes(p.catalog, races)
				}
			}
			t.seated, t.networks = append(t.seated, e), append(t.networks, network)
			t.queues = append(t.queues, slices.IndexFunc(t.networks, network.PlaysLike))
		}
		// A thread that took all the races at once would leave the others idle.
		for _, race := range series.Catalog().NewRaces(min(lanes, max(1, races/count/4))) {
			if wrap != nil {
				race = wrap(race)
			}
			t.lanes = append(t.lanes, lane{race: race})
		}
		p.threads = append(p.threads, t)
	}
	return p
}

// A LineUp says who sits where in a race: an index among the paddock's entrants for each seat.
type LineUp func(n int) (engine.Setup, []int)

// A job is the races that the threads share.
type job struct {
	next    atomic.Int64
	end     int
	order   func(n int) int
	seating LineUp
	visit   func(Result)
}

// A Result is a race that is over. It is valid only during the visit.
type Result struct {
	N        int
	Race     engine.Race
	Seats    []int // as the [LineUp] gave them
	Forfeits env.Forfeits
}

// Play runs the races numbered from first up to end, and visits each that is over, from any goroutine.
func (p *Paddock) Play(ctx context.Context, first, end int, seating LineUp, visit func(n int, race engine.Race)) error {
	return p.Results(ctx, first, end, seating, func(r Result) { visit(r.N, r.Race) })
}

// Results is [Paddock.Play] for a visitor that needs the seats or the forfeits too.
func (p *Paddock) Results(ctx context.Context, first, end int, seating LineUp, visit func(Result)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	j := &job{end: end, order: raceOrder(p.catalog, first, end, seating), seating: seating, visit: visit}
	j.next.Store(int64(first))
	var workers sync.WaitGroup
	for _, t := range p.threads {
		workers.Go(func() {
			if err := t.play(ctx, j); err != nil {
				stop(err)
			}
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func (t *thread) play(ctx context.Context, j *job) error {
	waiting := make([][]engine.Race, len(t.networks))
	for ctx.Err() == nil {
		longest := 0
		for i := range waiting {
			waiting[i] = waiting[i][:0]
		}
		for i := range t.lanes {
			l := &t.lanes[i]
			if err := t.advance(ctx, l, j); err != nil {
				return err
			}
			if l.field != nil {
				queue := t.queues[l.seats[l.race.Seat()]]
				if waiting[queue] = append(waiting[queue], l.race); len(waiting[queue]) > len(waiting[longest]) {
					longest = queue
				}
			}
		}
		if len(waiting[longest]) == 0 {
			break
		}
		if err := t.networks[longest].StepAll(waiting[longest]); err != nil {
			return err
		}
	}
	return nil
}

// advance plays a lane, race after race, until a network is on turn or no race is left.
func (t *thread) advance(ctx context.Context, l *lane, j *job) error {
	for {
		if l.field == nil {
			if l.n = int(j.next.Add(1) - 1); l.n >= j.end || ctx.Err() != nil {
				return context.Cause(ctx)
			}
			if err := t.start(ctx, l, j); err != nil {
				return err
			}
		}
		if err := l.field.Drive(l.race); err != nil {
			return err
		}
		if l.race.Status() == engine.Running {
			if seat := l.race.Seat(); t.networks[l.seats[seat]] == nil {
				return fmt.Errorf("seat %d has no driver", seat)
			}
			return nil
		}
		j.visit(Result{l.n, l.race, l.seats, l.field.Forfeits()})
		l.field = nil
	}
}

func (t *thread) start(ctx context.Context, l *lane, j *job) (err error) {
	var setup engine.Setup
	l.n = j.order(l.n)
	setup, l.seats = j.seating(l.n)
	if l.field, err = env.NewField(lists.Map(l.seats, func(i int) env.Entrant { return t.seated[i] })); err != nil {
		return err
	}
	l.field.StopAt(ctx)
	return l.field.Start(l.race, setup)
}

// Rotated moves each of a list so many seats further on.
func Rotated(seats []int, by int) []int {
	by = len(seats) - by%len(seats)
	return append(seats[by:len(seats):len(seats)], seats[:by]...)
}

// MatchSeed is that of the series from which a match with a seed takes its deals.
func MatchSeed(seed uint64) uint64 { return engine.Derive(seed, "match", 0) }
