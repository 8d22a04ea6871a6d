package heat

import "slices"

// slipstreams returns the lengths of slipstream on offer from a distance, as spaces added
// to the car's slipLength. Of two that end alike it has the shorter (H15, H33, H36, X35).
func (r *race) slipstreams(from int, self *seat) (offered Sums) {
	space := int16(r.track.Space(from))
	next := space + 1
	if int(next) == r.track.Spaces {
		next = 0
	}
	var near uint8
	cars := r.Seats[:r.CarCount]
	for i := range cars {
		s := &cars[i]
		near |= (bit(s.Space == space) | bit(s.Space == next)) & bit(s.Racing) & bit(s != self)
	}
	if near == 0 {
		return 0
	}
	return r.slipstreamsOnceNear(from, self)
}

func (r *race) slipstreamsOnceNear(from int, self *seat) (offered Sums) {
	length, allowed := r.slipLength(self)
	if !allowed || from >= int(r.Finish) {
		return 0
	}
	extras, reached := Sums(1), from
	if r.modular {
		extras = r.extraSlip(from)
	}
	for extra := range extras.Each() {
		target := from + length + extra
		if target >= int(r.Finish) && !r.rules.SlipstreamOverFinish {
			break
		}
		if to, _ := r.freeSpot(target, self); to > reached {
			offered, reached = offered|1<<extra, to
		}
	}
	return offered
}

// slipLength is the spaces of a car's slipstream before cards and road add to it.
func (r *race) slipLength(s *seat) (spaces int, allowed bool) {
	if r.rules.SlipstreamVaries {
		return r.ownSlipLength(s)
	}
	return r.rules.Slipstream, true
}

// ownSlipLength goes by the car's place as the round began, and by its gear (X19, X26).
func (r *race) ownSlipLength(s *seat) (spaces int, allowed bool) {
	const leastGear = 3
	finished := int(r.CarCount - r.Runners - r.Retired)
	place := finished + 1 + slices.IndexFunc(r.Order[:r.Runners], func(i int8) bool { return &r.Seats[i] == s })
	allowed = s.Gear >= leastGear || !r.rules.event(thirdGearEvent)
	if spaces, stated := r.rules.SlipstreamByPlace[place]; stated {
		return max(0, spaces-int(bit(r.rules.event(shortSlipstreamEvent)))), allowed && spaces > 0
	}
	return r.rules.Slipstream, allowed
}

// extraSlip is the spaces that cards and road can add to a slipstream from a distance.
func (r *race) extraSlip(from int) Sums {
	extras := r.Effects.Slipstreams | 1
	switch r.sector(from) {
	case NoSlipstream:
		return 0
	case SlipstreamPlus1:
		extras |= extras << 1
	case SlipstreamPlus2:
		extras |= extras << 2
	}
	return extras & (2<<maxExtraSlip - 1)
}

// slip makes a slipstream with some spaces added, and reports whether a card offers another (H15, X13).
func (r *race) slip(s *seat, extra int) (again bool) {
	from := s.Distance
	length, _ := r.slipLength(s)
	if r.move(s, length+extra, BySlipstream); !r.modular {
		return false
	}
	e := &r.Effects
	e.Slipped += int16(s.Distance - from)
	if again = e.ExtraSlipstreams > 0 && r.slipstreams(int(s.Distance), s) != 0; again {
		e.ExtraSlipstreams--
	}
	return again
}
