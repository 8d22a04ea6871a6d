package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
)

// A teller tells a race: a heading for each round, and a line for each turn.
type teller struct {
	out         io.Writer
	catalog     engine.Catalog
	drivers     []string
	labels      []string // the drivers' names, with seats where those are needed to tell them apart
	width       int
	mph         bool
	round, seat int
}

func (a *app) newTeller(catalog engine.Catalog, drivers []string, mph bool) *teller {
	t := &teller{out: a.stdout, catalog: catalog, drivers: drivers, mph: mph, round: -1}
	if a.json {
		t.out = io.Discard
	}
	for seat, name := range drivers {
		label := plain(name)
		if slices.Contains(drivers[:seat], name) || slices.Contains(drivers[seat+1:], name) {
			label += fmt.Sprintf(" #%d", seat+1)
		}
		t.labels, t.width = append(t.labels, label), max(t.width, len([]rune(label)))
	}
	fmt.Fprint(t.out, plain(fmt.Sprintf("A race of %s on %s, %s rules.", catalog.Game().Name(), catalog.Circuits()[0].Label(), catalog.Rules()[0].Label())))
	return t
}

func (t *teller) tell(e engine.Event) {
	text := e.Detail.String()
	if detail, ok := e.Detail.(formula.Event); ok && t.mph {
		text = detail.Text(20, "mph")
	}
	if e.Round != t.round {
		heading := "Grid"
		if e.Round > 0 {
			heading = fmt.Sprint("Round ", e.Round)
		}
		fmt.Fprint(t.out, "\n\n", heading)
		t.round, t.seat = e.Round, -1
	}
	if e.Seat == t.seat {
		fmt.Fprint(t.out, "; ", plain(text))
		return
	}
	t.seat = e.Seat
	fmt.Fprintf(t.out, "\n  %-*s  %s", t.width, t.labels[e.Seat], plain(text))
}

type raceResult struct {
	Game      string      `json:"game"`
	Circuit   string      `json:"circuit"`
	Rules     string      `json:"rules"`
	Truncated bool        `json:"truncated"`
	Results   []carResult `json:"results"` // the winner first
}

type carResult struct {
	Driver string `json:"driver"`
	Seat   int    `json:"seat"`
	engine.Standing
	FullRounds float64 `json:"full_rounds"`
}

func (t *teller) result(race engine.Race) raceResult {
	r := raceResult{
		Game: t.catalog.Game().Name(), Circuit: t.catalog.Circuits()[0].Label(), Rules: t.catalog.Rules()[0].Label(),
		Truncated: race.Status() == engine.Truncated, Results: make([]carResult, race.Cars()),
	}
	for seat, name := range t.drivers {
		s := race.Standing(seat)
		r.Results[s.Place-1] = carResult{name, seat, s, agents.FullRounds(s, race.Length())}
	}
	return r
}

func (t *teller) printResult(w io.Writer, r raceResult) {
	fmt.Fprint(w, "\n\n")
	if r.Truncated {
		fmt.Fprintln(w, "The race reached the cap on rounds, so the cars still running rank by distance.")
	}
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "place\tdriver\trounds\tdistance")
	for _, car := range r.Results {
		fmt.Fprintf(table, "%d\t%s\t%d\t%d\n", car.Place, t.labels[car.Seat], car.Rounds, car.Distance)
	}
	_ = table.Flush() // w is a buffer
}
