package live

import (
	"slices"
	"sort"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// A board is how the real one stands to the race, beyond the moves.
type board struct {
	// Ready is the latest round for which the people have chosen their cards.
	Ready int `json:"ready,omitempty"`
	// PutBack lists the seats whose cars must go back, since moves that were shown have been undone.
	PutBack []int `json:"put_back,omitempty"`
}

// A Form lists where a car at the table can have ended, and the speeds that it can have.
type Form struct {
	Ends   []End    `json:"ends"`
	Speeds []string `json:"speeds"`
}

// An End is a free spot.
type End struct {
	display.Place
	Distance int    `json:"distance"`
	Lane     int    `json:"lane"`
	Where    string `json:"where"`
	// Stopped says that a car there has no speed.
	Stopped bool `json:"stopped,omitempty"`
}

func checkEntry(screen display.Screen, to engine.Spot) error {
	if referee, ok := screen.(display.Referee); ok {
		return referee.CheckEntry(to)
	}
	return nil
}

// form asks the rules themselves which spots they take.
func (r *Race) form() *Form {
	const mostForward = 45
	f, seat, trial := new(Form), r.race.Seat(), r.series.Catalog().NewRaces(1)[0]
	screen, from := r.Screen(seat), r.race.Standing(seat).Distance
	speeds, mostBack := screen.Entry()
	f.Speeds = speeds
	trial.CopyFrom(r.race.Race)
	for distance := from - mostBack; distance <= from+mostForward; distance++ {
		for _, lane := range []int{0, 1, 2, 3, 4, 5, 6, 7, engine.OffTrack, engine.InPit} {
			if spot := (engine.Spot{Distance: distance, Lane: lane}); checkEntry(screen, spot) == nil && trial.Place(spot) == nil {
				place, where := screen.Where(distance, lane)
				spot.Speed = 1
				f.Ends = append(f.Ends, End{place, distance, lane, where, checkEntry(screen, spot) != nil})
				trial.CopyFrom(r.race.Race)
			}
		}
	}
	return f
}

// Place enters where the car of the person on turn ended.
func (r *Race) Place(revision int, to engine.Spot) error {
	return r.enter(revision, func() error {
		if err := checkEntry(r.Screen(r.race.Seat()), to); err != nil {
			return err
		}
		r.board.Ready = r.round()
		return r.apply(move{Spot: &to})
	})
}

func (r *Race) round() int { return r.Screen(0).ShowSeat().Round }

// shownTurns counts the turns that the people may see. Where all choose at once, those
// of a new round wait until the people have chosen too.
func (r *Race) shownTurns() int {
	if r.choosesAtOnce() && !r.IsOver() && r.round() > r.board.Ready {
		return r.firstTurnOf(r.round())
	}
	return len(r.story.turns)
}

func (r *Race) choosesAtOnce() bool {
	_, secret := r.race.Race.(engine.Simultaneous)
	return secret && r.IsCompanion() && r.Version > 1
}

func (r *Race) firstTurnOf(round int) int {
	return sort.Search(len(r.story.turns), func(i int) bool { return r.story.turns[i].Round >= round })
}

// Ready says that the people at the table have chosen their cards for the round.
func (r *Race) Ready(revision int) error {
	return r.change(revision, len(r.moves), func() error {
		r.board.Ready = r.round()
		return nil
	})
}

// putBack notes, after an undo, which of Pitwall's cars no longer stand where the people last saw them.
func (r *Race) putBack(shown *State) {
	if !r.IsCompanion() {
		return
	}
	r.board.Ready = min(r.board.Ready, r.round())
	for seat, car := range r.State().Cars {
		if was := shown.Cars[seat]; !r.isPerson(seat) && (car.Place != was.Place || car.Gone != was.Gone || slices.Contains(shown.PutBack, seat)) {
			r.board.PutBack = append(r.board.PutBack, seat)
		}
	}
}

// atTable fills in the state of a race on a real board.
func (r *Race) atTable(s *State) {
	seen := display.Of(r.Screen(s.OnTurn))
	s.Seat, s.PutBack = public(seen), r.board.PutBack
	switch shown := r.shownTurns(); {
	case shown < len(r.story.turns):
		s.Choosing = true
		for _, turn := range r.story.turns[:shown] {
			if turn.Car != nil {
				s.Cars[turn.Seat] = *turn.Car
			}
		}
	case seen.Decision != nil: // the draft
		s.Decision, s.Help = seen.Decision, seen.Help
	case !s.Over:
		s.Form = r.form()
		// The turns of the round before were shown while the people chose.
		if first := r.firstTurnOf(s.Round); r.board.Ready == s.Round && first > s.FreshTurn && first < shown && r.choosesAtOnce() {
			s.FreshTurn = first
		}
	}
}
