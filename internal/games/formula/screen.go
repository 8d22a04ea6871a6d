package formula

import (
	"cmp"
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
}

func newScreen(view engine.View) display.Screen {
	return &screen{view.(*formula.View), view.Scene().(*formula.Scene)}
}

// speedText reads as the dashboard does, with the squares beside it.
func speedText(squares int) string {
	return fmt.Sprintf("%d km/h (%d)", squares*formula.KMHPerSquare, squares)
}

func laneOf(where string, lane int) int {
	return cmp.Or(map[string]int{"off": engine.OffTrack, "pit": engine.InPit}[where], lane)
}

func (v *screen) laps() int { return (v.scene.Length + 1) / len(v.Track().Rows) }

func (v *screen) ShowSeat() display.Seat {
	note := fmt.Sprintf("Lanes count from the pit side. The gauges show wear. Your pit is P%d.", v.scene.Cars[v.Seat()].Number)
	return display.Seat{Round: v.scene.Round, Laps: v.laps(), Hand: lists.Map(v.scene.Hand, v.card), Notes: []string{note}}
}

func (v *screen) ShowCar(seat int) display.Car {
	c, most := &v.scene.Cars[seat], v.Figures().Gauges
	car := display.Car{Distance: int(c.Distance), Lap: min(int(c.Laps)+1, v.laps()), Result: int(c.Place), Gone: c.Where == "gone", Gauges: []display.Gauge{{Name: "km/h", Value: int(c.Speed) * formula.KMHPerSquare}}}
	if car.Place, car.Where = v.Where(int(c.Distance), laneOf(c.Where, int(c.Lane))); c.Pilot == "driver" {
		car.Gauges = append(car.Gauges, display.Gauge{Name: "tyres", Value: int(c.Tyres), Most: int(most.Tyres)}, display.Gauge{Name: "brakes", Value: int(c.Brakes), Most: int(most.Brakes)}, display.Gauge{Name: "cards", Value: int(c.Cards)})
	}
	if c.Effect != "" {
		car.Cards = []display.Card{{Name: c.Effect}}
	}
	return car
}

func (v *screen) Where(distance, lane int) (display.Place, string) {
	track := v.Track()
	place, side := display.Place{Space: track.Row(distance), Spot: lane}, fmt.Sprint("lane ", lane)
	if width := len(track.Rows[0]); lane == engine.OffTrack {
		place.Spot, side = width, "off the track"
	} else if lane == engine.InPit {
		place.Spot, side = width+1, "in the pit"
	}
	for ahead := 1; ahead <= len(track.Rows) && distance+ahead <= v.scene.Length; ahead++ {
		if safe := slices.Max([]byte(strings.ReplaceAll(track.Rows[track.Row(distance+ahead)], "^", "."))); safe > '0' {
			return place, fmt.Sprintf("row %d, %s, %s from a corner of up to %d km/h", place.Space, side, words.Counted(ahead, "row"), int(safe-'0')*formula.KMHPerSquare)
		}
	}
	return place, fmt.Sprintf("row %d, %s", place.Space, side)
}

func (v *screen) card(name string) display.Card {
	cards := v.Figures().TacticCards
	switch c := cards[slices.IndexFunc(cards, func(c formula.TacticCard) bool { return c.ID == name })]; {
	case c.FreeCorner:
		return display.Card{Name: name, Face: "★", Note: words.Spaced(name) + ": one corner is free"}
	case c.SpeedUpTo > 0:
		return display.Card{Name: name, Face: "↑", Note: fmt.Sprintf("%s: up to %d km/h", words.Spaced(name), c.SpeedUpTo*formula.KMHPerSquare)}
	default:
		return display.Card{Name: name, Face: fmt.Sprint("+", c.ExtraSquares), Note: words.Spaced(name)}
	}
}

func (v *screen) Prompt() string {
	return map[formula.Phase]string{formula.Driving: "Choose a speed, then a route.", formula.Following: "Play a tactic card?", formula.Steering: "Steer to the next square."}[v.Phase()]
}

func (v *screen) ShowChoice(c *display.Choice) {
	p := v.Preview(c.Action).(*formula.Preview)
	place, _ := v.Where(p.Distance, laneOf(p.Where, p.Lane))
	c.Label, c.Group, c.Risk, c.Lands = words.Capital(words.Spaced(c.Text)), words.Capital(words.Spaced(p.Card)), p.Spin, []display.Place{place}
	if p.Set > 0 && v.Phase() == formula.Driving {
		c.Group = speedText(p.Set)
	}
	switch p.Verb {
	case "drive", "extra":
		if c.Label = fmt.Sprintf("Row %d, lane %d", place.Space, p.Lane); p.Where != "track" {
			c.Label = fmt.Sprintf("Row %d, beside the track", place.Space)
		}
		if _, squares, ok := strings.Cut(c.Text, " by "); ok {
			lanes := lists.Map(strings.Fields(squares), func(square string) string { return square[strings.Index(square, "/")+1:] })
			c.Label += ", cornering in lane " + strings.Join(lanes, " then ")
		}
	case "speed_up":
		c.Label = "Speed up to " + speedText(p.Speed)
	case "no_card":
		c.Label, c.Group = "End the turn", c.Label
	}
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
		speeds = append(speeds, speedText(speed))
	}
	return speeds, min(len(v.Track().Rows), 100) + formula.MaxSpeed // F12 can cost a lap
}
