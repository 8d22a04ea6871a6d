package terminal

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/coach"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// A Human is a driver who types. Several can share one terminal, and take turns to look.
type Human struct {
	in     *bufio.Scanner
	out    io.Writer
	series *env.Series
	teller *Teller
}

// NewHuman returns one for a race of the series, who writes where its teller does.
func NewHuman(in io.Reader, series *env.Series, teller *Teller) *Human {
	return &Human{bufio.NewScanner(in), teller.out, series, teller}
}

// Choose implements [env.Driver].
func (h *Human) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	screen := games.Screen(h.series.Catalog(), view)
	seat := display.Of(screen)
	choices := seat.Decision.Choices
	h.show(screen, &seat)
	h.teller.seat = engine.MaxCars // what follows starts a line of its own
	for {
		fmt.Fprint(h.out, "> ")
		err := progress.UntilDone(h.series.Context(), func() error {
			if h.in.Scan() {
				return nil
			}
			return cmp.Or(h.in.Err(), errors.New("the input ended before the race did"))
		})
		if err != nil {
			return 0, err
		}
		switch typed := strings.ToLower(strings.TrimSpace(h.in.Text())); typed {
		case "quit", "q":
			return 0, env.ErrForfeit
		case "hint", "?":
			if err := h.hint(view); err != nil {
				return 0, err
			}
		default:
			if i := meant(typed, choices); i >= 0 {
				return choices[i].Action, nil
			}
			fmt.Fprintf(h.out, "Type a number from 1 to %d, a choice's words, hint, or quit.\n", len(choices))
		}
	}
}

// meant finds a choice by its number, or by its words in any order. Two or more cards need no verb.
func meant(typed string, choices []display.Choice) int {
	if n, err := strconv.Atoi(typed); err == nil && n >= 1 && n <= len(choices) {
		return n - 1
	}
	sorted := func(text string) []string { return slices.Sorted(strings.FieldsSeq(strings.ToLower(text))) }
	words := sorted(strings.ReplaceAll(typed, ",", " "))
	return slices.IndexFunc(choices, func(c display.Choice) bool {
		return slices.Equal(words, sorted(c.Text)) || c.ByCards && len(words) > 1 && slices.Equal(words, sorted(strings.Join(c.Cards, " ")))
	})
}

func (h *Human) show(view display.Screen, seat *display.Seat) {
	fmt.Fprintf(h.out, "\n\n%s\n\n", display.Road(view))
	table := tabwriter.NewWriter(h.out, 0, 0, 2, ' ', 0)
	for i, car := range seat.Cars {
		gauges := lists.Map(car.Gauges, display.Gauge.String)
		fmt.Fprintf(table, "%c\t%s\tlap %d\t%+d\t%s\n", display.Token(view, i), h.teller.labels[i], car.Lap, car.Distance-seat.Cars[view.Seat()].Distance, strings.Join(gauges, ", "))
	}
	hand := lists.Map(seat.Hand, func(c display.Card) string {
		if len(c.Name) > 1 {
			return words.Plain(fmt.Sprintf("%s (%s %s)", c.Name, c.Face, c.Note))
		}
		return c.Name
	})
	fmt.Fprintf(table, "\nYour car: %s.\nHand: %s\n%s\n", seat.Cars[view.Seat()].Where, cmp.Or(strings.Join(hand, " "), "empty"), seat.Decision.Prompt)
	// Two columns keep a long list on the screen with the road.
	choices := seat.Decision.Choices
	rows := len(choices)
	if rows > 12 {
		rows = (rows + 1) / 2
	}
	for row := range rows {
		for i := row; i < len(choices); i += rows {
			fmt.Fprintf(table, "%3d) %s\t%s\t", i+1, words.Plain(choices[i].Text), choices[i].Note)
		}
		fmt.Fprintln(table)
	}
	_ = table.Flush() // a closed terminal shows in the reading
}

func (h *Human) hint(view engine.View) error {
	c, err := coach.New(h.series)
	if err != nil {
		return err
	}
	tips, err := c.Tips(view)
	for _, tip := range tips {
		fmt.Fprintf(h.out, "%s: the champion picks it %.0f%% of the time, and then wins %.0f%%\n", words.Plain(view.Describe(tip.Action)), 100*tip.Liking, 100*tip.Win)
	}
	return err
}
