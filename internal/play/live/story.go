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
	Spun  bool   `json:"spun"`
	// Car is as the turn left it; nil for the table's.
	Car *display.Car `json:"car"`
}

// A story gathers a race's events into turns.
type story struct {
	game    *adapter.Game
	race    engine.Race
	narrate adapter.Narrator
	turns   []Turn
}

func newStory(game *adapter.Game, race engine.Race, inMiles bool) story {
	return story{game: game, race: race, narrate: game.NewNarrator(inMiles)}
}

func (s *story) note(e engine.Event) {
	line, last := s.narrate(s.race.View(0), e), len(s.turns)-1
	if last >= 0 && s.turns[last].Round == e.Round && s.turns[last].Seat == e.Seat {
		s.turns[last].Text += "; " + line.Text
	} else {
		if last >= 0 && s.turns[last].Seat != e.Seat {
			s.turns[last].Car = s.car(s.turns[last].Seat) // a turn's last event can come before its effect
		}
		if last >= 0 && s.turns[last].Round == 0 && e.Round > 0 {
			s.fillGrid(e.Seat)
		}
		s.turns = append(s.turns, Turn{Round: e.Round, Seat: e.Seat, Text: line.Text})
	}
	turn := &s.turns[len(s.turns)-1]
	turn.Car, turn.Spun = s.car(e.Seat), turn.Spun || line.Spin
}

func (s *story) car(seat int) *display.Car {
	if seat == engine.NoSeat {
		return nil
	}
	return new(s.game.Screen(s.race.View(seat)).ShowCar(seat))
}

// fillGrid gives the turns of the set-up the gauges that their cars were dealt after them. The car that is moving keeps any that it has.
func (s *story) fillGrid(moving int) {
	for _, turn := range s.turns {
		if turn.Car != nil && (turn.Seat != moving || len(turn.Car.Gauges) == 0) {
			turn.Car.Gauges = s.car(turn.Seat).Gauges
		}
	}
}

// Retell returns the turns of a replay, and what all could see at its end.
func Retell(replay *engine.Replay) ([]Turn, display.Seat, error) {
	game, race := games.Of(replay.Catalog.Game()), replay.Catalog.NewRaces(1)[0]
	s := newStory(game, race, false)
	race.Listen(s.note)
	err := race.Reset(replay.Setup)
	for i := 0; i < len(replay.Moves) && err == nil; i++ {
		err = replay.Moves[i].Apply(race)
	}
	return s.turns, public(display.Of(game.Screen(race.View(0)))), err
}

// public drops what belongs to one seat.
func public(s display.Seat) display.Seat {
	return display.Seat{Round: s.Round, Laps: s.Laps, Cars: s.Cars, Marks: s.Marks, Notes: s.Notes}
}
