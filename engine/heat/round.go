package heat

import "github.com/pitwall-rl/pitwall/engine"

// openRound fixes the order of the cars and who has adrenaline (H12).
func (r *race) openRound() {
	r.Round++
	r.Next, r.Reopened, r.LegendCardDue = 0, false, false
	order := r.Order[:r.Runners]
	r.rank(order, false)
	firstWithAdrenaline := len(order) - r.rules.AdrenalineCars[r.CarCount]
	for i, seat := range order {
		s := &r.Seats[seat]
		s.Adrenaline = i >= firstWithAdrenaline && !s.Legend
	}
	r.askNextDriver(0)
}

// rank sorts seats by distance, the greatest first unless nearest, then by lane.
func (r *race) rank(seats []int8, nearest bool) {
	var keys [engine.MaxCars]int32
	for i, seat := range seats {
		s := &r.Seats[seat]
		key := -2*s.Distance + int32(s.Lane)
		if nearest {
			key = 2*s.Distance + int32(s.Lane)
		}
		for ; i > 0 && keys[i-1] > key; i-- {
			keys[i], seats[i] = keys[i-1], seats[i-1]
		}
		keys[i], seats[i] = key, seat
	}
}

// askNextDriver gives steps 1 and 2 to the next seat that plays cards, or starts the moves.
func (r *race) askNextDriver(from int8) {
	if r.Reopened {
		if from = 0; r.Next > 0 { // The moves have begun, so each seat is asked as its turn comes.
			r.Phase = carChanging
			return
		}
	}
	for i := from; i < r.CarCount; i++ {
		if s := &r.Seats[i]; s.Racing && !s.Legend && !s.Chosen {
			r.Phase, r.OnTurn = Playing, i
			return
		}
	}
	if r.LegendCardDue = r.HasLegends; r.HasLegends && !r.rules.LateLegendCard {
		r.turnLegendCard()
	}
	r.Phase = carChanging
}

// nextCar starts the next car's turn, or closes the round.
func (r *race) nextCar() {
	if r.Next == r.Runners {
		r.closeRound()
		return
	}
	r.OnTurn = r.Order[r.Next]
	s := &r.Seats[r.OnTurn]
	if r.Reopened && !s.Chosen && !s.Legend {
		r.Phase = Playing
		return
	}
	r.Next++
	if r.Turn = (Turn{Start: s.Distance}); r.modular {
		r.Effects = Effects{Slipstreams: 1, StartLane: s.Lane}
	}
	switch {
	case !s.Legend:
		r.reveal(s)
	case s.Outside:
		r.Phase = Placing
	case r.Decks[r.OnTurn].Driven:
		r.moveAutoma(s)
		r.endOutsideTurn(s)
	default:
		r.moveLegend(s)
		r.endOutsideTurn(s)
	}
}

func (r *race) endTurn(s *seat) {
	s.Turns++
	r.Phase = carChanging
}

// closeRound takes the cars that have finished off the track (H22 to H24).
func (r *race) closeRound() {
	var room [engine.MaxCars]int8
	finishers, runners, placed := room[:0], r.Order[:0], r.CarCount-r.Runners-r.Retired
	for _, seat := range r.Order[:r.Runners] {
		switch {
		case r.Forfeited>>seat&1 != 0:
			r.putOut(seat)
		case r.Seats[seat].Distance >= r.Finish:
			finishers = append(finishers, seat)
		default:
			runners = append(runners, seat)
		}
	}
	r.Runners, r.Next, r.Forfeited = int8(len(runners)), 0, 0
	r.rank(finishers, r.rules.NearestWins)
	for _, seat := range finishers {
		placed++
		r.Seats[seat].Place, r.Seats[seat].Racing = placed, false
		if r.listener != nil {
			r.tell(seat, Event{Kind: Finished, Place: int(placed)})
		}
	}

	r.Phase = roundOpening
	if len(runners) == 0 {
		r.state.Status = engine.Ended
	} else if r.Round >= r.MaxRounds {
		r.state.Status = engine.Truncated
		r.rank(runners, false)
		for i, seat := range runners {
			r.Seats[seat].Place = placed + int8(i) + 1
		}
	}
}
