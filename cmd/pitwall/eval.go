package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/fault"
)

type evalFlags struct {
	raceFlags
	driver  string
	against []string
	races   int64
}

func (a *app) evalCommand() *cobra.Command {
	f := evalFlags{races: 2000}
	cmd := &cobra.Command{
		Use:   "eval --driver D [--against D,D,...]",
		Short: "Score one driver over many races, from every place on the grid",
		Long: `Score one driver over many races, from every place on the grid.

The drivers of --against fill the other seats in turn. Without it the driver
races alone or, if --cars asks for more, against racer.`,
		Example: `  pitwall eval --driver racer --against legend+2
  pitwall eval --game formula --driver racer`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.eval(cmd.Context(), &f) },
	}
	f.addTo(cmd)
	cmd.Flags().StringVar(&f.driver, "driver", "", "the driver to score: a name from pitwall list, a checkpoint or a run folder")
	cmd.Flags().StringSliceVar(&f.against, "against", nil, "the `drivers` of the other seats")
	cmd.Flags().Var(count{&f.races, 1, 1e9}, "races", "races to play")
	complete(cmd, "driver", driverNames)
	complete(cmd, "against", driverNames)
	return cmd
}

type evalResult struct {
	Driver  string   `json:"driver"`
	Against []string `json:"against"`
	Spec    env.Spec `json:"series"`
	agents.Score

	rules engine.Document
}

func (a *app) eval(ctx context.Context, f *evalFlags) error {
	if f.driver == "" {
		return fault.Inputf("eval needs --driver: a name from pitwall list, a checkpoint or a run folder")
	}
	cars := engine.MaxCars
	switch {
	case len(f.against) == 0 && f.cars > 1:
		f.against = []string{"racer"}
	case len(f.against) == 0:
		cars = 1
	}
	series, entrants, err := f.open(cars, append([]string{f.driver}, f.against...))
	if err != nil {
		return err
	}
	bar := newProgress(a.stderr, "racing")
	var played atomic.Int64
	score, err := agents.Match{
		Series: series, Driver: entrants[0], Rivals: entrants[1:], Races: int(f.races), Seed: f.seed, Threads: int(f.threads),
		Progress: func() {
			n := played.Add(1)
			bar.show(float64(n)/float64(f.races), func() string { return fmt.Sprint(n, " of ", f.races, " races") })
		},
	}.Play(ctx)
	if bar.close(); err != nil {
		return err
	}
	result := evalResult{entrants[0].Name, namesOf(entrants[1:]), series.Spec(), score, series.Catalog().Rules()[0]}
	return a.report(result, func(w io.Writer) { result.print(w) })
}

func namesOf(entrants []env.Entrant) []string {
	names := make([]string, len(entrants))
	for i, e := range entrants {
		names[i] = e.Name
	}
	return names
}

func (r *evalResult) print(w io.Writer) {
	cars, field := r.Spec.Cars[0], "alone"
	if cars > 1 {
		field = fmt.Sprintf("against %s (%d cars)", strings.Join(r.Against, ", "), cars)
	}
	fmt.Fprintln(w, plain(fmt.Sprintf("%s %s: %s races of %s on %s, %s",
		r.Driver, field, grouped(float64(r.Races)), r.Spec.Game, cmp.Or(strings.Join(r.Spec.Circuits, ", "), "the circuits of season "+r.Spec.Season), rulesText(r.rules))))
	if cars > 1 {
		fmt.Fprintf(w, "wins         %.1f%%, 95%% interval %.1f to %.1f; an even share is %.1f%%\n", 100*r.WinRate, 100*r.WinRateCI[0], 100*r.WinRateCI[1], 100/float64(cars))
		fmt.Fprintf(w, "mean place   %.2f\n", r.MeanPlace)
	}
	fmt.Fprintf(w, "mean rounds  %.2f\n", r.MeanRounds)
	if r.Truncated > 0 {
		fmt.Fprintf(w, "truncated    %d races reached the cap on rounds\n", r.Truncated)
	}
}
