package env

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/parallel"
)

// VecOptions are the settings of a [Vec].
type VecOptions struct {
	Options
	// Races is how many run at once.
	Races int
	// Threads is 0 for all cores.
	Threads int
	// Linger leaves a race that ends in its row for one step, with its last observation.
	// The next step ignores that row's action, and starts its next race.
	Linger bool
	// Disqualify makes an illegal action no error, but the end of its race. The seat that chose it is last,
	// and is paid as if it had stood at the start until the cap on rounds, so that it never gains by quitting.
	// The other cars are ranked as they stand.
	Disqualify bool
	// MaxSteps, unless it is 0, truncates a race after so many steps, with no place settled or paid for.
	// A race that lingers after that still shows its legal actions.
	MaxSteps int
}

// A Vec steps many races at once. Of its k rows, row i plays races i, i+k, i+2k
// and so on of the series, whatever the number of threads. A race that ends
// gives way to the next within the same step, unless it lingers. A Vec is not safe for concurrent use.
type Vec struct {
	series  *Series
	options VecOptions
	slots   []slot
	pool    *parallel.Pool
	workers []worker
	closed  bool

	fixedTerms *terms // nil until a save needs them

	// The job in hand, kept here so that a step allocates nothing.
	stepShare func(worker int)
	actions   []engine.Action
	out       *Buffers
	written   identity // of the buffers last written
	reused    bool     // out is the buffers of the last step
}

type worker struct {
	*stepper
	refusal, failure error
}

var errNotReset = errors.New("the Vec needs a Reset first")

// NewVec returns a vectorized environment. Call Reset before Step, and Close after use.
func NewVec(series *Series, options VecOptions) (*Vec, error) {
	if options.Races < 1 || options.Threads < 0 {
		return nil, fmt.Errorf("a Vec cannot run %d races on %d threads", options.Races, options.Threads)
	}
	if options.MaxSteps < 0 {
		return nil, fmt.Errorf("a Vec cannot stop its races after %d steps", options.MaxSteps)
	}
	v := &Vec{series: series, options: options, slots: make([]slot, options.Races)}
	v.workers = make([]worker, min(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), options.Races))
	var err error
	for i := range v.workers {
		if v.workers[i].stepper, err = newStepper(series, options.Options); err != nil {
			return nil, err
		}
	}
	for i, race := range series.catalog.NewRaces(options.Races) {
		v.slots[i].race = race
		if err := v.slots[i].start(v.workers[0].stepper, 0, uint64(i)); err != nil {
			return nil, err
		}
	}
	v.pool, v.stepShare = parallel.NewPool(len(v.workers)), v.step
	return v, nil
}

// Close ends the Vec's threads. It may be called again.
func (v *Vec) Close() {
	v.pool.Close()
	v.closed = true
}

func (v *Vec) accepts(out *Buffers) error {
	if v.closed {
		return errors.New("the Vec is closed")
	}
	return out.fit(v.series, len(v.slots))
}

// Race returns the race in a row, as [Env.Race] does.
func (v *Vec) Race(row int) engine.Race { return v.slots[row].race }

// Reset starts the series with a seed from its first race, and writes the observations.
func (v *Vec) Reset(seed uint64, out *Buffers) error {
	if err := v.accepts(out); err != nil {
		return err
	}
	for i := range v.slots {
		if err := v.begin(v.workers[0].stepper, i, seed, uint64(i)); err != nil {
			return err
		}
	}
	v.observeAll(out)
	return nil
}

// ResetRow starts race number n of the series with a seed in one row, and writes
// that row of the buffers. Of k rows, it goes on with race n+k.
func (v *Vec) ResetRow(row int, seed, n uint64, out *Buffers) error {
	switch err := v.accepts(out); {
	case err != nil:
		return err
	case v.out == nil:
		return errNotReset
	case row < 0 || row >= len(v.slots):
		return fmt.Errorf("a Vec of %d races has no row %d", len(v.slots), row)
	}
	if err := v.begin(v.workers[0].stepper, row, seed, n); err != nil {
		return err
	}
	if v.observeAfresh(row, out); v.written != out.identity() {
		v.written = identity{}
	}
	return nil
}

// NextRace is ResetRow to the race that follows the one in a row.
func (v *Vec) NextRace(row int, out *Buffers) error {
	if row < 0 || row >= len(v.slots) {
		return fmt.Errorf("a Vec of %d races has no row %d", len(v.slots), row)
	}
	return v.ResetRow(row, v.slots[row].seed, v.slots[row].number+uint64(len(v.slots)), out)
}

func (v *Vec) observeAll(out *Buffers) {
	for i := range v.slots {
		v.observeAfresh(i, out)
	}
	v.out, v.written = out, out.identity()
}

func (v *Vec) observeAfresh(i int, out *Buffers) {
	s := &v.slots[i]
	clear(out.Rewards[i*engine.MaxCars:][:engine.MaxCars])
	out.clearEnds(i, i+1)
	if s.status() != engine.Running {
		v.workers[0].reportEnd(s, out, i)
	}
	v.workers[0].show(s, out, i, false)
}

// begin starts a race in a row, and takes it to the caller's first decision. It passes over any race that has none.
func (v *Vec) begin(r *stepper, i int, seed, n uint64) error {
	const patience = 1000
	s := &v.slots[i]
	for range patience {
		if err := s.start(r, seed, n); err != nil {
			return err
		}
		if err := r.driveRivals(s); err != nil || s.race.Status() == engine.Running {
			return err
		}
		n += uint64(len(v.slots))
	}
	return errors.New("these races end without a decision for the caller")
}

// Step plays one action in each race, and writes what follows. If any action is
// illegal, and the options do not disqualify, the error wraps [engine.ErrIllegalAction] and nothing changes. After
// an error from a driver inside, Reset. Step allocates nothing, though such a driver may.
func (v *Vec) Step(actions []engine.Action, out *Buffers) error {
	if v.out == nil {
		return errNotReset
	}
	if len(actions) != len(v.slots) {
		return fmt.Errorf("%d actions for %d races", len(actions), len(v.slots))
	}
	if err := v.accepts(out); err != nil {
		return err
	}
	v.actions, v.out, v.reused = actions, out, v.written == out.identity()
	v.written = identity{}
	v.pool.Run(v.stepShare)
	for i := range v.workers {
		if err := cmp.Or(v.workers[i].refusal, v.workers[i].failure); err != nil {
			return err
		}
	}
	v.written = out.identity()
	return nil
}

// step is one worker's share of Step.
func (v *Vec) step(worker int) {
	w := &v.workers[worker]
	first, end := v.pool.Share(worker, len(v.slots))
	w.refusal, w.failure = v.check(first, end), nil
	v.pool.Barrier()
	for i := range v.workers {
		if v.workers[i].refusal != nil {
			return
		}
	}
	out := v.out
	clear(out.Rewards[first*engine.MaxCars : end*engine.MaxCars])
	out.clearEnds(first, end)
	if w.batches {
		w.failure = v.stepTogether(w.stepper, first, end)
		return
	}
	for i := first; i < end && w.failure == nil; i++ {
		w.failure = v.stepRow(w.stepper, i)
	}
}

func (v *Vec) check(first, end int) error {
	for i := first; i < end && !v.options.Disqualify; i++ {
		if s := &v.slots[i]; !s.race.Allows(v.actions[i]) && s.status() == engine.Running {
			return fmt.Errorf("row %d: %w", i, engine.Illegal(s.race, v.actions[i]))
		}
	}
	return nil
}

func (v *Vec) stepRow(r *stepper, i int) error {
	if err := v.play(i); err != nil {
		return err
	}
	if err := r.driveRivals(&v.slots[i]); err != nil {
		return err
	}
	return v.settle(r, i)
}

// stepTogether is stepRow for some rows, stage by stage, so that networks decide in batches.
func (v *Vec) stepTogether(r *stepper, first, end int) (err error) {
	for i := first; i < end && err == nil; i++ {
		err = v.play(i)
	}
	if err == nil {
		err = r.driveAllRivals(v.slots[first:end])
	}
	for i := first; i < end && err == nil; i++ {
		err = v.settle(r, i)
	}
	return err
}

// play makes the caller's move in a row.
func (v *Vec) play(i int) error {
	s := &v.slots[i]
	if v.options.Linger && s.status() != engine.Running {
		s.mover = -1
		return nil
	}
	s.mover = s.race.Seat()
	if v.options.Disqualify && !s.race.Allows(v.actions[i]) {
		s.Stop = disqualified
		return nil
	}
	return s.race.Step(v.actions[i])
}

// settle pays for a row's step, starts its next race if that is due, and observes it.
func (v *Vec) settle(r *stepper, i int) error {
	s, out := &v.slots[i], v.out
	race := s.race
	stays := s.mover >= 0
	if stays {
		if v.options.MaxSteps > 0 && s.status() == engine.Running {
			if s.Steps++; s.Steps >= v.options.MaxSteps {
				s.Stop = outOfSteps
			}
		}
		if s.status() == engine.Running {
			r.pay(s, race.Seat(), out.Rewards[i*engine.MaxCars:])
		} else {
			s.Actor, stays = s.mover, v.options.Linger
			r.payAll(s, out.Rewards[i*engine.MaxCars:])
			r.reportEnd(s, out, i)
		}
	}
	if !stays {
		if err := v.begin(r, i, s.seed, s.number+uint64(len(v.slots))); err != nil {
			return err
		}
	}
	r.show(s, out, i, v.reused)
	return nil
}
