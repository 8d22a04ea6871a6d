package heat

import "github.com/pitwall-rl/pitwall/engine"

// A View is all that one seat can see of a race (H6). It implements [engine.View].
type View struct {
	r    *race
	seat int
	own  *seat
}

// Seat implements [engine.View].
func (v *View) Seat() int { return v.seat }

// Legal implements [engine.View].
func (v *View) Legal(dst []engine.Action) []engine.Action {
	if v.Phase() == Waiting {
		return dst
	}
	return v.r.Legal(dst)
}

// Imagine implements [engine.View].
func (v *View) Imagine(dst engine.Race, seed uint64) {
	dst.CopyFrom(v.r)
	dst.Determinize(v.seat, seed)
}

// Phase is the decision that the seat faces.
func (v *View) Phase() Phase {
	if int(v.r.OnTurn) != v.seat {
		return Waiting
	}
	return v.r.Phase
}

// Track is the circuit being raced.
func (v *View) Track() *Track { return v.r.track }

// Figures is the ruleset in force.
func (v *View) Figures() *Figures { return v.r.rules }

// Indexes says where the catalog has the track and the figures.
func (v *View) Indexes() (circuit, rules int) { return int(v.r.Circuit), int(v.r.Ruleset) }

// Length is the distance at which a car finishes.
func (v *View) Length() int { return int(v.r.Finish) }

// Round counts from 1.
func (v *View) Round() int { return int(v.r.Round) }

// Cars is the number of cars that started.
func (v *View) Cars() int { return int(v.r.CarCount) }

// Car returns a seat's car. Do not change it.
func (v *View) Car(seat int) *Car { return &v.r.Seats[seat].Car }

// YetToMove counts the cars whose turn in this round has not begun.
func (v *View) YetToMove() int { return int(v.r.Runners - v.r.Next) }

// PileSizes counts a seat's cards. Cards played face down still count as in hand.
func (v *View) PileSizes(seat int) (hand, deck, discard int) {
	s := &v.r.Seats[seat]
	return s.Hand.Size(), s.Deck.Size(), s.Discard.Size()
}

// Piles returns the seat's own cards.
func (v *View) Piles() (hand, deck, discard Pile) {
	s := v.own
	return s.Hand, s.Deck, s.Discard
}

// Flippable returns the Speed cards, all equally likely, of which the seat's next flip ends on one.
func (v *View) Flippable() Pile {
	s := v.own
	if cards := s.Deck & v.r.rules.SpeedCards; cards != 0 {
		return cards
	}
	return s.Discard & v.r.rules.SpeedCards
}

// HasAdrenaline reports whether the seat's car has adrenaline this round (H12).
func (v *View) HasAdrenaline() bool { return v.own.Adrenaline }

// Turn is the progress of the car that is moving, or that moved last. Do not change it.
func (v *View) Turn() *Turn { return &v.r.Turn }

// CoolingLeft is how much more the seat may cool while Reacting, given the Heat for it (H13).
func (v *View) CoolingLeft() int { return v.r.allowance(v.own) }

// Landing returns where the seat's car would stop if it aimed for a distance now (H11).
func (v *View) Landing(target int) int {
	to, _ := v.r.freeSpot(target, v.own)
	return max(to, int(v.own.Distance))
}

// SlipstreamTo returns where a slipstream from a distance would take the seat's
// car now, which is that same distance if none would be offered (H15).
func (v *View) SlipstreamTo(from int) int { return v.r.slipstreamTo(from, v.own) }
