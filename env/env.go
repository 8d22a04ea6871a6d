// Package env wraps the engine as a reinforcement-learning environment.
//
// [Open] turns a [Spec] into a [Series], the endless run of races that it
// describes. An [Env] plays one race at a time, and a [Vec] thousands. In both,
// one seat decides at each step: the observation is that seat's, and the
// rewards come by seat. Seats can be given to drivers inside the environment,
// which then never show in a step.
package env

import (
	"errors"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

// A Step is what an [Env] returns. Its slices are the caller's to keep.
type Step struct {
	// Seat decides next. Once the race is over, it is the seat that acted last.
	Seat     int
	Features []float32
	// Legal lists the open actions, rising, and Tags describes each of them.
	Legal []engine.Action
	Tags  []encoding.Tags
	Mask  []bool // by action
	// Rewards is by seat. A seat is paid when it is next on turn, for all that
	// has happened since it last acted, and every seat when the race is over.
	Rewards []float32
	// Terminated is the end by the rules; Truncated, by the cap on rounds.
	Terminated, Truncated bool
}

// An Env plays the races of a series one at a time. It is not safe for concurrent use.
type Env struct {
	stepper *stepper
	slot    slot
	buffers *Buffers
}

// New returns an environment. Call Reset before Step.
func New(series *Series, options Options) (*Env, error) {
	r, err := newStepper(series, options)
	if err != nil {
		return nil, err
	}
	return &Env{stepper: r, slot: slot{race: series.Catalog().NewRaces(1)[0]}, buffers: series.NewBuffers(1)}, nil
}

// Reset starts race number n of the series with a seed. A [Vec] with that seed
// plays the same race under that number.
func (e *Env) Reset(seed, n uint64) (Step, error) {
	if err := e.slot.start(e.stepper, seed, n); err != nil {
		return Step{}, err
	}
	return e.playOn(0)
}

// Step plays an action for the seat on turn. An illegal action is an error that
// wraps [engine.ErrIllegalAction], and changes nothing.
func (e *Env) Step(a engine.Action) (Step, error) {
	race := e.slot.race
	if race.Cars() == 0 {
		return Step{}, errors.New("the environment needs a Reset before its first Step")
	}
	actor := race.Seat()
	if err := race.Step(a); err != nil {
		return Step{}, err
	}
	return e.playOn(actor)
}

// Race returns the race being played, with all that is hidden: to listen to,
// copy or read the result from. Step it only through the environment.
func (e *Env) Race() engine.Race { return e.slot.race }

func (e *Env) playOn(seat int) (Step, error) {
	if err := e.stepper.driveRivals(&e.slot); err != nil {
		return Step{}, err
	}
	b, race := e.buffers, e.slot.race
	clear(b.Rewards)
	if race.Status() == engine.Running {
		seat = race.Seat()
		e.stepper.pay(&e.slot, seat, b.Rewards)
	} else {
		e.stepper.payAll(&e.slot, b.Rewards)
	}
	e.stepper.observe(race.View(seat), b, 0, true)
	count := b.Counts[0]
	return Step{
		Seat: seat, Features: slices.Clone(b.Features), Mask: slices.Clone(b.Mask),
		Legal: slices.Clone(b.Legal[:count]), Tags: slices.Clone(b.Tags[:count]), Rewards: slices.Clone(b.Rewards[:race.Cars()]),
		Terminated: race.Status() == engine.Ended, Truncated: race.Status() == engine.Truncated,
	}, nil
}
