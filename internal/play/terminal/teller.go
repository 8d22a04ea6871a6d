// Package terminal tells a race in text, and lets people drive it by typing.
package terminal

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/display"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/races/results"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// A Teller tells a race: a heading for each round, and a line for each turn.
type Teller struct {
	out         io.Writer
	game        *adapter.Game
	labels      []string
	width       int
	round, seat int
}

// NewTeller announces a race. drivers is by seat.
func NewTeller(out io.Writer, catalog engine.Catalog, setup *engine.Setup, drivers []string) *Teller {
	t := &Teller{out: out, game: games.Of(catalog.Game()), labels: Labels(drivers), round: -1}
	for _, label := range append([]string{noSeatLabel}, t.labels...) {
		t.width = max(t.width, len([]rune(label)))
	}
	circuit := catalog.Circuits()[setup.Circuit].Label()
	fmt.Fprint(out, words.Plain(fmt.Sprintf("A race of %s on %s, %s.", catalog.Game().Name(), circuit, games.RulesText(catalog, setup.Rules))))
	return t
}

// Labels returns the drivers' names, with seats where those are needed to tell them apart.
func Labels(drivers []string) []string { return lists.Map(display.Labels(drivers), words.Plain) }

// Follow tells a race's events from now on.
func (t *Teller) Follow(race engine.Race, inMiles bool) {
	narrate := t.game.NewNarrator(inMiles)
	race.Listen(func(e engine.Event) { t.tell(e.Round, e.Seat, narrate(race.View(0), e).Text) })
}

// Retell tells a replay, which has been checked.
func (t *Teller) Retell(replay *engine.Replay, inMiles bool) error {
	race := replay.Catalog.NewRaces(1)[0]
	t.Follow(race, inMiles)
	err := race.Reset(replay.Setup)
	for i := 0; i < len(replay.Moves) && err == nil; i++ {
		err = replay.Moves[i].Apply(race)
	}
	return err
}

func (t *Teller) tell(round, seat int, text string) {
	if round != t.round {
		heading := "Grid"
		if round > 0 {
			heading = fmt.Sprint("Round ", round)
		}
		fmt.Fprint(t.out, "\n\n", heading)
		t.round, t.seat = round, engine.MaxCars
	}
	if seat == t.seat {
		fmt.Fprint(t.out, "; ", words.Plain(text))
		return
	}
	label := noSeatLabel
	if t.seat = seat; seat != engine.NoSeat {
		label = t.labels[seat]
	}
	fmt.Fprintf(t.out, "\n  %-*s  %s", t.width, label, words.Plain(text))
}

// EndLine lets other text follow what has been told.
func (t *Teller) EndLine() {
	fmt.Fprintln(t.out)
	t.seat = engine.MaxCars
}

// noSeatLabel stands before what is no driver's doing.
const noSeatLabel = "race"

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
