// Package agents holds the drivers, scripted and trained, and the arena in
// which they race one another.
package agents

import (
	"context"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/agents/protocol"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	formulabots "github.com/pitwall-rl/pitwall/internal/games/formula/bots"
	"github.com/pitwall-rl/pitwall/internal/games/formula/solver"
	"github.com/pitwall-rl/pitwall/internal/games/heat/bots"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// A Script describes a driver that has a name.
type Script struct {
	Name  string `json:"name"`
	Game  string `json:"game"` // empty for one that drives any
	About string `json:"about"`

	// maker is nil for one that is no script. Once the context is done, its drivers build no table.
	maker func(context.Context) func() env.Driver
}

// Human names a person. [Open] has no driver for it: only a program that can ask one does.
const Human = "human"

const legend = "legend"

var scripts = []Script{
	{"random", "", "takes any legal action with equal chance", func(context.Context) func() env.Driver { return newRandom }},
	{"cautious", "heat", "as fast as it can go without risking a corner", func(context.Context) func() env.Driver { return bots.Cautious() }},
	{"cautious", "formula", "as fast as it can go without risking a corner", formulabots.Cautious},
	{"racer", "heat", "a planner that manages Heat: the yardstick", bots.Racer},
	{"racer", "formula", "a planner that manages wear: the yardstick", formulabots.Racer},
	{"solver", "formula", "the exact policy for a lone car, with its tactic cards where they save most", solver.Driver},
	{policy.Champion, "", "the trained network that ships; search:champion looks ahead as well", nil},
	{"automa:1", "", "a deck of cards for the table, from automa:1 for beginners to automa:5, as fast as champion", nil},
	{legend, "heat", "the game's automatic driver; legend+N adds N to its speeds", nil},
}

// Scripts lists the named drivers of a game.
func Scripts(game engine.Game) (list []Script) {
	for _, s := range scripts {
		if s.Game == "" || s.Game == game.Name() {
			list = append(list, s)
		}
	}
	return list
}

// GameOf returns the game that a checkpoint, run folder or automa file drives, and nothing
// for any other name.
func GameOf(name string) (string, error) {
	if deck, ok := automa.Cut(name); ok && automa.Level(deck) == 0 {
		file, err := automa.Load("", deck)
		if err != nil {
			return "", err
		}
		return file.Game, nil
	}
	if m := searchName.FindStringSubmatch(name); m != nil {
		name = m[1]
	}
	if !isPath(name) {
		return "", nil
	}
	c, err := checkpoint.Load(name)
	if err != nil {
		return "", err
	}
	return c.Game, nil
}

// IsTrained reports whether a name is that of a network: champion, a checkpoint or a run folder.
func IsTrained(name string) bool { return isPath(name) || suggest.Fold(name) == policy.Champion }

// IsProgram reports whether a name is exec:COMMAND, which runs a program. Only a user's own command line should give one.
func IsProgram(name string) bool {
	_, ok := protocol.Cut(name)
	return ok
}

func isPath(name string) bool {
	base, _, _ := strings.Cut(name, "+")
	for _, s := range scripts {
		if suggest.Fold(base) == s.Name && !strings.ContainsAny(name, `/\`) {
			return false
		}
	}
	_, isAutoma := automa.Cut(name)
	return !isAutoma && !IsProgram(name) && !searchName.MatchString(name) && (configs.IsFile(name) || safefile.Exists(name))
}

// Open returns the drivers with some names, for the races of a series. A name
// is that of a [Script], legend+N, a checkpoint file, a run folder, search:DRIVER, automa:LEVEL,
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

func open(series *env.Series, name string) (env.Entrant, error) {
	if suggest.Fold(name) == Human {
		return env.Entrant{}, input.Errorf("a human can take a seat only in pitwall race and pitwall serve")
	}
	if command, ok := protocol.Cut(name); ok {
		return protocol.Open(series, name, command)
	}
	if deck, ok := automa.Cut(name); ok {
		file, err := automa.Load(series.Spec().Game, deck)
		if err != nil {
			return env.Entrant{}, err
		}
		return env.Entrant{Name: name, Pilot: engine.Pilot{Automa: &file.Automa}}, nil
	}
	if m := searchName.FindStringSubmatch(name); m != nil {
		return openSearch(series, name, m[1], m[2])
	}
	if IsTrained(name) {
		return openCheckpoint(series, name)
	}
	game := series.Catalog().Game()
	base, bonus, hasBonus := strings.Cut(suggest.Fold(name), "+")
	var choices []string
	for _, s := range Scripts(game) {
		switch choices = append(choices, s.Name); {
		case s.Name == base && base == legend:
			return openLegend(bonus, hasBonus)
		case s.Name == base && !hasBonus && s.maker != nil:
			return env.Entrant{Name: s.Name, NewDriver: s.maker(series.Context())}, nil
		}
	}
	if base == legend {
		return env.Entrant{}, input.Errorf("%s has no Legends: its drivers are %s, a checkpoint or a run folder", game.Name(), strings.Join(choices, ", "))
	}
	return env.Entrant{}, input.Errorf("%w, a checkpoint or a run folder", suggest.Unknown("driver", name, choices))
}

func openLegend(bonus string, hasBonus bool) (env.Entrant, error) {
	e := env.Entrant{Name: legend, Pilot: engine.Pilot{Legend: true}}
	if !hasBonus {
		return e, nil
	}
	n, err := strconv.Atoi(bonus)
	if err != nil || n < 0 || n > engine.MaxBonus {
		return e, input.Errorf("legend+N takes an N from 0 to %d, not %q", engine.MaxBonus, bonus)
	}
	e.Name, e.Pilot.Bonus = legend+"+"+strconv.Itoa(n), n
	return e, nil
}

func openCheckpoint(series *env.Series, path string) (env.Entrant, error) {
	network, err := policy.Open(series, path)
	if err != nil {
		return env.Entrant{}, err
	}
	return env.Entrant{Name: path, NewDriver: func() env.Driver { return network.NewPlayer() }}, nil
}

type random struct{ legal []engine.Action }

func newRandom() env.Driver { return new(random) }

func (r *random) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	r.legal = view.Legal(r.legal[:0])
	return r.legal[rng.IntN(len(r.legal))], nil
}
