// Command pitwall trains drivers for Heat and Formula by self-play, and races them.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/suggest"
)

// Exit statuses.
const (
	done     = 0
	failed   = 1
	badInput = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// An app is one run of the command.
type app struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	json           bool
	// human takes the seats of that name, in the one command that has any.
	human    *human
	entrants []env.Entrant // all that were opened, to close at the end
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr}
	root := &cobra.Command{
		Use:   "pitwall",
		Short: "Train drivers for Heat and Formula by self-play, and race them",
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			var names []string
			for _, sub := range cmd.Commands() {
				names = append(names, sub.Name())
			}
			return suggest.Unknown("command", args[0], names)
		},
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	// Whatever cobra refuses before a command starts is bad input.
	started := false
	tethered := root.PersistentFlags().Bool("tethered", false, "stop when standard input closes, as it does if the caller is killed")
	root.PersistentFlags().Lookup("tethered").Hidden = true
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	a.ctx = ctx
	root.PersistentPreRun = func(*cobra.Command, []string) {
		if started = true; *tethered {
			go func() {
				_, _ = io.Copy(io.Discard, stdin) // an error is an end as well
				stop()
			}()
		}
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object, and nothing else, on standard output")
	root.AddCommand(a.trainCommand(), a.evalCommand(), a.raceCommand(), a.replayCommand(), a.championshipCommand(),
		a.rateCommand(), a.solveCommand(), a.exportCommand(), a.driveCommand(), a.balanceCommand(), a.serveCommand(), a.checkCommand(), a.listCommand(), a.benchCommand(), a.versionCommand(), a.hostCommand())
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.ExecuteContext(ctx)
	for _, report := range agents.Close(a.entrants...) {
		fmt.Fprintln(stderr, "pitwall:", plain(report.Error()))
	}
	if err == nil {
		return done
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("stopped")
	}
	fmt.Fprintln(stderr, "pitwall:", plain(err.Error()))
	if !started || fault.IsInput(err) {
		return badInput
	}
	return failed
}

// report prints a command's result: as JSON if that was asked for, or else as text.
func (a *app) report(result any, text func(w io.Writer)) error {
	var out strings.Builder
	if a.json {
		encoder := json.NewEncoder(&out)
		encoder.SetIndent("", "  ")
		if err := encoder.Encode(result); err != nil {
			return err
		}
	} else {
		text(&out)
	}
	_, err := io.WriteString(a.stdout, out.String())
	return err
}
