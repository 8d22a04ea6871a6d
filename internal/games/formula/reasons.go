package formula

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

var play = adapter.Play{NewNarrator: newNarrator, Explain: explain, Spread: 0.6, Points: points}

func points(rules engine.Document, place int) int {
	if table := rules.(*formula.Rules).Points; place <= len(table) {
		return table[place-1]
	}
	return 0
}

func explain(before engine.View, choice *display.Choice, events []engine.Event) (remarks []adapter.Remark) {
	remark := func(holds bool, topic, format string, args ...any) {
		if holds {
			remarks = append(remarks, adapter.Remark{Topic: topic, Text: fmt.Sprintf(format, args...)})
		}
	}
	v := before.(*formula.View)
	p, car, board := v.Preview(choice.Action).(*formula.Preview), v.Car(v.Seat()), landmarksOf(v.Track())
	corner := func(distance int) string { return fmt.Sprint("corner ", board.cornerAt(v.Track().Row(distance))+1) }
	if p.Spin == engine.Certain {
		avoidable := slices.ContainsFunc(v.Legal(nil), func(a engine.Action) bool {
			other := v.Preview(a).(*formula.Preview)
			return other.Spin != engine.Certain && other.Verb != "free_corner"
		})
		remark(avoidable, "spin", "spins on purpose")
		remark(!avoidable, "spin", "cannot help spinning")
		return remarks
	}
	var card, overshot string
	for _, event := range events {
		switch e := event.Detail.(formula.Event); e.Kind {
		case formula.Played:
			card = words.Spaced(e.Card)
		case formula.Overshot:
			overshot = corner(e.At)
		}
	}
	if p.Verb == "drive" {
		remark(p.Where == "pit", "speed", "pits to mend %d tyre wear and %d brake wear", car.Wear.Tyres, car.Wear.Brakes)
		remark(p.Where != "pit" && p.Speed < int(car.Speed) && len(board.corners) > 0, "speed", "slows to %s for %s", kmh(p.Speed), corner(int(car.Distance)+1))
		remark(p.Where != "pit" && p.Speed == int(car.Speed), "speed", "holds %s", kmh(p.Speed))
		remark(p.Where != "pit" && p.Speed > int(car.Speed), "speed", "speeds up to %s", kmh(p.Speed))
	}
	options := v.Options()
	passed := v.Corners(nil, &options[slices.IndexFunc(options, func(o formula.Option) bool { return o.Action == choice.Action })])
	remark(p.Spin == engine.Possible, "corner", "takes a risk of %.0f%% at %s", max(1, 100*p.SpinChance), overshot)
	if len(passed) > int(v.Turn().Corners) && p.Spin == "" {
		remark(true, "corner", "clears %s safely", corner(int(passed[len(passed)-1].At)))
	}
	switch p.Verb {
	case "no_card":
		remark(true, "card", "saves the tactic cards for later")
	case "free_corner":
		remark(true, "card", "spends %s to take %s at speed", card, corner(int(car.Distance)+1))
	case "speed_up":
		remark(true, "card", "spends %s to start the next turn at %s", card, kmh(p.Speed))
	case "extra":
		remark(true, "card", "spends %s to gain %s", card, words.Counted(p.Distance-int(car.Distance), "row"))
	default:
		remark(card != "", "card", "follows with %s", card)
	}
	if next := board.cornerAt(v.Track().Row(p.Distance + 1)); next >= 0 && card == "" && p.Where == "track" {
		gap := v.Track().Row(board.corners[next].First - p.Distance)
		remark(gap > 0 && gap <= formula.MaxSpeed/2, "end", "ends %s before corner %d", words.Counted(gap, "square"), next+1)
	}
	return remarks
}
