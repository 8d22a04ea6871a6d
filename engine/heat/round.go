package heat

import (
	"cmp"
	"math/bits"

	"github.com/pitwall-rl/pitwall/engine"
)

// openRound fixes the order of the cars and who has adrenaline (H12).
func (r *race) openRound() {
	r.Round++
	r.Next, r.Reopened = 0, false
	order := r.Order[:r.Runners]
	r.rank(order, false)
	firstWithAdrenaline := len(order) - r.rules.adrenalineCars[r.CarCount]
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
	if r.HasLegends {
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

// legendCardsLeft has a bit for each card that may be turned next.
func (r *race) legendCardsLeft() uint32 {
	deck := uint32(1<<len(r.rules.Legends.Cards) - 1)
	return cmp.Or(deck&^r.LegendsTurned, deck)
}

// turnLegendCard draws this round's card for the Legends (H25).
func (r *race) turnLegendCard() {
	left := r.legendCardsLeft()
	r.LegendsTurned &^= left
	for range r.RNG.IntN(bits.OnesCount32(left)) {
		left &= left - 1
	}
	r.LegendCard = int8(bits.TrailingZeros32(left))
	r.LegendsTurned |= 1 << r.LegendCard
}

// moveLegend drives a Legend by the card that was turned (H26 to H28).
func (r *race) moveLegend(s *seat) {
	spaces, speed, diamond := r.legendMove(int(r.OnTurn), int(r.LegendCard))
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: LegendTurned, Speed: speed, Diamond: diamond})
	}
	r.move(s, spaces, ByLegend)
}

func (r *race) legendMove(seat, card int) (spaces, speed, diamond int) {
	s, printed := &r.Seats[seat], r.rules.Legends.Cards[card][seat]
	speed, diamond = printed+int(s.Bonus), r.rules.diamonds[printed]
	from := int(s.Distance)
	line := r.track.NextLine(from)
	if r.modular {
		line.Limit = r.Road.Limit(line)
	}

	var to int
	switch d := line.At - from; {
	case d <= r.track.Corners[line.Corner].LegendsLine:
		to = min(from+line.Limit+diamond, r.track.NextLine(line.At).At-1)
	case speed < d || line.At > int(r.Finish):
		to = from + speed
	default:
		to = max(from, line.At-1-diamond)
	}
	return to - from, speed, diamond
}
