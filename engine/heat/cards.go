package heat

import "math/bits"

// A Card is a kind of card. The kinds below Stress are the numbered cards from
// the slowest up; under the presets each one's index is its speed.
type Card uint8

// The kinds of card without a number.
const (
	Stress Card = 6
	Heat   Card = 7
)

// A Pile is an unordered heap of cards: one byte for the count of each kind.
// Piles can be added, and a part can be subtracted from the whole.
//
// A deck is a Pile too. Drawing at random from it is the same as drawing from
// the top after a shuffle, and leaves no order in the state to hide or redraw.
type Pile uint64

const (
	everyByte = 0x0101010101010101
	// maxPile is the most cards for which nth's sums stay clear of the bytes' top bits.
	maxPile = 127
)

// Pile returns n cards of this kind.
func (c Card) Pile(n int) Pile { return Pile(n) << (c & 7 * 8) }

// every is a mask that keeps this kind's cards of a pile.
func (c Card) every() Pile { return c.Pile(0xff) }

// Count is the number of cards of one kind.
func (p Pile) Count(c Card) int { return int(uint8(p >> (c & 7 * 8))) }

// Size is the number of cards.
func (p Pile) Size() int { return int(p * everyByte >> 56) }

// nth returns the card at index i, were the pile sorted.
func (p Pile) nth(i int) Card {
	beyond := (p*everyByte + Pile(maxPile-i)*everyByte) & (everyByte << 7)
	return Card(bits.TrailingZeros64(uint64(beyond)) / 8)
}

// highest returns the last card, were the pile sorted.
func (p Pile) highest() Card { return Card((bits.Len64(uint64(p)) - 1) / 8) }

// without removes from p as many of q's cards as it has.
func (p Pile) without(q Pile) Pile {
	for c := range Heat + 1 {
		p -= c.Pile(min(p.Count(c), q.Count(c)))
	}
	return p
}

// Holds reports whether every card of part is in p.
func (p Pile) Holds(part Pile) bool { return part.without(p) == 0 }
