package main

import (
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/internal/parallel/memory"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/train"
)

func (a *app) benchCommand() *cobra.Command {
	var f trainFlags
	budget := train.Duration(20 * time.Second)
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure the speed of the engine, the environment and the trainer on this machine",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			bar := newProgress(a.stderr, "measuring")
			defer bar.close()
			recipe, err := f.loadRecipe(cmd, bar)
			if err != nil {
				return err
			}
			recipe.Time = budget
			memory.Tightest().CollectWithin()
			speeds, err := train.Measure(cmd.Context(), recipe, func(share float64, what string) {
				bar.show(share, func() string { return what })
			})
			if bar.close(); err != nil {
				return err
			}
			return a.report(speeds, func(w io.Writer) { printSpeeds(w, &speeds) })
		},
	}
	f.raceFlags.addTo(cmd)
	cmd.Flags().Var(span{&budget}, "time", "about how long to measure for")
	cmd.Flags().StringVar(&f.config, "config", "", "a recipe `FILE`, for its races and its network")
	return cmd
}

func printSpeeds(w io.Writer, s *train.Speeds) {
	fmt.Fprintf(w, "%s with %s kernels. Rates are per second.\n\n", s.Game, s.Kernels)
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\tone thread\t%d threads\tgain\t\n", s.Threads)
	for _, row := range []struct {
		name     string
		one, all float64
	}{
		{"engine, steps", s.OneThread.Engine, s.Engine},
		{"engine, car turns", s.OneThread.CarTurns, s.CarTurns},
		{"Vec, steps", s.OneThread.Env, s.Env},
		{"training, steps", s.OneThread.Train, s.Train},
	} {
		fmt.Fprintf(table, "%s\t%s\t%s\t%.2f\t\n", row.name, words.Grouped(row.one), words.Grouped(row.all), row.all/row.one)
	}
	_ = table.Flush() // w is a buffer
	fmt.Fprintf(w, "\nVec, with observations and masks, runs at %.2f of the bare engine's speed, with %.2f allocations a step.\n", s.EnvToEngine, s.EnvAllocations)
	fmt.Fprintf(w, "On one core the learner takes %s samples a second. That is\n", words.Grouped(s.Learner))
	fmt.Fprintf(w, "  %.0f times stock gorgonia on the same network (%s), and\n", s.Learner/s.Stock, words.Grouped(s.Stock))
	fmt.Fprintf(w, "  %.0f times stock gorgonia when that is spared the sums of tags (%s).\n", s.Learner/s.PlainStock, words.Grouped(s.PlainStock))
}
