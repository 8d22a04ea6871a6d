package engine

import (
	"errors"
	"fmt"
)

// A Schedule gives the set-up of race number n of a run. It must depend on n
// alone, so that a race is the same in a batch of any size.
type Schedule func(n uint64) Setup

// A Batch runs many races side by side. Of its k slots, slot i runs races
// i, i+k, i+2k and so on. Different slots may be used from different goroutines.
type Batch struct {
	races    []Race
	numbers  []uint64
	schedule Schedule
}

// NewBatch starts the first races of a schedule, one in each slot.
func NewBatch(c Catalog, slots int, schedule Schedule) (*Batch, error) {
	if slots < 1 {
		return nil, fmt.Errorf("a batch needs at least one race, not %d", slots)
	}
	b := &Batch{races: c.NewRaces(slots), numbers: make([]uint64, slots), schedule: schedule}
	for slot := range slots {
		if err := b.Start(slot, uint64(slot)); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Len is the number of slots.
func (b *Batch) Len() int { return len(b.races) }

// Race returns the race in a slot.
func (b *Batch) Race(slot int) Race { return b.races[slot] }

// Number says which race of the schedule a slot holds.
func (b *Batch) Number(slot int) uint64 { return b.numbers[slot] }

// Start puts race number n in a slot.
func (b *Batch) Start(slot int, n uint64) error {
	if err := b.races[slot].Reset(b.schedule(n)); err != nil {
		return err
	}
	b.numbers[slot] = n
	return nil
}

// Next moves a slot on to its next race.
func (b *Batch) Next(slot int) error {
	return b.Start(slot, b.numbers[slot]+uint64(len(b.races)))
}

// Check returns the error for the first action that is not legal, where
// actions[i] is meant for slot first+i.
func (b *Batch) Check(first int, actions []Action) error {
	for i, a := range actions {
		if race := b.races[first+i]; !race.Allows(a) {
			return fmt.Errorf("slot %d: %w", first+i, Illegal(race, a))
		}
	}
	return nil
}

// Step plays one action in each slot. A race that this ends is shown to ended,
// if that is not nil, and gives way to the slot's next race. If any action is
// illegal, nothing changes.
func (b *Batch) Step(actions []Action, ended func(slot int, race Race)) error {
	if len(actions) != len(b.races) {
		return errors.New("a batch needs one action for each slot")
	}
	if err := b.Check(0, actions); err != nil {
		return err
	}
	for slot, race := range b.races {
		if err := race.Step(actions[slot]); err != nil {
			return err
		}
		if race.Status() == Running {
			continue
		}
		if ended != nil {
			ended(slot, race)
		}
		if err := b.Next(slot); err != nil {
			return err
		}
	}
	return nil
}
