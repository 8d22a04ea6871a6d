package engine

import (
	"cmp"
	"fmt"
)

// MaxDeckFigure is the most that a [DeckMove] adds, takes away or costs.
const MaxDeckFigure = 9

// outOfRange names a key of the index-th entry of a list, or for no list a key by itself.
func outOfRange(list string, index int, key string, value, low, high int8) error {
	if value >= low && value <= high {
		return nil
	}
	if list != "" {
		key = fmt.Sprint(list, ".", index, ".", key)
	}
	return &FieldError{key, fmt.Sprintf("%d is out of range: use %d to %d", value, low, high)}
}

// Validate returns a [*FieldError] if the deck cannot be raced.
func (d *Deck) Validate() error { return cmp.Or(d.ValidateMoves(), d.Circuit.Validate()) }

// ValidateMoves is Validate without the circuit card.
func (d *Deck) ValidateMoves() error {
	if len(d.Moves) != DeckCards {
		return &FieldError{"moves", fmt.Sprintf("has %d moves, but needs %d, one for each card", len(d.Moves), DeckCards)}
	}
	const most = MaxDeckFigure
	for i, m := range d.Moves {
		err := cmp.Or(
			outOfRange("moves", i, "straight", m.Straight, -most, most), outOfRange("moves", i, "straight_cost", m.StraightCost, -most, most),
			outOfRange("moves", i, "corner", m.Corner, -most, most), outOfRange("moves", i, "corner_cost", m.CornerCost, -most, most),
		)
		if err != nil {
			return err
		}
		if m.Risk && m.CornerCost <= 0 {
			return &FieldError{fmt.Sprint("moves.", i, ".risk"), "a car spins only when it cannot pay, so this needs a corner_cost of 1 or more"}
		}
	}
	return outOfRange("", 0, "reserve", d.Reserve, 0, MaxGauge-1)
}

// Validate returns a [*FieldError] if the card cannot be raced.
func (c *CircuitCard) Validate() error {
	if len(c.Corners) < 1 || len(c.Corners) > MaxCardCorners {
		return &FieldError{"corners", fmt.Sprintf("has %d rows, but needs 1 to %d", len(c.Corners), MaxCardCorners)}
	}
	const most = MaxAutomaSpeed
	least := int8(1)
	if c.Relative {
		least = -most
	}
	for i, row := range c.Corners {
		err := cmp.Or(
			outOfRange("corners", i, "zone", row.Zone, least, most), outOfRange("corners", i, "speed", row.Speed, least, most),
			outOfRange("corners", i, "pace", row.Pace, 1, most), outOfRange("corners", i, "last_pace", row.LastPace, 1, most),
		)
		if err != nil {
			return err
		}
	}
	return cmp.Or(
		outOfRange("", 0, "gauge", c.Gauge, 1, MaxGauge), outOfRange("", 0, "lift", c.Lift, 1, MaxGauge),
		outOfRange("", 0, "launch", c.Launch, 0, most), outOfRange("", 0, "start", c.Start, 0, most), outOfRange("", 0, "second", c.Second, 0, most),
		outOfRange("", 0, "sprint", c.Sprint, 1, most), outOfRange("", 0, "trim", c.Trim, -SpareCards, SpareCards),
	)
}
