package live

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// A Turn is what one car did without another coming between, or what the table did.
type Turn struct {
	Round int    `json:"round"`
	Seat  int    `json:"seat"`
	Text  string `json:"text"`
	// Car is as the turn left it; nil for the table's.
	Car *display.Car `json:"car"`
}

// A story gathers a race's events into turns.
type story struct{ turns []Turn }

func (s *story) note(game *adapter.Game, race engine.Race, e engine.Event) {
	last := len(s.turns) - 1
	if last >= 0 && s.turns[last].Round == e.Round && s.turns[last].Seat == e.Seat {
		s.turns[last].Text += "; " + e.Detail.String()
	} else {
		if last >= 0 && s.turns[last].Seat != e.Seat {
			s.turns[last].look(game, race) // a turn's last event can come before its effect
		}
		s.turns = append(s.turns, Turn{Round: e.Round, Seat: e.Seat, Text: e.Detail.String()})
	}
	s.turns[len(s.turns)-1].look(game, race)
}

func (t *Turn) look(game *adapter.Game, race engine.Race) {
	if t.Seat != engine.NoSeat {
		t.Car = new(game.Screen(race.View(t.Seat)).ShowCar(t.Seat))
	}
}

// Retell returns the turns of a replay, and what all could see at its end.
func Retell(replay *engine.Replay) ([]Turn, display.Seat, error) {
	var s story
	game, race := games.Of(replay.Catalog.Game()), replay.Catalog.NewRaces(1)[0]
	race.Listen(func(e engine.Event) { s.note(game, race, e) })
	err := race.Reset(replay.Setup)
	for i := 0; i < len(replay.Moves) && err == nil; i++ {
		err = replay.Moves[i].Apply(race)
	}
	return s.turns, public(display.Of(game.Screen(race.View(0)))), err
}

// public drops what belongs to one seat.
func public(s display.Seat) display.Seat {
	return display.Seat{Round: s.Round, Laps: s.Laps, Cars: s.Cars, Marks: s.Marks}
}
