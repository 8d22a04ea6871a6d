// Command pitwall trains drivers for Heat and Formula by self-play, and races them.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// Exit statuses.
const (
	done     = 0
	failed   = 1
	badInput = 2
)

func main() {
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr}
	ctx := untilSignalled(func() {
		a.closeEntrants()
		os.Exit(failed)
	})
	os.Exit(a.run(ctx, os.Args[1:]))
}

// An app is one run of the command.
type app struct {
	ctx            context.Context
	stdin          io.Reader
	stdout, stderr io.Writer
	json           bool

	mu       sync.Mutex
	entrants []env.Entrant // all that were opened, to close at the end
}

func (a *app) closeLater(entrants []env.Entrant) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.entrants = append(a.entrants, entrants...)
}

// closeEntrants ends the bots' processes, and tells of their forfeits.
func (a *app) closeEntrants() {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, report := range agents.Close(a.entrants...) {
		fmt.Fprintln(a.stderr, "pitwall:", words.Plain(report.Error()))
	}
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	return (&app{stdin: stdin, stdout: stdout, stderr: stderr}).run(ctx, args)
}

func (a *app) run(ctx context.Context, args []string) int {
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
	ctx, stop := context.WithCancel(showingPreparation(ctx, a.stderr))
	defer stop()
	a.ctx = ctx
	root.PersistentPreRun = func(*cobra.Command, []string) {
		if started = true; *tethered {
			go func() {
				_, _ = io.Copy(io.Discard, a.stdin) // an error is an end as well
				stop()
			}()
		}
	}
	root.PersistentFlags().BoolVar(&a.json, "json", false, "print one JSON object, and nothing else, on standard output")
	root.AddCommand(a.trainCommand(), a.sweepCommand(), a.evalCommand(), a.raceCommand(), a.replayCommand(), a.championshipCommand(),
		a.rateCommand(), a.solveCommand(), a.exportCommand(), a.driveCommand(), a.balanceCommand(), a.tuneCommand(), a.serveCommand(), a.checkCommand(), a.listCommand(), a.benchCommand(), a.versionCommand(), a.hostCommand())
	explainStrayWords(root)
	root.SetArgs(joinLists(args))
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)

	err := root.ExecuteContext(ctx)
	switch a.closeEntrants(); {
	case err == nil:
		return done
	case errors.Is(err, syscall.EPIPE): // nobody reads the result
		return failed
	case errors.Is(err, context.Canceled):
		err = errors.New("stopped")
	}
	fmt.Fprintln(a.stderr, "pitwall:", words.Plain(err.Error()))
	if !started || input.IsBad(err) {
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
