package decks

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// This file has the decks of the first design, in which each car flips a card of its own.

func (t *Set) layAutoma(setup *engine.Setup, seat int) {
	deck := setup.Pilots[seat].Automa
	owner := slices.IndexFunc(setup.Pilots[:], func(p engine.Pilot) bool {
		return p.Automa != nil && p.Automa.Counter == deck.Counter && slices.Equal(p.Automa.Cards, deck.Cards)
	})
	if t[seat].Driven, t[seat].Owner = true, int8(owner); owner == seat {
		t[seat].Counter, t[seat].Count = deck.Counter, int8(copy(t[seat].Cards[:], deck.Cards))
	}
}

// Automa returns a copy of the deck of the first design that moves a seat's car, or nil if none does.
func (t *Set) Automa(seat int) *engine.Automa {
	if !t[seat].Driven || t.HasGauge(seat) {
		return nil
	}
	deck := &t[t[seat].Owner]
	return &engine.Automa{Counter: deck.Counter, Cards: slices.Clone(deck.Cards[:deck.Count])}
}

// Card returns a card of a seat's deck.
func (t *Set) Card(seat, card int) *engine.AutomaCard { return &t[t[seat].Owner].Cards[card] }

// Note sets a seat's counter after a move.
func (t *Set) Note(seat, moved int) { t[seat].Pace = t[t[seat].Owner].Counter.After(moved) }
