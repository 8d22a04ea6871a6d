package formula

// apply plays a legal option.
func (r *race) apply(o *Option) {
	s := &r.Seats[r.OnTurn]
	switch o.Verb {
	case FreeCorner:
		r.playTactic(s, o.Card)
		r.Turn.FreeCorner = true
	case Drive:
		r.enter(o.Route)
		r.endMove(s, o.Route.End, o.Length, o.Blocked)
	case Extra:
		r.playTactic(s, o.Card)
		r.enter(o.Route)
		r.endExtra(s, o.Route.End)
	case SpeedUp:
		r.playTactic(s, o.Card)
		s.Speed = o.Speed
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: SpedUp, Speed: int(s.Speed)})
		}
		r.settle(s)
	case NoCard:
		r.settle(s)
	case Steer, Step, StepToPit, Stop:
		r.steer(s, o)
	}
}

// enter notes a route's corner squares for the check at the end of the turn.
func (r *race) enter(route Route) {
	if route.Safe != noLimit {
		r.Turn.Corners = int8(len(r.survey.Corners(r.Turn.Entered[:r.Turn.Corners], route)))
	}
}

func (r *race) put(s *seat, p Position) {
	if p.Distance != s.Distance {
		s.Arrived = r.Round*int32(r.CarCount) + int32(s.Number)
	}
	row := r.track.Row(int(p.Distance))
	s.Position, s.FirstRow = p, int16(row-int(r.track.rows[row].back[p.Lane&7]))
}

// endMove ends the normal move at a position, and reads the braking chart (F5, F8, F9).
func (r *race) endMove(s *seat, end Position, chosen int8, isBlocked bool) {
	speed, crashes := chosen, false
	if isBlocked {
		speed, crashes = r.blocked(s, end, chosen)
	}
	stopsInPit := end.Where == InPit && !isBlocked
	r.put(s, end)
	s.Start, s.Stranded = 0, s.Stranded && isBlocked && end.Where != OnTrack
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Drove, Chosen: int(chosen), Speed: int(speed), To: end.String(), Blocked: isBlocked})
	}
	if crashes {
		r.countLaps(s, int(end.Distance))
		r.spin(s, Position{Distance: end.Distance, Where: OffTrack})
		r.endTurn(s)
		return
	}
	braked, _ := r.rules.Brake(s.Wear, int(s.Speed), int(speed))
	r.wear(s, braked)
	s.Speed, r.Turn.CheckSpeed, r.Turn.Pitting = speed, speed, stopsInPit
	if r.Turn.NoCards || stopsInPit || s.Cards == 0 {
		r.settle(s)
		return
	}
	r.Phase = Following
}

func (r *race) endExtra(s *seat, end Position) {
	r.put(s, end)
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Advanced, To: end.String()})
	}
	r.settle(s)
}

// steer makes a move square by square.
func (r *race) steer(s *seat, o *Option) {
	t := &r.Turn
	switch {
	case o.Verb == Steer:
		clear, _ := r.survey.explore(int(o.Length), NoPit)
		t.Length, t.Left, t.Clear, t.Extra = o.Length, o.Length, int8(clear), r.Phase == Following
		if t.Extra {
			r.playTactic(s, o.Card)
		}
		r.Phase = Steering
	case o.Verb == Step:
		at := s.Distance + 1
		if safe := r.track.rows[r.track.Row(int(at))].safe[o.Route.End.Lane]; safe != 0 && at <= s.Finish {
			t.Entered[t.Corners] = Corner{at, int8(safe)}
			t.Corners++
		}
		r.put(s, o.Route.End)
		t.Left--
		t.Clear--
	case t.Extra:
		r.endExtra(s, s.Position)
	default:
		r.endMove(s, o.Route.End, t.Length, o.Verb == Stop && t.Left > 0)
	}
}

// settle checks the corners, and ends the turn.
func (r *race) settle(s *seat) {
	if r.checkCorners(s) {
		r.countLaps(s, int(s.Distance))
		if r.Turn.Pitting {
			r.pitStop(s)
		}
	}
	r.endTurn(s)
}

func (r *race) wear(s *seat, after Wear) {
	if r.listener != nil && after != s.Wear {
		r.tell(r.OnTurn, Event{Kind: Wore, Brakes: int(after.Brakes - s.Wear.Brakes), Tyres: int(after.Tyres - s.Wear.Tyres)})
	}
	s.Wear = after
}
