package formula

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

type screen struct {
	*formula.View
	scene *formula.Scene
	board landmarks
}

func newScreen(view engine.View) display.Screen {
	return &screen{view.(*formula.View), view.Scene().(*formula.Scene), landmarksOf(view.(*formula.View).Track())}
}

func laneOf(where string, lane int) int {
	return cmp.Or(map[string]int{"off": engine.OffTrack, "pit": engine.InPit}[where], lane)
}

func (v *screen) laps() int { return (v.scene.Length + 1) / len(v.Track().Rows) }

func (v *screen) ShowSeat() display.Seat {
	s := display.Seat{Round: v.scene.Round, Laps: v.laps(), Hand: lists.Map(v.scene.Hand, v.card)}
	s.Notes = []string{
		"The infield is the side of the track with the pits. Corners are numbered from the start, as on the map (C1, C2).",
		fmt.Sprintf("A red square shows its safe speed in squares a turn, each %d km/h. One or two over is a throw of the dice, and %d over is a spin.", formula.KMHPerSquare, formula.GrossExcess),
	}
	s.Help = []string{fmt.Sprintf("Your pit is P%d. With the tyres fully worn, any speed over a safe one is a spin.", v.scene.Cars[v.Seat()].Number)}
	for _, name := range slices.Compact(slices.Clone(v.scene.Hand)) {
		s.Help = append(s.Help, v.card(name).Title+": "+tacticHelp(v.tactic(name))+".")
	}
	for i, corner := range v.board.corners {
		s.Marks = append(s.Marks, display.Mark{Space: corner.First - 1, Text: fmt.Sprint("C", i+1)})
	}
	return s
}

func (v *screen) Where(distance, lane int) (display.Place, string) {
	place, width := display.Place{Space: v.Track().Row(distance), Spot: lane}, len(v.Track().Rows[0])
	switch lane {
	case engine.OffTrack:
		place.Spot = width
	case engine.InPit:
		place.Spot = width + 1
	}
	return place, v.board.where(place.Space, lane)
}

func (v *screen) tactic(name string) formula.TacticCard {
	cards := v.Figures().TacticCards
	return cards[slices.IndexFunc(cards, func(c formula.TacticCard) bool { return c.ID == name })]
}

func (v *screen) card(name string) display.Card {
	c, card := v.tactic(name), display.Card{Name: name, Title: words.Capital(words.Spaced(name))}
	switch {
	case c.FreeCorner:
		card.Face, card.Note = "★", "frees a corner"
	case c.SpeedUpTo > 0:
		card.Face, card.Note = "↑", "up to "+kmh(c.SpeedUpTo)
	default:
		card.Face, card.Note = fmt.Sprint("+", c.ExtraSquares), words.Counted(c.ExtraSquares, "square")+" more"
	}
	return card
}

func tacticHelp(c formula.TacticCard) string {
	switch {
	case c.FreeCorner:
		return "played before the move, it frees the corner square that you would take furthest over its speed"
	case c.SpeedUpTo > 0:
		return "played after the move, it raises your speed for the next turn, up to " + kmh(c.SpeedUpTo)
	}
	return fmt.Sprintf("played after the move, it takes you %s further at the same speed", words.Counted(c.ExtraSquares, "square"))
}

func (v *screen) ShowChoice(c *display.Choice) {
	p := v.Preview(c.Action).(*formula.Preview)
	lane := laneOf(p.Where, p.Lane)
	place, _ := v.Where(p.Distance, lane)
	c.Label, c.Risk, c.Lands = words.Capital(words.Spaced(c.Text)), p.Spin, []display.Place{place}
	if p.Card != "" {
		c.Group, c.Cards = v.card(p.Card).Title, []string{p.Card}
	} else if p.Set > 0 && v.Phase() == formula.Driving {
		c.Group = kmh(p.Set)
	}
	switch p.Verb {
	case "drive", "extra", "step":
		c.Label = words.Joined(fmt.Sprint("Row ", place.Space), v.board.laneText(place.Space, lane), v.cornering(c.Action))
	case "steer":
		c.Label, c.Note = "Steer square by square", cmp.Or(c.Note, "for a route that is not listed")
	case "speed_up":
		c.Label, c.Note = "Speed up to "+kmh(p.Speed), words.Joined("from the next turn on", c.Note)
	case "free_corner":
		c.Label, c.Note = c.Group, tacticHelp(v.tactic(p.Card))
	case "no_card":
		c.Label, c.Group = "End the turn", "End the turn"
	}
	switch {
	case p.Spin == engine.Certain && v.Figures().GrossToPit && slices.ContainsFunc(p.Over, func(excess int) bool { return excess >= formula.GrossExcess }):
		c.Note += ", back to your pit"
	case p.Spin == engine.Certain && p.Blocked && len(p.Over) == 0:
		c.Note += ": the brakes cannot stop the car"
	case lane == engine.InPit && p.Set > 0 && p.Verb != "steer" && !p.Blocked && p.Spin != engine.Certain:
		c.Note += "; the stop mends all wear, sets the speed to 0 and draws a pit card, which may cost turns"
	case p.Blocked && p.Spin != engine.Certain:
		c.Note += "; you go on at " + kmh(p.Speed)
	}
	c.Note = cmp.Or(c.Note, "no wear, no risk")
}

// cornering names the corner squares on an action's route, by the numbers on them.
func (v *screen) cornering(a engine.Action) string {
	options := v.Options()
	corners := v.Corners(nil, &options[slices.IndexFunc(options, func(o formula.Option) bool { return o.Action == a })])[v.Turn().Corners:]
	if len(corners) == 0 {
		return ""
	}
	return "over the red " + words.Listed(lists.Map(corners, func(c formula.Corner) string { return fmt.Sprint(c.Safe) })...)
}

// CheckEntry implements [display.Referee].
func (v *screen) CheckEntry(to engine.Spot) error {
	number := int(v.Car(v.Seat()).Number)
	switch {
	case to.Lane == engine.InPit && v.Track().Row(to.Distance) != v.Track().Pits[number]:
		return fmt.Errorf("this car's pit is P%d, at row %d", number+1, v.Track().Pits[number])
	case to.Lane < 0 && to.Speed > 0:
		return errors.New("a car in the pit or off the track stands still")
	}
	return nil
}

func (v *screen) ShowCar(seat int) display.Car {
	c, most := &v.scene.Cars[seat], v.Figures().Gauges
	car := display.Car{Distance: int(c.Distance), Lap: min(int(c.Laps)+1, v.laps()), Result: int(c.Place), Gone: c.Where == "gone", Gauges: []display.Gauge{{Name: "km/h", Value: int(c.Speed) * formula.KMHPerSquare}}}
	if car.Place, car.Where = v.Where(int(c.Distance), laneOf(c.Where, int(c.Lane))); c.Pilot == "driver" {
		car.Gauges = append(car.Gauges, display.Gauge{Name: "tyre wear", Value: int(c.Tyres), Most: int(most.Tyres)}, display.Gauge{Name: "brake wear", Value: int(c.Brakes), Most: int(most.Brakes)}, display.Gauge{Name: "cards", Value: int(c.Cards)})
	} else if deck, ok := v.DeckCar(seat); ok {
		car.Gauges = append(car.Gauges, display.Gauge{Name: "grip", Value: deck.Gauge, Most: deck.Full})
	}
	if c.Effect != "" {
		car.Cards = []display.Card{{Name: c.Effect, Title: words.Capital(words.Spaced(c.Effect)), Note: effectTexts[c.Effect]}}
	}
	return car
}

func (v *screen) Prompt() string {
	return map[formula.Phase]string{formula.Driving: "Choose a speed, then a route.", formula.Following: "Play a tactic card?", formula.Steering: "Steer to the next square."}[v.Phase()]
}

func (v *screen) DrawRoad(from, length int, token func(display.Place) byte) []string {
	track, width := v.Track(), len(v.Track().Rows[0])
	lines := make([]string, width+3)
	for at := from; at < from+length; at++ {
		row := track.Row(at)
		for spot := range width + 2 {
			square := byte(' ')
			if spot < width {
				square = strings.NewReplacer("#", " ", "^", "-").Replace(track.Rows[row])[spot]
			}
			lines[(spot+1)%(width+2)] += " " + string(cmp.Or(token(display.Place{Space: row, Spot: spot}), square))
		}
		if row%5 == 0 {
			lines[width+2] = fmt.Sprintf("%-*s %d", 2*(at-from), lines[width+2], row)
		}
	}
	return lines
}

// FirstToken is a letter, since the road's digits are safe speeds.
func (*screen) FirstToken() byte { return 'A' }

func (v *screen) Entry() (speeds []string, mostBack int) {
	for speed := range v.Figures().Speed.Top + 1 {
		speeds = append(speeds, kmh(speed))
	}
	return speeds, min(len(v.Track().Rows), 100) + formula.MaxSpeed // F12 can cost a lap
}
