package formula

import "github.com/pitwall-rl/pitwall/engine"

// A View is all that one seat can see of a race (F2). It implements [engine.View].
type View struct {
	r    *race
	seat int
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

// Describe implements [engine.View].
func (v *View) Describe(a engine.Action) string { return v.r.Describe(a) }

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

// Options returns what each legal action leads to, in the order of Legal. The
// slice holds until the race moves on; do not change it.
func (v *View) Options() []Option {
	if v.Phase() == Waiting {
		return nil
	}
	return v.r.options
}

// Corners appends the corner squares that the turn will have entered after one of the Options.
func (v *View) Corners(dst []Corner, o *Option) []Corner {
	dst = append(dst, v.r.Turn.Entered[:v.r.Turn.Corners]...)
	if o.Route.Safe == noLimit {
		return dst
	}
	return v.r.survey.Corners(dst, o.Route)
}

// Track is the board being raced.
func (v *View) Track() *Track { return v.r.track }

// Figures is the ruleset in force.
func (v *View) Figures() *Figures { return v.r.rules }

// Indexes implements [engine.View].
func (v *View) Indexes() (board, rules int) { return int(v.r.Circuit), int(v.r.Ruleset) }

// Cars is the number of cars that started.
func (v *View) Cars() int { return int(v.r.CarCount) }

// Car returns a seat's car. Do not change it.
func (v *View) Car(seat int) *Car { return &v.r.Seats[seat].Car }

// Hand returns the seat's own tactic cards.
func (v *View) Hand() Hand { return v.r.Seats[v.seat].Hand }

// Turn is the progress of the car that is moving, or that moved last. Do not change it.
func (v *View) Turn() *Turn { return &v.r.Turn }
