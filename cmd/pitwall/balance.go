package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/train/balance"
)

type balanceFlags struct {
	raceFlags
	rulesets, sweeps                                                  []string
	out, driver, part                                                 string
	races, trainings, steps, mechanics, cards, maxRounds, ladderRaces int64
	noTrain, noSplit, pool, force, plan                               bool
}

func (a *app) balanceCommand() *cobra.Command {
	var f balanceFlags
	cmd := &cobra.Command{
		Use:   "balance [STUDY] --out DIR",
		Short: "Find out whether a variant is fair, and what it changes",
		Long: `Find out whether a variant is fair, and what it changes.

STUDY is a YAML file, a name from pitwall list, or the folder of an earlier study.
Without one, each --rules is compared with its base, and split by change; each
--sweep with the published rules; and each --circuit with the first. The other flags
that describe a race set the baseline. The same command goes on after a stop.`,
		Example: `  pitwall balance --rules house.yaml --out house
  pitwall balance --sweep boost_cost=0,2 --circuit usa --no-train --out boost
  pitwall balance --circuit mine.yaml --circuit usa --no-train --out mine
  pitwall balance garage --out garage`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.balance(cmd, args, &f) },
	}
	f.addTo(cmd)
	flags := cmd.Flags()
	rules := flags.Lookup("rules")
	rules.Value, rules.Usage = repeated{&f.rulesets}, "a ruleset to compare with its base; repeat it for several"
	flags.Lookup("season").Hidden = true
	flags.StringArrayVar(&f.sweeps, "sweep", nil, "compare values of a figure, as in `slipstream=1,3`")
	flags.StringVar(&f.out, "out", "", "the study's folder, `DIR`")
	flags.StringVar(&f.driver, "driver", "", "the driver of every seat (default champion)")
	flags.BoolVar(&f.noTrain, "no-train", false, "race the driver as it is, without fine-tuning it on each variant")
	flags.BoolVar(&f.noSplit, "no-split", false, "do not try each change of a ruleset alone")
	flags.BoolVar(&f.pool, "pool", false, "race several circuits in turn as one variant, in place of comparing them")
	flags.Var(count{&f.ladderRaces, 100, 1e8}, "ladder-races", "races against the weaker drivers, for skill and luck (default 1,800)")
	flags.Var(count{&f.races, 100, 1e8}, "races", "races for each variant (default 10,000)")
	flags.Var(count{&f.trainings, 3, 12}, "trainings", "drivers to fine-tune on each variant (default 6)")
	flags.Var(count{&f.steps, 1, 1e12}, "train-steps", "decisions in each training (default 1.5e6)")
	flags.VarPF(count{&f.mechanics, 100, 1e8}, "mechanics", "", "measure what each mechanic is worth, over so many races each").NoOptDefVal = "10000"
	flags.VarPF(count{&f.cards, 100, 1e8}, "cards", "", "measure what each card is worth, over so many races").NoOptDefVal = "40000"
	flags.Var(count{&f.maxRounds, 1, 1e6}, "max-rounds", "the round after which a race has stalled (default: 30 and half its length)")
	flags.BoolVar(&f.force, "force", false, "replace the study in the folder")
	flags.BoolVar(&f.plan, "plan", false, "only lay the study out, and name its parts that are still to do")
	flags.StringVar(&f.part, "part", "", "only do the part with this `NAME`")
	complete(cmd, "driver", driverNames)
	return cmd
}

func (a *app) balance(cmd *cobra.Command, args []string, f *balanceFlags) error {
	if f.out == "" || f.given.Season != "" {
		return input.Errorf("balance needs --out with a folder for its report, and takes circuits but no season")
	}
	if f.force && f.part != "" {
		return input.Errorf("--force would throw away the other parts: lay the study out with --force --plan, then use --part without it")
	}
	if len(args) > 0 || describesStudy(cmd.Flags()) || !balance.IsPrepared(f.out) {
		study, err := f.study(args, cmd.Flags().Changed("seed"))
		if err == nil {
			err = balance.PrepareContext(cmd.Context(), study, f.out, f.force)
		}
		if err != nil && cmd.Context().Err() != nil {
			return errors.New("stopped before the study began")
		} else if err != nil {
			return err
		}
	}
	bar := newProgress(a.stderr, "studying")
	defer bar.close()
	options := balance.Options{Threads: int(f.threads), Program: f.driver, Progress: func(share float64) { bar.show(share, func() string { return f.out }) }}
	explainStop := func(err error, flags ...string) error {
		if cmd.Context().Err() == nil {
			return err
		}
		return errors.New("stopped: go on with pitwall balance " + strings.Join(lists.Map(append(flags, "--out", f.out), words.Shell), " "))
	}
	if f.part != "" {
		if err := balance.RunPart(cmd.Context(), f.out, f.part, options); err != nil {
			return explainStop(err, "--part", f.part)
		}
	}
	if f.plan || f.part != "" {
		pending, err := balance.Pending(f.out)
		if err != nil {
			return err
		}
		return a.report(map[string]any{"pending": pending}, func(w io.Writer) { fmt.Fprintln(w, "Parts to do:", cmp.Or(strings.Join(pending, " "), "none")) })
	}
	results, err := balance.Run(cmd.Context(), f.out, options)
	if bar.close(); err != nil {
		return explainStop(err)
	}
	return a.report(results, func(w io.Writer) {
		for _, v := range results.Variants {
			printOutcome(w, &v)
		}
		fmt.Fprintf(w, "The report is %s, beside results.json and results.csv.\n", words.Plain(filepath.Join(f.out, "report.html")))
		if results.Next != "" {
			fmt.Fprintf(w, "For the verdicts that are withheld, run:\n  %s\n", results.Next)
		}
	})
}

// printOutcome gives one change of a split ruleset only its verdict.
func printOutcome(w io.Writer, v *balance.Outcome) {
	fmt.Fprintf(w, "%s (%s)\n", words.Plain(v.Name), words.Plain(v.Tested))
	if v.Verdict != "" {
		fmt.Fprintln(w, " ", words.Plain(v.Verdict))
	}
	for _, sentence := range v.Findings {
		if v.PartOf == "" || v.Verdict == "" {
			fmt.Fprintln(w, "  -", words.Plain(sentence))
		}
	}
	if v.Remedy != "" {
		fmt.Fprintln(w, "  To search for a cure, in the study's folder:", words.Plain(v.Remedy))
	}
	fmt.Fprintln(w)
}

func describesStudy(flags *pflag.FlagSet) (does bool) {
	flags.Visit(func(f *pflag.Flag) {
		does = does || !slices.Contains([]string{"out", "threads", "json", "plan", "part", "tethered"}, f.Name)
	})
	return does
}

// study lays the flags over the study's file, or over the default.
func (f *balanceFlags) study(args []string, seeded bool) (s balance.Study, err error) {
	if s = balance.NewStudy(); len(args) > 0 {
		if s, err = balance.Load(args[0], f.given.Game); err != nil {
			return s, err
		}
	}
	s.Game, s.Driver = cmp.Or(s.Game, f.given.Game), cmp.Or(f.driver, s.Driver)
	base, budget := &s.Baseline, &s.Budget
	s.SetBaseline(f.spec())
	budget.Races, budget.Trainings, budget.TrainSteps = cmp.Or(int(f.races), budget.Races), cmp.Or(int(f.trainings), budget.Trainings), cmp.Or(f.steps, budget.TrainSteps)
	budget.LadderRaces = cmp.Or(int(f.ladderRaces), min(budget.LadderRaces, cmp.Or(int(f.races), budget.LadderRaces)))
	budget.MechanicRaces, budget.CardRaces = cmp.Or(int(f.mechanics), budget.MechanicRaces), cmp.Or(int(f.cards), budget.CardRaces)
	budget.MaxRounds = cmp.Or(int(f.maxRounds), budget.MaxRounds)
	if f.pool || len(f.given.Circuits) > 0 {
		s.EachCircuit = !f.pool && len(f.given.Circuits) > 1
	}
	if f.noTrain {
		budget.Trainings = 0
	}
	if seeded {
		s.Seed = f.seed
	}
	if len(args) == 0 && len(f.rulesets) > 0 {
		if base.Rules, err = configs.BaseOf(f.rulesets[0]); err != nil {
			return s, err
		}
		base.Name = base.Rules
	}
	for _, rules := range f.rulesets {
		s.Variants = append(s.Variants, balance.Variant{Rules: rules, Split: !f.noSplit})
	}
	for _, sweep := range f.sweeps {
		figure, values, ok := strings.Cut(sweep, "=")
		if !ok {
			return s, input.Errorf("--sweep takes a figure and its values, as in slipstream=1,3, not %q", sweep)
		}
		s.Variants = append(s.Variants, balance.Variant{Sweep: map[string][]string{strings.TrimSpace(figure): lists.Map(strings.Split(values, ","), strings.TrimSpace)}})
	}
	return s, nil
}
