package main

import (
	"cmp"
	"context"

	slowwork "github.com/pitwall-rl/pitwall/internal/ui/progress"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/protocol"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
)

type driveFlags struct {
	raceFlags
	driver string
}

func (a *app) driveCommand() *cobra.Command {
	var f driveFlags
	cmd := &cobra.Command{
		Use:   "drive --driver D",
		Short: "Answer requests for decisions, as JSON lines on standard input and output",
		Long: `Answer requests for decisions, as JSON lines on standard input and output.

docs/protocol.md has the messages. The flags describe the race until a request names another.`,
		Example: `  pitwall eval --driver exec:"pitwall drive --driver racer" --against legend`,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.drive(cmd.Context(), &f) },
	}
	f.addTo(cmd)
	cmd.Flags().StringVar(&f.driver, "driver", "champion", "the driver that decides")
	complete(cmd, "driver", driverNames)
	return cmd
}

func (a *app) drive(ctx context.Context, f *driveFlags) error {
	if drivername.Parse(f.driver).Kind == drivername.Program {
		return input.Errorf("%s speaks the protocol itself: run it directly", f.driver)
	}
	server := protocol.Server{Seed: f.seed, Open: func(series *env.Series) (env.Driver, error) {
		entrants, err := agents.Open(series, f.driver)
		if err != nil {
			return nil, err
		}
		if entrants[0].NewDriver == nil {
			return nil, input.Errorf("%s is moved by cards, and makes no decisions", f.driver)
		}
		return entrants[0].NewDriver(), nil
	}}
	// A driver of the other game is no fault, since the requests may name that.
	named, failure := f.gameNamed([]string{f.driver})
	if failure != nil {
		return failure
	}
	for _, game := range env.Games() {
		spec := f.spec()
		spec.Game = cmp.Or(named, game.Name())
		series, err := env.Open(spec)
		if err == nil {
			_, err = server.Open(series)
		}
		if failure = cmp.Or(failure, err); err == nil {
			server.Series = series
			return slowwork.UntilDone(ctx, func() error { return server.Serve(a.stdin, a.stdout) })
		}
	}
	return failure
}
