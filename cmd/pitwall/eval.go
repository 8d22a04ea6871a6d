package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

type evalFlags struct {
	raceFlags
	driver     string
	against    []string
	races      int64
	sequential bool
	versus     string
	// For the Python package: part is the first race and the end, and totals are the sums of all parts.
	part   []int
	totals string
}

func (a *app) evalCommand() *cobra.Command {
	f := evalFlags{races: 2000}
	cmd := &cobra.Command{
		Use:   "eval --driver D [--against D,D,...]",
		Short: "Score one driver over many races, from every place on the grid",
		Long: `Score one driver over many races, from every place on the grid.

The drivers of --against fill the other seats in turn. Without it the driver
races alone or, if --cars asks for more, against racer.

--sequential stops as soon as it knows whether the driver is better than its
rivals. --versus does the same beside a second driver in the same seat.`,
		Example: `  pitwall eval --driver racer --against legend+2
  pitwall eval --game formula --driver racer
  pitwall eval --driver runs/mine --versus champion --against legend+2`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if f.sequential = f.sequential || f.versus != ""; f.sequential && !cmd.Flags().Changed("races") {
				f.races = 100_000
			}
			return a.eval(cmd.Context(), &f)
		},
	}
	f.addTo(cmd)
	cmd.Flags().StringVar(&f.driver, "driver", "", "the driver to score: a name from pitwall list, a checkpoint or a run folder")
	cmd.Flags().Var(driverList{&f.against}, "against", "the `drivers` of the other seats")
	cmd.Flags().Var(count{&f.races, 1, 1e9}, "races", "races to play; for a sequential test the most, 100,000 by default")
	cmd.Flags().BoolVar(&f.sequential, "sequential", false, "stop once it is known whether the driver is better than its rivals")
	cmd.Flags().StringVar(&f.versus, "versus", "", "stop once it is known whether the driver is better than this `DRIVER` in the same seat")
	cmd.Flags().IntSliceVar(&f.part, "part", nil, "")
	cmd.Flags().StringVar(&f.totals, "totals", "", "")
	cmd.Flags().Lookup("part").Hidden, cmd.Flags().Lookup("totals").Hidden = true, true
	complete(cmd, "versus", driverNames)
	complete(cmd, "driver", driverNames)
	complete(cmd, "against", driverNames)
	return cmd
}

type evalResult struct {
	Driver  string   `json:"driver"`
	Against []string `json:"against"`
	Spec    env.Spec `json:"series"`
	agents.Score
	Versus string `json:"versus,omitempty"`
	*agents.Comparison
}

func (a *app) eval(ctx context.Context, f *evalFlags) error {
	if f.driver == "" {
		return input.Errorf("eval needs --driver: a name from pitwall list, a checkpoint or a run folder")
	}
	cars := engine.DefaultCars
	switch {
	case len(f.against) == 0 && f.cars > 1:
		f.against = []string{"racer"}
	case len(f.against) == 0:
		cars = 1
	}
	drivers := append([]string{f.driver}, f.against...)
	if f.versus != "" {
		drivers = append(drivers, f.versus)
	}
	series, entrants, err := a.open(&f.raceFlags, cars, drivers)
	if err != nil {
		return err
	}
	bar, rivals := newProgress(a.stderr, "racing"), entrants[1:1+len(f.against)]
	match := agents.Match{Series: series, Driver: entrants[0], Rivals: rivals, Races: int(f.races), Seed: f.seed, Threads: int(f.threads), Progress: bar.counter(f.races)}
	result := evalResult{Driver: entrants[0].Name, Against: namesOf(rivals), Spec: series.Spec()}
	switch {
	case len(f.part) == 2:
		totals, err := match.PlayPart(ctx, f.part[0], f.part[1])
		if bar.close(); err != nil {
			return err
		}
		return json.NewEncoder(a.stdout).Encode(totals)
	case f.totals != "":
		var totals agents.Totals
		err = json.Unmarshal([]byte(f.totals), &totals)
		result.Score = totals.Score()
	case f.sequential:
		var other *env.Entrant
		if f.versus != "" {
			other = &entrants[len(entrants)-1]
		}
		result.Versus, result.Comparison = entrants[len(entrants)-1].Name, new(agents.Comparison)
		*result.Comparison, err = match.Compare(ctx, other)
		result.Score = result.Comparison.Score
	default:
		result.Score, err = match.Play(ctx)
	}
	if bar.close(); err != nil {
		return err
	}
	return a.report(result, func(w io.Writer) { result.print(w, series) })
}

func seriesText(series *env.Series, races int) string {
	spec := series.Spec()
	circuits := cmp.Or(strings.Join(spec.Circuits, ", "), "the circuits of season "+spec.Season)
	return fmt.Sprintf("%s of %s on %s, %s", racesText(races), spec.Game, circuits, games.RulesText(series.Catalog(), 0))
}

func namesOf(entrants []env.Entrant) []string {
	return lists.Map(entrants, func(e env.Entrant) string { return e.Name })
}

func (r *evalResult) print(w io.Writer, series *env.Series) {
	cars, field := r.Spec.Cars[0], "alone"
	if cars > 1 {
		field = fmt.Sprintf("against %s (%d cars)", strings.Join(r.Against, ", "), cars)
	}
	fmt.Fprintln(w, words.Plain(fmt.Sprintf("%s %s: %s", r.Driver, field, seriesText(series, r.Races))))
	if cars > 1 {
		fmt.Fprintf(w, "wins         %.1f%%, 95%% interval %.1f to %.1f; an even share is %.1f%%\n", 100*r.WinRate, 100*r.WinRateCI[0], 100*r.WinRateCI[1], 100/float64(cars))
		fmt.Fprintf(w, "mean place   %.2f\n", r.MeanPlace)
	}
	fmt.Fprintf(w, "mean rounds  %.2f\n", r.MeanRounds)
	if r.Truncated > 0 {
		fmt.Fprintf(w, "truncated    %d races reached the cap on rounds\n", r.Truncated)
	}
	if r.Retired > r.Forfeits {
		fmt.Fprintf(w, "retired      from %s, by a rule\n", racesText(r.Retired-r.Forfeits))
	}
	if r.Forfeits > 0 {
		fmt.Fprintf(w, "forfeits     %s by the driver\n", racesText(r.Forfeits))
	}
	if r.RivalForfeits > 0 {
		fmt.Fprintf(w, "forfeits     %s by a rival\n", racesText(r.RivalForfeits))
	}
	if c := r.Comparison; c != nil {
		if c.VersusForfeits > 0 {
			fmt.Fprintf(w, "forfeits     %s with %s in the driver's seat\n", racesText(c.VersusForfeits), words.Plain(r.Versus))
		}
		verdict, unit, scale := c.Verdict+" than", "points of wins", 100.0
		switch c.Verdict {
		case "undecided":
			verdict = "no detectable difference from"
		case "forfeits":
			verdict = "none, since forfeits could explain the difference from"
		}
		if cars == 1 {
			unit, scale = "rounds saved", 1
		}
		fmt.Fprintf(w, "verdict      %s %s: %+.2f %s, 95%% interval %+.2f to %+.2f\n",
			verdict, words.Plain(r.Versus), scale*c.Difference, unit, scale*c.DifferenceCI[0], scale*c.DifferenceCI[1])
	}
}
