package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games/heat/heatfile"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/train"
	"github.com/pitwall-rl/pitwall/train/balance"
)

// The kinds of file.
const (
	circuitKind    = "circuit"
	rulesetKind    = "ruleset"
	seasonKind     = "season"
	configKind     = "config"
	checkpointKind = "checkpoint"
	replayKind     = "replay"
	automaKind     = "automa"
	studyKind      = "study"
)

type checkFlags struct {
	raceFlags
	svg   string
	force bool
}

func (a *app) checkCommand() *cobra.Command {
	var f checkFlags
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Say what a circuit, ruleset, season, recipe, study, automa, checkpoint or replay holds, or what is wrong with it",
		Long: `Say what a circuit, ruleset, season, recipe, study, automa, checkpoint or replay holds, or what is wrong with it.

The contents come in standard form, with every default filled in, as YAML that
Pitwall reads back. FILE may also be a name from pitwall list, or random:7.
A circuit is checked with --rules, and a ruleset on --circuit or in --season.`,
		Example: `  pitwall check monza.heat --svg monza.svg
  pitwall check published --game formula > house.yaml`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return a.check(args[0], &f) },
	}
	f.addFilesTo(cmd)
	cmd.Flags().StringVar(&f.svg, "svg", "", "draw the circuit to this `FILE`")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the drawing if there is one")
	return cmd
}

func (a *app) check(name string, f *checkFlags) error {
	if err := (output{f.svg, ".svg", f.force}).mayWrite(append(f.inputs(), name)); err != nil {
		return err
	}
	deck, isAutoma := automa.Cut(name)
	kind, err := automaKind, error(nil)
	if isAutoma {
		name = deck
	} else {
		kind, err = f.identify(name)
	}
	if err != nil {
		return err
	}
	game, contents, err := f.load(kind, name)
	if err != nil {
		return err
	}
	if f.svg != "" {
		if kind != circuitKind {
			return input.Errorf("%s is a %s, and --svg draws circuits", name, kind)
		}
		if err := safefile.Write(f.svg, drawing.SVG(contents.(engine.Document))); err != nil {
			return err
		}
	}
	text, err := yamlfile.MarshalFor(game, contents)
	if recipe, ok := contents.(*train.Recipe); ok {
		text, err = recipe.YAML()
	}
	if err != nil {
		return err
	}
	result, err := fieldsOf(contents, map[string]any{"kind": kind, "game": game})
	if err != nil {
		return err
	}
	return a.report(result, func(w io.Writer) { fmt.Fprintf(w, "# A %s for %s, with no fault found.\n%s", kind, plain(game), text) })
}

// fieldsOf merges the keys of some JSON objects.
func fieldsOf(objects ...any) (fields map[string]json.RawMessage, err error) {
	for _, object := range objects {
		text, err := json.Marshal(object)
		if err == nil {
			err = json.Unmarshal(text, &fields)
		}
		if err != nil {
			return nil, err
		}
	}
	return fields, nil
}

// identify finds the kind of a file by its name, and else by its keys. A shipped name also sets the game.
func (f *checkFlags) identify(name string) (kind string, err error) {
	for _, game := range env.Games() {
		for kind, names := range map[string][]string{circuitKind: configs.Circuits(game), rulesetKind: configs.Presets(game), seasonKind: configs.Seasons(game)} {
			if suggest.Index(name, names) >= 0 && (f.game == "" || suggest.Fold(f.game) == game.Name()) {
				f.game = game.Name()
				return kind, nil
			}
		}
	}
	info, missing := os.Stat(name)
	switch ext := strings.ToLower(filepath.Ext(name)); {
	case suggest.Fold(name) == policy.Champion:
		return checkpointKind, nil
	case heatfile.Is(name), missing != nil && !configs.IsFile(name):
		return circuitKind, nil
	case ext == ".safetensors", missing == nil && info.IsDir():
		return checkpointKind, nil
	case ext == ".jsonl":
		return replayKind, nil
	}
	file, err := yamlfile.Open(name)
	if err != nil {
		// A checkpoint or replay may go by any name.
		if _, notOne := checkpoint.Load(name); notOne == nil {
			return checkpointKind, nil
		} else if _, notOne := readReplay(name); notOne == nil {
			return replayKind, nil
		}
		return "", err
	}
	if err := file.Take("game", new(string)); err != nil { // every kind has it
		return "", err
	}
	// With no key of any kind it is a ruleset, which needs none.
	kinds, matches := []string{rulesetKind, circuitKind, seasonKind, configKind, automaKind, studyKind}, []int{0, 0, file.Matches(new(configs.Season)), file.Matches(new(train.Recipe)), file.Matches(new(automa.File)), file.Matches(new(balance.Study))}
	for _, game := range env.Games() {
		matches[0], matches[1] = max(matches[0], file.Matches(game.NewRules())), max(matches[1], file.Matches(game.NewCircuit()))
	}
	return kinds[slices.Index(matches, slices.Max(matches))], nil
}

// load reads a file, and makes sure that it can be raced.
func (f *checkFlags) load(kind, name string) (game string, contents any, err error) {
	spec := f.spec()
	switch kind {
	case checkpointKind:
		return f.loadCheckpoint(name)
	case replayKind:
		replay, err := readReplay(name)
		if err != nil {
			return "", nil, err
		}
		teller := (&app{json: true}).newTeller(replay.Catalog, &replay.Setup, replay.Drivers, false)
		teller.forfeited = forfeitsOf(replay)
		result := teller.result(replay.Race)
		return result.Game, struct {
			Circuit string      `json:"circuit"`
			Rules   string      `json:"rules"`
			Results []carResult `json:"results"`
		}{result.Circuit, result.Rules, result.Results}, nil
	case automaKind:
		game, err := f.impliedGame([]string{"automa:" + name})
		if err != nil {
			return "", nil, err
		}
		file, err := automa.Load(game.Name(), name)
		return game.Name(), file, err
	case studyKind:
		study, err := balance.Load(name, f.game)
		if err == nil {
			game, err = study.Check()
		}
		study.Game = "" // it is written apart
		return game, &study, err
	case configKind:
		recipe, err := train.LoadRecipe(name, f.game)
		return recipe.Game, &recipe, err
	case circuitKind:
		spec.Circuits = []string{name}
	case rulesetKind:
		spec.Rules = []string{name}
	case seasonKind:
		spec.Season = name
	}
	series, err := openLinted(spec)
	if err != nil {
		return "", nil, err
	}
	circuits := series.Catalog().Circuits()
	if kind == circuitKind && len(circuits) > 1 {
		return "", nil, input.Errorf("%s is a range of circuits: check one at a time", name)
	}
	rules := series.Catalog().Rules()[0]
	if kind == rulesetKind && spec.Season != "" { // that one is for the season's first race
		rules, err = configs.Rules(series.Catalog().Game(), name)
	}
	return series.Spec().Game, map[string]any{circuitKind: circuits[0], rulesetKind: rules, seasonKind: series.Season()}[kind], err
}

// loadCheckpoint makes sure that it can drive the races of the flags.
func (f *checkFlags) loadCheckpoint(name string) (game string, contents any, err error) {
	series, _, err := (&app{ctx: context.Background()}).open(&f.raceFlags, engine.DefaultCars, []string{name})
	if err != nil {
		return "", nil, err
	}
	c, _, err := policy.Load(series, name)
	if err != nil {
		return "", nil, err
	}
	return c.Game, struct {
		Encoding string `json:"encoding"`
		Hidden   []int  `json:"hidden"`
		Weights  int    `json:"weights"`
		Steps    int64  `json:"steps"`
		Recipe   string `json:"recipe"`
	}{c.Encoding, c.Weights.Shape.Hidden, len(c.Weights.All), c.Steps, c.Recipe}, nil
}
