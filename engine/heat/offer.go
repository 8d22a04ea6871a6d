package heat

// offer fills the menu with the actions open to the seat on turn.
func (r *race) offer() {
	s := &r.Seats[r.OnTurn]
	switch r.Phase {
	case Playing:
		r.offerSets(&r.Menu, s.Hand, r.gearsInReach(s), 0, (s.Hand &^ Heat.every()).Size())
	case Reacting:
		r.Menu = menu{r.reactions(s)}
	case Slipping:
		r.Menu = menu{1 << (slipstream - stayOut)}
		if !r.rules.MustSlipstream || r.modular && r.Effects.Slipped > 0 { // X13 is optional
			r.Menu.add(0)
		}
	case Discarding:
		discards.within(&r.Menu, &discards[0][MaxGear], s.Hand&r.rules.Discardable&^(r.DiscardFrom.Pile(1)-1))
	default:
		r.Menu = menu{}
	}
	if r.modular {
		r.offerExtras(s)
	}
}

// gearsUpTo is a bit set of gears, bit 0 being first gear.
func gearsUpTo(gear int) uint { return 1<<min(gear, MaxGear) - 1 }

// gearsInReach is the bit set of gears that a driver can pay to shift to (H7, H41).
func (r *race) gearsInReach(s *seat) uint {
	span := uint(0b01110) // the gears from two down to two up
	if int(s.Engine) >= r.rules.DoubleShiftCost {
		span = 0b11111
	}
	if r.track.IsFlooded(int(s.Space)) {
		if left := int(s.Engine) - r.rules.FloodCost; left < 0 {
			span &^= 0b00011
		} else if left < r.rules.DoubleShiftCost {
			span &^= 0b00001
		}
	}
	return span << s.Gear >> 3 & gearsUpTo(MaxGear)
}

// shiftCost is the Heat for a shift to a gear within reach (H7, H41).
func (r *race) shiftCost(s *seat, gear int) (cost int) {
	by := gear - int(s.Gear)
	if by == 2 || by == -2 {
		cost = r.rules.DoubleShiftCost
	}
	if by < 0 && r.track.IsFlooded(int(s.Space)) {
		cost += r.rules.FloodCost
	}
	return cost
}

// offerSets lists the sets of plain cards that fill a gear within reach beside
// so many added cards, for a hand with so many more that can be played (H8, H9).
func (r *race) offerSets(m *menu, hand Pile, reach uint, added, playable int) {
	filled := reach & gearsUpTo(added+playable)
	plays.within(m, &playsInGear[filled>>added], hand)
	if added == 0 && (filled == 0 || r.rules.DeliberateClutter) {
		m[firstClutter/64] |= uint64(reach&^filled) << (firstClutter % 64)
	}
}

// boostCost is the Heat for a boost from where the car stands (H14, H36).
func (r *race) boostCost(s *seat) int {
	if r.sector(int(s.Distance)) == FreeBoost {
		return 0
	}
	return r.rules.BoostCost
}

// reactions is the menu of step 5. Cooling rides on the action that follows it,
// which saves a decision for each card and loses no choice.
func (r *race) reactions(s *seat) (open uint64) {
	cooling, boostCost := r.coolable(s), r.rules.BoostCost
	if cooling > 0 {
		cooling = min(cooling, r.allowance(s), maxCooling)
	}
	if r.modular {
		boostCost = r.boostCost(s)
	}
	open = 1<<(cooling+1) - 1
	if !r.Turn.Boosted {
		least, most := max(0, boostCost-int(s.Engine)), cooling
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

// allowance is how much more gear, adrenaline, cards and road let this turn cool (H12, H13).
func (r *race) allowance(s *seat) int {
	left := r.rules.Cooldown[s.Gear] - int(r.Turn.Cooled)
	if spent := r.rules.AdrenalineEither && r.Turn.Pushed; s.Adrenaline && !spent {
		left++
	}
	if !r.modular {
		return left
	}
	switch sector := r.sector(int(s.Distance)); {
	case sector == NoCooldown:
		return 0
	case sector == CooldownPlus1 && !r.Effects.RoadCooled:
		left++
	}
	return left + int(r.Effects.Cooling)
}

// canPush reports whether adrenaline's extra space is still to be had (H12, X36).
func (r *race) canPush(s *seat) bool {
	if !s.Adrenaline || r.Turn.Pushed {
		return false
	}
	spent := r.rules.AdrenalineEither && int(r.Turn.Cooled) > r.rules.Cooldown[s.Gear]+int(r.Effects.Cooling)
	late := r.rules.AdrenalineFirst && (r.Turn.Boosted || r.Effects.Reacted)
	return !spent && !late
}
