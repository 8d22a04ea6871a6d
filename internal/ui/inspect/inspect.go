// Package inspect says what kind of file a user has given, and what it holds.
package inspect

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/results"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/train"
	"github.com/pitwall-rl/pitwall/train/balance"
)

// The kinds of file.
const (
	Circuit    = "circuit"
	Ruleset    = "ruleset"
	Season     = "season"
	Recipe     = "config"
	Checkpoint = "checkpoint"
	Replay     = "replay"
	Automa     = "automa"
	Study      = "study"
)

// Contents are what a file holds, in standard form.
type Contents struct {
	Kind, Game string
	Value      any
}

// File reads a file of any kind, or what ships under a name, and makes sure that it goes with some races.
func File(name string, races env.Spec) (c Contents, err error) {
	f := inspector{races}
	if deck := drivername.Parse(name); deck.Kind == drivername.Automa {
		c.Kind, name = Automa, deck.Source
	} else if c.Kind, err = f.identify(name); err != nil {
		return c, err
	}
	c.Game, c.Value, err = f.load(c.Kind, name)
	return c, err
}

// Noun is the kind with its article.
func (c Contents) Noun() string {
	if c.Kind == Automa {
		return "an " + c.Kind
	}
	return "a " + c.Kind
}

// YAML is the contents as a file that Pitwall reads back.
func (c Contents) YAML() ([]byte, error) {
	if own, ok := c.Value.(interface{ YAML() ([]byte, error) }); ok {
		return own.YAML()
	}
	return yamlfile.MarshalFor(c.Game, c.Value)
}

type inspector struct{ races env.Spec }

// identify finds the kind of a file by its name, and else by its keys. A shipped name also sets the game.
func (f *inspector) identify(name string) (kind string, err error) {
	for _, game := range env.Games() {
		for kind, names := range map[string][]string{Circuit: configs.Circuits(game), Ruleset: configs.Presets(game), Season: configs.Seasons(game)} {
			if suggest.Index(name, names) >= 0 && (f.races.Game == "" || suggest.Fold(f.races.Game) == game.Name()) {
				f.races.Game = game.Name()
				return kind, nil
			}
		}
	}
	info, missing := os.Stat(name)
	switch ext := strings.ToLower(filepath.Ext(name)); {
	case suggest.Fold(name) == trained.Champion:
		return Checkpoint, nil
	case games.EditedBy(name) != nil, missing != nil && !paths.IsFile(name):
		return Circuit, nil
	case ext == ".safetensors", missing == nil && info.IsDir():
		return Checkpoint, nil
	case ext == ".jsonl":
		return Replay, nil
	}
	file, err := yamlfile.OpenUpTo(name, automa.Version)
	if err != nil {
		// A checkpoint or replay may go by any name.
		if _, notOne := checkpoint.Load(name); notOne == nil {
			return Checkpoint, nil
		} else if _, notOne := results.ReadReplay(name); notOne == nil {
			return Replay, nil
		}
		return "", err
	}
	if err := file.Take("game", new(string)); err != nil { // every kind has it
		return "", err
	}
	// With no key of any kind it is a ruleset, which needs none.
	kinds, matches := []string{Ruleset, Circuit, Season, Recipe, Automa, Study}, []int{0, 0, 0, file.Matches(new(train.Recipe)), automa.Matches(file), file.Matches(new(balance.Study))}
	for _, game := range games.All() {
		if game.NewSeason != nil {
			matches[2] = max(matches[2], file.Matches(game.NewSeason()))
		}
		matches[0], matches[1] = max(matches[0], file.Matches(game.NewRules())), max(matches[1], file.Matches(game.NewCircuit()))
	}
	return kinds[slices.Index(matches, slices.Max(matches))], nil
}

// load reads a file, and makes sure that it can be raced.
func (f *inspector) load(kind, name string) (game string, contents any, err error) {
	spec := f.races
	switch kind {
	case Checkpoint:
		return f.loadCheckpoint(name)
	case Replay:
		replay, err := results.ReadReplay(name)
		if err != nil {
			return "", nil, err
		}
		result := results.OfReplay(replay)
		return result.Game, struct {
			Circuit string        `json:"circuit"`
			Rules   string        `json:"rules"`
			Results []results.Car `json:"results"`
		}{result.Circuit, result.Rules, result.Results}, nil
	case Automa:
		if game, err = drivername.ImpliedGame(f.races, "automa:"+name); err != nil {
			return "", nil, err
		}
		found, err := env.Game(game)
		if err != nil {
			return "", nil, err
		}
		file, err := automa.Load(found.Name(), name)
		return found.Name(), file, err
	case Study:
		study, err := balance.Load(name, f.races.Game)
		if err == nil {
			game, err = study.Check()
		}
		study.Game = "" // it is written apart
		return game, &study, err
	case Recipe:
		recipe, err := train.LoadRecipe(name, f.races.Game)
		return recipe.Game, &recipe, err
	case Circuit:
		spec.Circuits = []string{name}
	case Ruleset:
		spec.Rules = []string{name}
	case Season:
		spec.Season = name
	}
	series, err := env.OpenLinted(spec)
	if err != nil {
		return "", nil, err
	}
	circuits := series.Catalog().Circuits()
	if kind == Circuit && len(circuits) > 1 {
		return "", nil, input.Errorf("%s is a range of circuits: check one at a time", name)
	}
	rules := series.Catalog().Rules()[0]
	if kind == Ruleset && spec.Season != "" { // that one is for the season's first race
		rules, err = configs.Rules(series.Catalog().Game(), name)
	}
	return series.Spec().Game, map[string]any{Circuit: circuits[0], Ruleset: rules, Season: series.Season()}[kind], err
}

// loadCheckpoint makes sure that it can drive the races.
func (f *inspector) loadCheckpoint(name string) (game string, contents any, err error) {
	if f.races.Game, err = drivername.ImpliedGame(f.races, name); err != nil {
		return "", nil, err
	}
	series, err := env.OpenLinted(f.races)
	if err != nil {
		return "", nil, err
	}
	c, _, err := trained.Load(series, name)
	if err != nil {
		return "", nil, err
	}
	shape := c.Weights.Shape
	return c.Game, checkpointSummary{c.Game, json.Number(c.Version()), c.Encoding, shape.Hidden, shape.Blocks, len(c.Weights.All), c.Steps, c.TrainedOn.Describe(), c.Recipe}, nil
}

type checkpointSummary struct {
	Game      string            `json:"game"`
	Version   json.Number       `json:"version"`
	Encoding  string            `json:"encoding"`
	Hidden    []int             `json:"hidden"`
	Blocks    int               `json:"blocks,omitempty"`
	Weights   int               `json:"weights"`
	Steps     int64             `json:"steps"`
	TrainedOn map[string]string `json:"trained_on,omitempty"`
	Recipe    string            `json:"recipe"`
}

// YAML gives the checkpoint's version, in place of the YAML files'.
func (s checkpointSummary) YAML() ([]byte, error) { return yamlfile.Marshal(s) }
