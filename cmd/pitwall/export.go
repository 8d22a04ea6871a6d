package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/nn/onnx"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// The formats of an export, and the endings of the files that imply them.
var (
	exportFormats = []string{"automa", "cards", "onnx", "dataset", "board"}
	exportEndings = map[string]string{".yaml": "automa", ".yml": "automa", ".pdf": "cards", ".onnx": "onnx", ".npz": "dataset"}
	outputEndings = map[string][]string{"automa": {".yaml"}, "cards": {".pdf"}, "onnx": {".onnx", ".json"}, "dataset": {".npz"}}
)

type exportFlags struct {
	raceFlags
	datasetFlags
	driver, format, out, paper, carSize string
	level, races                        int64
	force                               bool
}

func (a *app) exportCommand() *cobra.Command {
	var f exportFlags
	cmd := &cobra.Command{
		Use:   "export --driver D --format automa|cards|onnx|dataset|board --out FILE",
		Short: "Turn a driver into an automa deck, cards to print, an ONNX model or a dataset, or print a board",
		Long: `Turn a driver into an automa deck, cards to print, an ONNX model or a dataset.

automa and cards distil a deck from the driver's races, and work out a card for
each circuit. A driver that is an automa already, such as automa:3, keeps its
deck, and its circuit cards unless the flags ask for others. onnx also writes a description, with the ending .json.
board takes no driver: it prints --circuit at the size of real cars, with the
cards that --rules adds.`,
		Example: `  pitwall export --driver automa:3 --out level-3.pdf --paper letter
  pitwall export --driver champion --circuit monza.yaml --level 4 --out monza-4.yaml
  pitwall export --driver runs/mine --out mine.onnx
  pitwall export --driver racer --races 5000 --out racer.npz
  pitwall export --format board --circuit monza.yaml --out monza.pdf`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if suggest.Fold(f.format) == "board" {
				return a.exportBoard(cmd, &f)
			}
			return a.export(cmd.Context(), &f)
		},
	}
	f.addTo(cmd)
	flags := cmd.Flags()
	f.addDatasetFlags(flags)
	flags.StringVar(&f.driver, "driver", trained.Champion, "the driver to export")
	flags.StringVar(&f.format, "format", "", "automa, cards, onnx, dataset or board (default: by the ending .yaml, .pdf, .onnx or .npz)")
	flags.StringVar(&f.out, "out", "", "the `FILE` to write")
	flags.StringVar(&f.paper, "paper", pdf.Papers[0], "A4 or Letter, or poster for a board on one page")
	flags.StringVar(&f.carSize, "car-size", "", "the length and width in mm of the cars that a board must hold, as in `30x15`")
	flags.Var(count{&f.level, 1, automa.Levels}, "level", "1 for a beginner's rival, up to 5 for the champion's equal (default: a deck's own, or 5)")
	flags.Var(count{&f.races, 1, 1e6}, "races", "races behind each circuit card (default 1800), or in a dataset (default 1000)")
	flags.BoolVar(&f.force, "force", false, "replace the file if there is one")
	complete(cmd, "driver", driverNames)
	complete(cmd, "format", func(engine.Game) []string { return exportFormats })
	return cmd
}

type exportResult struct {
	Files    []string          `json:"files"`
	Likeness []agents.Likeness `json:"likeness,omitempty"`
}

// settle checks the flags, and returns the files to write.
func (f *exportFlags) settle() (files []string, err error) {
	ending := filepath.Ext(f.out)
	f.format = cmp.Or(f.format, exportEndings[strings.ToLower(ending)])
	format, paper := suggest.Index(f.format, exportFormats), suggest.Index(f.paper, pdf.Papers)
	switch {
	case f.out == "" || f.format == "":
		return nil, input.Errorf("export needs --out with a file, and --format unless that ends in .yaml, .pdf, .onnx or .npz")
	case f.carSize != "":
		return nil, input.Errorf("--car-size is for --format board")
	case format < 0:
		return nil, input.Bad(suggest.Unknown("format", f.format, exportFormats))
	case paper < 0:
		return nil, input.Bad(suggest.Unknown("paper", f.paper, pdf.Papers))
	}
	if f.format, f.paper, files = exportFormats[format], pdf.Papers[paper], []string{f.out}; f.format == "onnx" {
		if f.level != 0 || strings.EqualFold(ending, ".json") {
			return nil, input.Errorf("an ONNX model has no --level, and leaves the ending .json to its description")
		}
		files = append(files, strings.TrimSuffix(f.out, ending)+".json")
	}
	for i, file := range files {
		err = cmp.Or(err, output{file, outputEndings[f.format][i], f.force}.mayWrite(f.inputs(f.driver)))
	}
	return files, err
}

func (a *app) export(ctx context.Context, f *exportFlags) (err error) {
	var result exportResult
	if result.Files, err = f.settle(); err != nil {
		return err
	}
	if f.format == "dataset" {
		return a.exportDataset(ctx, f)
	}
	contents := make([][]byte, len(result.Files))
	if f.format == "onnx" {
		contents[0], contents[1], err = a.model(f)
	} else {
		contents[0], result.Likeness, err = a.deck(ctx, f)
	}
	for i := 0; i < len(contents) && err == nil; i++ {
		err = safefile.Write(result.Files[i], contents[i])
	}
	if err != nil {
		return err
	}
	return a.report(result, func(w io.Writer) {
		fmt.Fprintln(w, words.Plain("Wrote "+strings.Join(result.Files, " and ")+"."))
		printLikeness(w, f.driver, result.Likeness)
	})
}

func (a *app) model(f *exportFlags) (model, description []byte, err error) {
	series, _, err := a.open(&f.raceFlags, engine.DefaultCars, []string{f.driver})
	if err != nil {
		return nil, nil, err
	}
	if drivername.Parse(f.driver).Kind != drivername.Network {
		return nil, nil, input.Errorf("%s is no network: ONNX takes champion, a checkpoint or a run folder", f.driver)
	}
	c, series, err := trained.Load(series, f.driver)
	if err != nil {
		return nil, nil, err
	}
	description, err = onnx.Description(c.Game, series.Encoding())
	return onnx.Model(series.Encoding(), c.Weights), description, err
}
