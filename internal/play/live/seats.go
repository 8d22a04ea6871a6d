package live

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// The drivers that are people.
const (
	// Human plays by the full rules, on the screen.
	Human = agents.Human
	// AtTable plays on a real board, and enters only where the car ended.
	AtTable = "table"
)

// Colours are those that a car can have, in the order in which they are handed out.
var Colours = []string{"red", "blue", "green", "orange", "purple", "black", "yellow", "silver", "pink"}

// A Seat is who drives one car.
type Seat struct {
	Driver string `json:"driver"`
	Name   string `json:"name"`
	Colour string `json:"colour"`
}

// IsPerson reports whether the driver is one, on the screen or at a table.
func (s Seat) IsPerson() bool { return s.Driver == Human || s.Driver == AtTable }

// Seated checks some seats for a game, tidies their names, and gives each that lacks one a name and a colour.
func Seated(game engine.Game, given []Seat) ([]Seat, error) {
	const longestName = 40
	seats := slices.Clone(given)
	has := func(driver string) bool {
		return slices.ContainsFunc(seats, func(s Seat) bool { return s.Driver == driver })
	}
	switch {
	case len(seats) > game.MostCars():
		return nil, input.Errorf("a race of %s has up to %d cars, not %d", game.Name(), game.MostCars(), len(seats))
	case has(Human) == has(AtTable):
		return nil, input.Errorf("a race needs a person, and its people are all on the screen or all at a table")
	}
	free := slices.Clone(Colours)
	for _, s := range seats {
		switch {
		case s.Colour == "":
		case !slices.Contains(Colours, s.Colour):
			return nil, input.Bad(suggest.Unknown("colour", s.Colour, Colours))
		case !slices.Contains(free, s.Colour):
			return nil, input.Errorf("two cars are %s: give each its own colour", s.Colour)
		}
		free = slices.DeleteFunc(free, func(colour string) bool { return colour == s.Colour })
	}
	for i := range seats {
		s := &seats[i]
		name := []rune(cmp.Or(strings.Join(strings.Fields(words.Plain(s.Name)), " "), s.Driver))
		if s.Name = string(name[:min(len(name), longestName)]); s.Colour == "" {
			s.Colour, free = free[0], free[1:]
		}
	}
	return seats, nil
}
