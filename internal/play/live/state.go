package live

import (
	"cmp"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/play/coach"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// A State is all that the people in a race may know of it.
type State struct {
	display.Seat
	Revision int `json:"revision"`
	// OnTurn is the seat of the person who is asked, or of the one on the screen.
	OnTurn  int  `json:"on_turn"`
	Over    bool `json:"over"`
	CanUndo bool `json:"can_undo"`
	// Turns has the latest, from number FirstTurn. Those from FreshTurn on came with the last move of a person.
	Turns     []Turn `json:"turns"`
	FirstTurn int    `json:"first_turn"`
	FreshTurn int    `json:"fresh_turn"`
	// Form is set while a car at the table is to be entered.
	Form *Form `json:"form"`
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
}

// State returns the race as it stands.
func (r *Race) State() State {
	const shown = 36
	s := State{Revision: r.revision, OnTurn: slices.Index(r.Drivers, Human), Over: r.IsOver(), CanUndo: r.canUndo()}
	if len(r.entries) > 0 {
		s.FreshTurn = r.entries[len(r.entries)-1].turns
	}
	s.FirstTurn = max(0, len(r.story.turns)-shown)
	if s.Turns = slices.Clone(r.story.turns[s.FirstTurn:]); s.OnTurn >= 0 {
		s.Seat = display.Of(r.screen(s.OnTurn))
		return s
	}
	s.Seat, s.OnTurn = public(display.Of(r.screen(slices.Index(r.Drivers, AtTable)))), r.race.Seat()
	if !s.Over {
		s.Form = r.form()
	}
	return s
}

// form asks the rules themselves which spots they take.
func (r *Race) form() *Form {
	const mostForward = 45
	f, seat, trial := new(Form), r.race.Seat(), r.series.Catalog().NewRaces(1)[0]
	screen, from := r.screen(seat), r.race.Standing(seat).Distance
	speeds, mostBack := screen.Entry()
	f.Speeds = speeds
	trial.CopyFrom(r.race.Race)
	for distance := from - mostBack; distance <= from+mostForward; distance++ {
		for _, lane := range []int{0, 1, 2, 3, 4, 5, 6, 7, engine.OffTrack, engine.InPit} {
			if spot := (engine.Spot{Distance: distance, Lane: lane}); trial.Place(spot) == nil {
				place, where := screen.Where(spot.Distance, spot.Lane)
				f.Ends = append(f.Ends, End{place, distance, lane, where})
				trial.CopyFrom(r.race.Race)
			}
		}
	}
	return f
}

// Tips returns the coach's advice to the person on the screen.
func (r *Race) Tips() ([]coach.Tip, error) {
	if r.IsOver() || r.IsCompanion() {
		return nil, input.Errorf("there is no decision to advise on")
	}
	c, err := coach.New(r.series)
	if err != nil {
		return nil, err
	}
	return c.Tips(r.race.View(r.race.Seat()))
}

// A Slip is a decision that gave away some chance of winning.
type Slip struct {
	Round  int     `json:"round"`
	Turn   int     `json:"turn"` // in the race's story
	Where  string  `json:"where"`
	Played string  `json:"played"`
	Better string  `json:"better"`
	Cost   float64 `json:"cost"`
}

// Review returns the costliest decisions of the person on the screen, each judged by what could be seen then.
func (r *Race) Review() ([]Slip, error) {
	const most, leastCost = 5, 0.002
	if !r.IsOver() || r.IsCompanion() {
		return nil, input.Errorf("only a race on the screen that is over can be reviewed")
	}
	c, err := coach.New(r.series)
	if err != nil {
		return nil, err
	}
	race, slips, entries := r.series.Catalog().NewRaces(1)[0], []Slip{}, r.entries
	err = race.Reset(r.Setup)
	for i := 0; i < len(r.moves) && err == nil; i++ {
		played, _ := engine.Find(race, r.moves[i].Action) // it was found before
		if len(entries) > 0 && entries[0].moves == i {
			slip, err := r.judge(c, race.View(race.Seat()), played)
			if err != nil {
				return nil, err
			}
			if slip.Turn, entries = entries[0].turns, entries[1:]; slip.Cost >= leastCost {
				slips = append(slips, slip)
			}
		}
		err = race.Step(played)
	}
	slices.SortStableFunc(slips, func(a, b Slip) int { return cmp.Compare(b.Cost, a.Cost) })
	return slips[:min(len(slips), most)], err
}

func (r *Race) judge(c *coach.Coach, view engine.View, played engine.Action) (Slip, error) {
	better, cost, err := c.Cost(view, played)
	if err != nil {
		return Slip{}, err
	}
	seen := display.Of(r.game().Screen(view))
	label := func(a engine.Action) string {
		choice := seen.Decision.Choices[slices.IndexFunc(seen.Decision.Choices, func(c display.Choice) bool { return c.Action == a })]
		if choice.Group == "" || choice.Group == choice.Label {
			return choice.Label
		}
		return choice.Group + ": " + choice.Label
	}
	return Slip{Round: seen.Round, Where: seen.Cars[view.Seat()].Where, Played: label(played), Better: label(better), Cost: cost}, nil
}
