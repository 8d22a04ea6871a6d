package env

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
)

// A network is a [Driver] that decides much faster for many races at once, and needs no luck.
type network interface {
	// StepAll plays what Choose would for the seat on turn in each race.
	StepAll(races []engine.Race) error
	// Identity is equal for networks that can decide for each other.
	Identity() any
}

// networks drives a field's seats in many races, with its networks' decisions in batches.
type networks struct {
	field *Field
	// others is the field without its networks.
	others Field
	// leader is, for a network's seat, the first seat with the same network. It is -1 for any other.
	leader  [engine.MaxCars]int
	waiting [engine.MaxCars][]*slot // by leader
	slots   []*slot
	races   []engine.Race
}

// networksOf returns nil for a field that has none.
func networksOf(f *Field) *networks {
	n, leaders := &networks{field: f, others: *f}, map[any]int{}
	for seat, d := range f.drivers {
		n.leader[seat] = -1
		if d, ok := d.(network); ok {
			if _, known := leaders[d.Identity()]; !known {
				leaders[d.Identity()] = seat
			}
			n.leader[seat], n.others.drivers[seat] = leaders[d.Identity()], nil
		}
	}
	if len(leaders) == 0 {
		return nil
	}
	return n
}

// drive does for each slot what [Field.Drive] does for one race.
func (n *networks) drive(slots []slot) error {
	for seat := range n.waiting {
		n.waiting[seat] = n.waiting[seat][:0]
	}
	for i := range slots {
		if err := n.queue(&slots[i]); err != nil {
			return err
		}
	}
	for seat := n.busiest(); len(n.waiting[seat]) > 0; seat = n.busiest() {
		n.slots, n.races, n.waiting[seat] = append(n.slots[:0], n.waiting[seat]...), n.races[:0], n.waiting[seat][:0]
		for _, s := range n.slots {
			n.races = append(n.races, s.race)
		}
		if err := n.field.drivers[seat].(network).StepAll(n.races); err != nil {
			return fmt.Errorf("driver %s: %w", n.field.entrants[seat].Name, err)
		}
		for _, s := range n.slots {
			if err := n.queue(s); err != nil {
				return err
			}
		}
	}
	return nil
}

// queue plays a race on to its next decision for a network, if one comes before the caller's.
func (n *networks) queue(s *slot) error {
	if err := s.drive(&n.others); err != nil || s.race.Status() != engine.Running {
		return err
	}
	if leader := n.leader[s.race.Seat()]; leader >= 0 {
		n.waiting[leader] = append(n.waiting[leader], s)
	}
	return nil
}

func (n *networks) busiest() (seat int) {
	for other, slots := range n.waiting {
		if len(slots) > len(n.waiting[seat]) {
			seat = other
		}
	}
	return seat
}
