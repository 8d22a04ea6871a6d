// Package results says how a single race ended, as it is run or from its replay.
package results

import (
	"bytes"
	"errors"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// A Race is how a race ended.
type Race struct {
	Game      string `json:"game"`
	Circuit   string `json:"circuit"`
	Rules     string `json:"rules"`
	Truncated bool   `json:"truncated"`
	Results   []Car  `json:"results"` // the winner first
}

// A Car is one seat's result.
type Car struct {
	Driver string `json:"driver"`
	Seat   int    `json:"seat"`
	engine.Standing
	FullRounds float64 `json:"full_rounds"`
	Forfeited  bool    `json:"forfeited"`
}

// Of returns the result of a catalog's race that is over. drivers is by seat.
func Of(catalog engine.Catalog, race engine.Race, drivers []string, forfeits env.Forfeits) Race {
	circuit, rules := race.View(0).Indexes()
	r := Race{
		Game: catalog.Game().Name(), Circuit: catalog.Circuits()[circuit].Label(), Rules: catalog.Rules()[rules].Label(),
		Truncated: race.Status() == engine.Truncated, Results: make([]Car, race.Cars()),
	}
	for seat, name := range drivers {
		s := race.Standing(seat)
		r.Results[s.Place-1] = Car{name, seat, s, agents.FullRounds(s, race.Length()), forfeits[seat]}
	}
	return r
}

// OfReplay is [Of] for a replay.
func OfReplay(replay *engine.Replay) Race {
	return Of(replay.Catalog, replay.Race, replay.Drivers, forfeitsOf(replay))
}

// forfeitsOf finds the seats that gave up, which a replay's moves do not name.
func forfeitsOf(replay *engine.Replay) (seats [engine.MaxCars]bool) {
	race := replay.Catalog.NewRaces(1)[0]
	_ = race.Reset(replay.Setup) // the replay has been checked
	for _, move := range replay.Moves {
		seats[race.Seat()] = seats[race.Seat()] || move.Forfeit
		_ = move.Apply(race)
	}
	return seats
}

// ReadReplay reads a file, and checks its every move.
func ReadReplay(path string) (*engine.Replay, error) {
	const maxReplayBytes = 256 << 20
	data, err := safefile.Read(path, maxReplayBytes)
	if err != nil {
		return nil, err
	}
	replay, err := engine.ReadReplay(bytes.NewReader(data), env.Games())
	if at := new(engine.LineError); errors.As(err, &at) {
		return nil, input.Errorf("%s:%d: %w", path, at.Line, at.Err)
	}
	return replay, err
}
