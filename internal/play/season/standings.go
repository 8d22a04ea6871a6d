package season

import (
	"cmp"
	"slices"
	"time"

	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// A Table is how a season stands. It holds nothing that people may not know.
type Table struct {
	Title     string    `json:"title"`
	Started   time.Time `json:"started"`
	Companion bool      `json:"companion"`
	// Next is the index of the race to run, or the number of races once all are run.
	Next  int     `json:"next"`
	Races []Round `json:"races"`
	// Standings has the leader first. Ties go to the better place in the latest race.
	Standings []Total `json:"standings"`
	// Upgrades lists the cards that can be drafted for the next race.
	Upgrades   []display.Card `json:"upgrades"`
	CanRetract bool           `json:"can_retract"`
}

// A Round is one of the races.
type Round struct {
	Title string `json:"title"`
	About string `json:"about"`
	// Begun says that it has a journal, and Entered that it was played without Pitwall.
	Begun   bool `json:"begun"`
	Entered bool `json:"entered"`
}

// A Total is one driver's line.
type Total struct {
	Seat   int    `json:"seat"`
	Name   string `json:"name"`
	Colour string `json:"colour"`
	Points int    `json:"points"`
	// Places and Scores are by race. A place is 0 for a car that did not finish.
	Places []int `json:"places"`
	Scores []int `json:"scores"`
	// Cards has the titles of those that it takes to the next race. A rival's sponsor cards are its secret, so they go untitled.
	Cards      []string `json:"cards"`
	HoldsCards bool     `json:"holds_cards"`
}

func (s *Season) totals() (totals []Total) {
	for seat, name := range display.Labels(lists.Map(s.Seats, func(seat live.Seat) string { return seat.Name })) {
		totals = append(totals, Total{Seat: seat, Name: name, Colour: s.Seats[seat].Colour})
	}
	latest := make([]int, len(totals))
	for _, r := range s.results {
		for i, p := range r.Placings {
			t := &totals[p.Seat]
			t.Points, t.Places, t.Scores, latest[p.Seat] = t.Points+p.Points, append(t.Places, i+1), append(t.Scores, p.Points), i
			if p.Out {
				t.Places[len(t.Places)-1] = 0
			}
		}
	}
	slices.SortStableFunc(totals, func(a, b Total) int { return cmp.Or(b.Points-a.Points, latest[a.Seat]-latest[b.Seat]) })
	return totals
}

// Summary is [Season.Table] without the cards, which need the rules to be read.
func (s *Season) Summary() Table {
	t := Table{Title: s.Title, Started: s.Started, Next: s.Next(), Standings: s.totals(), CanRetract: s.canRetract()}
	t.Companion = slices.ContainsFunc(s.Seats, func(seat live.Seat) bool { return seat.Driver == live.AtTable })
	for i, f := range s.Fixtures {
		t.Races = append(t.Races, Round{f.Title, f.About, s.path != "" && safefile.Exists(JournalOf(s.path, i)), i < s.Next() && s.results[i].Revision == 0})
	}
	return t
}

// Table returns the season as it stands.
func (s *Season) Table() (Table, error) {
	t := s.Summary()
	catalog, err := s.catalog(min(s.Next(), len(s.Fixtures)-1))
	if err != nil {
		return t, err
	}
	t.Upgrades = s.game.Upgrades(catalog)
	humans := lists.Keep(s.Seats, func(seat live.Seat) bool { return seat.Driver == live.Human })
	for i := range t.Standings {
		total := &t.Standings[i]
		total.HoldsCards = s.holdsCards(total.Seat)
		for _, name := range s.cardsOf(total.Seat) {
			title := "a sponsor card"
			if isOwn := len(humans) == 1 && s.Seats[total.Seat] == humans[0]; isOwn || slices.ContainsFunc(t.Upgrades, func(c display.Card) bool { return c.Name == name }) {
				title = s.game.CardTitle(catalog, name)
			}
			total.Cards = append(total.Cards, title)
		}
	}
	return t, nil
}
