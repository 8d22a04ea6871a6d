package engine

import (
	"cmp"
	"fmt"
)

// Limits of an [Automa].
const (
	MaxAutomaCards  = 18
	MaxAutomaSpeed  = 40
	MaxAutomaCorner = 9 // either way
	MaxAutomaWait   = 9
)

// An Automa is a deck of the first design, which [Deck] succeeds. It moves cars by the procedure
// of [AutomaCard.Move]. Cars with equal decks share one: each flips a card of
// its own, and the deck is shuffled when it runs out.
type Automa struct {
	Counter Counter      `json:"counter" file:"required"`
	Cards   []AutomaCard `json:"cards" file:"required"`
}

// A Counter sorts a car's last move into a [Pace].
type Counter struct {
	SlowUpTo int8 `json:"slow_up_to" file:"required"`
	FastFrom int8 `json:"fast_from" file:"required"`
}

// A Pace is all that an automa remembers of its last move.
type Pace uint8

// A car is Slow on the grid and after a spin.
const (
	Slow Pace = iota
	Steady
	Fast
)

// After returns the pace that a move of so many spaces or rows leaves.
func (c Counter) After(moved int) Pace {
	switch {
	case moved <= int(c.SlowUpTo):
		return Slow
	case moved < int(c.FastFrom):
		return Steady
	}
	return Fast
}

// An AutomaCard is one turn of an [Automa].
type AutomaCard struct {
	// The move on an open road, at each pace.
	Slow   int8 `json:"slow" file:"required"`
	Steady int8 `json:"steady" file:"required"`
	Fast   int8 `json:"fast" file:"required"`
	// Corner is added to a corner's limit, and may be negative.
	Corner int8 `json:"corner" file:"required"`
	// Wait is the room left before a corner that the car cannot take yet.
	Wait int8 `json:"wait" file:"required"`
	// Spin makes the car spin at a corner that it would have taken.
	Spin bool `json:"spin,omitempty"`
	// Overtake lets a Formula car pass through others. In Heat all cars do.
	Overtake bool `json:"overtake,omitempty"`
}

// An Approach is what an automa reads off the board.
type Approach struct {
	// Corner is the least move that takes the car into the next corner, and Second
	// into the one after it. Each is [NoCorner] if the finish comes first.
	Corner, Second int
	Limit          int // of the next
}

// NoCorner is further than any move.
const NoCorner = 1 << 20

// Open is the move on an open road.
func (c *AutomaCard) Open(pace Pace) int { return int([...]int8{c.Slow, c.Steady, c.Fast}[pace]) }

// Move returns how far the card takes a car on an empty track. If it spins, that is just into the corner.
func (c *AutomaCard) Move(pace Pace, road Approach) (spaces int, spins bool) {
	open := c.Open(pace)
	switch through := min(open, road.Limit+int(c.Corner)); {
	case open < road.Corner:
		return open, false
	case through < road.Corner:
		return max(1, road.Corner-1-int(c.Wait)), false
	case c.Spin:
		return road.Corner, true
	default:
		return min(through, road.Second-1), false
	}
}

// Validate returns a [*FieldError] if the deck cannot be raced.
func (a *Automa) Validate() error {
	switch c := a.Counter; {
	case len(a.Cards) < 1 || len(a.Cards) > MaxAutomaCards:
		return &FieldError{"cards", fmt.Sprintf("has %d cards, but needs 1 to %d", len(a.Cards), MaxAutomaCards)}
	case c.SlowUpTo < 0 || c.SlowUpTo >= MaxAutomaSpeed:
		return &FieldError{"counter.slow_up_to", fmt.Sprintf("%d is out of range: use 0 to %d", c.SlowUpTo, MaxAutomaSpeed-1)}
	case int(c.FastFrom) < int(c.SlowUpTo)+2:
		return &FieldError{"counter.fast_from", fmt.Sprintf("%d leaves no steady move between slow and fast: use %d or more", c.FastFrom, c.SlowUpTo+2)}
	}
	spins := 0
	for i, card := range a.Cards {
		err := cmp.Or(
			outOfRange("cards", i, "slow", card.Slow, 1, MaxAutomaSpeed), outOfRange("cards", i, "steady", card.Steady, 1, MaxAutomaSpeed),
			outOfRange("cards", i, "fast", card.Fast, 1, MaxAutomaSpeed),
			outOfRange("cards", i, "corner", card.Corner, -MaxAutomaCorner, MaxAutomaCorner), outOfRange("cards", i, "wait", card.Wait, 0, MaxAutomaWait),
		)
		if err != nil {
			return err
		}
		if card.Spin {
			spins++
		}
	}
	if spins == len(a.Cards) {
		return &FieldError{"cards", "every card spins, so the car would never take a corner"}
	}
	return nil
}
