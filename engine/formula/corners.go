package formula

// Freed returns the index of the corner square that the card for it frees at a
// speed: the first of those with the greatest excess, or -1 if none has one (F23).
func Freed(corners []Corner, speed int) int {
	freed, lowest := -1, int8(speed)
	for i, c := range corners {
		if c.Safe < lowest {
			freed, lowest = i, c.Safe
		}
	}
	return freed
}

// checkCorners takes the corner squares entered this turn in order, and reports
// whether the car stayed on the track (F10).
func (r *race) checkCorners(s *seat) bool {
	corners, speed, freed := r.Turn.Entered[:r.Turn.Corners], int(r.Turn.CheckSpeed), -1
	if r.Turn.FreeCorner {
		freed = Freed(corners, speed)
	}
	for i, c := range corners {
		excess := speed - int(c.Safe)
		if excess <= 0 || i == freed {
			continue
		}
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Overshot, At: int(c.At), Speed: speed, Safe: int(c.Safe)})
		}
		if excess >= GrossExcess || !r.holdsCorner(s, excess) {
			r.leaveTrack(s, c, excess)
			return false
		}
	}
	return true
}

// holdsCorner settles a corner square taken at 1 or 2 over (F11, F13, F18, F19).
func (r *race) holdsCorner(s *seat, excess int) bool {
	switch {
	case s.Wear.Tyres >= r.rules.Gauges.Tyres, s.Suffers(FaultyTyres), s.Suffers(BrakeFailure) && excess > 1:
		return false
	case s.Effect == SpecialTyres:
		s.Effect = NoEffect
		return true
	}
	die1, die2 := s.RNG.IntN(6)+1, s.RNG.IntN(6)+1
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Threw, Dice: [2]int{die1, die2}})
	}
	after, spins := r.rules.Throw(s.Wear, excess, die1, die2)
	r.wear(s, after)
	return !spins
}

// leaveTrack takes a car off at a corner (F12, F14).
func (r *race) leaveTrack(s *seat, c Corner, excess int) {
	r.countLaps(s, int(c.At)-1)
	if excess >= GrossExcess && r.rules.GrossToPit {
		r.spin(s, r.track.PitBehind(c, int(s.Number)))
		r.pitStop(s)
		return
	}
	r.spin(s, r.track.SpinPoint(c))
}

func (r *race) spin(s *seat, to Position) {
	r.put(s, to)
	s.Speed, s.Stranded = 0, true
	if s.Suffers(BrakeFailure) {
		s.endEffect()
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Spun, To: to.String()})
	}
}
