package heat

import "github.com/pitwall-rl/pitwall/engine"

// take removes a random card from a pile that has one.
func take(p *Pile, rng *engine.RNG) Card {
	c := p.nth(rng.IntN(p.Size()))
	*p -= c.Pile(1)
	return c
}

// draw takes the deck's next card, shuffling the discard pile if need be (H5).
// One of the two must hold a card.
func (s *seat) draw() Card {
	if s.Deck == 0 {
		s.shuffle()
	}
	return take(&s.Deck, &s.RNG)
}

func (s *seat) shuffle() { s.Deck, s.Discard, s.Unshown = s.Discard, 0, 0 }

// refill draws up to the hand size (H21).
func (r *race) refill(s *seat) {
	hand := r.rules.Deck.Hand
	if r.modular {
		r.kit().refill(s, hand)
		return
	}
	for missing := hand - s.Hand.Size(); missing > 0 && s.Deck|s.Discard != 0; {
		if s.Deck == 0 {
			s.shuffle()
		}
		// The same draws as draw makes, kept in registers.
		deck, rng, size := s.Deck, s.RNG, s.Deck.Size()
		for left := max(0, size-missing); size > left; size, missing = size-1, missing-1 {
			deck -= deck.nth(rng.IntN(size)).Pile(1)
		}
		s.Hand, s.Deck, s.RNG = s.Hand+s.Deck-deck, deck, rng
	}
}

// show takes cards out of the hand in everyone's sight.
func (s *seat) show(cards Pile) {
	s.Hand -= cards
	if s.Shown != 0 {
		s.Shown = s.Shown.without(cards)
	}
}

// recover takes cards of one kind out of the discard pile in everyone's sight, those known to lie there first.
func (s *seat) recover(cards Pile) {
	if s.Unshown != 0 {
		s.Unshown -= cards.without(s.Discard - s.Unshown)
	}
	s.Discard -= cards
}

// pay moves Heat from the engine to the discard pile (H4).
func (r *race) pay(s *seat, heat int, by Cause) {
	s.Engine -= int8(heat)
	s.Discard += Heat.Pile(heat)
	if r.listener != nil && heat > 0 {
		r.tell(r.OnTurn, Event{Kind: Paid, By: by, Heat: heat})
	}
}

// flip turns cards until a Speed card shows, and returns its number (H10).
func (r *race) flip(s *seat) int {
	if (s.Deck|s.Discard)&r.rules.SpeedCards == 0 {
		return 0
	}
	if r.modular {
		r.Effects.Flips++
	}
	for {
		var card cards
		if r.modular {
			card = r.kit().draw(s)
			r.kit().Discard |= card.special // H30
		} else {
			card.plain = s.draw().Pile(1)
		}
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Flipped, Cards: r.spell(card)})
		}
		if card.plain&r.rules.SpeedCards != 0 {
			r.Turn.InPlay += card.plain
			return r.rules.Speeds[card.plain.highest()]
		}
		s.Discard += card.plain
	}
}

// coolable is the Heat that cooling can reach (H13).
func (r *race) coolable(s *seat) int {
	if r.rules.CoolFromDiscard {
		return s.Discard.Count(Heat)
	}
	return s.Hand.Count(Heat)
}

func (r *race) cool(s *seat, heat int8) {
	if heat > 0 { // Most often it is not, and this much is inlined.
		r.returnHeat(s, heat)
	}
}

func (r *race) returnHeat(s *seat, heat int8) {
	if cards := Heat.Pile(int(heat)); r.rules.CoolFromDiscard {
		s.recover(cards)
	} else {
		s.show(cards)
	}
	s.Engine += heat
	r.Turn.Cooled += heat
	if r.sector(int(s.Distance)) == CooldownPlus1 && !r.Effects.RoadCooled {
		r.Effects.Cooling, r.Effects.RoadCooled = r.Effects.Cooling+1, true
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Cooled, Heat: int(heat)})
	}
}
