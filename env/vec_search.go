package env

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/parallel"
	"github.com/pitwall-rl/pitwall/internal/races/runner"
)

// Number says which race of its series a row is playing.
func (v *Vec) Number(row int) uint64 { return v.slots[row].number }

// Determinize redraws, in each race that runs, all that one of its seats cannot see, the random numbers of the
// drivers inside included, and writes the observations. Each row gets a redraw of its own.
func (v *Vec) Determinize(seats []int, seed uint64, out *Buffers) error {
	if err := v.accepts(out); err != nil {
		return err
	}
	if v.out == nil {
		return errNotReset
	}
	if len(seats) != len(v.slots) {
		return fmt.Errorf("%d seats for %d races", len(seats), len(v.slots))
	}
	for row, seat := range seats {
		if seat < 0 || seat >= v.slots[row].race.Cars() {
			return fmt.Errorf("the race in row %d has no seat %d", row, seat)
		}
	}
	for row, seat := range seats {
		if s, seed := &v.slots[row], engine.Derive(seed, "redraw", uint64(row)); s.status() == engine.Running {
			s.race.Determinize(seat, seed)
			runner.Reopen(s.race, seat)
			s.RNGs = runner.NewState(seed).RNGs
		}
	}
	v.observeAll(out)
	return nil
}

// Pause takes the place of an action, and leaves a row of [Rollouts] as it is.
const Pause engine.Action = -1

// RolloutOptions are the settings of [Rollouts].
type RolloutOptions struct {
	Reward Reward
	// Races is the number of copies, and Threads is 0 for all cores.
	Races, Threads int
	// Rival drives every seat but the viewer's. The zero value leaves those to the caller too.
	Rival Entrant
}

// Rollouts are copies of races to search in. They are made from views, so they hold nothing that the
// viewer cannot see. They step as a [Vec] does, but a race that ends stays in its row, with its flags.
type Rollouts struct {
	series  *Series
	slots   []slot // a slot's Actor is its viewer
	pool    *parallel.Pool
	workers []rolloutWorker
	filled  bool
}

type rolloutWorker struct {
	*stepper
	rivals *runner.Runner // whose driver 0 is none, and whose driver 1 is the rival or none
}

// NewRollouts returns an empty batch. Call Fill before Step, and Close after use.
func NewRollouts(series *Series, options RolloutOptions) (*Rollouts, error) {
	if options.Races < 1 || options.Threads < 0 {
		return nil, fmt.Errorf("rollouts cannot run %d races on %d threads", options.Races, options.Threads)
	}
	r := &Rollouts{series: series, workers: make([]rolloutWorker, min(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), options.Races))}
	for i := range r.workers {
		s, err := newStepper(series, Options{Reward: options.Reward})
		if err != nil {
			return nil, err
		}
		r.workers[i] = rolloutWorker{s, runner.New()}
		r.workers[i].rivals.Context = series.Context()
		r.workers[i].rivals.Add("the viewer", nil)
		r.workers[i].rivals.Add(options.Rival.Name, options.Rival.Driver())
	}
	for _, race := range series.catalog.NewRaces(options.Races) {
		r.slots = append(r.slots, slot{race: race})
	}
	r.pool = parallel.NewPool(len(r.workers))
	return r, nil
}

// Close ends the threads.
func (r *Rollouts) Close() { r.pool.Close() }

// Race returns the copy in a row, once there is one.
func (r *Rollouts) Race(row int) engine.Race { return r.slots[row].race }

// Fill puts in each row a copy of a view's race, with all that is hidden redrawn by a seed, and writes the
// observations. Each view is that of a seat on turn, in a race of the same catalog but not of these rollouts.
func (r *Rollouts) Fill(views []engine.View, seeds []uint64, out *Buffers) error {
	if len(views) != len(r.slots) || len(seeds) != len(r.slots) {
		return fmt.Errorf("%d views and %d seeds for %d rollouts", len(views), len(seeds), len(r.slots))
	}
	return r.share(out, func(w *rolloutWorker, first, end int) error {
		for i := first; i < end; i++ {
			s := &r.slots[i]
			runner.Imagine(s.race, views[i], seeds[i])
			s.ledger, s.mover = ledger{State: runner.NewState(seeds[i]), Actor: views[i].Seat()}, -1
			s.markPaid(&w.reward)
			if i > first && views[i] == views[i-1] { // the viewer sees the same in every redraw
				w.repeatRow(out, i)
			} else {
				w.observeRollout(s, out, i)
			}
		}
		return nil
	})
}

// Step plays an action, or [Pause], in each race that runs, and writes what follows. If any action
// is illegal, the error wraps [engine.ErrIllegalAction] and nothing changes. After any other error, Fill.
func (r *Rollouts) Step(actions []engine.Action, out *Buffers) error {
	if !r.filled {
		return errors.New("the rollouts need a Fill first")
	}
	if len(actions) != len(r.slots) {
		return fmt.Errorf("%d actions for %d races", len(actions), len(r.slots))
	}
	for i, a := range actions {
		if race := r.slots[i].race; a != Pause && race.Status() == engine.Running && !race.Allows(a) {
			return fmt.Errorf("row %d: %w", i, engine.Illegal(race, a))
		}
	}
	return r.share(out, func(w *rolloutWorker, first, end int) error {
		slots := r.slots[first:end]
		for i := range slots {
			s := &slots[i]
			if s.mover = -1; actions[first+i] != Pause && s.race.Status() == engine.Running {
				s.mover = s.race.Seat()
				if err := s.race.Step(actions[first+i]); err != nil {
					return err
				}
			}
		}
		if err := w.driveOthers(slots); err != nil {
			return err
		}
		for i := first; i < end; i++ {
			w.settle(&r.slots[i], out, i)
		}
		return nil
	})
}

// share runs a job on each worker's rows, with their rewards cleared.
func (r *Rollouts) share(out *Buffers, job func(w *rolloutWorker, first, end int) error) error {
	if err := out.fit(r.series, len(r.slots)); err != nil {
		return err
	}
	clear(out.Rewards)
	failures := make([]error, len(r.workers))
	r.pool.Run(func(worker int) {
		first, end := r.pool.Share(worker, len(r.slots))
		failures[worker] = job(&r.workers[worker], first, end)
	})
	err := cmp.Or(failures...)
	r.filled = err == nil
	return err
}

// seatsAround has, for each viewer, every seat's index among a worker's rivals.
var seatsAround = func() (all [engine.MaxCars][]int) {
	for viewer := range all {
		all[viewer] = slices.Repeat([]int{1}, engine.MaxCars)
		all[viewer][viewer] = 0
	}
	return all
}()

// driveOthers plays each race on to its viewer's next decision, if there is a rival to do that.
func (w *rolloutWorker) driveOthers(slots []slot) error {
	w.lanes = w.lanes[:0]
	for i := range slots {
		w.lanes = append(w.lanes, runner.Lane{Race: slots[i].race, Seats: seatsAround[slots[i].Actor], State: &slots[i].State})
	}
	return w.rivals.DriveAll(w.lanes, nil)
}

func (w *rolloutWorker) settle(s *slot, out *Buffers, i int) {
	switch rewards := out.Rewards[i*engine.MaxCars:]; {
	case s.mover < 0:
		return
	case s.race.Status() == engine.Running:
		w.pay(s, s.race.Seat(), rewards)
	default:
		w.payAll(s, rewards)
	}
	w.observeRollout(s, out, i)
}

func (w *rolloutWorker) observeRollout(s *slot, out *Buffers, i int) {
	if out.clearEnds(i, i+1); s.race.Status() != engine.Running {
		w.reportEnd(s, out, i)
	}
	w.show(s, out, i, false)
}

// repeatRow copies the observation of the row before.
func (w *rolloutWorker) repeatRow(out *Buffers, i int) {
	used := int(min(max(0, out.Counts[i], out.Counts[i-1]), int32(w.maxLegal)))
	out.clearEnds(i, i+1)
	out.Seats[i], out.Counts[i] = out.Seats[i-1], out.Counts[i-1]
	repeat(out.Features, i, len(w.scales), len(w.scales))
	repeat(out.Legal, i, w.maxLegal, used)
	repeat(out.Tags, i, w.maxLegal, used)
	if out.Mask != nil {
		repeat(out.Mask, i, w.actions, w.actions)
	}
}

func repeat[T any](buffer []T, row, width, used int) {
	copy(buffer[row*width:][:used], buffer[(row-1)*width:])
}
