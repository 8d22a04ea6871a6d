package heat

import "github.com/pitwall-rl/pitwall/engine"

// apply plays a legal action.
func (r *race) apply(a engine.Action) {
	s, m := &r.Seats[r.OnTurn], &moves[a]
	switch m.Verb {
	case Play, Clutter:
		s.Choice, s.Chosen = a, true
		r.askNextDriver(r.OnTurn + 1)
	case Boost: // H14
		r.cool(s, m.Cool)
		r.Turn.Boosted = true
		r.pay(s, r.rules.BoostCost, ByBoost)
		r.accelerate(s, r.flip(s), ByBoost)
	case Adrenaline: // H12
		r.Turn.Pushed = true
		r.accelerate(s, 1, ByAdrenaline)
	case Settle:
		r.cool(s, m.Cool)
		if r.slipstreamTo(int(s.Distance), s) > int(s.Distance) {
			r.Phase = Slipping
			return
		}
		r.checkCorners(s)
	case Slipstream: // H15
		r.move(s, r.rules.Slipstream, BySlipstream)
		r.checkCorners(s)
	case StayOut:
		r.checkCorners(s)
	case Discard:
		r.discard(s, m.Cards)
	}
}

// reveal shows the gear and cards that a driver chose, and moves its car (H10, H11).
func (r *race) reveal(s *seat) {
	choice := s.Choice
	m := &moves[choice]
	cards := m.Cards
	if m.Verb == Clutter {
		cards = s.Hand &^ Heat.every()
		cards += Heat.Pile(min(int(m.Gear)-cards.Size(), s.Hand.Count(Heat)))
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Played, Gear: int(m.Gear), Cards: spell(cards, &r.rules.Speeds)})
	}
	cost, _ := r.rules.ShiftCost(int(s.Gear), int(m.Gear))
	r.pay(s, cost, ByShift)
	s.show(cards)
	s.Gear, s.Choice, s.Chosen, r.Turn.InPlay = m.Gear, 0, false, cards

	if m.Verb == Clutter { // H9
		s.Gear, s.Shown = 1, s.Hand // all can tell that only Heat is left
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Cluttered})
		}
		r.tidyUp(s)
		return
	}
	speed := r.rules.PlaySpeed(choice)
	for range cards.Count(Stress) {
		speed += r.flip(s)
	}
	r.accelerate(s, speed, ByCards)
	r.Phase = Reacting
}

// accelerate makes a move that counts towards the turn's speed.
func (r *race) accelerate(s *seat, speed int, by Cause) {
	r.Turn.Speed += int16(speed)
	r.move(s, speed, by)
}

// checkCorners charges for each corner line crossed this turn, in order (H16, H19).
func (r *race) checkCorners(s *seat) {
	speed, reached := int(r.Turn.Speed), int(min(s.Distance, r.Finish))
	for line := r.track.NextLine(int(r.Turn.Start)); line.At <= reached; line = r.track.NextLine(line.At) {
		owed := max(0, speed-line.Limit)
		paid := min(owed, int(s.Engine))
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Cornered, To: line.At, Speed: speed, Limit: line.Limit})
		}
		r.pay(s, paid, ByCorner)
		if paid < owed {
			r.spin(s, line) // H17: later corners are not checked.
			break
		}
	}
	r.Phase, r.DiscardFrom = Discarding, 0
	if s.Distance >= r.Finish {
		r.tidyUp(s) // What it discards can no longer matter.
	}
}

// spin sends a car back before a corner line (H17, H18).
func (r *race) spin(s *seat, line Line) {
	from := int(s.Distance)
	to, lane := r.freeSpot(line.At-1, s)
	r.put(s, to, lane)
	stress := min(r.rules.SpinStress[s.Gear], int(r.StressSupply))
	r.StressSupply -= int8(stress)
	s.Hand += Stress.Pile(stress)
	s.Shown += Stress.Pile(stress)
	s.Gear = 1
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Spun, From: from, To: to, Lane: int(lane), Count: stress})
	}
}

// discard is step 8 (H20). An action names four cards at most, so a larger
// discard goes on in further actions, from the lowest card up.
func (r *race) discard(s *seat, cards Pile) {
	s.Hand -= cards
	s.Discard += cards
	s.Unshown += cards
	if cards != 0 {
		s.Shown &^= r.rules.Discardable // any of those may have gone
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Discarded, Count: cards.Size()})
		}
	}
	if cards.Size() == MaxGear {
		r.DiscardFrom = cards.highest()
		return
	}
	r.tidyUp(s)
}

// tidyUp is step 9 (H21).
func (r *race) tidyUp(s *seat) {
	s.Discard += r.Turn.InPlay
	r.Turn.InPlay, r.DiscardFrom = 0, 0
	s.refill(r.rules.Deck.Hand)
	r.endTurn(s)
}
