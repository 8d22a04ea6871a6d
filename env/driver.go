package env

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Driver makes a seat's decisions. It keeps nothing from one decision to the
// next that changes its play, so it can serve many seats and races. It is not
// safe for concurrent use.
type Driver interface {
	// Choose returns one of the view's legal actions. Any randomness must come from rng.
	Choose(view engine.View, rng *engine.RNG) (engine.Action, error)
}

// ErrForfeit is wrapped by the error of a [Driver] that gives up its race. The others race on.
var ErrForfeit = errors.New("forfeit")

// A Spreader is a [Driver] that can use several threads for one decision. It uses one unless told otherwise.
type Spreader interface{ Spread(threads int) }

// An Entrant is whoever takes a seat. The zero value stands for the caller of an environment.
type Entrant struct {
	Name string
	// Pilot is set for a car that the game moves by itself.
	Pilot engine.Pilot
	// NewDriver makes a driver for one goroutine.
	NewDriver func() Driver
	// Close, if set, ends the processes of its drivers. Its error tells of their forfeits, once.
	// It is quick, and safe to call while they choose.
	Close func() error
}

// A Field is a driver for each seat that has one, for one goroutine.
type Field struct {
	entrants []Entrant
	drivers  [engine.MaxCars]Driver
	luck     luck // in the race last started
	forfeits Forfeits
	ctx      context.Context
}

// Forfeits says which seats' drivers gave up a race. A car that a rule put out did not forfeit.
type Forfeits [engine.MaxCars]bool

// NewField makes the drivers of up to six entrants.
func NewField(entrants []Entrant) (*Field, error) {
	if len(entrants) > engine.MaxCars {
		return nil, fmt.Errorf("%d entrants, but a race has %d seats at most", len(entrants), engine.MaxCars)
	}
	f := &Field{entrants: entrants, ctx: context.Background()}
	for seat, e := range entrants {
		if e.NewDriver != nil {
			f.drivers[seat] = e.NewDriver()
		}
	}
	return f, nil
}

// Spread lets each [Spreader] use so many threads, or all cores for 0.
func (f *Field) Spread(threads int) {
	for _, d := range f.drivers {
		if s, ok := d.(Spreader); ok {
			s.Spread(cmp.Or(threads, runtime.GOMAXPROCS(0)))
		}
	}
}

// StopAt makes the field give up a race, with the context's cause, at the first decision after the context is done.
func (f *Field) StopAt(ctx context.Context) { f.ctx = ctx }

// Forfeits returns those of the race last started.
func (f *Field) Forfeits() Forfeits { return f.forfeits }

// enter gives a set-up the field's pilots.
func (f *Field) enter(setup engine.Setup) engine.Setup {
	for seat, e := range f.entrants[:min(len(f.entrants), setup.Cars)] {
		setup.Pilots[seat] = e.Pilot
	}
	return setup
}

// luck is the generator of each seat's driver in one race.
type luck [engine.MaxCars]engine.RNG

// newLuck returns the drivers' luck for the race with a seed.
func newLuck(seed uint64) (l luck) {
	for seat := range l {
		l[seat] = engine.RNG(engine.Derive(seed, "driver", uint64(seat)))
	}
	return l
}

// Start resets a race to a set-up, with the field's pilots, and seeds the drivers' luck.
func (f *Field) Start(race engine.Race, setup engine.Setup) error {
	f.luck, f.forfeits = newLuck(setup.Seed), Forfeits{}
	return race.Reset(f.enter(setup))
}

// Drive plays the race last started until it is over, or a seat without a driver is on turn.
func (f *Field) Drive(race engine.Race) error { return f.drive(race, &f.luck) }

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

func (f *Field) drive(race engine.Race, luck *luck) error {
	for race.Status() == engine.Running {
		seat := race.Seat()
		if f.drivers[seat] == nil {
			break
		}
		if f.ctx.Err() != nil { // one atomic load
			return context.Cause(f.ctx)
		}
		a, err := f.drivers[seat].Choose(race.View(seat), &luck[seat])
		if err == nil {
			err = race.Step(a)
		} else if errors.Is(err, ErrForfeit) {
			f.forfeits[seat], err = true, race.Forfeit()
		}
		if err != nil {
			return fmt.Errorf("driver %s: %w", f.entrants[seat].Name, err)
		}
	}
	return nil
}
