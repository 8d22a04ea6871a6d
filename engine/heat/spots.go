package heat

// bothLanes is a space with no free spot.
const bothLanes = 0b11

// lanesTaken has a bit for each spot of a space that a car other than self stands on.
func (r *race) lanesTaken(space int16, self *seat) (lanes uint8) {
	cars := r.Seats[:r.CarCount]
	for i := range cars { // without branches, which would be a coin's toss
		s := &cars[i]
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
// first. It always ends, since eight other cars cannot fill five spaces.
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
