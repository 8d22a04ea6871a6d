package heat

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
)

func (r *race) Place(to engine.Spot) error {
	// A spin among full spaces can leave a car behind where it began.
	const mostForward = 100
	mostBack := max(3, int(r.CarCount+1)/2)
	s := &r.Seats[r.OnTurn]
	from := int(s.Distance)
	switch {
	case r.Phase != Placing:
		return fmt.Errorf("%w: no outside car is on turn", engine.ErrIllegalAction)
	case to.Distance < from-mostBack || to.Distance > from+mostForward:
		return fmt.Errorf("%w: no turn takes a car from %d to %d", engine.ErrIllegalAction, from, to.Distance)
	case to.Lane&^1 != 0:
		return fmt.Errorf("%w: the lanes are 0 and 1, not %d", engine.ErrIllegalAction, to.Lane)
	case r.lanesTaken(int16(r.track.Space(to.Distance)), s)>>to.Lane&1 != 0:
		return fmt.Errorf("%w: another car stands on that spot", engine.ErrIllegalAction)
	}
	if r.put(s, to.Distance, int8(to.Lane)); r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Moved, By: ByHand, From: from, To: to.Distance, Lane: to.Lane})
	}
	r.endOutsideTurn(s)
	r.run()
	r.playForfeits()
	return nil
}

func (r *race) endOutsideTurn(s *seat) {
	if r.modular {
		r.leads(s)
	}
	r.endTurn(s)
}

func (r *race) Forfeit() error {
	if r.state.Status != engine.Running {
		return fmt.Errorf("%w: the race is over", engine.ErrIllegalAction)
	}
	if r.Forfeited |= 1 << r.OnTurn; r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Forfeits})
	}
	r.playForfeits()
	return nil
}

// playForfeits takes the first action for the seats that have given up, until the round's end removes them.
func (r *race) playForfeits() {
	var room [maxModuleLegal]engine.Action
	for r.state.Status == engine.Running && r.Forfeited>>r.OnTurn&1 != 0 {
		if r.Phase == Placing {
			r.endTurn(&r.Seats[r.OnTurn])
		} else {
			r.apply(r.Legal(room[:0])[0])
		}
		r.run()
	}
}
