package heat

import (
	"math/bits"
	"slices"
)

// Figures in the names of the events (H37, X28).
const (
	lapLeaders    = 3
	recordSpeed   = 15
	carsToPass    = 3
	cornerLeaders = 2
)

// sponsor gives the seat on turn sponsor cards, while the box and its slots last (H39).
func (r *race) sponsor(count int, by Cause) {
	k, gained := r.kit(), 0
	for ; gained < count && SponsorSlots&^k.Owned != 0; gained++ {
		kind, ok := r.drawSponsor()
		if !ok {
			break
		}
		card := k.gain(kind, SponsorSlots)
		k.Hand, k.Shown = k.Hand|card, k.Shown|card
	}
	if r.listener != nil && gained > 0 {
		r.tell(r.OnTurn, Event{Kind: Sponsored, By: by, Count: gained})
	}
}

// leadsLap notes a car that has just completed lap one, and reports whether it is among the first to.
func (r *race) leadsLap(s *seat) bool {
	if lap := int32(r.track.Spaces); s.Distance < lap || r.OverLapOne>>r.OnTurn&1 != 0 {
		return false
	}
	r.OverLapOne |= 1 << r.OnTurn
	return bits.OnesCount16(r.OverLapOne) <= lapLeaders
}

// crosses notes the laps on which the car on turn has crossed a line, first met
// at a distance, and reports whether this turn has added one.
func (r *race) crosses(s *seat, first int) bool {
	reached, before := int(min(s.Distance, r.Finish)), r.Crossings[r.OnTurn]
	if reached >= first {
		r.Crossings[r.OnTurn] = max(before, int8((reached-first)/r.track.Spaces+1))
	}
	return r.Crossings[r.OnTurn] > before
}

// leads notes the lines that a car has crossed this turn, and counts the sponsor
// cards that the event gives for being among the first over one (H37, X28).
func (r *race) leads(s *seat) (cards int) {
	if r.leadsLap(s) && r.rules.event(firstThreeEvent) {
		return 1
	}
	before := r.Crossings[r.OnTurn]
	if !r.rules.event(secondCornerEvent) || !r.crosses(s, r.track.Corners[r.track.pressCorner(1)].At) {
		return 0
	}
	for lap := before + 1; lap <= r.Crossings[r.OnTurn]; lap++ {
		over := 0
		for _, laps := range r.Crossings {
			over += int(bit(laps >= lap))
		}
		cards += int(bit(over <= cornerLeaders))
	}
	return cards
}

// loseHeat takes one Heat card out of the race, from the first place that has one (X25).
func (r *race) loseHeat(s *seat) {
	var from string
	switch card := Heat.Pile(1); {
	case s.Engine > 0:
		s.Engine, from = s.Engine-1, "engine"
	case s.Hand.Count(Heat) > 0:
		s.show(card)
		from = "hand"
	case s.Discard.Count(Heat) > 0:
		s.recover(card)
		from = "discard pile"
	case s.Deck.Count(Heat) > 0:
		s.Deck, from = s.Deck-card, "deck"
	default:
		return
	}
	if r.kit().HeatLost++; r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: LostHeat, Heat: 1, Name: from})
	}
}

// pressCards is the sponsor cards that the press gives for a line crossed at a speed (H39, X18, X23).
func (r *race) pressCards(line Line, speed int, slipped bool) int {
	switch limit := r.Road.Limit(line); {
	case r.Road.Press>>line.Corner&1 == 0:
		return 0
	case r.rules.event(slowPressEvent):
		return int(bit(speed < limit))
	case !slipped && speed < limit+r.rules.Sponsors.PressMargin:
		return 0
	case r.rules.event(doublePressEvent):
		return 2
	}
	return 1
}

// reward hands out the sponsor cards of a turn that ended without a spin (H37, H39).
func (r *race) reward(s *seat, leads int) {
	speed, reached, noticed := int(r.Turn.Speed), int(min(s.Distance, r.Finish)), 0
	for line := r.track.NextLine(int(r.Turn.Start)); line.At <= reached; line = r.track.NextLine(line.At) {
		noticed += r.pressCards(line, speed, line.At > int(s.Distance)-int(r.Effects.Slipped))
	}
	r.sponsor(noticed, ByPress)
	feat := r.rules.event(speedEvent) && speed >= recordSpeed || r.rules.event(passingEvent) && r.passed(s) >= carsToPass
	r.sponsor(leads+int(bit(feat)), ByEvent)
}

// passed counts the cars that were ahead in the race when the turn began, and are behind now.
func (r *race) passed(s *seat) (count int) {
	began, now := 2*r.Turn.Start-int32(r.Effects.StartLane), 2*s.Distance-int32(s.Lane)
	for i := range r.Seats {
		if rival := &r.Seats[i]; rival.Racing {
			if at := 2*rival.Distance - int32(rival.Lane); at > began && at < now {
				count++
			}
		}
	}
	return count
}

// retire takes the car on turn out of the race, in the last place not yet given (H37).
func (r *race) retire() {
	r.Next--
	r.Runners = int8(len(slices.Delete(r.Order[:r.Runners], int(r.Next), int(r.Next)+1)))
	r.putOut(r.OnTurn)
}

// putOut gives a car the last place that is still free.
func (r *race) putOut(seat int8) {
	s := &r.Seats[seat]
	s.Racing, s.Retired, s.Place = false, true, r.CarCount-r.Retired
	if r.Retired++; r.listener != nil {
		r.tell(seat, Event{Kind: Retired, Place: int(s.Place)})
	}
}

func (r *race) Points(seat int) (points int) {
	s := &r.Seats[seat]
	for _, table := range [...][]int{r.rules.Points, r.rules.Championship.ExtraPoints} {
		if s.Place > 0 && int(s.Place) <= len(table) && !s.Retired {
			points += table[s.Place-1]
		}
	}
	return points
}
