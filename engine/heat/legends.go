package heat

import (
	"cmp"
	"math/bits"
)

// legendCardsLeft has a bit for each card that may be turned next.
func (r *race) legendCardsLeft() uint32 {
	deck := uint32(1<<len(r.rules.Legends.Cards) - 1)
	return cmp.Or(deck&^r.LegendsTurned, deck)
}

// turnLegendCard draws this round's card for the Legends (H25).
func (r *race) turnLegendCard() {
	left := r.legendCardsLeft()
	r.LegendsTurned, r.LegendCardDue = r.LegendsTurned&^left, false
	for range r.RNG.IntN(bits.OnesCount32(left)) {
		left &= left - 1
	}
	r.LegendCard = int8(bits.TrailingZeros32(left))
	r.LegendsTurned |= 1 << r.LegendCard
}

// moveLegend drives a Legend by the card that was turned (H26 to H28, X34).
func (r *race) moveLegend(s *seat) {
	if r.LegendCardDue {
		r.turnLegendCard()
	}
	spaces, speed, diamond := r.legendMove(int(r.OnTurn), int(r.LegendCard))
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: LegendTurned, Speed: speed, Diamond: diamond})
	}
	r.move(s, spaces, ByLegend)
}

func (r *race) legendMove(seat, card int) (spaces, speed, diamond int) {
	s, speeds, column := &r.Seats[seat], r.rules.Legends.Cards[card], seat
	if column >= len(speeds) { // X7
		column -= boxCars
	}
	speed, diamond = max(1, speeds[column]+int(s.Bonus)), r.rules.diamonds[speeds[column]]
	from := int(s.Distance)
	line := r.track.NextLine(from)
	if r.modular {
		line.Limit = r.Road.Limit(line)
	}

	var to int
	switch d := line.At - from; {
	case d <= r.track.Corners[line.Corner].LegendsLine:
		to = min(from+line.Limit+diamond, r.barredLine(line, d).At-1)
	case speed < d || line.At > int(r.Finish):
		to = from + speed
	default:
		to = max(from, line.At-1-diamond)
	}
	return to - from, speed, diamond
}

// barredLine is the first line that a Legend may not cross, from d spaces before the next (H26, X8).
func (r *race) barredLine(next Line, d int) Line {
	line := r.track.NextLine(next.At)
	if !r.rules.Aggressive {
		return line
	}
	switch corner := &r.track.Corners[next.Corner]; {
	case d <= corner.DoubleChevrons:
		return r.track.NextLine(r.track.NextLine(line.At).At)
	case d <= corner.Chevrons:
		return r.track.NextLine(line.At)
	}
	return line
}
