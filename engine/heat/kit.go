package heat

import (
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// A kit is the part of a driver's piles that a [Pile] cannot hold: its special
// cards. The sets mean what a seat's piles of the same names do.
type kit struct {
	Owned Slots `json:"owned"`
	// Kinds has, for each owned slot, the card's index in the ruleset's Specials.
	Kinds   [slotCount]int8 `json:"kinds"`
	Hand    Slots           `json:"hand"`
	Deck    Slots           `json:"deck"`
	Discard Slots           `json:"discard"`
	Unshown Slots           `json:"unshown"`
	Shown   Slots           `json:"shown"`
	// Added is the part of Hand that was picked, a card at a time, for the play being chosen.
	Added Slots `json:"added"`
	// Top holds the slots of refreshed cards, which lie on the deck. The last is drawn first.
	Top  [MaxUpgrades]int8 `json:"top"`
	Tops int8              `json:"tops"`

	// Leaving is the upgrade that the driver gives up, which is hidden until all have picked one (X32).
	Leaving  Slots `json:"leaving,omitempty"`
	Tuning   int8  `json:"tuning,omitempty"`    // Heat and Stress added by choice (X29)
	HeatLost int8  `json:"heat_lost,omitempty"` // X25
}

// kit returns that of the seat on turn.
func (r *race) kit() *kit { return &r.Kits[r.OnTurn] }

func (k *kit) onTop() (slots Slots) {
	for _, slot := range k.Top[:k.Tops] {
		slots |= 1 << slot
	}
	return slots
}

// gain gives a card the first free slot among some, and returns that, or nothing if all are taken.
func (k *kit) gain(kind int8, among Slots) Slots {
	free := among &^ k.Owned
	if free == 0 {
		return 0
	}
	k.Kinds[free.First()] = kind
	k.Owned |= free & -free
	return free & -free
}

// distinct keeps the first of each kind of card.
func (k *kit) distinct(slots Slots) (firsts Slots) {
	var seen [2]uint64
	for card := range slots.Each() {
		kind := k.Kinds[card.First()]
		if word, bit := &seen[kind/64%2], uint64(1)<<(kind%64); *word&bit == 0 {
			*word |= bit
			firsts |= card
		}
	}
	return firsts
}

func (r *race) special(k *kit, card Slots) *Special { return &r.rules.Specials[k.Kinds[card.First()]] }

func (r *race) symbols(k *kit, cards Slots) Symbols {
	total := Symbols{Speeds: 1, Slipstreams: 1}
	for card := range cards.Each() {
		total.add(&r.special(k, card).Symbols)
	}
	return total
}

// those returns the cards among some that pass a test.
func (r *race) those(k *kit, among Slots, test func(*Special) bool) (cards Slots) {
	for card := range among.Each() {
		if test(r.special(k, card)) {
			cards |= card
		}
	}
	return cards
}

// cards are some plain and some special cards of one driver.
type cards struct {
	plain   Pile
	special Slots
}

func (c cards) size() int { return c.plain.Size() + c.special.Size() }

func (c *cards) add(more cards) { c.plain, c.special = c.plain+more.plain, c.special|more.special }

// take removes a random card, of which there must be one.
func (c *cards) take(rng *engine.RNG) (card cards) {
	i := rng.IntN(c.size())
	if i < c.plain.Size() {
		card.plain = c.plain.nth(i).Pile(1)
	} else {
		rest := c.special
		for range i - c.plain.Size() {
			rest &= rest - 1
		}
		card.special = rest & -rest
	}
	c.plain, c.special = c.plain-card.plain, c.special&^card.special
	return card
}

// canDraw reports whether the deck or the discard pile holds a card.
func (k *kit) canDraw(s *seat) bool {
	return s.Deck|s.Discard != 0 || k.Deck|k.Discard != 0 || k.Tops > 0
}

// draw is the seat's draw, for a driver with special cards.
func (k *kit) draw(s *seat) cards {
	if k.Tops > 0 {
		k.Tops--
		card := Slots(1) << k.Top[k.Tops]
		k.Top[k.Tops] = 0
		return cards{special: card}
	}
	if s.Deck == 0 && k.Deck == 0 {
		s.shuffle()
		k.Deck, k.Discard, k.Unshown = k.Discard, 0, 0
	}
	deck := cards{s.Deck, k.Deck}
	card := deck.take(&s.RNG)
	s.Deck, k.Deck = deck.plain, deck.special
	return card
}

// refill is the seat's refill, for a driver with special cards.
func (k *kit) refill(s *seat, hand int) {
	for n := s.Hand.Size() + k.Hand.Size(); n < hand && k.canDraw(s); n++ {
		known := k.Tops > 0
		card := k.draw(s)
		s.Hand += card.plain
		if k.Hand |= card.special; known {
			k.Shown |= card.special
		}
	}
}

// show takes cards out of the hand in everyone's sight.
func (k *kit) show(cards Slots) { k.Hand, k.Shown = k.Hand&^cards, k.Shown&^cards }

// spell names cards of the seat on turn, as in "2 S wings_6".
func (r *race) spell(c cards) string {
	text := spell(c.plain, &r.rules.Speeds)
	for card := range c.special.Each() {
		text += " " + r.special(r.kit(), card).Name
	}
	return strings.TrimSpace(text)
}
