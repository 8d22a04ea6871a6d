// Package display puts what a seat can see into the terms that people read, for the web pages and the terminal.
package display

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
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

// A Card has the name by which choices know it, the title by which people do, and what it does.
type Card struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Face  string `json:"face"`
	Note  string `json:"note"`
	// Held says that it is set aside for the play already.
	Held bool `json:"held,omitempty"`
}

// A Choice is a legal action, with any that must follow to complete it.
type Choice struct {
	Action engine.Action   `json:"action"`
	Then   []engine.Action `json:"then,omitempty"`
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

// Steps lists the choice's actions in order.
func (c *Choice) Steps() []engine.Action { return append([]engine.Action{c.Action}, c.Then...) }

// Title names the choice without its group around it.
func (c *Choice) Title() string {
	if c.Group == "" || c.Group == c.Label {
		return c.Label
	}
	return c.Group + ": " + c.Label
}

// A Pile is some of a seat's own cards, by their titles and in no order.
type Pile struct {
	Name  string   `json:"name"`
	Cards []string `json:"cards"`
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
	Round int    `json:"round"`
	Laps  int    `json:"laps"`
	Cars  []Car  `json:"cars"`
	Hand  []Card `json:"hand"`
	Piles []Pile `json:"piles"`
	// Notes hold for the whole table. Help explains the symbols on the seat's own cards, and on those on offer.
	Notes []string `json:"notes"`
	Help  []string `json:"help"`
	Marks []Mark   `json:"marks"`
	// Decision is nil while the seat waits.
	Decision *Decision `json:"decision"`
}

// A Screen is one seat's view, as its game shows it.
type Screen interface {
	engine.View
	Cars() int
	// ShowSeat leaves out the cars and the decision.
	ShowSeat() Seat
	ShowCar(seat int) Car
	// ShowChoice fills in what follows a choice's Action, Text and Note.
	ShowChoice(*Choice)
	Prompt() string
	// Where describes a spot as the people at a real table would find it.
	Where(distance, lane int) (Place, string)
	// DrawRoad draws so many spaces or rows in text, from a distance on. token gives the car on a spot, or 0.
	DrawRoad(from, length int, token func(Place) byte) []string
	// FirstToken stands for seat 0 in that drawing, and the bytes after it for the other seats.
	FirstToken() byte
	// Entry is what a person at a real table can enter: the speeds, if the game has any, and how far back a turn can end.
	Entry() (speeds []string, mostBack int)
}

// Stepped is a [Screen] whose rules ask for some choices in several actions. People make them in one.
type Stepped interface {
	// After returns the screen after an action that leaves its choice unfinished, and nil after any other.
	After(engine.Action) Screen
}

// Referee is a [Screen] that knows more than [engine.Race.Place] of where a car at a real table can end its turn.
type Referee interface {
	// CheckEntry says why the seat's car cannot have ended on a spot.
	CheckEntry(engine.Spot) error
}

func carsOf(s Screen) (cars []Car) {
	for seat := range s.Cars() {
		cars = append(cars, s.ShowCar(seat))
	}
	return cars
}

// Of returns what a seat can see, and what it may do.
func Of(screen Screen) Seat {
	s := screen.ShowSeat()
	s.Cars = carsOf(screen)
	if legal := screen.Legal(nil); len(legal) > 0 {
		s.Decision = &Decision{Prompt: screen.Prompt(), Choices: choicesOf(screen, nil)}
	}
	return s
}

// choicesOf lists the ways to complete a choice that has begun with some steps.
func choicesOf(screen Screen, begun []engine.Action) (choices []Choice) {
	legal := screen.Legal(nil)
	for _, a := range legal {
		steps := slices.Clip(begun)
		if len(legal) > 1 || len(begun) == 0 { // the race makes a lone action by itself
			steps = append(steps, a)
		}
		if stepped, ok := screen.(Stepped); ok {
			if next := stepped.After(a); next != nil {
				choices = append(choices, choicesOf(next, steps)...)
				continue
			}
		}
		c := Choice{Action: a, Text: screen.Describe(a), Note: screen.Preview(a).String()}
		screen.ShowChoice(&c)
		c.Action, c.Then = steps[0], steps[1:]
		choices = append(choices, c)
	}
	return choices
}

// Labels tells drivers of one name apart, by the numbers on their cars.
func Labels(names []string) (labels []string) {
	for seat, name := range names {
		if slices.Contains(names[:seat], name) || slices.Contains(names[seat+1:], name) {
			name += fmt.Sprintf(" #%d", seat+1)
		}
		labels = append(labels, name)
	}
	return labels
}

// Road draws the road in text, from a little behind the seat's car.
func Road(s Screen) string {
	const behind, length = 3, 38
	cars := carsOf(s)
	lines := s.DrawRoad(cars[s.Seat()].Distance-behind, length, func(at Place) byte {
		if seat := slices.IndexFunc(cars, func(c Car) bool { return !c.Gone && c.Place == at }); seat >= 0 {
			return Token(s, seat)
		}
		return 0
	})
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

// Token is a seat's car in a [Road].
func Token(s Screen, seat int) byte {
	if seat == s.Seat() {
		return '@'
	}
	return s.FirstToken() + byte(seat)
}
