package formula

import (
	"cmp"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// nextCar starts the next car's turn, or closes the round.
func (r *race) nextCar() {
	if r.Next == r.CarCount {
		r.closeRound()
		return
	}
	r.OnTurn = r.Order[r.Next]
	r.Next++
	s := &r.Seats[r.OnTurn]
	if s.Where == Gone {
		return
	}
	if s.Outside {
		r.Phase = Placing
		return
	}
	if r.Decks[r.OnTurn].Driven {
		r.moveAutoma(s)
		return
	}
	if s.Miss > 0 { // F17
		s.Miss--
		s.Turns++
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Missed})
		}
		return
	}
	if s.Effect > SpecialTyres && int(s.Distance) > int(s.FaultLap)*len(r.track.rows)+r.track.FaultsFrom {
		s.FaultHolds = true // F19
	}
	r.Turn = Turn{NoCards: s.Stranded || s.Suffers(FaultyTyres)}
	r.Phase = Driving
}

// countLaps credits a car with the laps that it has completed by a distance (F3).
func (r *race) countLaps(s *seat, distance int) {
	if distance < r.track.Line(int(s.Laps)+1) {
		return
	}
	s.Laps = int8(r.track.lapsAt(min(distance, int(s.Finish))))
	s.LapRound = r.Round
	if s.Effect > SpecialTyres && s.Laps > s.FaultLap {
		s.endEffect()
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Lapped, Laps: int(s.Laps)})
	}
}

// endTurn takes a car that has passed its final line off the track (F24).
func (r *race) endTurn(s *seat) {
	s.Turns++
	r.Phase = carChanging
	if r.track.Line(int(s.Laps)) < int(s.Finish) {
		return
	}
	s.Where = Gone
	if !r.Flagged && r.rules.EndsByLap {
		for i := range r.CarCount {
			if other := &r.Seats[i]; other.Where != Gone {
				other.Finish = int32(r.track.Line(int(other.Laps) + 1))
			}
		}
	}
	r.Flagged = true
}

func (r *race) closeRound() {
	allGone := !slices.ContainsFunc(r.Order[:r.CarCount], func(i int8) bool { return r.Seats[i].Where != Gone })
	switch {
	case allGone, r.Flagged && !r.rules.EndsByLap:
		r.state.Status = engine.Ended
	case r.Round >= r.MaxRounds:
		r.state.Status = engine.Truncated
	default:
		r.Round++
		r.Next = 0
		return
	}
	ranked := r.Order
	slices.SortStableFunc(ranked[:r.CarCount], r.compare)
	for i, seat := range ranked[:r.CarCount] {
		r.Seats[seat].Place = int8(i + 1)
		if r.listener != nil {
			r.tell(seat, Event{Kind: Placed, Place: i + 1})
		}
	}
}

// compare puts the seat that is ahead at the end first (F24, F25).
func (r *race) compare(i, j int8) int {
	a, b := &r.Seats[i], &r.Seats[j]
	if a.Retired != b.Retired {
		if a.Retired {
			return 1
		}
		return -1
	}
	if r.rules.EndsByLap && (a.Where == Gone || b.Where == Gone) {
		if order := cmp.Or(cmp.Compare(b.Laps, a.Laps), cmp.Compare(a.LapRound, b.LapRound)); order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(b.Distance, a.Distance), cmp.Compare(a.Arrived, b.Arrived))
}
