package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// A teller tells a race: a heading for each round, and a line for each turn.
type teller struct {
	out                  io.Writer
	game, circuit, rules string
	drivers              []string
	labels               []string
	width                int
	mph                  bool
	round, seat          int
	forfeited            [engine.MaxCars]bool
}

func (a *app) newTeller(catalog engine.Catalog, setup *engine.Setup, drivers []string, mph bool) *teller {
	rules := catalog.Rules()[setup.Rules]
	t := &teller{
		out: a.stdout, game: catalog.Game().Name(), circuit: catalog.Circuits()[setup.Circuit].Label(), rules: rules.Label(),
		drivers: drivers, labels: labelsOf(drivers), mph: mph, round: -1,
	}
	if a.json {
		t.out = io.Discard
	}
	for _, label := range append([]string{tableLabel}, t.labels...) {
		t.width = max(t.width, len([]rune(label)))
	}
	fmt.Fprint(t.out, plain(fmt.Sprintf("A race of %s on %s, %s.", t.game, t.circuit, rulesText(rules))))
	return t
}

// tableLabel stands before what is no driver's doing.
const tableLabel = "race"

// labelsOf returns the drivers' names, with seats where those are needed to tell them apart.
func labelsOf(drivers []string) (labels []string) {
	for seat, name := range drivers {
		label := plain(name)
		if slices.Contains(drivers[:seat], name) || slices.Contains(drivers[seat+1:], name) {
			label += fmt.Sprintf(" #%d", seat+1)
		}
		labels = append(labels, label)
	}
	return labels
}

// rulesText names a ruleset and the modules in play.
func rulesText(rules engine.Document) string {
	text := rules.Label() + " rules"
	if r, ok := rules.(*heat.Rules); ok {
		if m := r.Modules; m.Garage != "none" && (m.Draft || r.Championship.Race > 0) {
			text += ", " + m.Garage + " Garage drafted"
		} else if m.Garage != "none" {
			text += ", " + m.Garage + " Garage dealt"
		}
		if r.Modules.Weather {
			text += ", with weather"
		}
	}
	return text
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
		t.round, t.seat = e.Round, engine.MaxCars
	}
	if e.Seat == t.seat {
		fmt.Fprint(t.out, "; ", plain(text))
		return
	}
	label := tableLabel
	if t.seat = e.Seat; e.Seat != engine.NoSeat {
		label = t.labels[e.Seat]
	}
	fmt.Fprintf(t.out, "\n  %-*s  %s", t.width, label, plain(text))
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
	Forfeited  bool    `json:"forfeited"`
}

func (t *teller) result(race engine.Race) raceResult {
	r := raceResult{
		Game: t.game, Circuit: t.circuit, Rules: t.rules,
		Truncated: race.Status() == engine.Truncated, Results: make([]carResult, race.Cars()),
	}
	for seat, name := range t.drivers {
		s := race.Standing(seat)
		r.Results[s.Place-1] = carResult{name, seat, s, agents.FullRounds(s, race.Length()), t.forfeited[seat]}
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
		rounds := roundsText(car.Standing)
		if car.Forfeited {
			rounds = "forfeit"
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%d\n", car.Place, t.labels[car.Seat], rounds, car.Distance)
	}
	_ = table.Flush() // w is a buffer
}

func roundsText(s engine.Standing) string {
	if s.Retired {
		return "out"
	}
	return fmt.Sprint(s.Rounds)
}
