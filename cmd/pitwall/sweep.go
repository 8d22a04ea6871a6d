package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/cmd/pitwall/internal/recipes"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/parallel/memory"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/train"
	"github.com/pitwall-rl/pitwall/train/sweep"
)

type sweepFlags struct {
	trainFlags
	vary   []string
	seeds  int64
	search train.Duration
	// For a cluster: plan is how many runs it can take at once, and run has the settings of a worker's one.
	plan int
	run  []string
}

func (a *app) sweepCommand() *cobra.Command {
	var f sweepFlags
	cmd := &cobra.Command{
		Use:   "sweep --vary KEY=A,B --seeds N --out DIR",
		Short: "Train over settings and seeds, and compare them on the same races",
		Long: `Train over settings and seeds, and compare them on the same races.

It takes the flags of train, which describe each run. The recipe's final matches
score them all. The same command goes on after a stop, also with more values or seeds.

With --search it draws settings at random, from lists or from ranges such as
0.01..0.5, and gives the best ones more seeds.`,
		Example: `  pitwall sweep --vary entropy=0.1,0.3 --seeds 5 --out entropy
  pitwall sweep --vary hidden=[64,64],[256,256] --vary epochs=1,2 --seeds 3 --steps 5M --out grid
  pitwall sweep --vary learning_rate=0.0002..0.005 --time 30s --search 1h --out search`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.sweep(cmd, &f) },
	}
	f.addTo(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.vary, "vary", nil, "a key of the recipe and its values, as in `entropy=0.1,0.3`; repeat it for every combination")
	flags.Var(count{&f.seeds, 1, 1000}, "seeds", "runs of each setting, with seeds that count on from --seed (default 1, or 3 in a search)")
	flags.Var(span{&f.search}, "search", "search the settings for so long in all, as in 1h")
	flags.IntVar(&f.plan, "plan", 0, "")
	flags.StringArrayVar(&f.run, "run", nil, "")
	flags.Lookup("out").Usage = "the sweep's folder, `DIR`"
	for _, name := range []string{"plan", "run", "resume", "force"} {
		flags.Lookup(name).Hidden = true
	}
	return cmd
}

func (a *app) sweep(cmd *cobra.Command, f *sweepFlags) error {
	switch {
	case f.options.Dir == "":
		return input.Errorf("sweep needs --out with a folder for its runs")
	case f.options.Force:
		return input.Errorf("a sweep never replaces another: pick a new folder with --out")
	case f.time != 0 && f.steps != 0:
		return input.Errorf("give --time or --steps, not both")
	}
	f.options.Resume = false // which would read a recipe from the folder; a sweep always goes on
	bar := newProgress(a.stderr, "sweeping")
	defer bar.close()
	s, err := f.describe(cmd, bar)
	if err != nil {
		return err
	}
	memory.Tightest().CollectWithin()
	if len(f.run) > 0 {
		result, err := s.Train(cmd.Context(), s.Dir, f.run)
		if err != nil {
			return err
		}
		return a.report(result, func(io.Writer) {})
	}
	plan, err := s.Open()
	if err != nil {
		return err
	}
	if f.plan > 0 {
		return a.report(map[string]any{"pending": plan.Pending(f.plan)}, func(io.Writer) {})
	}
	results, err := plan.Run(cmd.Context())
	if bar.close(); err != nil && cmd.Context().Err() != nil {
		return errors.New("stopped, and saved: the same command goes on")
	} else if err != nil {
		return err
	}
	return a.report(results, func(w io.Writer) {
		results.Print(w)
		fmt.Fprintf(w, "The plot is %s, beside results.csv, runs.csv and results.json.\n", words.Plain(filepath.Join(s.Dir, "results.svg")))
	})
}

func (f *sweepFlags) describe(cmd *cobra.Command, bar *progress) (*sweep.Sweep, error) {
	s := &sweep.Sweep{Dir: f.options.Dir, Seeds: int(f.seeds), Search: time.Duration(f.search), Options: f.options}
	for _, text := range f.vary {
		axis, err := sweep.ParseAxis(text)
		if err != nil {
			return nil, err
		}
		s.Axes = append(s.Axes, axis)
	}
	s.Recipe = func(settings ...string) (train.Recipe, error) {
		recipe, err := f.loadRecipe(cmd, bar)
		for i := 0; i < len(settings) && err == nil; i++ {
			if err = recipes.SetKey(&recipe, settings[i]); err != nil {
				err = input.Errorf("%s", strings.Replace(err.Error(), "--set", "--vary", 1))
			}
		}
		return recipe, err
	}
	var (
		name  string
		spent float64
	)
	s.Starting = func(run sweep.Run, share float64) { name, spent = run.Name, share }
	s.Options.Lint, s.Options.Inputs = true, lists.NonZero(f.config)
	followRun(&s.Options, func(ofRun float64, detail func() string) {
		bar.show(spent, func() string { return fmt.Sprintf("%s, %.0f%%: %s", name, 100*ofRun, detail()) })
	})
	return s, nil
}
