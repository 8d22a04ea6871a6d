package heat

// offer fills the menu with the actions open to the seat on turn.
func (r *race) offer() {
	s := &r.Seats[r.OnTurn]
	switch r.Phase {
	case Playing:
		r.offerPlays(&r.Menu, s)
	case Reacting:
		r.Menu = menu{r.reactions(s)}
	case Slipping:
		r.Menu = menu{1 << (slipstream - stayOut)}
		if !r.rules.MustSlipstream {
			r.Menu.add(0)
		}
	case Discarding:
		discards.within(&r.Menu, &discards[0][MaxGear], s.Hand&r.rules.Discardable&^(r.DiscardFrom.Pile(1)-1))
	default:
		r.Menu = menu{}
	}
}

// offerPlays lists the gears within reach, each with its sets of cards (H7 to H9).
func (r *race) offerPlays(m *menu, s *seat) {
	span := uint(0b01110) // the gears from two down to two up
	if int(s.Engine) >= r.rules.DoubleShiftCost {
		span = 0b11111
	}
	reach := span << s.Gear >> 3 & (1<<MaxGear - 1)
	playable := (s.Hand &^ Heat.every()).Size()
	filled := reach & (1<<min(playable, MaxGear) - 1)

	plays.within(m, &playsInGear[filled], s.Hand)
	if filled == 0 || r.rules.DeliberateClutter {
		m[firstClutter/64] |= uint64(reach&^filled) << (firstClutter % 64)
	}
}

// reactions is the menu of step 5. Cooling rides on the action that follows it,
// which saves a decision for each card and loses no choice.
func (r *race) reactions(s *seat) (open uint64) {
	cooling := r.coolingLeft(s)
	open = 1<<(cooling+1) - 1
	if !r.Turn.Boosted {
		least, most := max(0, r.rules.BoostCost-int(s.Engine)), cooling
		if !r.rules.CoolFromDiscard {
			// Heat in the hand can as well be cooled after the flip. Heat in the
			// discard pile cannot: the flip may shuffle it away.
			most = min(most, least)
		}
		for n := least; n <= most; n++ {
			open |= 1 << (firstBoost - firstSettle + n)
		}
	}
	if r.canPush(s) {
		open |= 1 << (takeAdrenaline - firstSettle)
	}
	return open
}

// allowance is how much more the gear and adrenaline let this turn cool (H12, H13).
func (r *race) allowance(s *seat) int {
	left := r.rules.Cooldown[s.Gear] - int(r.Turn.Cooled)
	if spent := r.rules.AdrenalineEither && r.Turn.Pushed; s.Adrenaline && !spent {
		left++
	}
	return left
}

func (r *race) coolingLeft(s *seat) int { return min(r.allowance(s), r.coolable(s)) }

// canPush reports whether adrenaline's extra space is still to be had (H12).
func (r *race) canPush(s *seat) bool {
	spent := r.rules.AdrenalineEither && int(r.Turn.Cooled) > r.rules.Cooldown[s.Gear]
	return s.Adrenaline && !r.Turn.Pushed && !spent
}
