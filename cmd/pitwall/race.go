package main

import (
	"context"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/play/terminal"
	"github.com/pitwall-rl/pitwall/internal/races/results"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

type oneRaceFlags struct {
	raceFlags
	drivers    []string
	replay     string
	force, mph bool
}

const mphUsage = "tell Formula's speeds in mph, not km/h"

func (a *app) raceCommand() *cobra.Command {
	var f oneRaceFlags
	cmd := &cobra.Command{
		Use:   "race --drivers D,D,...",
		Short: "Run one race, and tell it as it goes",
		Long: `Run one race, and tell it as it goes.

There is a car for each driver. If --cars asks for more, the drivers fill the seats in turn.
The driver human is you, at this terminal.`,
		Example: "  pitwall race --drivers racer,cautious,legend,legend+2 --circuit italy --replay italy.jsonl",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.race(cmd.Context(), &f) },
	}
	f.addTo(cmd)
	addDriversFlag(cmd, &f.drivers)
	cmd.Flags().StringVar(&f.replay, "replay", "", "write the replay to this `FILE`")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the replay file if there is one")
	cmd.Flags().BoolVar(&f.mph, "mph", false, mphUsage)
	return cmd
}

func (a *app) race(ctx context.Context, f *oneRaceFlags) error {
	if len(f.given.Circuits) > 1 {
		return input.Errorf("a race has one circuit, but --circuit names %d", len(f.given.Circuits))
	}
	if err := (output{f.replay, ".jsonl", f.force}).mayWrite(f.inputs(f.drivers...)); err != nil {
		return err
	}
	var human *terminal.Human
	a.human = func() env.Driver { return human }
	series, entrants, err := a.openGrid(&f.raceFlags, "race", f.drivers)
	if err != nil {
		return err
	}
	setup, names, story := series.Setup(f.seed, 0), namesOf(entrants), a.story()
	if a.json && slices.Contains(names, agents.Human) {
		story = a.stderr
	}
	race, teller := engine.NewRecorder(series.Catalog()), terminal.NewTeller(story, series.Catalog(), &setup, names, f.mph)
	race.Listen(teller.Tell)
	human = terminal.NewHuman(a.stdin, series, teller)
	field, err := env.NewField(entrants)
	if err != nil {
		return err
	}
	field.Spread(int(f.threads))
	field.StopAt(ctx)
	if err := field.Race(race, setup); err != nil {
		return err
	}
	if f.replay != "" {
		file, err := race.Replay(names)
		if err == nil {
			err = safefile.Write(f.replay, file)
		}
		if err != nil {
			return err
		}
	}
	return a.reportRace(teller, results.Of(series.Catalog(), race, names, field.Forfeits()), "")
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
	teller := terminal.NewTeller(a.story(), replay.Catalog, &replay.Setup, replay.Drivers, mph)
	for _, e := range replay.Events {
		teller.Tell(e)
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
