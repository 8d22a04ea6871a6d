package main

import (
	"bytes"
	"errors"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/fault"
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

There is a car for each driver. If --cars asks for more, the drivers fill the seats in turn.`,
		Example: "  pitwall race --drivers racer,cautious,legend,legend+2 --circuit italy --replay italy.jsonl",
		Args:    cobra.NoArgs,
		RunE:    func(*cobra.Command, []string) error { return a.race(&f) },
	}
	f.addTo(cmd)
	cmd.Flags().StringSliceVar(&f.drivers, "drivers", nil, "the `drivers`: names from pitwall list, checkpoints or run folders")
	cmd.Flags().StringVar(&f.replay, "replay", "", "write the replay to this `FILE`")
	cmd.Flags().BoolVar(&f.force, "force", false, "replace the replay file if there is one")
	cmd.Flags().BoolVar(&f.mph, "mph", false, mphUsage)
	complete(cmd, "drivers", driverNames)
	return cmd
}

func (f *oneRaceFlags) check() error {
	switch cars := len(f.drivers); {
	case cars < 1 || cars > engine.MaxCars:
		return fault.Inputf("race needs --drivers with 1 to %d drivers, as in --drivers racer,cautious, but got %d", engine.MaxCars, cars)
	case f.cars != 0 && int(f.cars) < cars:
		return fault.Inputf("--drivers names %d drivers, but --cars is %d", cars, f.cars)
	case len(f.circuits) > 1:
		return fault.Inputf("a race has one circuit, but --circuit was given %d times", len(f.circuits))
	case f.replay != "" && !f.force && safefile.Exists(f.replay):
		return fault.Inputf("%s exists already: replace it with --force, or pick another name", f.replay)
	case f.replay != "" && !safefile.Exists(filepath.Dir(f.replay)):
		return fault.Inputf("%s cannot be written: there is no folder %s", f.replay, filepath.Dir(f.replay))
	}
	return nil
}

func (a *app) race(f *oneRaceFlags) error {
	if err := f.check(); err != nil {
		return err
	}
	series, entrants, err := f.open(len(f.drivers), f.drivers)
	if err != nil {
		return err
	}
	setup := series.Setup(f.seed, 0)
	for seat := len(entrants); seat < setup.Cars; seat++ {
		entrants = append(entrants, entrants[seat%len(f.drivers)])
	}
	field, err := env.NewField(entrants)
	if err != nil {
		return err
	}
	race, teller := engine.NewRecorder(series.Catalog()), a.newTeller(series.Catalog(), namesOf(entrants), f.mph)
	race.Listen(teller.tell)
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

func (a *app) replay(path string, mph bool) error {
	data, err := safefile.Read(path, maxReplayBytes)
	if err != nil {
		return err
	}
	replay, err := engine.ReadReplay(bytes.NewReader(data), env.Games())
	if at := new(engine.LineError); errors.As(err, &at) {
		return fault.Inputf("%s:%d: %w", path, at.Line, at.Err)
	}
	teller := a.newTeller(replay.Catalog, replay.Drivers, mph)
	for _, e := range replay.Events {
		teller.tell(e)
	}
	return a.reportRace(teller, replay.Race, "\nEvery move of the replay follows the rules.\n")
}

func (a *app) reportRace(t *teller, race engine.Race, footer string) error {
	result := t.result(race)
	return a.report(result, func(w io.Writer) {
		t.printResult(w, result)
		_, _ = io.WriteString(w, footer) // w is a buffer
	})
}
