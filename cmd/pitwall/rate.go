package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

type rateFlags struct {
	raceFlags
	drivers []string
	races   int64
}

func (a *app) rateCommand() *cobra.Command {
	f := rateFlags{races: 2000}
	cmd := &cobra.Command{
		Use:   "rate --drivers D,D,...",
		Short: "Rate drivers against one another, with intervals",
		Long: `Rate drivers against one another, with intervals.

The ratings are Plackett-Luce strengths on the Elo scale. Each deal is raced with
each of its drivers in each seat. With more drivers than cars, each deal draws some.`,
		Example: "  pitwall rate --drivers champion,racer,legend+2,legend,cautious --races 3000",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.rate(cmd.Context(), &f) },
	}
	f.addTo(cmd)
	addDriversFlag(cmd, &f.drivers)
	cmd.Flags().Var(count{&f.races, 1, 1e7}, "races", "races to play")
	return cmd
}

func (a *app) rate(ctx context.Context, f *rateFlags) error {
	if len(f.drivers) < 2 {
		return input.Errorf("rate needs --drivers with two or more, as in --drivers champion,racer")
	}
	series, entrants, err := a.open(&f.raceFlags, min(len(f.drivers), engine.DefaultCars), f.drivers)
	if err != nil {
		return err
	}
	names := namesOf(entrants)
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return input.Errorf("--drivers names %s twice: for a fuller grid, give --cars", name)
		}
	}
	bar := newProgress(a.stderr, "racing")
	ratings, races, err := agents.Ladder{Series: series, Drivers: entrants, Races: int(f.races), Seed: f.seed, Threads: int(f.threads), Progress: bar.counter(f.races)}.Play(ctx)
	if bar.close(); err != nil {
		return err
	}
	return a.report(struct {
		Spec    env.Spec        `json:"series"`
		Races   int             `json:"races"`
		Ratings []agents.Rating `json:"ratings"`
	}{series.Spec(), races, ratings}, func(w io.Writer) {
		fmt.Fprintf(w, "%s, with %d cars. A driver rated 400 higher finishes ahead ten times in eleven.\n\n", words.Plain(seriesText(series, races)), series.Spec().Cars[0])
		table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
		fmt.Fprintln(table, "driver\trating\t95% interval\twins\tmean place")
		for _, r := range ratings {
			fmt.Fprintf(table, "%s\t%+.0f\t%+.0f to %+.0f\t%.1f%%\t%.2f%s\n", words.Plain(r.Driver), r.Rating, r.CI[0], r.CI[1], 100*r.WinRate, r.MeanPlace, forfeitsCell(r.Forfeits))
		}
		_ = table.Flush() // w is a buffer
	})
}
