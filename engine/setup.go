package engine

import (
	"fmt"
	"math"
)

// MaxBonus is the most speed that can be added to a Legend's cards.
const MaxBonus = 20

// A Setup is all that decides a race besides the drivers' choices.
type Setup struct {
	Circuit int `json:"circuit"` // index in the catalog
	Rules   int `json:"rules"`   // index in the catalog
	Cars    int `json:"cars"`
	// Laps is 0 for the ruleset's number or, failing that, the circuit's.
	Laps int `json:"laps"`
	// MaxRounds is the round after which the race is truncated; 0 for the game's cap.
	MaxRounds int            `json:"max_rounds"`
	Seed      uint64         `json:"seed,string"`
	Pilots    [MaxCars]Pilot `json:"pilots"` // by seat
}

// A Pilot says who moves a car. The zero value is a driver who plays by the
// full rules.
type Pilot struct {
	// Legend hands the car to the game's own automatic driver, which makes no decisions.
	Legend bool `json:"legend,omitempty"`
	// Bonus is added to a Legend's speeds.
	Bonus int `json:"bonus,omitempty"`
}

// Validate reports a figure that is out of range for the catalog.
func (s *Setup) Validate(c Catalog) error {
	switch {
	case s.Circuit < 0 || s.Circuit >= len(c.Circuits()):
		return fmt.Errorf("circuit %d is not among the catalog's %d", s.Circuit, len(c.Circuits()))
	case s.Rules < 0 || s.Rules >= len(c.Rules()):
		return fmt.Errorf("ruleset %d is not among the catalog's %d", s.Rules, len(c.Rules()))
	case s.Cars < 1 || s.Cars > MaxCars:
		return fmt.Errorf("a race has 1 to %d cars, not %d", MaxCars, s.Cars)
	case s.Laps < 0 || s.Laps > MaxLaps:
		return fmt.Errorf("a race has 1 to %d laps, not %d", MaxLaps, s.Laps)
	case s.MaxRounds < 0 || s.MaxRounds > math.MaxInt32/MaxCars:
		return fmt.Errorf("%d is no usable cap on rounds", s.MaxRounds)
	}
	for _, p := range s.Pilots {
		if p.Bonus < 0 || p.Bonus > MaxBonus {
			return fmt.Errorf("a Legend's bonus is 0 to %d, not %d", MaxBonus, p.Bonus)
		}
	}
	return nil
}
