package configs

import (
	"errors"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
)

// A Season is a list of races between which cards and points carry over.
type Season = adapter.Season

// LoadSeason loads a season by its name or from a file. It finds circuit files
// beside that file, but does not read them.
func LoadSeason(game engine.Game, nameOrFile string) (Season, error) {
	s, err := loadSeason(game, nameOrFile)
	season, _ := s.Document.(Season)
	return season, err
}

func loadSeason(game engine.Game, name string) (source, error) {
	if games.Of(game).NewSeason == nil {
		return source{}, input.Errorf("%s has no seasons", game.Name())
	}
	file, own, err := open(game, "seasons", "season", name)
	if err != nil {
		return source{}, err
	}
	season := games.Of(game).NewSeason()
	s, err := finish(file, own, season, name)
	for race, circuit := range season.Circuits() {
		season.SetCircuit(race, paths.Beside(name, circuit)[0])
	}
	return s, err
}

// drawSeason makes the season of a name such as random:7, for the expansions that a ruleset has in play.
func drawSeason(game engine.Game, name string, rules engine.Document) (source, error) {
	if kind, _, _ := paths.Seeded(name); kind != "random" {
		return source{}, input.Errorf("%q names no season: one drawn at random is named as in random:7", name)
	}
	var (
		circuits []engine.Document
		seasons  []Season
		failures []error
	)
	for _, name := range Circuits(game) {
		circuit, err := Circuit(game, name)
		circuits, failures = append(circuits, circuit), append(failures, err)
	}
	for _, name := range Seasons(game) {
		season, err := LoadSeason(game, name)
		seasons, failures = append(seasons, season), append(failures, err)
	}
	if err := errors.Join(failures...); err != nil {
		return source{}, err
	}
	return only(name, "seasons")(forEachSeed(name, "season", func(_ string, seed uint64) (engine.Document, error) {
		return games.Of(game).RandomSeason(seed, rules, circuits, seasons)
	}))
}
