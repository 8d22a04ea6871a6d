// Package runner holds the one loop in which drivers take their turns. Environments,
// matches, studies and live races all use it.
package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Driver is an env.Driver.
type Driver interface {
	Choose(view engine.View, rng *engine.RNG) (engine.Action, error)
}

// A Batcher is a [Driver] that decides much faster for many races at once, and needs no random numbers.
type Batcher interface {
	// StepAll plays what Choose would for the seat on turn in each race.
	StepAll(races []engine.Race) error
	// Identity is equal for batchers that can decide for each other.
	Identity() any
}

// A Starter is an env.Starter.
type Starter interface{ Start(race engine.Race) }

// ErrForfeit is env.ErrForfeit.
var ErrForfeit = errors.New("forfeit")

// Forfeits says which seats' drivers gave up a race.
type Forfeits = [engine.MaxCars]bool

// State is what the drivers have of one race. Its tags are part of a saved env.Vec.
type State struct {
	RNGs     [engine.MaxCars]engine.RNG `json:"luck"` // by seat
	Forfeits Forfeits                   `json:"forfeits,omitzero"`
}

// NewState returns the state at the start of the race with a seed.
func NewState(seed uint64) (s State) {
	for seat := range s.RNGs {
		s.RNGs[seat] = engine.RNG(engine.Derive(seed, "driver", uint64(seat)))
	}
	return s
}

// A Lane is one race in progress.
type Lane struct {
	Race engine.Race
	// Seats has each seat's index among the runner's drivers. If it is nil, a seat's index is its number.
	Seats []int
	*State
}

// A Runner has drivers for one goroutine.
type Runner struct {
	// Context ends the driving, with its cause, at the first decision after it is done.
	Context context.Context

	names    []string
	drivers  []Driver
	starters []Starter
	// queues has, for a batcher, the index of the first driver that can decide for it. It is -1 for any other.
	queues  []int
	waiting [][]int // lanes, by queue
	batch   []int
	races   []engine.Race
}

// New returns a runner without drivers.
func New() *Runner { return &Runner{Context: context.Background()} }

// Add gives the next index to a driver. A nil one leaves its seats to the caller.
func (r *Runner) Add(name string, d Driver) {
	queue := -1
	if own, ok := d.(Batcher); ok {
		queue = slices.IndexFunc(append(r.drivers, d), func(other Driver) bool {
			b, ok := other.(Batcher)
			return ok && b.Identity() == own.Identity()
		})
		if queue < len(r.drivers) {
			d = r.drivers[queue] // which spares a network a second graph
		}
	}
	if s, ok := d.(Starter); ok && (queue < 0 || queue == len(r.drivers)) {
		r.starters = append(r.starters, s)
	}
	r.names, r.drivers, r.queues, r.waiting = append(r.names, name), append(r.drivers, d), append(r.queues, queue), append(r.waiting, nil)
}

// Start tells each [Starter] that a race has been reset.
func (r *Runner) Start(race engine.Race) {
	for _, s := range r.starters {
		s.Start(race)
	}
}

// Driver returns the driver with an index, or nil.
func (r *Runner) Driver(index int) Driver {
	if index >= len(r.drivers) {
		return nil
	}
	return r.drivers[index]
}

// Batches reports whether [Runner.DriveAll] is faster than a Drive for each lane.
func (r *Runner) Batches() bool {
	return slices.ContainsFunc(r.queues, func(queue int) bool { return queue >= 0 })
}

// Drive plays a lane until its race is over, or a seat without a driver is on turn.
func (r *Runner) Drive(lane Lane) error {
	_, err := r.advance(lane, false)
	return err
}

// advance is Drive. If asked to, it also stops at a batcher's decision, and returns its queue in place of -1.
func (r *Runner) advance(lane Lane, queue bool) (int, error) {
	for race := lane.Race; race.Status() == engine.Running; {
		seat := race.Seat()
		index := seat
		if lane.Seats != nil {
			index = lane.Seats[seat]
		}
		switch {
		case r.Driver(index) == nil:
			return -1, nil
		case r.Context.Err() != nil: // one atomic load
			return -1, context.Cause(r.Context)
		case queue && r.queues[index] >= 0:
			return r.queues[index], nil
		}
		a, err := r.drivers[index].Choose(race.View(seat), &lane.RNGs[seat])
		if err == nil {
			err = race.Step(a)
		} else if errors.Is(err, ErrForfeit) {
			lane.Forfeits[seat], err = true, race.Forfeit()
		}
		if err != nil {
			return -1, r.blame(index, err)
		}
	}
	return -1, nil
}

func (r *Runner) blame(index int, err error) error {
	return fmt.Errorf("driver %s: %w", r.names[index], err)
}

// DriveAll is Drive for each lane, with the batchers' decisions taken together. When a lane stops,
// refill, unless it is nil, may put another race in it, and says whether it did.
func (r *Runner) DriveAll(lanes []Lane, refill func(lane int) (bool, error)) error {
	r.batch = r.batch[:0]
	for i := range lanes {
		r.batch = append(r.batch, i)
	}
	for queue := range r.waiting {
		r.waiting[queue] = r.waiting[queue][:0]
	}
	for {
		for _, i := range r.batch {
			if err := r.enqueue(lanes, i, refill); err != nil {
				return err
			}
		}
		queue := r.longestQueue()
		if queue < 0 {
			return nil
		}
		r.batch, r.waiting[queue], r.races = r.waiting[queue], r.batch[:0], r.races[:0]
		for _, i := range r.batch {
			r.races = append(r.races, lanes[i].Race)
		}
		if err := r.drivers[queue].(Batcher).StepAll(r.races); err != nil {
			return r.blame(queue, err)
		}
	}
}

// enqueue plays a lane, race after race, until a batcher is on turn or it is not refilled.
func (r *Runner) enqueue(lanes []Lane, i int, refill func(int) (bool, error)) error {
	for {
		queue, err := r.advance(lanes[i], true)
		if queue >= 0 {
			r.waiting[queue] = append(r.waiting[queue], i)
		}
		if err != nil || queue >= 0 || refill == nil {
			return err
		}
		if again, err := refill(i); err != nil || !again {
			return err
		}
	}
}

// longestQueue returns -1 if all are empty.
func (r *Runner) longestQueue() int {
	longest, most := -1, 0
	for queue, lanes := range r.waiting {
		if len(lanes) > most {
			longest, most = queue, len(lanes)
		}
	}
	return longest
}
