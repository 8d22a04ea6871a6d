// Package display puts what a seat can see into the terms that people read, for the web pages and the terminal.
package display

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// A Place is a space or row, and an index among its spots in a drawing.
type Place struct {
	Space int `json:"space"`
	Spot  int `json:"spot"`
}

// A Car is what all can see of one.
type Car struct {
	Place
	Distance int `json:"distance"`
	Lap      int `json:"lap"`
	// Result is its place in the race, once that is settled.
	Result int     `json:"result"`
	Gone   bool    `json:"gone"`
	Where  string  `json:"where"`
	Gauges []Gauge `json:"gauges"`
	Cards  []Card  `json:"cards"` // face up
}

// A Gauge is a figure of a car. Most is 0 if it has no end.
type Gauge struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
	Most  int    `json:"most"`
}

func (g Gauge) String() string { return fmt.Sprint(g.Name, " ", g.Value) }

// A Card has the name by which choices know it, and what it does.
type Card struct {
	Name string `json:"name"`
	Face string `json:"face"`
	Note string `json:"note"`
	// Held says that it is set aside for the play already.
	Held bool `json:"held,omitempty"`
}

// A Choice is a legal action.
type Choice struct {
	Action engine.Action `json:"action"`
	// Text is how a replay names it, and Label how a page does.
	Text  string `json:"text"`
	Label string `json:"label"`
	Note  string `json:"note"`
	Group string `json:"group"`
	// ByCards says that it is made by picking Cards from the hand.
	ByCards bool        `json:"by_cards"`
	Cards   []string    `json:"cards"`
	Lands   []Place     `json:"lands"`
	Risk    engine.Risk `json:"risk"`
}

// A Decision is what the seat on turn faces.
type Decision struct {
	Prompt  string   `json:"prompt"`
	Choices []Choice `json:"choices"`
}

// A Mark is a note on the track.
type Mark struct {
	Space int    `json:"space"`
	Text  string `json:"text"`
}

// A Seat is all that one seat can see.
type Seat struct {
	Round int      `json:"round"`
	Laps  int      `json:"laps"`
	Cars  []Car    `json:"cars"`
	Hand  []Card   `json:"hand"`
	Notes []string `json:"notes"`
	Marks []Mark   `json:"marks"`
	// Decision is nil while the seat waits.
	Decision *Decision `json:"decision"`
}

// A game is one view, in its own game's terms.
type game interface {
	// seat leaves out the cars and the decision.
	seat() Seat
	car(seat int) Car
	count() int
	choice(c *Choice)
	prompt() string
	// where describes a place at which a car could stand.
	where(distance, lane int) (Place, string)
	road(cars []Car, from, length int) []string
}

func gameOf(view engine.View) game {
	if v, ok := view.(*heat.View); ok {
		return &heatView{v, v.Scene().(*heat.Scene)}
	}
	return &formulaView{view.(*formula.View), view.Scene().(*formula.Scene)}
}

// Own returns what all can see of a seat's own car.
func Own(view engine.View) Car { return gameOf(view).car(view.Seat()) }

func carsOf(g game) (cars []Car) {
	for seat := range g.count() {
		cars = append(cars, g.car(seat))
	}
	return cars
}

// Of returns what a seat can see, and what it may do.
func Of(view engine.View) Seat {
	g := gameOf(view)
	s := g.seat()
	s.Cars = carsOf(g)
	if legal := view.Legal(nil); len(legal) > 0 {
		s.Decision = &Decision{Prompt: g.prompt()}
		for _, a := range legal {
			preview := view.Preview(a)
			c := Choice{Action: a, Text: view.Describe(a), Note: preview.String()}
			g.choice(&c)
			s.Decision.Choices = append(s.Decision.Choices, c)
		}
	}
	return s
}

// Where describes a spot as the people at a real table would find it.
func Where(view engine.View, spot engine.Spot) (Place, string) {
	return gameOf(view).where(spot.Distance, spot.Lane)
}

// Road draws so many spaces or rows in text, from a little behind the seat's car.
func Road(view engine.View, length int) string {
	const behind = 3
	g := gameOf(view)
	lines := g.road(carsOf(g), g.car(view.Seat()).Distance-behind, length)
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Token is a seat's car in a [Road]. Formula's rivals are letters, since its digits are safe speeds.
func Token(view engine.View, seat int) byte {
	if _, isFormula := view.(*formula.View); seat == view.Seat() {
		return '@'
	} else if isFormula {
		return byte('A' + seat)
	}
	return byte('1' + seat)
}

// tokenAt is that of the car on a spot, or 0.
func tokenAt(view engine.View, cars []Car, at Place) byte {
	if seat := slices.IndexFunc(cars, func(c Car) bool { return !c.Gone && c.Place == at }); seat >= 0 {
		return Token(view, seat)
	}
	return 0
}

func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

func counted(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprint(n, " ", thing, "s")
}

func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}
