package env

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/crew"
)

// VecOptions are the settings of a [Vec].
type VecOptions struct {
	Options
	// Races is how many run at once.
	Races int
	// Threads is 0 for all cores.
	Threads int
}

// A Vec steps many races at once. Of its k rows, row i plays races i, i+k, i+2k
// and so on of the series, whatever the number of threads. A race that ends
// gives way to the next within the same step. A Vec is not safe for concurrent use.
type Vec struct {
	series  *Series
	seed    uint64
	batch   *engine.Batch
	slots   []slot
	crew    *crew.Crew
	workers []worker
	closed  bool

	// The job in hand, kept here so that a step allocates nothing.
	stepShare func(worker int)
	actions   []engine.Action
	out       *Buffers
	written   identity // of the buffers last written
	again     bool     // out is those
}

type worker struct {
	*runner
	refusal, failure error
}

// NewVec returns a vectorized environment. Call Reset before Step, and Close after use.
func NewVec(series *Series, options VecOptions) (*Vec, error) {
	if options.Races < 1 || options.Threads < 0 {
		return nil, fmt.Errorf("a Vec cannot run %d races on %d threads", options.Races, options.Threads)
	}
	v := &Vec{series: series, slots: make([]slot, options.Races)}
	v.workers = make([]worker, min(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), options.Races))
	var err error
	for i := range v.workers {
		if v.workers[i].runner, err = newRunner(series, options.Options); err != nil {
			return nil, err
		}
	}
	if v.batch, err = engine.NewBatch(series.catalog, options.Races, v.setup); err != nil {
		return nil, err
	}
	for i := range v.slots {
		v.slots[i].race = v.batch.Race(i)
	}
	v.crew, v.stepShare = crew.New(len(v.workers)), v.step
	return v, nil
}

func (v *Vec) setup(n uint64) engine.Setup { return v.workers[0].setup(v.seed, n) }

// Close ends the Vec's threads. It may be called again.
func (v *Vec) Close() {
	v.crew.Close()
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
	v.seed = seed
	for i := range v.slots {
		if err := v.batch.Start(i, uint64(i)); err != nil {
			return err
		}
		if err := v.begin(v.workers[0].runner, i); err != nil {
			return err
		}
	}
	v.observeAll(out)
	return nil
}

func (v *Vec) observeAll(out *Buffers) {
	clear(out.Rewards)
	clear(out.Terminated)
	clear(out.Truncated)
	for i, s := range v.slots {
		out.Seats[i] = int32(s.race.Seat())
		v.workers[0].observe(s.race.View(s.race.Seat()), out, i, false)
	}
	v.out, v.written = out, out.identity()
}

// begin takes a row's new race to the caller's first decision, passing over any race that has none.
func (v *Vec) begin(r *runner, i int) error {
	const patience = 1000
	s := &v.slots[i]
	for range patience {
		s.begin(r, v.setup(v.batch.Number(i)).Seed)
		if err := r.driveRivals(s); err != nil || s.race.Status() == engine.Running {
			return err
		}
		if err := v.batch.Next(i); err != nil {
			return err
		}
	}
	return errors.New("these races end without a decision for the caller")
}

// Step plays one action in each race, and writes what follows. If any action is
// illegal, the error wraps [engine.ErrIllegalAction] and nothing changes. After
// an error from a driver inside, Reset. Step allocates nothing.
func (v *Vec) Step(actions []engine.Action, out *Buffers) error {
	if v.out == nil {
		return errors.New("the Vec needs a Reset before its first Step")
	}
	if len(actions) != len(v.slots) {
		return fmt.Errorf("%d actions for %d races", len(actions), len(v.slots))
	}
	if err := v.accepts(out); err != nil {
		return err
	}
	v.actions, v.out, v.again = actions, out, v.written == out.identity()
	v.written = identity{}
	v.crew.Run(v.stepShare)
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
	first, end := v.crew.Share(worker, len(v.slots))
	w.refusal, w.failure = v.batch.Check(first, v.actions[first:end]), nil
	v.crew.Meet()
	for i := range v.workers {
		if v.workers[i].refusal != nil {
			return
		}
	}
	out := v.out
	clear(out.Rewards[first*engine.MaxCars : end*engine.MaxCars])
	clear(out.Terminated[first:end])
	clear(out.Truncated[first:end])
	for i := first; i < end; i++ {
		if err := v.stepRow(w.runner, i, out); err != nil {
			w.failure = err
			return
		}
	}
}

func (v *Vec) stepRow(r *runner, i int, out *Buffers) error {
	s := &v.slots[i]
	race, actor := s.race, s.race.Seat()
	if err := race.Step(v.actions[i]); err != nil {
		return err
	}
	if err := r.driveRivals(s); err != nil {
		return err
	}
	if race.Status() == engine.Running {
		r.pay(s, race.Seat(), out.Rewards[i*engine.MaxCars:])
	} else if err := v.turnOver(r, i, actor, out); err != nil {
		return err
	}
	seat := race.Seat()
	out.Seats[i] = int32(seat)
	r.observe(race.View(seat), out, i, v.again)
	return nil
}

// turnOver reports the end of a row's race, and starts the next.
func (v *Vec) turnOver(r *runner, i, actor int, out *Buffers) error {
	race := v.slots[i].race
	r.payAll(&v.slots[i], out.Rewards[i*engine.MaxCars:])
	out.Terminated[i], out.Truncated[i] = race.Status() == engine.Ended, race.Status() == engine.Truncated
	if out.FinalFeatures != nil {
		r.Observe(race.View(actor), out.FinalFeatures[i*len(r.scales):], nil, nil)
	}
	if out.FinalStandings != nil {
		standings := out.FinalStandings[i*engine.MaxCars:][:engine.MaxCars]
		clear(standings)
		for seat := range race.Cars() {
			standings[seat] = race.Standing(seat)
		}
	}
	if err := v.batch.Next(i); err != nil {
		return err
	}
	return v.begin(r, i)
}
