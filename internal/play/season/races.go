package season

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

func (s *Season) catalog(race int) (engine.Catalog, error) {
	catalog, err := engine.OpenJSON(s.game.Game, s.Fixtures[race].Circuit, s.Fixtures[race].Rules)
	return catalog, input.Bad(err)
}

// Plan returns what [live.Start] needs for the next race.
func (s *Season) Plan() (p live.Plan, err error) {
	if s.IsOver() {
		return p, input.Errorf("the season is over")
	}
	p = live.Plan{Journal: JournalOf(s.path, s.Next()), Setup: s.Fixtures[s.Next()].Setup, Seats: s.Seats, Season: filepath.Base(cmp.Or(s.path, s.Title))}
	if s.Carries && s.Next() > 0 {
		p.Setup.Handover = s.handover(s.results[s.Next()-1].Placings)
	}
	catalog, err := s.catalog(s.Next())
	if err == nil {
		p.Series, err = env.Of(catalog)
	}
	return p, err
}

// handover has the standings' grid, and the cards of some placings.
func (s *Season) handover(placings []placing) *engine.Handover {
	h := &engine.Handover{Cards: make([][]string, len(s.Seats))}
	for _, total := range s.totals() {
		h.Grid = append(h.Grid, total.Seat)
	}
	for _, p := range placings {
		h.Cards[p.Seat] = p.Cards
	}
	return h
}

func (s *Season) holdsCards(seat int) bool {
	kind := drivername.Parse(s.Seats[seat].Driver).Kind
	return s.Carries && kind != drivername.Legend && kind != drivername.Automa
}

// try sets a race up with the cards of some placings, to see that its rules allow them.
func (s *Season) try(race int, placings []placing) error {
	if !s.Carries || race == len(s.Fixtures) {
		return nil
	}
	catalog, err := s.catalog(race)
	if err != nil {
		return err
	}
	setup := s.Fixtures[race].Setup
	setup.Handover = s.handover(placings)
	for seat := range s.Seats {
		setup.Pilots[seat].Outside = !s.holdsCards(seat)
	}
	return input.Bad(catalog.NewRaces(1)[0].Reset(setup))
}

// Record takes the result of the next race, which is over.
func (s *Season) Record(race *live.Race) error { return s.record(s.Next(), race) }

func (s *Season) record(index int, finished *live.Race) error {
	race, _ := finished.Outcome()
	if race.Cars() != len(s.Seats) {
		return input.Errorf("%s is no race of this season", finished.Journal())
	}
	r := result{index, make([]placing, race.Cars()), finished.Revision()}
	for seat := range race.Cars() {
		standing := race.Standing(seat)
		r.Placings[standing.Place-1] = placing{seat, race.Points(seat), standing.Retired, race.Kept(seat)}
	}
	return s.add(r)
}

// Enter takes the result of the next race, played without Pitwall. order has the seats that finished, the winner
// first; the others score nothing. upgrades has, by seat, the card that each drafted for that race, if any.
func (s *Season) Enter(order []int, upgrades []string) error {
	switch {
	case s.IsOver():
		return input.Errorf("the season is over")
	case s.HasBegun():
		return input.Errorf("race %d is under way in the app: finish it, or give it up first", s.Next()+1)
	case len(order) == 0 || len(upgrades) > len(s.Seats):
		return input.Errorf("a result needs a winner, and has one upgrade for each car at most")
	}
	catalog, err := s.catalog(s.Next())
	if err != nil {
		return err
	}
	r := result{Race: s.Next()}
	for i, seat := range order {
		if seat < 0 || seat >= len(s.Seats) || slices.Contains(order[:i], seat) {
			return input.Errorf("a result has each car once at most")
		}
		r.Placings = append(r.Placings, placing{Seat: seat, Points: s.game.Points(catalog.Rules()[0], i+1)})
	}
	for _, total := range s.totals() {
		if !slices.Contains(order, total.Seat) {
			r.Placings = append(r.Placings, placing{Seat: total.Seat, Out: true})
		}
	}
	for i := range r.Placings {
		p := &r.Placings[i]
		if p.Cards = s.cardsOf(p.Seat); p.Seat >= len(upgrades) || upgrades[p.Seat] == "" {
			continue
		}
		if !s.holdsCards(p.Seat) || !slices.ContainsFunc(s.game.Upgrades(catalog), func(c display.Card) bool { return c.Name == upgrades[p.Seat] }) {
			return input.Errorf("%s cannot have drafted %q", s.Seats[p.Seat].Name, upgrades[p.Seat])
		}
		p.Cards = append(slices.Clip(p.Cards), upgrades[p.Seat])
	}
	if err := s.try(s.Next()+1, r.Placings); err != nil {
		return input.Errorf("the box has too few copies of those upgrades: %w", err)
	}
	return s.add(r)
}

func (s *Season) canRetract() bool {
	return s.Next() > 0 && s.results[s.Next()-1].Revision == 0 && !s.HasBegun()
}

// Retract takes back the latest result, if that was entered and no race has begun since.
func (s *Season) Retract() error {
	if !s.canRetract() {
		return input.Errorf("only an entered result can be taken back, and only until the next race begins")
	}
	return s.add(result{Race: s.Next() - 1})
}

func (s *Season) cardsOf(seat int) []string {
	if s.Next() == 0 || !s.Carries {
		return nil
	}
	placings := s.results[s.Next()-1].Placings
	return placings[slices.IndexFunc(placings, func(p placing) bool { return p.Seat == seat })].Cards
}
