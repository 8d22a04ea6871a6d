package env

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/races/runner"
)

// A Field is a driver for each seat that has one, for one goroutine.
type Field struct {
	entrants []Entrant
	runner   *runner.Runner
	state    runner.State // of the race last started
}

// Forfeits says which seats' drivers gave up a race. A car that a rule put out did not forfeit.
type Forfeits = [engine.MaxCars]bool

// NewField makes the drivers of some entrants, by seat.
func NewField(entrants []Entrant) (*Field, error) {
	if len(entrants) > engine.MaxCars {
		return nil, fmt.Errorf("%d entrants, but a race has %d seats at most", len(entrants), engine.MaxCars)
	}
	f := &Field{entrants: entrants, runner: runner.New()}
	for _, e := range entrants {
		f.runner.Add(e.Name, e.Driver())
	}
	return f, nil
}

// Spread lets each [Spreader] use so many threads, or all cores for 0.
func (f *Field) Spread(threads int) {
	for seat := range f.entrants {
		if s, ok := f.runner.Driver(seat).(Spreader); ok {
			s.Spread(cmp.Or(threads, runtime.GOMAXPROCS(0)))
		}
	}
}

// StopAt makes the field give up a race, with the context's cause, at the first decision after the context is done.
func (f *Field) StopAt(ctx context.Context) { f.runner.Context = ctx }

// Forfeits returns those of the race last started.
func (f *Field) Forfeits() Forfeits { return f.state.Forfeits }

// Start resets a race to a set-up, with the field's pilots, and seeds the drivers' random numbers.
func (f *Field) Start(race engine.Race, setup engine.Setup) error {
	f.state = runner.NewState(setup.Seed)
	return f.reset(race, setup)
}

// reset starts a race from a set-up with the field's pilots.
func (f *Field) reset(race engine.Race, setup engine.Setup) (err error) {
	for seat := range f.entrants[:min(len(f.entrants), setup.Cars)] {
		if setup.Pilots[seat], err = f.entrants[seat].PilotIn(&setup); err != nil {
			return err
		}
	}
	if err := race.Reset(setup); err != nil {
		return err
	}
	f.runner.Start(race)
	return nil
}

// Drive plays the race last started until it is over, or a seat without a driver is on turn.
func (f *Field) Drive(race engine.Race) error {
	return f.runner.Drive(runner.Lane{Race: race, State: &f.state})
}

// Race plays a whole race from its set-up. The field must fill every seat.
func (f *Field) Race(race engine.Race, setup engine.Setup) error {
	if err := f.Start(race, setup); err != nil {
		return err
	}
	if err := f.Drive(race); err != nil || race.Status() != engine.Running {
		return err
	}
	return fmt.Errorf("seat %d has no driver", race.Seat())
}
