package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

const maxReplayBytes = 256 << 20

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
	if len(f.circuits) > 1 {
		return input.Errorf("a race has one circuit, but --circuit names %d", len(f.circuits))
	}
	if err := (output{f.replay, ".jsonl", f.force}).mayWrite(f.inputs(f.drivers...)); err != nil {
		return err
	}
	a.human = &human{ctx: ctx, in: bufio.NewScanner(a.stdin), out: a.stdout}
	if a.json {
		a.human.out = a.stderr
	}
	series, entrants, err := a.openGrid(&f.raceFlags, "race", f.drivers)
	if err != nil {
		return err
	}
	setup := series.Setup(f.seed, 0)
	field, err := env.NewField(entrants)
	if err != nil {
		return err
	}
	field.Spread(int(f.threads))
	field.StopAt(ctx)
	race, teller := engine.NewRecorder(series.Catalog()), a.newTeller(series.Catalog(), &setup, namesOf(entrants), f.mph)
	race.Listen(teller.tell)
	a.human.series, a.human.teller = series, teller
	if slices.Contains(teller.drivers, agents.Human) {
		teller.out = a.human.out
	}
	if err := field.Race(race, setup); err != nil {
		return err
	}
	if f.replay != "" {
		file, err := race.Replay(teller.drivers)
		if err == nil {
			err = safefile.Write(f.replay, file)
		}
		if err != nil {
			return err
		}
	}
	teller.forfeited = field.Forfeits()
	return a.reportRace(teller, race, "")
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

func readReplay(path string) (*engine.Replay, error) {
	data, err := safefile.Read(path, maxReplayBytes)
	if err != nil {
		return nil, err
	}
	replay, err := engine.ReadReplay(bytes.NewReader(data), env.Games())
	if at := new(engine.LineError); errors.As(err, &at) {
		return nil, input.Errorf("%s:%d: %w", path, at.Line, at.Err)
	}
	return replay, err
}

func (a *app) replay(path string, mph bool) error {
	replay, err := readReplay(path)
	if err != nil {
		return err
	}
	teller := a.newTeller(replay.Catalog, &replay.Setup, replay.Drivers, mph)
	teller.forfeited = forfeitsOf(replay)
	for _, e := range replay.Events {
		teller.tell(e)
	}
	return a.reportRace(teller, replay.Race, "\nEvery move of the replay follows the rules.\n")
}

// forfeitsOf finds the seats that gave up, which a replay's moves do not name.
func forfeitsOf(replay *engine.Replay) (seats [engine.MaxCars]bool) {
	race := replay.Catalog.NewRaces(1)[0]
	_ = race.Reset(replay.Setup) // the replay has been checked
	for _, move := range replay.Moves {
		seats[race.Seat()] = seats[race.Seat()] || move.Forfeit
		_ = move.Apply(race)
	}
	return seats
}

func (a *app) reportRace(t *teller, race engine.Race, footer string) error {
	result := t.result(race)
	return a.report(result, func(w io.Writer) {
		t.printResult(w, result)
		_, _ = io.WriteString(w, footer) // w is a buffer
	})
}
