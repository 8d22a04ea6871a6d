package terminal

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/coach"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

func (s *Session) table() *tabwriter.Writer { return tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0) }

// show lists the choices first, so that a long list cannot push the road and the hand off the screen.
func (s *Session) show(state *live.State) {
	screen, table := s.race.Screen(state.OnTurn), s.table()
	fmt.Fprintln(table)
	for i, c := range state.Decision.Choices {
		fmt.Fprintf(table, "%3d) %s\t%s\n", i+1, words.Plain(c.Title()), words.Plain(c.Note))
	}
	fmt.Fprintf(table, "\n%s\n\n", display.Road(screen))
	own := state.Cars[state.OnTurn]
	for i, car := range state.Cars {
		gauges := strings.Join(lists.Map(car.Gauges, display.Gauge.String), ", ")
		fmt.Fprintf(table, "%c\t%s\tlap %d\t%+d\t%s\n", display.Token(screen, i), s.teller.labels[i], car.Lap, car.Distance-own.Distance, gauges)
	}
	fmt.Fprintf(table, "\n%s: %s.\n", s.teller.labels[state.OnTurn], words.Plain(own.Where))
	if len(state.Hand) > 0 {
		piles := lists.Map(state.Piles, func(p display.Pile) string { return fmt.Sprint("   ", p.Name, ": ", len(p.Cards)) })
		fmt.Fprintf(table, "Hand: %s%s\n", cardsText(state.Hand), strings.Join(piles, ""))
	}
	fmt.Fprintln(table, state.Decision.Prompt)
	_ = table.Flush() // a closed terminal shows in the reading
}

func cardsText(cards []display.Card) string {
	return words.Plain(strings.Join(lists.Map(cards, func(c display.Card) string {
		if c.Note == "" || c.Note == c.Title {
			return c.Title
		}
		return fmt.Sprintf("%s [%s]", c.Title, c.Note)
	}), ", "))
}

func (s *Session) showPiles(state *live.State) {
	if len(state.Piles) == 0 {
		fmt.Fprintln(s.out, "You have no deck.")
	}
	for _, pile := range state.Piles {
		fmt.Fprintf(s.out, "%s, in no order: %s\n", pile.Name, words.Plain(cmp.Or(strings.Join(pile.Cards, ", "), "empty")))
	}
}

func (s *Session) showCars(state *live.State) {
	table := s.table()
	for i, car := range state.Cars {
		fmt.Fprintf(table, "%s\t%s\t%s\n", s.teller.labels[i], words.Plain(car.Where), cardsText(car.Cards))
	}
	_ = table.Flush() // a closed terminal shows in the reading
}

func (s *Session) hint(choices []display.Choice, also int) error {
	advice, err := s.race.Advice(also)
	for i, tip := range advice.Tips {
		choice, reason := words.Plain(fmt.Sprintf("%d) %s", tip.Choice+1, choices[tip.Choice].Title())), words.Plain(tip.Reason)
		switch {
		case i == 0:
			fmt.Fprintf(s.out, "The coach would pick %s: %s. Expected place: %.1f.\n", choice, reason, advice.Place)
		case tip.Loss == coach.Worth{}:
			fmt.Fprintf(s.out, "  %s is about as good: %s.\n", choice, reason)
		default:
			fmt.Fprintf(s.out, "  %s loses %s: %s.\n", choice, tip.Loss, reason)
		}
	}
	return err
}

// Review writes the coach's view of the race just driven.
func (s *Session) Review() error {
	reviews, err := s.race.Reviews()
	for _, r := range reviews {
		fmt.Fprintf(s.out, "\nThe coach on %s: an error rate of %.2f spaces a turn (%s).\n", s.teller.labels[r.Seat], r.Rate, r.Grade)
		fmt.Fprintf(s.out, "Decisions lost %.1f spaces. Luck was worth %+.1f.\n", r.Lost.Spaces, r.Luck.Spaces)
		for _, slip := range r.Slips {
			fmt.Fprintln(s.out, words.Plain(fmt.Sprintf("  Round %d: %s lost %s. Better was %s: %s.", slip.Round, slip.Played, slip.Loss, slip.Better, slip.Reason)))
		}
	}
	return err
}
