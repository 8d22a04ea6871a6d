package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/pitwall-rl/pitwall/agents/dataset"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// datasetFlags are those of export that only a dataset reads.
type datasetFlags struct {
	against  []string
	encoding string
}

func (f *datasetFlags) addDatasetFlags(flags *pflag.FlagSet) {
	flags.Var(driverList{&f.against}, "against", "for a dataset, the `drivers` of the other seats (default: the driver has every seat, and all are recorded)")
	flags.StringVar(&f.encoding, "encoding", "", "for a dataset, the `NAME` of its encoding (default: the plainest that can express the races)")
}

func (a *app) exportDataset(ctx context.Context, f *exportFlags) error {
	const usualRaces = 1000
	series, entrants, err := a.open(&f.raceFlags, engine.DefaultCars, append([]string{f.driver}, f.against...))
	if err != nil {
		return err
	}
	if series, err = series.WithEncoding(f.encoding); err != nil {
		return err
	}
	races, bar := cmp.Or(f.races, usualRaces), newProgress(a.stderr, "recording")
	recording := dataset.Recording{Series: series, Driver: entrants[0], Rivals: entrants[1:], Races: int(races), Seed: f.seed, Threads: int(f.threads)}
	recording.Progress = bar.counter(races)
	file, decisions, err := recording.Archive(ctx)
	if bar.close(); err != nil {
		return err
	}
	if err := safefile.Write(f.out, file); err != nil {
		return err
	}
	return a.report(map[string]any{"files": []string{f.out}, "decisions": decisions}, func(w io.Writer) {
		fmt.Fprintf(w, "Wrote %s: %s decisions in %s, as %s.\n", words.Plain(f.out), words.Grouped(float64(decisions)), racesText(int(races)), series.Encoding().Name)
	})
}
