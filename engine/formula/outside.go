package formula

import (
	"fmt"
	"math/bits"

	"github.com/pitwall-rl/pitwall/engine"
)

// moveAutoma flips a card for the car on turn, and drives it (F27).
func (r *race) moveAutoma(s *seat) {
	seat, from := int(r.OnTurn), int(s.Distance)
	number := r.Decks.Flip(seat, &r.Seats[r.Decks[seat].Owner].RNG)
	card := r.Decks.Card(seat, number)
	rows, spins := card.Move(r.Decks[seat].Pace, r.track.Approach(from, int(s.Finish)))
	end, blocked := r.furthest(s, rows, card.Overtake)
	r.put(s, end)
	moved := int(end.Distance) - from
	s.Speed, s.Stranded = int8(min(moved, r.rules.Speed.Top)), end.Where != OnTrack
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: AutomaFlipped, Number: number + 1})
		r.tell(r.OnTurn, Event{Kind: Drove, Chosen: min(rows, r.rules.Speed.Top), Speed: int(s.Speed), To: end.String(), Blocked: blocked})
	}
	if spins && !blocked {
		moved = 0
		r.spin(s, Position{Distance: int32(from + rows), Where: OffTrack})
	}
	r.Decks.Note(seat, moved)
	r.countLaps(s, int(s.Distance))
	r.endTurn(s)
}

// furthest finds the outermost free square of those that begin furthest on, within so many rows.
func (r *race) furthest(s *seat, rows int, overtakes bool) (end Position, blocked bool) {
	survey := &r.survey
	r.lookFrom(survey, s.Position, s)
	end = s.Position
	var on uint8 // the lanes in which a way reaches the row
	for n := 1; n <= rows; n++ {
		at, row := int(s.Distance)+n, survey.row(n)
		ends := r.track.Ends(at - 1)
		open := spread(on&ends) & row.begins
		if n == 1 {
			open = survey.firstLanes()
		}
		free := open &^ survey.taken[n]
		if free != 0 {
			lane := bits.Len8(free) - 1
			end = Position{Distance: int32(at) + int32(row.length[lane]) - 1, Lane: int8(lane)}
		}
		if on = on&^ends | free; overtakes {
			on |= open
		}
	}
	return end, int(end.Distance-s.Distance) < rows
}

func (r *race) Place(to engine.Spot) error {
	s := &r.Seats[r.OnTurn]
	from, end := int(s.Distance), Position{Distance: int32(to.Distance)}
	switch {
	case r.Phase != Placing:
		return fmt.Errorf("%w: no outside car is on turn", engine.ErrIllegalAction)
	case to.Distance < from-2*len(r.track.rows) || to.Distance > from+horizon: // F12 can cost a lap
		return fmt.Errorf("%w: no turn takes a car from %d to %d", engine.ErrIllegalAction, from, to.Distance)
	case to.Speed < 0 || to.Speed > r.rules.Speed.Top:
		return fmt.Errorf("%w: the speed is 0 to %d squares, not %d", engine.ErrIllegalAction, r.rules.Speed.Top, to.Speed)
	case to.Lane == engine.OffTrack:
		end.Where = OffTrack
	case to.Lane == engine.InPit:
		end.Where = InPit
	case to.Lane < 0 || r.track.Ends(to.Distance)>>to.Lane&1 == 0:
		return fmt.Errorf("%w: no square of lane %d ends at %d", engine.ErrIllegalAction, to.Lane, to.Distance)
	default:
		end.Lane = int8(to.Lane)
	}
	before := *s
	if r.put(s, end); r.sharesSquare(s) >= 0 {
		*s = before
		return fmt.Errorf("%w: another car stands on that square", engine.ErrIllegalAction)
	}
	if s.Speed, s.Stranded = int8(to.Speed), end.Where == OffTrack; r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Drove, Chosen: to.Speed, Speed: to.Speed, To: end.String()})
	}
	r.countLaps(s, to.Distance)
	r.endTurn(s)
	r.run()
	return nil
}

func (r *race) Forfeit() error {
	if r.state.Status != engine.Running {
		return fmt.Errorf("%w: the race is over", engine.ErrIllegalAction)
	}
	s := &r.Seats[r.OnTurn]
	if s.Where, s.Retired, r.Phase = Gone, true, carChanging; r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Forfeits})
	}
	r.run()
	return nil
}
