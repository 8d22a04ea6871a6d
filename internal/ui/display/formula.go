package display

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

type formulaView struct {
	*formula.View
	scene *formula.Scene
}

// Speed reads as the dashboard does, with the squares beside it.
func Speed(squares int) string {
	return fmt.Sprintf("%d km/h (%d)", squares*formula.KMHPerSquare, squares)
}

func laneOf(where string, lane int) int {
	return cmp.Or(map[string]int{"off": engine.OffTrack, "pit": engine.InPit}[where], lane)
}

func (v *formulaView) laps() int  { return (v.scene.Length + 1) / len(v.Track().Rows) }
func (v *formulaView) count() int { return v.Cars() }

func (v *formulaView) seat() Seat {
	note := fmt.Sprintf("Lanes count from the pit side. The gauges show wear. Your pit is P%d.", v.scene.Cars[v.Seat()].Number)
	return Seat{Round: v.scene.Round, Laps: v.laps(), Hand: lists.Map(v.scene.Hand, v.card), Notes: []string{note}}
}

func (v *formulaView) car(seat int) Car {
	c, most := &v.scene.Cars[seat], v.Figures().Gauges
	car := Car{Distance: int(c.Distance), Lap: min(int(c.Laps)+1, v.laps()), Result: int(c.Place), Gone: c.Where == "gone", Gauges: []Gauge{{"km/h", int(c.Speed) * formula.KMHPerSquare, 0}}}
	if car.Place, car.Where = v.where(int(c.Distance), laneOf(c.Where, int(c.Lane))); c.Pilot == "driver" {
		car.Gauges = append(car.Gauges, Gauge{"tyres", int(c.Tyres), int(most.Tyres)}, Gauge{"brakes", int(c.Brakes), int(most.Brakes)}, Gauge{"cards", int(c.Cards), 0})
	}
	if c.Effect != "" {
		car.Cards = []Card{{Name: c.Effect}}
	}
	return car
}

func (v *formulaView) where(distance, lane int) (Place, string) {
	track := v.Track()
	place, side := Place{track.Row(distance), lane}, fmt.Sprint("lane ", lane)
	if width := len(track.Rows[0]); lane == engine.OffTrack {
		place.Spot, side = width, "off the track"
	} else if lane == engine.InPit {
		place.Spot, side = width+1, "in the pit"
	}
	for ahead := 1; ahead <= len(track.Rows) && distance+ahead <= v.scene.Length; ahead++ {
		if safe := slices.Max([]byte(strings.ReplaceAll(track.Rows[track.Row(distance+ahead)], "^", "."))); safe > '0' {
			return place, fmt.Sprintf("row %d, %s, %s from a corner of up to %d km/h", place.Space, side, counted(ahead, "row"), int(safe-'0')*formula.KMHPerSquare)
		}
	}
	return place, fmt.Sprintf("row %d, %s", place.Space, side)
}

func (v *formulaView) card(name string) Card {
	cards := v.Figures().TacticCards
	switch c := cards[slices.IndexFunc(cards, func(c formula.TacticCard) bool { return c.ID == name })]; {
	case c.FreeCorner:
		return Card{Name: name, Face: "★", Note: spaced(name) + ": one corner is free"}
	case c.SpeedUpTo > 0:
		return Card{Name: name, Face: "↑", Note: fmt.Sprintf("%s: up to %d km/h", spaced(name), c.SpeedUpTo*formula.KMHPerSquare)}
	default:
		return Card{Name: name, Face: fmt.Sprint("+", c.ExtraSquares), Note: spaced(name)}
	}
}

func (v *formulaView) prompt() string {
	return map[formula.Phase]string{formula.Driving: "Choose a speed, then a route.", formula.Following: "Play a tactic card?", formula.Steering: "Steer to the next square."}[v.Phase()]
}

func (v *formulaView) choice(c *Choice) {
	p := v.Preview(c.Action).(*formula.Preview)
	place, _ := v.where(p.Distance, laneOf(p.Where, p.Lane))
	c.Label, c.Group, c.Risk, c.Lands = words.Capital(spaced(c.Text)), words.Capital(spaced(p.Card)), p.Spin, []Place{place}
	if p.Set > 0 && v.Phase() == formula.Driving {
		c.Group = Speed(p.Set)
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
		c.Label = "Speed up to " + Speed(p.Speed)
	case "no_card":
		c.Label, c.Group = "End the turn", c.Label
	}
}

func (v *formulaView) road(cars []Car, from, length int) []string {
	track, width := v.Track(), len(v.Track().Rows[0])
	lines := make([]string, width+3)
	for at := from; at < from+length; at++ {
		row := track.Row(at)
		for spot := range width + 2 {
			square := byte(' ')
			if spot < width {
				square = strings.NewReplacer("#", " ", "^", "-").Replace(track.Rows[row])[spot]
			}
			lines[(spot+1)%(width+2)] += " " + string(cmp.Or(tokenAt(v.View, cars, Place{row, spot}), square))
		}
		if row%5 == 0 {
			lines[width+2] = fmt.Sprintf("%-*s %d", 2*(at-from), lines[width+2], row)
		}
	}
	return lines
}
