package live

import (
	"slices"

	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// A State is all that the people in a race may know of it.
type State struct {
	display.Seat
	Revision int `json:"revision"`
	// OnTurn is the seat of the person who is asked or, at the end, of the first person.
	OnTurn  int  `json:"on_turn"`
	Over    bool `json:"over"`
	CanUndo bool `json:"can_undo"`
	// Turns has the latest, from number FirstTurn. Those from FreshTurn on are new since the last entry of a person.
	Turns     []Turn `json:"turns"`
	FirstTurn int    `json:"first_turn"`
	FreshTurn int    `json:"fresh_turn"`

	// Form is set while a car at the table is to be entered, and Choosing while the people there choose their cards.
	Form     *Form `json:"form"`
	Choosing bool  `json:"choosing"`
	// PutBack lists the seats whose cars must go back on the board, after an undo.
	PutBack []int `json:"put_back"`
}

// State returns the race as it stands.
func (r *Race) State() State {
	const leastShown = 36
	s := State{Revision: r.revision, OnTurn: r.race.Seat(), Over: r.IsOver(), CanUndo: r.canUndo()}
	if s.Over || !r.isPerson(s.OnTurn) {
		s.OnTurn = slices.IndexFunc(r.Seats(), Seat.IsPerson)
	}
	if len(r.entries) > 0 {
		s.FreshTurn = r.entries[len(r.entries)-1].turns
	}
	if r.IsCompanion() {
		r.atTable(&s)
	} else {
		s.Seat = display.Of(r.Screen(s.OnTurn))
	}
	shown := r.shownTurns()
	s.FirstTurn = max(0, min(shown-leastShown, s.FreshTurn-1))
	s.Turns = slices.Clone(r.story.turns[s.FirstTurn:shown])
	return s
}

// Story returns every turn so far. Do not change it.
func (r *Race) Story() []Turn { return r.story.turns[:r.shownTurns()] }
