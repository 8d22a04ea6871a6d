package formula

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
)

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
