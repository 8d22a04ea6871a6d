// Package decks keeps the automa decks of a race, as a plain value.
package decks

import (
	"cmp"
	"errors"
	"math/bits"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Set has an entry for each seat.
type Set [engine.MaxCars]Seat

// A Seat is a car's deck and, for the first car of those that share a pile, that pile.
type Seat struct {
	Driven bool `json:"driven"` // by a deck of either design
	Owner  int8 `json:"owner"`  // the seat that has its pile

	// These four are for the first design.
	Pace    engine.Pace                              `json:"pace"`
	Counter engine.Counter                           `json:"counter,omitzero"`
	Cards   [engine.MaxAutomaCards]engine.AutomaCard `json:"cards,omitzero"`
	Count   int8                                     `json:"count,omitzero"`

	// Flipped has a bit for each card flipped since the shuffle.
	Flipped uint32 `json:"flipped,omitzero"`
	Car     `json:"deck,omitzero"`
}

// A Car is an [engine.Deck] in a race.
type Car struct {
	Gauge int8 `json:"gauge"`
	Row   int8 `json:"row"`
	// FaceUp is the pile's latest card, and Round the round that it was flipped in.
	FaceUp int8  `json:"face_up"`
	Round  int32 `json:"round"`

	Reserve     int8                                    `json:"reserve"`
	CornerCount int8                                    `json:"corner_count"`
	Figures     engine.CircuitFigures                   `json:"figures"`
	Corners     [engine.MaxCardCorners]engine.CornerRow `json:"corners"`
	Moves       [engine.DeckCards]engine.DeckMove       `json:"moves"`
}

// Deck returns the car's deck, which shares its memory.
func (c *Car) Deck() engine.Deck {
	return engine.Deck{Moves: c.Moves[:], Reserve: c.Reserve, Circuit: engine.CircuitCard{CircuitFigures: c.Figures, Corners: c.Corners[:c.CornerCount]}}
}

// Plan is the turn that a card gives the car.
func (c *Car) Plan(card int, road engine.Road, s engine.Situation) engine.Drive {
	deck := c.Deck()
	s.Gauge = int(c.Gauge)
	return deck.Plan(c.Moves[engine.MoveOn(card, int(c.Row))], road, s)
}

// Pay takes what it can of a cost from the gauge, and returns how much that was.
func (c *Car) Pay(cost int) (paid int) {
	paid = min(cost, int(c.Gauge))
	c.Gauge -= int8(paid)
	return paid
}

// Lay sets out the decks of a valid set-up on an empty table.
func (t *Set) Lay(setup *engine.Setup) {
	for seat, pilot := range setup.Pilots[:setup.Cars] {
		if pilot.Automa != nil {
			t.layAutoma(setup, seat)
		} else if pilot.Deck != nil {
			t.layDeck(seat, pilot.Deck)
		}
	}
}

func (t *Set) layDeck(seat int, deck *engine.Deck) {
	s := &t[seat]
	s.Driven, s.Owner, s.Gauge, s.Reserve, s.Figures = true, int8(seat), deck.Circuit.Gauge, deck.Reserve, deck.Circuit.CircuitFigures
	s.CornerCount = int8(copy(s.Corners[:], deck.Circuit.Corners))
	copy(s.Moves[:], deck.Moves)
	for other := range seat {
		if o := &t[other]; t.HasGauge(other) && o.Moves == s.Moves && o.Figures.Trim == s.Figures.Trim {
			s.Owner, s.Row = o.Owner, (o.Row+1)%engine.DeckRows
		}
	}
}

// HasGauge reports whether an [engine.Deck] moves a seat's car.
func (t *Set) HasGauge(seat int) bool { return t[seat].CornerCount > 0 }

// Deck returns a copy of the [engine.Deck] that moves a seat's car, or nil if none does.
func (t *Set) Deck(seat int) *engine.Deck {
	if !t.HasGauge(seat) {
		return nil
	}
	deck := t[seat].Deck()
	return &engine.Deck{Moves: slices.Clone(deck.Moves), Reserve: deck.Reserve, Circuit: deck.Circuit.Clone()}
}

// Seen returns what all can see of a seat's car, if an [engine.Deck] moves it.
func (t *Set) Seen(seat int) (car engine.DeckCar, ok bool) {
	if !t.HasGauge(seat) {
		return car, false
	}
	s := &t[seat]
	car = engine.DeckCar{Level: int(s.Figures.Level), Gauge: int(s.Gauge), Full: int(s.Figures.Gauge), Reserve: int(s.Reserve), Row: int(s.Row) + 1}
	if pile := &t[s.Owner]; pile.Round > 0 {
		car.Card = int(pile.FaceUp) + 1
	}
	return car, true
}

// Left has a bit for each card that a seat may flip next.
func (t *Set) Left(seat int) uint32 {
	pile := &t[t[seat].Owner]
	whole := uint32(1)<<pile.Count - 1
	if t.HasGauge(seat) {
		whole = pile.Figures.InPlay()
	}
	return cmp.Or(whole&^pile.Flipped, whole)
}

// Flip draws the next card of a seat's pile.
func (t *Set) Flip(seat int, rng *engine.RNG) (card int) {
	pile, left := &t[t[seat].Owner], t.Left(seat)
	pile.Flipped &^= left
	for range rng.IntN(bits.OnesCount32(left)) {
		left &= left - 1
	}
	card = bits.TrailingZeros32(left)
	pile.Flipped |= 1 << card
	return card
}

// CardOf returns a round's card for a seat. The first car of a pile to ask flips it.
func (t *Set) CardOf(round int32, seat int, rng *engine.RNG) int {
	pile := &t[t[seat].Owner]
	if pile.Round != round {
		pile.FaceUp, pile.Round = int8(t.Flip(seat, rng)), round
	}
	return int(pile.FaceUp)
}

// Check reports a table that cannot be raced.
func (t *Set) Check() error {
	for seat := range t {
		if err := t.check(seat); err != nil {
			return err
		}
	}
	return nil
}

var errNoDeck = errors.New("an automa has no deck")

func (t *Set) check(seat int) error {
	s := &t[seat]
	if !s.Driven && s.CornerCount == 0 {
		return nil
	}
	if !s.Driven || s.Owner < 0 || int(s.Owner) >= len(t) || t.HasGauge(seat) != t.HasGauge(int(s.Owner)) {
		return errNoDeck
	}
	pile := &t[s.Owner]
	switch {
	case s.Pace > engine.Fast, uint8(pile.Count) > engine.MaxAutomaCards, uint8(s.CornerCount) > engine.MaxCardCorners:
		return errNoDeck
	case !t.HasGauge(seat):
		return (&engine.Automa{Counter: pile.Counter, Cards: pile.Cards[:pile.Count]}).Validate()
	case uint8(s.Gauge) > engine.MaxGauge, uint8(s.Row) >= engine.DeckRows, uint8(s.FaceUp) >= engine.DeckCards:
		return errors.New("an automa's gauge, row or card does not exist")
	}
	deck := s.Deck()
	return deck.Validate()
}
