// Package decks keeps the automa decks of a race, as a plain value.
package decks

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Set has an entry for each seat.
type Set [engine.MaxCars]Seat

// A Seat is a car's counter and, for the first car of those that share a deck, that deck.
type Seat struct {
	Driven bool        `json:"driven"` // by an automa
	Owner  int8        `json:"owner"`  // the seat that has its deck
	Pace   engine.Pace `json:"pace"`

	Counter engine.Counter                           `json:"counter,omitzero"`
	Cards   [engine.MaxAutomaCards]engine.AutomaCard `json:"cards,omitzero"`
	Count   int8                                     `json:"count,omitzero"`
	// Flipped has a bit for each card flipped since the shuffle.
	Flipped uint32 `json:"flipped,omitzero"`
}

// Lay sets out the decks of a valid set-up on an empty table.
func (t *Set) Lay(setup *engine.Setup) {
	for i, pilot := range setup.Pilots[:setup.Cars] {
		deck := pilot.Automa
		if deck == nil {
			continue
		}
		owner := slices.IndexFunc(setup.Pilots[:], func(p engine.Pilot) bool {
			return p.Automa != nil && p.Automa.Counter == deck.Counter && slices.Equal(p.Automa.Cards, deck.Cards)
		})
		if t[i].Driven, t[i].Owner = true, int8(owner); owner == i {
			t[i].Counter, t[i].Count = deck.Counter, int8(copy(t[i].Cards[:], deck.Cards))
		}
	}
}

// Left has a bit for each card that a seat may flip next.
func (t *Set) Left(seat int) uint32 {
	deck := &t[t[seat].Owner]
	whole := uint32(1)<<deck.Count - 1
	if left := whole &^ deck.Flipped; left != 0 {
		return left
	}
	return whole
}

// Card returns a card of a seat's deck.
func (t *Set) Card(seat, card int) *engine.AutomaCard { return &t[t[seat].Owner].Cards[card] }

// Flip draws a seat's next card.
func (t *Set) Flip(seat int, rng *engine.RNG) (card int) {
	deck, left := &t[t[seat].Owner], t.Left(seat)
	deck.Flipped &^= left
	for range rng.IntN(bits.OnesCount32(left)) {
		left &= left - 1
	}
	card = bits.TrailingZeros32(left)
	deck.Flipped |= 1 << card
	return card
}

// Note sets a seat's counter after a move.
func (t *Set) Note(seat, moved int) { t[seat].Pace = t[t[seat].Owner].Counter.After(moved) }

// Check reports a table that cannot be raced.
func (t *Set) Check() error {
	for _, s := range t {
		if !s.Driven {
			continue
		}
		if s.Pace > engine.Fast || s.Owner < 0 || int(s.Owner) >= len(t) || uint8(t[s.Owner].Count) > engine.MaxAutomaCards {
			return errors.New("an automa has no deck")
		}
		deck := &t[s.Owner]
		if err := (&engine.Automa{Counter: deck.Counter, Cards: deck.Cards[:deck.Count]}).Validate(); err != nil {
			return err
		}
	}
	return nil
}
