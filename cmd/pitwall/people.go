package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/play/season"
	"github.com/pitwall-rl/pitwall/internal/play/terminal"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/results"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

func hasPeople(entrants []env.Entrant) bool { return slices.Contains(namesOf(entrants), agents.Human) }

func seatsOf(entrants []env.Entrant) []live.Seat {
	return lists.Map(entrants, func(e env.Entrant) live.Seat { return live.Seat{Driver: e.Name} })
}

// session talks on standard error when the result is to be JSON.
func (a *app) session(inMiles bool) *terminal.Session {
	out := a.stdout
	if a.json {
		out = a.stderr
	}
	session := terminal.NewSession(a.stdin, out)
	session.InMiles = inMiles
	return session
}

// opener opens the rivals of people. A saved race cannot start a program, so the command line must name that again.
func (a *app) opener(named []string) live.Opener {
	return func(series *env.Series, name string) (env.Entrant, error) {
		if drivername.Parse(name).Kind == drivername.Program && !slices.Contains(named, name) {
			return env.Entrant{}, input.Errorf("the rival %q is a program, which no file may start: name it again with --drivers", name)
		}
		entrants, err := agents.Open(series, name)
		if err != nil {
			return env.Entrant{}, err
		}
		a.closeLater(entrants)
		return entrants[0], nil
	}
}

func (a *app) startWithPeople(f *oneRaceFlags, series *env.Series, entrants []env.Entrant) (*live.Race, error) {
	setup := series.Setup(f.seed, 0)
	only, err := live.Only(series.Catalog(), setup)
	if err != nil {
		return nil, err
	}
	return live.Start(live.Plan{Series: only.WithContext(a.ctx), Setup: setup, Seats: seatsOf(entrants)}, a.opener(namesOf(entrants)))
}

func (a *app) raceWithPeople(f *oneRaceFlags, race *live.Race) error {
	if race.IsCompanion() {
		return input.Errorf("%s is a race at a real table, which goes on in pitwall serve", f.resume)
	}
	session := a.session(f.mph)
	teller, err := session.Drive(race)
	if errors.Is(err, terminal.ErrPaused) {
		return a.reportPause("race", race.Journal())
	} else if err != nil {
		return err
	}
	if err := f.writeReplay(race.Replay); err != nil {
		return err
	}
	outcome, forfeits := race.Outcome()
	if err := a.reportRace(teller, results.Of(race.Series().Catalog(), outcome, race.Names, forfeits), ""); err != nil {
		return err
	}
	return session.Review()
}

func (a *app) seasonWithPeople(ctx context.Context, f *championshipFlags, year *season.Season, named []string) error {
	if year.Summary().Companion {
		return input.Errorf("%s is a season at a real table, which goes on in pitwall serve", f.resume)
	}
	if err := a.session(f.mph).DriveSeason(ctx, year, a.opener(named)); errors.Is(err, terminal.ErrPaused) {
		return a.reportPause("championship", year.Path())
	} else if err != nil {
		return err
	}
	table, err := year.Table()
	if err != nil {
		return err
	}
	return a.report(table, func(w io.Writer) { terminal.PrintStandings(w, table) })
}

func (a *app) reportPause(command, file string) error {
	return a.report(map[string]any{"finished": false, "saved": file}, func(w io.Writer) {
		fmt.Fprintf(w, "To go on: pitwall %s --resume %s\n", command, words.Shell(file))
	})
}

// refuseWithResume refuses the flags that describe a race, since the saved one has its own.
func refuseWithResume(cmd *cobra.Command) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if !slices.Contains([]string{"resume", "drivers", "replay", "force", "mph", "threads", "json", "tethered"}, flag.Name) {
			err = input.Errorf("--resume goes on as the file says, so leave out --%s", flag.Name)
		}
	})
	return err
}
