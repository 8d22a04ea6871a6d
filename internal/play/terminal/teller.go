// Package terminal tells a race in text, and lets people drive it by typing.
package terminal

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/races/results"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// A Teller tells a race: a heading for each round, and a line for each turn.
type Teller struct {
	out         io.Writer
	text        func(engine.Event) string
	labels      []string
	width       int
	round, seat int
}

// NewTeller announces a race. drivers is by seat.
func NewTeller(out io.Writer, catalog engine.Catalog, setup *engine.Setup, drivers []string, mph bool) *Teller {
	t := &Teller{out: out, text: func(e engine.Event) string { return e.Detail.String() }, labels: Labels(drivers), round: -1}
	if mph {
		t.text = games.Of(catalog.Game()).InMiles
	}
	for _, label := range append([]string{noSeatLabel}, t.labels...) {
		t.width = max(t.width, len([]rune(label)))
	}
	circuit := catalog.Circuits()[setup.Circuit].Label()
	fmt.Fprint(out, words.Plain(fmt.Sprintf("A race of %s on %s, %s.", catalog.Game().Name(), circuit, games.RulesText(catalog, setup.Rules))))
	return t
}

// noSeatLabel stands before what is no driver's doing.
const noSeatLabel = "race"

// Labels returns the drivers' names, with seats where those are needed to tell them apart.
func Labels(drivers []string) (labels []string) {
	for seat, name := range drivers {
		label := words.Plain(name)
		if slices.Contains(drivers[:seat], name) || slices.Contains(drivers[seat+1:], name) {
			label += fmt.Sprintf(" #%d", seat+1)
		}
		labels = append(labels, label)
	}
	return labels
}

// Tell is a listener for the race.
func (t *Teller) Tell(e engine.Event) {
	text := t.text(e)
	if e.Round != t.round {
		heading := "Grid"
		if e.Round > 0 {
			heading = fmt.Sprint("Round ", e.Round)
		}
		fmt.Fprint(t.out, "\n\n", heading)
		t.round, t.seat = e.Round, engine.MaxCars
	}
	if e.Seat == t.seat {
		fmt.Fprint(t.out, "; ", words.Plain(text))
		return
	}
	label := noSeatLabel
	if t.seat = e.Seat; e.Seat != engine.NoSeat {
		label = t.labels[e.Seat]
	}
	fmt.Fprintf(t.out, "\n  %-*s  %s", t.width, label, words.Plain(text))
}

// PrintResult writes the table of places.
func (t *Teller) PrintResult(w io.Writer, r results.Race) {
	fmt.Fprint(w, "\n\n")
	if r.Truncated {
		fmt.Fprintln(w, "The race reached the cap on rounds, so the cars still running rank by distance.")
	}
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "place\tdriver\trounds\tdistance")
	for _, car := range r.Results {
		fmt.Fprintf(table, "%d\t%s\t%s\t%d\n", car.Place, t.labels[car.Seat], RoundsText(car.Standing, car.Forfeited), car.Distance)
	}
	_ = table.Flush() // w is a buffer
}

// RoundsText is a car's cell in a column of rounds.
func RoundsText(s engine.Standing, forfeited bool) string {
	switch {
	case forfeited:
		return "forfeit"
	case s.Retired:
		return "out"
	}
	return fmt.Sprint(s.Rounds)
}
