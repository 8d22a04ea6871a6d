package main

import (
	"fmt"
	"io"
	"path/filepath"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/cmd/pitwall/internal/recipes"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/parallel/memory"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	slowwork "github.com/pitwall-rl/pitwall/internal/ui/progress"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/train"
)

// runsDir holds the runs that are given no folder.
const runsDir = "runs"

type trainFlags struct {
	raceFlags
	time    train.Duration
	steps   int64
	config  string
	from    string
	against []string
	set     []string
	options train.Options
}

func (a *app) trainCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train",
		Short: "Train a driver by self-play, then race it against the scripted ones",
		Example: `  pitwall train
  pitwall train --game formula --time 5m --out runs/formula
  pitwall train --from champion --circuit monza.yaml --time 2m
  pitwall train --out runs/formula --resume --time 10m`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.train(cmd, &f) },
	}
	f.addTo(cmd)
	return cmd
}

func (f *trainFlags) addTo(cmd *cobra.Command) {
	f.raceFlags.addTo(cmd)
	flags := cmd.Flags()
	flags.Var(span{&f.time}, "time", "the run's total time, as in 90s or 5m (default 60s)")
	flags.Var(count{&f.steps, 1, 1 << 53}, "steps", "the run's total of decisions, in place of a time")
	flags.StringVar(&f.config, "config", "", "a recipe `FILE`; flags override it")
	flags.StringArrayVar(&f.set, "set", nil, "change a key of the recipe, as in `entropy=0.1` or reward.round=-0.5; repeat it for several")
	flags.StringVar(&f.from, "from", "", "fine-tune this `DRIVER`: champion, a checkpoint or a run folder")
	flags.Var(driverList{&f.against}, "against", "learn a best response to these `drivers`, in place of self-play")
	complete(cmd, "against", driverNames)
	flags.StringVar(&f.options.Dir, "out", "", "the run's `DIR` (default: a new one under runs/)")
	flags.BoolVar(&f.options.Resume, "resume", false, "go on with the run in --out, or else with the latest under runs/")
	flags.BoolVar(&f.options.Force, "force", false, "replace the run in --out")
}

func (a *app) train(cmd *cobra.Command, f *trainFlags) (err error) {
	if f.time != 0 && f.steps != 0 {
		return input.Errorf("give --time or --steps, not both")
	}
	if f.options.Dir == "" && f.options.Resume {
		if f.options.Dir, err = train.LatestRun(runsDir); err != nil {
			return err
		}
	}
	bar := newProgress(a.stderr, "training")
	defer bar.close()
	recipe, err := f.loadRecipe(cmd, bar)
	if err != nil {
		return err
	}
	if f.options.Dir == "" {
		f.options.Dir = train.NewRunName(runsDir, recipe.Game)
	}
	f.options.Lint = !f.resumes() // a run that an earlier release began must go on
	f.options.Inputs = lists.NonZero(f.config)
	followRun(&f.options, bar.show)
	memory.Tightest().CollectWithin()
	result, err := train.Run(cmd.Context(), recipe, f.options)
	bar.close()
	for _, warning := range result.Warnings {
		fmt.Fprintln(a.stderr, "pitwall:", words.Plain(warning))
	}
	if err != nil {
		return err
	}
	return a.report(result, func(w io.Writer) {
		printRun(w, result)
		printNextStep(w, result, f, cmd.Context().Err() != nil)
	})
}

// resumes reports whether there is a run to go on with, since --resume also starts one.
func (f *trainFlags) resumes() bool {
	return f.options.Resume && safefile.Exists(filepath.Join(f.options.Dir, train.RecipeFile))
}

// loadRecipe is recipe, which may open many circuits, with progress and a quick stop.
func (f *trainFlags) loadRecipe(cmd *cobra.Command, bar *progress) (train.Recipe, error) {
	tell := func() { bar.show(0, func() string { return "reading the recipe" }) }
	return slowwork.Await(cmd.Context(), tell, func() (train.Recipe, error) { return f.recipe(cmd) })
}

// recipe lays the flags over the recipe file, the resumed run's recipe or the default.
func (f *trainFlags) recipe(cmd *cobra.Command) (train.Recipe, error) {
	request := recipes.Request{File: f.config, Races: f.spec(), From: f.from, Against: f.against, Set: f.set, Time: f.time, Steps: f.steps, Threads: int(f.threads)}
	if f.config == "" && f.resumes() {
		request.File = filepath.Join(f.options.Dir, train.RecipeFile)
	}
	if cmd.Flags().Changed("seed") {
		request.Seed = &f.seed
	}
	return request.Recipe()
}

func printRun(w io.Writer, r train.Result) {
	fmt.Fprintf(w, "Trained for %s steps in %.1f s, %s a second.\n", words.Grouped(float64(r.Steps)), r.Seconds, words.Grouped(r.StepsPerSecond))
	fmt.Fprintf(w, "Checkpoint: %s\n", words.Plain(r.Checkpoint))
	if len(r.Scores) > 0 {
		fmt.Fprintf(w, "\nOver %s races each:\n", words.Grouped(float64(r.Scores[0].Races)))
		table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
		fmt.Fprintln(table, "against\twins\t95% interval\tmean place\tmean rounds")
		for _, v := range r.Scores {
			if v.Cars == 1 {
				fmt.Fprintf(table, "nobody\t\t\t\t%.2f\n", v.MeanRounds)
				continue
			}
			fmt.Fprintf(table, "%d × %s\t%.1f%%\t%.1f to %.1f\t%.2f\t%.2f\n",
				v.Cars-1, words.Plain(v.Against), 100*v.WinRate, 100*v.WinRateCI[0], 100*v.WinRateCI[1], v.MeanPlace, v.MeanRounds)
		}
		_ = table.Flush() // w is a buffer
	}
	for _, v := range r.Scores {
		if v.Forfeits+v.RivalForfeits > 0 {
			fmt.Fprintf(w, "Against %s, it forfeited %d races and a rival %d.\n", words.Plain(v.Against), v.Forfeits, v.RivalForfeits)
		}
	}
}
