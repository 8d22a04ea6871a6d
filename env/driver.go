package env

import (
	"github.com/pitwall-rl/pitwall/internal/races/runner"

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
var ErrForfeit = runner.ErrForfeit

// A Spreader is a [Driver] that can use several threads for one decision. It uses one unless told otherwise.
type Spreader interface{ Spread(threads int) }

// A Starter is a [Driver] that does keep a memory of each race, as a recurrent network does. Environments,
// fields and matches tell it of each race that they have reset. It knows a seat's race by the seat's view,
// which is the same value for as long as the race's handle lives.
type Starter interface{ Start(race engine.Race) }

// An Entrant is whoever takes a seat. The zero value stands for the caller of an environment.
type Entrant struct {
	Name string
	// Pilot is set for a car that the game moves by itself.
	Pilot engine.Pilot
	// PilotFor, if set, replaces Pilot by one that suits a race. It is safe for concurrent use, and may be slow the first time.
	PilotFor func(engine.Setup) (engine.Pilot, error)
	// Released is the pilot that the name stood for in the first release, if that was another. A [Vec] saved with it races on with it.
	Released *engine.Pilot
	// NewDriver makes a driver for one goroutine.
	NewDriver func() Driver
	// Close, if set, ends the processes of its drivers. Its error tells of their forfeits, once.
	// It is quick, and safe to call while they choose.
	Close func() error
}

// Driver makes a driver for one goroutine, or returns nil for an entrant that has none.
func (e Entrant) Driver() Driver {
	if e.NewDriver == nil {
		return nil
	}
	return e.NewDriver()
}

// PilotIn returns the entrant's pilot for a race of the series that it was opened for.
func (e *Entrant) PilotIn(setup *engine.Setup) (engine.Pilot, error) {
	if e.PilotFor == nil {
		return e.Pilot, nil
	}
	return e.PilotFor(*setup)
}
