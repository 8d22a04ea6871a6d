// Package agents holds the drivers, scripted and trained, and the arena in
// which they race one another.
package agents

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/protocol"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// A Script describes a driver that has a name.
type Script struct {
	Name  string `json:"name"`
	Game  string `json:"game"` // empty for one that drives any
	About string `json:"about"`
}

// Human names a person. [Open] has no driver for it: only a program that can ask one does.
const Human = "human"

// Scripts lists the named drivers of a game.
func Scripts(game engine.Game) []Script {
	g, list := games.Of(game), []Script{{drivername.Random, "", "takes any legal action with equal chance"}}
	for _, s := range g.Scripts {
		list = append(list, Script{s.Name, game.Name(), s.About})
	}
	list = append(list, Script{trained.Champion, "", "the trained network that ships; search:champion looks ahead as well"})
	if g.Automa != nil {
		list = append(list, Script{"automa:1", "", "a deck of cards for the table, from automa:1 for beginners to automa:5, as fast as champion"})
	}
	if g.Legends {
		list = append(list, Script{"legend", game.Name(), "the game's automatic driver; legend+N adds N to its speeds, and legend-N takes N away"})
	}
	return list
}

// Open returns the drivers with some names, for the races of a series. A name
// is that of a [Script], legend+N, legend-N, a checkpoint file, a run folder, search:DRIVER, automa:LEVEL,
// automa:FILE or exec:COMMAND. Drivers of one name share their tables or weights. If one may be a program, [Close] them.
func Open(series *env.Series, names ...string) ([]env.Entrant, error) {
	entrants, opened := make([]env.Entrant, len(names)), map[string]env.Entrant{}
	for i, name := range names {
		name = strings.TrimSpace(name)
		if _, ok := opened[name]; !ok {
			e, err := open(series, name)
			if err != nil {
				return nil, err
			}
			opened[name] = e
		}
		entrants[i] = opened[name]
	}
	return entrants, nil
}

// Close ends the programs among some entrants. It returns a line for each that has forfeited a race.
func Close(entrants ...env.Entrant) (reports []error) {
	for _, e := range entrants {
		if e.Close != nil {
			if err := e.Close(); err != nil {
				reports = append(reports, err)
			}
		}
	}
	return reports
}

func open(series *env.Series, text string) (env.Entrant, error) {
	switch name := drivername.Parse(text); name.Kind {
	case drivername.Human:
		return env.Entrant{}, input.Errorf("a human can take a seat only in pitwall race, pitwall championship and pitwall serve")
	case drivername.Program:
		return protocol.Open(series, text, name.Source)
	case drivername.Automa:
		return openAutoma(series, text, name.Source)
	case drivername.Search:
		return openSearch(series, text, name.Source, name.Option)
	case drivername.Network:
		return openCheckpoint(series, text)
	case drivername.Legend:
		return openLegend(series.Catalog().Game(), name.Option)
	}
	return openScript(series, text)
}

func openScript(series *env.Series, name string) (env.Entrant, error) {
	game, word := series.Catalog().Game(), suggest.Fold(name)
	if word == drivername.Random {
		return env.Entrant{Name: word, NewDriver: newRandom}, nil
	}
	for _, s := range games.Of(game).Scripts {
		if s.Name == word {
			newDriver := s.Open(series.Context())
			return env.Entrant{Name: s.Name, NewDriver: func() env.Driver { return newDriver() }}, nil
		}
	}
	return env.Entrant{}, input.Errorf("%w, a checkpoint or a run folder", suggest.Unknown("driver", name, scriptNames(game)))
}

func scriptNames(game engine.Game) []string {
	return lists.Map(Scripts(game), func(s Script) string { return s.Name })
}

func openLegend(game engine.Game, bonus string) (env.Entrant, error) {
	e := env.Entrant{Name: "legend", Pilot: engine.Pilot{Legend: true}}
	if !games.Of(game).Legends {
		return e, input.Errorf("%s has no Legends: its drivers are %s, a checkpoint or a run folder", game.Name(), strings.Join(scriptNames(game), ", "))
	}
	if bonus == "" {
		return e, nil
	}
	n, err := strconv.Atoi(bonus)
	if err != nil || n < engine.MinBonus || n > engine.MaxBonus {
		return e, input.Errorf("legend+N takes an N from 0 to %d, and legend-N one up to %d, not %q", engine.MaxBonus, -engine.MinBonus, bonus[1:])
	}
	e.Name, e.Pilot.Bonus = fmt.Sprintf("legend%+d", n), n
	return e, nil
}

func openCheckpoint(series *env.Series, path string) (env.Entrant, error) {
	network, fitted, err := trained.Load(series, path)
	if err != nil {
		return env.Entrant{}, err
	}
	return trained.Entrant(path, fitted, network.Weights), nil
}

type random struct{ legal []engine.Action }

func newRandom() env.Driver { return new(random) }

func (r *random) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	r.legal = view.Legal(r.legal[:0])
	return r.legal[rng.IntN(len(r.legal))], nil
}
