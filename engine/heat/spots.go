package heat

// bothLanes is a space with no free spot.
const bothLanes = 0b11

// lanesTaken has a bit for each spot of a space that a car other than self stands on.
func (r *race) lanesTaken(space int16, self *seat) (lanes uint8) {
	for i := range r.Seats {
		if s := &r.Seats[i]; s.Space == space && s.Racing && s != self {
			lanes |= 1 << (s.Lane & 1)
		}
	}
	return lanes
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
	if to, lane := r.freeSpot(from+spaces, s); to > from {
		r.put(s, to, lane)
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Moved, By: by, From: from, To: int(s.Distance), Lane: int(s.Lane), Short: from + spaces - int(s.Distance)})
	}
}

// slipstreamTo returns where a slipstream from a distance would end, which is
// that same distance if none is offered (H15).
func (r *race) slipstreamTo(from int, self *seat) int {
	space := int16(r.track.Space(from))
	next := space + 1
	if int(next) == r.track.Spaces {
		next = 0
	}
	if from+r.rules.Slipstream >= int(r.Finish) || r.lanesTaken(space, self)|r.lanesTaken(next, self) == 0 {
		return from
	}
	to, _ := r.freeSpot(from+r.rules.Slipstream, self)
	return max(from, to)
}
