package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/inspect"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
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
	c, err := inspect.File(name, f.spec())
	if err != nil {
		return err
	}
	if f.svg != "" {
		if err := draw(name, c, f.svg); err != nil {
			return err
		}
	}
	text, err := c.YAML()
	if err != nil {
		return err
	}
	result, err := fieldsOf(c.Value, map[string]any{"kind": c.Kind, "game": c.Game})
	if err != nil {
		return err
	}
	return a.report(result, func(w io.Writer) {
		fmt.Fprintf(w, "# %s for %s, with no fault found.\n%s", words.Capital(c.Noun()), words.Plain(c.Game), text)
	})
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

func draw(name string, c inspect.Contents, path string) error {
	game, err := games.Named(c.Game)
	if err != nil || c.Kind != inspect.Circuit {
		return input.Errorf("%s is %s, and --svg draws circuits", name, c.Noun())
	}
	return safefile.Write(path, game.Draw(c.Value.(engine.Document)).SVG())
}
