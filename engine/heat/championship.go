package heat

import (
	"math/bits"
	"slices"
)

// Figures in the names of the events (H37).
const (
	lapLeaders  = 3
	recordSpeed = 15
	carsToPass  = 3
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

// reward hands out the sponsor cards of a turn that ended without a spin (H37, H39).
func (r *race) reward(s *seat, leadsLap bool) {
	speed, reached, noticed := int(r.Turn.Speed), int(min(s.Distance, r.Finish)), 0
	for line := r.track.NextLine(int(r.Turn.Start)); line.At <= reached; line = r.track.NextLine(line.At) {
		slipped := line.At > int(s.Distance)-int(r.Effects.Slipped)
		if r.Road.Press>>line.Corner&1 != 0 && (slipped || speed >= r.Road.Limit(line)+r.rules.Sponsors.PressMargin) {
			noticed++
		}
	}
	r.sponsor(noticed, ByPress)
	event := r.rules.Championship.Event
	if event == firstThreeEvent && leadsLap || event == speedEvent && speed >= recordSpeed || event == passingEvent && r.passed(s) >= carsToPass {
		r.sponsor(1, ByEvent)
	}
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
