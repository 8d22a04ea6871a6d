package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// The least and the most speed that can be added to a Legend's cards.
const (
	MinBonus = -9
	MaxBonus = 20
)

// A Setup is all that decides a race besides the drivers' choices.
type Setup struct {
	Circuit int `json:"circuit"` // index in the catalog
	Rules   int `json:"rules"`   // index in the catalog
	Cars    int `json:"cars"`
	// Laps is 0 for the ruleset's number or, failing that, the circuit's.
	Laps int `json:"laps"`
	// MaxRounds is the round after which the race is truncated; 0 for the game's cap.
	MaxRounds int    `json:"max_rounds"`
	Seed      uint64 `json:"seed,string"`
	Pilots    Pilots `json:"pilots"` // by seat
	// Handover is nil but for the later races of a season.
	Handover *Handover `json:"handover,omitempty"`
}

// A Handover is what a season carries from one race to the next.
type Handover struct {
	Grid  []int      `json:"grid"`  // the seats, pole first
	Cards [][]string `json:"cards"` // by seat, from [Race.Kept]
}

// Grid returns the seats, pole first: as they were handed over, or else by lot.
func (s *Setup) Grid(rng *RNG) [MaxCars]int8 {
	var grid [MaxCars]int8
	for seat := range grid {
		grid[seat] = int8(seat)
	}
	Shuffle(rng, grid[:s.Cars])
	if s.Handover != nil {
		for slot, seat := range s.Handover.Grid {
			grid[slot] = int8(seat)
		}
	}
	return grid
}

// Pilots has a [Pilot] for each seat.
type Pilots [MaxCars]Pilot

// MarshalJSON leaves out the empty seats past the default field, so that a replay does not change with [MaxCars].
func (p Pilots) MarshalJSON() ([]byte, error) {
	seats := p[:]
	for len(seats) > DefaultCars && seats[len(seats)-1] == (Pilot{}) {
		seats = seats[:len(seats)-1]
	}
	return json.Marshal(seats)
}

// A Pilot says who moves a car. The zero value is a driver who plays by the
// full rules. At most one of Legend, Automa, Deck and Outside is set.
type Pilot struct {
	// Legend hands the car to the game's own automatic driver, which makes no decisions.
	Legend bool `json:"legend,omitempty"`
	// Bonus is added to a Legend's speeds, and may be negative.
	Bonus int `json:"bonus,omitempty"`
	// Deck hands the car to an automa deck, and Automa to one of the first design.
	Automa *Automa `json:"automa,omitempty"`
	Deck   *Deck   `json:"deck,omitempty"`
	// Outside is for a car on a real table: the race waits for [Race.Place] at each of its turns.
	Outside bool `json:"outside,omitempty"`
	// Drafts gives an outside car its turns in the draft before the race, as actions, and lets it keep those cards.
	Drafts bool `json:"drafts,omitempty"`
}

// Plays reports whether the car has a driver who plays by the full rules.
func (p Pilot) Plays() bool { return !p.Legend && p.Automa == nil && p.Deck == nil && !p.Outside }

func (p Pilot) validate() error {
	switch {
	case p.Bonus < MinBonus || p.Bonus > MaxBonus:
		return fmt.Errorf("a Legend's bonus is %d to %d, not %d", MinBonus, MaxBonus, p.Bonus)
	case p.Legend && p.Outside, p.Automa != nil && (p.Legend || p.Outside), p.Deck != nil && (p.Legend || p.Outside || p.Automa != nil):
		return errors.New("a car has two pilots")
	case p.Drafts && !p.Outside:
		return errors.New("only an outside car needs to be told to draft")
	case p.Automa != nil:
		return p.Automa.Validate()
	case p.Deck != nil:
		return p.Deck.Validate()
	}
	return nil
}

// Validate reports a figure that is out of range for the catalog.
func (s *Setup) Validate(c Catalog) error {
	switch {
	case s.Circuit < 0 || s.Circuit >= len(c.Circuits()):
		return fmt.Errorf("circuit %d is not among the catalog's %d", s.Circuit, len(c.Circuits()))
	case s.Rules < 0 || s.Rules >= len(c.Rules()):
		return fmt.Errorf("ruleset %d is not among the catalog's %d", s.Rules, len(c.Rules()))
	case s.Cars < 1 || s.Cars > c.Game().MostCars():
		return fmt.Errorf("a race of %s has 1 to %d cars, not %d", c.Game().Name(), c.Game().MostCars(), s.Cars)
	case s.Laps < 0 || s.Laps > MaxLaps:
		return fmt.Errorf("a race has 1 to %d laps, not %d", MaxLaps, s.Laps)
	case s.MaxRounds < 0 || s.MaxRounds > math.MaxInt32/DefaultCars:
		return fmt.Errorf("%d is no usable cap on rounds", s.MaxRounds)
	}
	for _, p := range s.Pilots {
		if err := p.validate(); err != nil {
			return err
		}
	}
	if h := s.Handover; h != nil {
		fits := len(h.Cards) <= s.Cars && len(h.Grid) == s.Cars
		for seat := range s.Cars {
			fits = fits && slices.Contains(h.Grid, seat)
		}
		if !fits {
			return fmt.Errorf("a handover with the grid %v and cards for %d seats does not fit %d cars", h.Grid, len(h.Cards), s.Cars)
		}
	}
	return nil
}
