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
		r.pay(s, r.boostCost(s), ByBoost)
		r.accelerate(s, r.flip(s), ByBoost)
	case Adrenaline: // H12
		r.Turn.Pushed = true
		r.accelerate(s, 1, ByAdrenaline)
	case Settle:
		r.cool(s, m.Cool)
		if r.slipstreams(int(s.Distance), s) != 0 {
			r.Phase = Slipping
			return
		}
		r.checkCorners(s)
	case Slipstream:
		if !r.slip(s, int(m.Number)) {
			r.checkCorners(s)
		}
	case StayOut:
		r.checkCorners(s)
	case Discard:
		r.discard(s, cards{m.Cards, m.Slots})
	default:
		r.applyExtra(s, m)
	}
}

// applyExtra plays an action with a verb of the modules.
func (r *race) applyExtra(s *seat, m *Move) {
	switch m.Verb {
	case Draft:
		r.pick(m.Number)
	case Swap:
		if m.Slots != 0 {
			r.swap(m.Slots, m.Number)
		}
		r.start()
	case GiveUp:
		r.giveUp(m.Slots)
	case Tune:
		r.tune(m.Number)
	case Mulligan:
		if m.Number > 0 {
			r.redraw(s)
		}
		if !r.askBehind() {
			r.Phase = roundOpening
		}
	case Add:
		r.kit().Added |= m.Slots
	case PayFor:
		r.payFor(s, m.Slots)
	case PickSpeed:
		r.driveSpecials(s, int(m.Number))
	case Refresh:
		if m.Slots == 0 {
			r.tidyUp(s)
		} else {
			r.refresh(s, m.Slots)
		}
	default:
		r.useSymbol(s, m)
	}
}

// reveal shows the gear and cards that a driver chose, and moves its car (H10, H11).
func (r *race) reveal(s *seat) {
	choice := s.Choice
	m := &moves[choice]
	played, gear := cards{m.Cards, m.Slots}, int(m.Gear)
	if r.modular {
		k := r.kit()
		if played.special, gear = played.special|k.Added, gear+k.Added.Size(); m.Verb == Clutter {
			played.special = k.Hand
		}
		k.show(played.special)
		k.Added, r.Effects.InPlay = 0, played.special
	}
	if m.Verb == Clutter {
		played.plain = s.Hand &^ Heat.every()
		played.plain += Heat.Pile(min(gear-played.size(), s.Hand.Count(Heat)))
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Played, Gear: gear, Cards: r.spell(played)})
	}
	r.pay(s, r.shiftCost(s, gear), ByShift)
	s.show(played.plain)
	s.Gear, s.Choice, s.Chosen, r.Turn.InPlay = int8(gear), 0, false, played.plain

	if m.Verb == Clutter { // H9
		s.Gear, s.Shown = 1, s.Hand // all can tell that only Heat is left
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Cluttered})
		}
		r.tidyUp(s)
		return
	}
	speed, flips := r.rules.PlaySpeed(choice), played.plain.Count(Stress)
	if played.special != 0 {
		r.playSpecials(s, played.special, speed, flips)
		return
	}
	for range flips {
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

// checkCorners is step 7, and leads on to step 8.
func (r *race) checkCorners(s *seat) {
	if r.modular {
		r.Effects.SuperCools, r.Effects.Drafts = 0, 0
	}
	spun := r.payCorners(s)
	if r.track.hasGravel && r.track.OnGravel(int(s.Space), int(s.Lane)) { // X14
		r.pay(s, min(r.rules.GravelCost, int(s.Engine)), ByGravel)
	}
	if r.modular && r.rules.Championship.Race > 0 {
		if spun && r.rules.Championship.Event == eliminationEvent {
			r.retire()
		} else if leads := r.leads(s); !spun {
			r.reward(s, leads)
		}
	}
	switch r.Phase, r.DiscardFrom = Discarding, 0; {
	case s.Distance >= r.Finish || s.Retired:
		r.tidyUp(s) // What it discards can no longer matter.
	case r.track.InTunnel(int(s.Space)): // H42
		r.endDiscards(s)
	}
}

// payCorners charges for each corner line crossed this turn, in order (H16, H19).
func (r *race) payCorners(s *seat) (spun bool) {
	speed, reached := int(r.Turn.Speed), int(min(s.Distance, r.Finish))
	for line := r.track.NextLine(int(r.Turn.Start)); line.At <= reached; line = r.track.NextLine(line.At) {
		limit, owed := line.Limit, max(0, speed-line.Limit)
		if r.modular {
			added := int(r.Effects.Limit)
			limit, owed = max(0, r.Road.Limit(line)+added), r.Road.Owed(line, speed, added)
		}
		paid := min(owed, int(s.Engine))
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Cornered, To: line.At, Speed: speed, Limit: limit, Name: r.track.Corners[line.Corner].Name})
		}
		r.pay(s, paid, ByCorner)
		if paid < owed {
			r.spin(s, line) // H17: later corners are not checked.
			return true
		}
	}
	return false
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

// discard is step 8 (H20). Special cards go first, one at a time, and then any Heat (X20).
// Then an action names four plain cards at most, so a larger discard goes on in further
// actions, from the lowest card up.
func (r *race) discard(s *seat, c cards) {
	s.Hand -= c.plain
	s.Discard += c.plain
	s.Unshown += c.plain
	if c != (cards{}) {
		s.Shown &^= r.rules.Discardable // any of those may have gone
		if r.modular {
			k := r.kit()
			k.Hand, k.Discard, k.Unshown, k.Shown = k.Hand&^c.special, k.Discard|c.special, k.Unshown|c.special, 0
			if r.Effects.Settled = ^c.special.after(); c.special == 0 {
				r.Effects.Settled = ^Slots(0)
			}
		}
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Discarded, Count: c.size()})
		}
	}
	if c.plain.Size() == MaxGear {
		r.DiscardFrom = c.plain.highest()
	} else if c.special == 0 && c.plain != Heat.Pile(1) || r.rules.event(oneDiscardEvent) {
		r.endDiscards(s)
	}
}

// endDiscards leads on to step 9, by way of any cards that refresh.
func (r *race) endDiscards(s *seat) {
	if r.modular {
		if r.rules.event(heatLossEvent) && r.crosses(s, r.track.Spaces) {
			r.loseHeat(s)
		}
		if r.Effects.Settled, r.DiscardFrom = 0, 0; r.refreshable() != 0 {
			r.Phase = Refreshing
			return
		}
	}
	r.tidyUp(s)
}

// tidyUp is step 9 (H21).
func (r *race) tidyUp(s *seat) {
	s.Discard += r.Turn.InPlay
	if r.Turn.InPlay, r.DiscardFrom = 0, 0; r.modular {
		r.clearSpecials()
	}
	r.refill(s)
	r.endTurn(s)
}
