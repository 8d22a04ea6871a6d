package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/play/season"
	"github.com/pitwall-rl/pitwall/internal/play/terminal"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// tournamentRaces is the length of a tournament that is given none, unless it has more circuits.
const tournamentRaces = 4

type championshipFlags struct {
	raceFlags
	drivers []string
	races   int64
	resume  string
	mph     bool
}

func (a *app) championshipCommand() *cobra.Command {
	var f championshipFlags
	cmd := &cobra.Command{
		Use:   "championship --drivers D,D,...",
		Short: "Race a Heat season or a tournament, and add up the points",
		Long: `Race a Heat season or a tournament, and add up the points.

A season has events, weather, sponsors and a draft before each race. Heat races
the season 1961 unless --circuit or --races, without --season, asks for a
tournament: plain races, each with a new draw. Formula always races a tournament.
The driver human is you, at this terminal, and can save the season between any two moves.`,
		Example: `  pitwall championship --drivers racer,racer,cautious,legend+2 --season 1963
  pitwall championship --game formula --drivers racer,cautious --races 6`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.championship(cmd, &f) },
	}
	f.addTo(cmd)
	addDriversFlag(cmd, &f.drivers)
	cmd.Flags().Var(count{&f.races, 1, 10_000}, "races", "races in a tournament (default 4), or the first so many of a season")
	cmd.Flags().StringVar(&f.resume, "resume", "", "go on with the season that a human saved in this `FILE`")
	cmd.Flags().BoolVar(&f.mph, "mph", false, mphUsage)
	return cmd
}

func (a *app) championship(cmd *cobra.Command, f *championshipFlags) error {
	ctx := cmd.Context()
	if f.resume != "" {
		if err := refuseWithResume(cmd); err != nil {
			return err
		}
		year, err := season.Open(f.resume)
		if err != nil {
			return err
		}
		return a.seasonWithPeople(ctx, f, year, f.drivers)
	}
	game, err := f.impliedGame(f.drivers)
	if err != nil {
		return err
	}
	if seasons := configs.Seasons(game); len(seasons) > 0 && f.given.Season == "" && f.races == 0 && len(f.given.Circuits) == 0 {
		f.given.Season = seasons[0]
	}
	if f.given.Season == "" {
		f.races = cmp.Or(f.races, int64(max(tournamentRaces, len(f.given.Circuits))))
	}
	series, entrants, err := a.openGrid(&f.raceFlags, "championship", f.drivers)
	if err != nil {
		return err
	}
	if hasPeople(entrants) {
		year, err := season.New(series, seatsOf(entrants), int(f.races), f.seed)
		if err != nil {
			return err
		}
		return a.seasonWithPeople(ctx, f, year, namesOf(entrants))
	}
	races := f.races
	if races == 0 {
		races = int64(len(series.Season().Circuits()))
	}
	bar := newProgress(a.stderr, "racing")
	table, err := agents.Championship{Series: series, Drivers: entrants, Races: int(f.races), Seed: f.seed, Threads: int(f.threads), Progress: bar.counter(races)}.Play(ctx)
	if bar.close(); err != nil {
		return err
	}
	return a.report(struct {
		Spec env.Spec `json:"series"`
		agents.ChampionshipResult
	}{series.Spec(), table}, func(w io.Writer) { printTable(w, series, terminal.Labels(namesOf(entrants)), table) })
}

func printTable(out io.Writer, series *env.Series, labels []string, table agents.ChampionshipResult) {
	title := "A tournament"
	if season := series.Season(); season != nil {
		title = "The season " + season.Title()
	}
	fmt.Fprintln(out, words.Plain(fmt.Sprintf("%s of %s, %s.", title, series.Spec().Game, games.RulesText(series.Catalog(), 0))))
	fixtureText := games.Of(series.Catalog().Game()).FixtureText
	w := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for i, race := range table.Races {
		fmt.Fprintf(w, "\nRace %d: %s\nplace\tdriver\trounds\tpoints\n", i+1, words.Plain(words.Joined(race.Circuit, fixtureText(series.Catalog().Rules()[race.Setup.Rules]))))
		for _, car := range race.Results {
			rounds := terminal.RoundsText(car.Standing, car.Forfeited)
			fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf("%d\t%s\t%s\t%d\t%s", car.Place, labels[car.Seat], rounds, car.Points, words.Plain(strings.Join(car.Cards, " ")))))
		}
		if race.Truncated {
			fmt.Fprintln(w, "The race reached the cap on rounds.")
		}
	}
	fmt.Fprint(w, "\nStandings\nplace\tdriver\tpoints\n")
	for i, total := range table.Standings {
		fmt.Fprintf(w, "%d\t%s\t%d%s\n", i+1, labels[total.Seat], total.Points, forfeitsCell(table.Forfeits[total.Seat]))
	}
	_ = w.Flush() // out is a buffer
}

// forfeitsCell is the last cell of a driver's row in a table, or nothing if it forfeited no race.
func forfeitsCell(races int) string {
	if races == 0 {
		return ""
	}
	return "\tforfeited " + racesText(races)
}

func racesText(races int) string {
	if races == 1 {
		return "1 race"
	}
	return words.Grouped(float64(races)) + " races"
}
