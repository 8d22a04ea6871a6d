package decks

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// Automa returns a copy of the deck that moves a seat's car, or nil if none does.
func (t *Set) Automa(seat int) *engine.Automa {
	if !t[seat].Driven {
		return nil
	}
	deck := &t[t[seat].Owner]
	return &engine.Automa{Counter: deck.Counter, Cards: slices.Clone(deck.Cards[:deck.Count])}
}
