package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/train/tune"
)

type tuneFlags struct {
	raceFlags
	aims, changes                          []string
	out, driver                            string
	edits, races, rounds, trainings, steps int64
	noTrain, force, plan                   bool
}

func (a *app) tuneCommand() *cobra.Command {
	var f tuneFlags
	cmd := &cobra.Command{
		Use:   "tune --circuit FILE --out DIR",
		Short: "Search for the smallest edits that make a circuit or ruleset meet your aims",
		Long: `Search for the smallest edits that make a circuit or ruleset meet your aims.

By default the aim is to lie within the range of the official circuits, and what
may change is the circuit or, without one, the rules. Each proposal is a file, with
a before and after on fresh seeds. The same command goes on after a stop.`,
		Example: `  pitwall tune --circuit mine.yaml --out mine-tuned
  pitwall tune --circuit mine.yaml --aim grid --aim rounds=14..16 --change 'corners.*.limit' --out even
  pitwall tune --garage mixed --aim upgrade=..10 --out garage-tuned`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.tune(cmd, &f) },
	}
	f.addTo(cmd)
	flags := cmd.Flags()
	flags.Lookup("season").Hidden = true
	flags.StringSliceVar(&f.aims, "aim", nil, "official, grid, or a measure with or without a range, as in `rounds=14..16`; repeat it for several")
	flags.StringSliceVar(&f.changes, "change", nil, "what may change: circuit, rules, or a `figure` as in corners.*.limit or heat=4..8; repeat it for several")
	flags.Var(count{&f.edits, 1, 12}, "edits", "the most figures that a proposal changes (default 3)")
	flags.StringVar(&f.out, "out", "", "the search's folder, `DIR`")
	flags.StringVar(&f.driver, "driver", "", "the driver of every seat (default champion)")
	flags.Var(count{&f.races, 100, 1e6}, "races", "races for the first look at an edit; the before and after takes ten times as many (default 600)")
	flags.Var(count{&f.rounds, 1, 50}, "rounds", "the most times that new edits are tried (default 4)")
	flags.BoolVar(&f.noTrain, "no-train", false, "measure the before and after without fine-tuning the driver")
	flags.Var(count{&f.trainings, 3, 12}, "trainings", "drivers to fine-tune on each side of the before and after (default 6)")
	flags.Var(count{&f.steps, 1, 1e12}, "train-steps", "decisions in each training (default 2e5)")
	flags.BoolVar(&f.force, "force", false, "replace the search in the folder")
	flags.BoolVar(&f.plan, "plan", false, "race nothing, but name the study that the search waits for, and its parts that are still to do")
	complete(cmd, "driver", driverNames)
	return cmd
}

func (f *tuneFlags) request() tune.Request {
	r := tune.NewRequest()
	r.Races, r.Aims, r.MayChange, r.Edits, r.Driver, r.Seed = f.spec(), f.aims, f.changes, int(f.edits), cmp.Or(f.driver, r.Driver), f.seed
	b := &r.Budget
	b.Races, b.Rounds = cmp.Or(int(f.races), b.Races), cmp.Or(int(f.rounds), b.Rounds)
	if b.Trainings, b.TrainSteps = cmp.Or(int(f.trainings), b.Trainings), cmp.Or(f.steps, b.TrainSteps); f.noTrain {
		b.Trainings = 0
	}
	return r
}

func (a *app) tune(cmd *cobra.Command, f *tuneFlags) error {
	ctx := cmd.Context()
	if f.out == "" || !describesStudy(cmd.Flags()) && !tune.IsPrepared(f.out) {
		return input.Errorf("tune needs something to tune, and --out with a folder for its proposals, as in --circuit mine.yaml --out mine-tuned")
	}
	if describesStudy(cmd.Flags()) {
		if err := tune.Prepare(ctx, f.request(), f.out, f.force); err != nil {
			return err
		}
	}
	if f.plan {
		study, parts, err := tune.Pending(ctx, f.out)
		if err != nil {
			return err
		}
		return a.report(map[string]any{"study": study, "pending": parts}, func(w io.Writer) {
			fmt.Fprintln(w, "Parts to do:", cmp.Or(words.Joined(strings.Join(parts, " "), words.Plain(study)), "none"))
		})
	}
	bar := newProgress(a.stderr, "tuning")
	results, err := tune.Run(ctx, f.out, tune.Options{Threads: int(f.threads), Progress: func(stage string, share float64) { bar.show(share, func() string { return stage }) }})
	if bar.close(); err != nil && ctx.Err() != nil {
		return errors.New("stopped: go on with pitwall tune --out " + words.Shell(f.out))
	} else if err != nil {
		return err
	}
	return a.report(results, func(w io.Writer) { printTuning(w, results) })
}

func printTuning(w io.Writer, r *tune.Results) {
	const mostRows = 16
	fmt.Fprintln(w, words.Plain(r.Summary))
	proposals, heading := slices.Concat(r.Proposals, r.Nearest), "\tthe aim\tas given"
	for i, p := range proposals {
		fmt.Fprintf(w, "\n%d. %s\n", i+1, words.Plain(words.Joined(p.Circuit, p.Rules)))
		for _, change := range p.Changes {
			fmt.Fprintln(w, "  ", words.Plain(change.String()))
		}
		heading += fmt.Sprint("\tafter ", i+1)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\n%s\n", heading)
	for i, before := range r.Before {
		row := append([]tune.Figure{before}, lists.Map(proposals, func(p tune.Proposal) tune.Figure { return p.After[i] })...)
		if len(r.Before) <= mostRows || slices.ContainsFunc(row, func(f tune.Figure) bool { return !f.Met }) {
			fmt.Fprintf(table, "%s\t%s\t%s\n", words.Plain(before.Label), before.AimText(), strings.Join(lists.Map(row, tune.Figure.String), "\t"))
		}
	}
	_ = table.Flush() // to a builder
	fmt.Fprintf(w, "\nThe report is %s.\n", words.Plain(r.Report))
}
