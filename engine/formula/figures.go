package formula

import (
	"cmp"
	"slices"
)

// GrossExcess is the excess over a safe speed that takes a car off the track without a throw (F12).
const GrossExcess = 3

// An Effect is what is left of a pit card after the stop (F18, F19).
type Effect uint8

// The effects.
const (
	NoEffect Effect = iota
	SpecialTyres
	FaultyTyres
	BrakeFailure
)

// Figures is a ruleset made ready for racing. Do not change it.
type Figures struct {
	Rules
	ExactStart bool
	GrossToPit bool
	EndsByLap  bool

	braking    [MaxSpeed + 1]Wear
	chart      [6][6]Penalty
	extraCard  [maxExtra + 1]int8 // by squares, the tactic card that gives them, or -1
	freeCard   int8               // the tactic card that frees a corner, or -1
	pitEffects []Effect
}

func newFigures(r *Rules) *Figures {
	f := &Figures{Rules: *r, ExactStart: r.FirstTurn == "exact", GrossToPit: r.GrossOverspeed == "pit", EndsByLap: r.Ending == "lap"}
	for drop := 1; drop <= r.Speed.MaxDrop; drop++ {
		f.braking[drop] = r.Braking[drop]
	}
	for throw := range 36 {
		for _, key := range chartKeys(throw/6+1, throw%6+1) {
			if line, ok := r.Charts[r.Penalties][key]; ok {
				f.chart[throw/6][throw%6] = line
				break
			}
		}
	}
	f.freeCard = int8(slices.IndexFunc(r.TacticCards, func(c TacticCard) bool { return c.FreeCorner }))
	for squares := range f.extraCard {
		f.extraCard[squares] = int8(slices.IndexFunc(r.TacticCards, func(c TacticCard) bool { return squares > 0 && c.ExtraSquares == squares }))
	}
	for _, card := range r.PitCards {
		f.pitEffects = append(f.pitEffects, Effect(max(0, slices.Index(effectNames, card.ID))))
	}
	return f
}

// Brake returns the wear after a change of speed, and whether the rules and
// the gauges allow it (F5). A rise costs nothing.
func (f *Figures) Brake(w Wear, from, to int) (Wear, bool) {
	drop := max(0, from-to)
	w.Brakes += f.braking[drop].Brakes
	w.Tyres += f.braking[drop].Tyres
	return w, drop <= f.Speed.MaxDrop && w.Brakes <= f.Gauges.Brakes && w.Tyres <= f.Gauges.Tyres
}

// Throw returns what two dice do to a car that is 1 or 2 over a safe speed (F11).
func (f *Figures) Throw(w Wear, excess, die1, die2 int) (after Wear, spins bool) {
	line := &f.chart[die1-1][die2-1]
	if excess < int(line.From) {
		return w, false
	}
	if line.Spin || line.SpinIfTyres > 0 && w.Tyres >= line.SpinIfTyres {
		return w, true
	}
	return Wear{min(w.Brakes+line.Brakes, f.Gauges.Brakes), min(w.Tyres+line.Tyres, f.Gauges.Tyres)}, false
}

// PitEffect is what is left after a stop of one of the PitCards.
func (f *Figures) PitEffect(card int) Effect { return f.pitEffects[card] }

// StartSpeed is the most speed for the first move out of a pit (F17).
func (f *Figures) StartSpeed(card PitCard) int {
	return min(cmp.Or(card.Start, f.Speed.MaxRise), f.Speed.Top)
}
