package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

func (a *app) solveCommand() *cobra.Command {
	var (
		f      raceFlags
		noPits bool
	)
	cmd := &cobra.Command{
		Use:     "solve",
		Short:   "Find the fewest expected turns for a Formula car alone, without tactic cards",
		Example: "  pitwall solve --circuit oval --laps 3 --no-pits",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			game, err := f.gameNamed(nil)
			if err != nil {
				return err
			}
			f.given.Game = cmp.Or(game, games.All()[slices.IndexFunc(games.All(), func(g *adapter.Game) bool { return g.Solve != nil })].Name())
			series, _, err := a.open(&f, 1, nil)
			if err != nil {
				return err
			}
			bar := newProgress(a.stderr, "solve")
			series = series.WithProgress(func(what string, share float64) { bar.show(share, func() string { return what }) })
			best, err := agents.Solve(cmd.Context(), series, !noPits)
			if bar.close(); err != nil {
				return err
			}
			return a.report(best, func(w io.Writer) { printOptimum(w, best) })
		},
	}
	f.addTo(cmd)
	cmd.Flags().BoolVar(&noPits, "no-pits", false, "never choose to stop in the pit")
	return cmd
}

func printOptimum(w io.Writer, o agents.Optimum) {
	pits := "with"
	if !o.Pits {
		pits = "without"
	}
	fmt.Fprintln(w, words.Plain(fmt.Sprintf("%.4f turns are expected at best: %s, laps %d, %s rules, %s pit stops.", o.ExpectedTurns, o.Circuit, o.Laps, o.Rules, pits)))
	fmt.Fprintf(w, "The last of %d sweeps over %s states changed none by more than %g.\n", o.Sweeps, words.Grouped(float64(o.States)), o.Tolerance)
}
