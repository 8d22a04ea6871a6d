package main

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/play/terminal"
	"github.com/pitwall-rl/pitwall/internal/races/results"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

type oneRaceFlags struct {
	raceFlags
	drivers        []string
	replay, resume string
	force, mph     bool
}

const mphUsage = "tell Formula's speeds in mph, not km/h"

func (a *app) raceCommand() *cobra.Command {
	var f oneRaceFlags
	cmd := &cobra.Command{
		Use:   "race --drivers D,D,...",
		Short: "Run one race, and tell it as it goes",
		Long: `Run one race, and tell it as it goes.

There is a car for each driver. If --cars asks for more, the drivers fill the seats in turn.
The driver human is you, at this terminal. Type help there for the coach, undo and saving.`,
		Example: "  pitwall race --drivers racer,cautious,legend,legend+2 --circuit italy --replay italy.jsonl",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.race(cmd, &f) },
	}
	f.addTo(cmd)
	addDriversFlag(cmd, &f.drivers)
	cmd.Flags().StringVar(&f.replay, "replay", "", "write the replay to this `FILE`")
	cmd.Flags().StringVar(&f.resume, "resume", "", "go on with the race that a human saved in this `FILE`")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the replay file if there is one")
	cmd.Flags().BoolVar(&f.mph, "mph", false, mphUsage)
	return cmd
}

func (a *app) race(cmd *cobra.Command, f *oneRaceFlags) error {
	if len(f.given.Circuits) > 1 {
		return input.Errorf("a race has one circuit, but --circuit names %d", len(f.given.Circuits))
	}
	if err := (output{f.replay, ".jsonl", f.force}).mayWrite(append(f.inputs(f.drivers...), lists.NonZero(f.resume)...)); err != nil {
		return err
	}
	if f.resume != "" {
		if err := refuseWithResume(cmd); err != nil {
			return err
		}
		race, err := live.Resume(f.resume, a.opener(f.drivers), func(series *env.Series) *env.Series { return series.WithContext(a.ctx) })
		if err != nil {
			return err
		}
		return a.raceWithPeople(f, race)
	}
	series, entrants, err := a.openGrid(&f.raceFlags, "race", f.drivers)
	if err != nil {
		return err
	}
	if !hasPeople(entrants) {
		return a.raceDrivers(f, series, entrants)
	}
	race, err := a.startWithPeople(f, series, entrants)
	if err != nil {
		return err
	}
	return a.raceWithPeople(f, race)
}

func (a *app) raceDrivers(f *oneRaceFlags, series *env.Series, entrants []env.Entrant) error {
	setup, names := series.Setup(f.seed, 0), namesOf(entrants)
	race, teller := engine.NewRecorder(series.Catalog()), terminal.NewTeller(a.story(), series.Catalog(), &setup, names)
	teller.Follow(race, f.mph)
	field, err := env.NewField(entrants)
	if err != nil {
		return err
	}
	field.Spread(int(f.threads))
	field.StopAt(a.ctx)
	if err := field.Race(race, setup); err != nil {
		teller.EndLine()
		return err
	}
	if err := f.writeReplay(func() ([]byte, error) { return race.Replay(names) }); err != nil {
		return err
	}
	return a.reportRace(teller, results.Of(series.Catalog(), race, names, field.Forfeits()), "")
}

func (f *oneRaceFlags) writeReplay(record func() ([]byte, error)) error {
	if f.replay == "" {
		return nil
	}
	file, err := record()
	if err != nil {
		return err
	}
	return safefile.Write(f.replay, file)
}

func (a *app) replayCommand() *cobra.Command {
	var mph bool
	cmd := &cobra.Command{
		Use:   "replay FILE",
		Short: "Play a replay back, and check it against the rules",
		Args:  cobra.ExactArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return a.replay(args[0], mph) },
	}
	cmd.Flags().BoolVar(&mph, "mph", false, mphUsage)
	return cmd
}

func (a *app) replay(path string, mph bool) error {
	replay, err := results.ReadReplay(path)
	if err != nil {
		return err
	}
	teller := terminal.NewTeller(a.story(), replay.Catalog, &replay.Setup, replay.Drivers)
	if err := teller.Retell(replay, mph); err != nil {
		return err
	}
	return a.reportRace(teller, results.OfReplay(replay), "\nEvery move of the replay follows the rules.\n")
}

func (a *app) reportRace(t *terminal.Teller, result results.Race, footer string) error {
	return a.report(result, func(w io.Writer) {
		t.PrintResult(w, result)
		_, _ = io.WriteString(w, footer) // w is a buffer
	})
}

// story is where a race is told as it goes.
func (a *app) story() io.Writer {
	if a.json {
		return io.Discard
	}
	return a.stdout
}
