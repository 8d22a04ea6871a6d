package heat

// bothLanes is a space with no free spot.
const bothLanes = 0b11

// lanesTaken has a bit for each spot of a space that a car other than self stands on.
func (r *race) lanesTaken(space int16, self *seat) (lanes uint8) {
	for i := range r.Seats { // without branches, which would be a coin's toss
		s := &r.Seats[i]
		lanes |= bit(s.Space == space) & bit(s.Racing) & bit(s != self) << (s.Lane & 1)
	}
	return lanes
}

func bit(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}

// freeSpot finds the nearest free spot at or behind a distance, the race line
// first. It always ends, since five other cars cannot fill three spaces.
func (r *race) freeSpot(distance int, self *seat) (at int, lane int8) {
	for ; ; distance-- {
		if lanes := r.lanesTaken(int16(r.track.Space(distance)), self); lanes != bothLanes {
			return distance, int8(lanes & 1)
		}
	}
}

func (r *race) put(s *seat, distance int, lane int8) {
	s.Distance, s.Space, s.Lane = int32(distance), int16(r.track.Space(distance)), lane
}

// move takes a car forward by H11. Every kind of car moves through here.
func (r *race) move(s *seat, spaces int, by Cause) {
	from := int(s.Distance)
	space := int16(r.track.Space(from + spaces))
	if lanes := r.lanesTaken(space, s); lanes != bothLanes && spaces > 0 { // the usual case, without a search
		s.Distance, s.Space, s.Lane = int32(from+spaces), space, int8(lanes&1)
	} else if to, lane := r.freeSpot(from+spaces, s); to > from {
		r.put(s, to, lane)
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Moved, By: by, From: from, To: int(s.Distance), Lane: int(s.Lane), Short: from + spaces - int(s.Distance)})
	}
}

// slipstreams returns the lengths of slipstream on offer from a distance, as
// spaces added to the ruleset's. Of two that end alike it has the shorter (H15, H33, H36).
func (r *race) slipstreams(from int, self *seat) (offered Sums) {
	space := int16(r.track.Space(from))
	next := space + 1
	if int(next) == r.track.Spaces {
		next = 0
	}
	var near uint8
	for i := range r.Seats {
		s := &r.Seats[i]
		near |= (bit(s.Space == space) | bit(s.Space == next)) & bit(s.Racing) & bit(s != self)
	}
	if near == 0 {
		return 0
	}
	extras, reached := Sums(1), from
	if r.modular {
		extras = r.extraSlip(from)
	}
	for extra := range extras.Each() {
		target := from + r.rules.Slipstream + extra
		if target >= int(r.Finish) {
			break
		}
		if to, _ := r.freeSpot(target, self); to > reached {
			offered, reached = offered|1<<extra, to
		}
	}
	return offered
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
