package main

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// smallBudgets go after a command's own flags, and so override them.
var smallBudgets = map[string]string{
	"train":   "--config quick.yaml --time 50ms",
	"eval":    "--races 6",
	"rate":    "--races 24",
	"solve":   "--laps 1",
	"balance": "--no-train --races 100 --laps 1",
	"bench":   "--config quick.yaml --time 1ms",
	"tune":    "--driver racer --races 100 --rounds 1 --change laps",
	"serve":   "--addr 127.0.0.1:0",
}

// A watcher ends a command that would run for ever, once it has said where it listens.
type watcher struct {
	strings.Builder
	stop func()
}

func (w *watcher) WriteString(text string) (int, error) {
	if strings.Contains(text, "http://") {
		w.stop()
	}
	return w.Builder.WriteString(text)
}

func TestTheReadmesCommandsRun(t *testing.T) {
	commands := regexp.MustCompile(`(?m)^(?:pitwall|go run ./cmd/pitwall) ([^#\n]+)`).FindAllStringSubmatch(string(want.Must(os.ReadFile("../../README.md"))), -1)
	want.Above(t, "the README shows commands", len(commands), 10)
	inScratch(t)
	for _, command := range commands {
		ctx, stop := context.WithCancel(t.Context())
		args, stdout, stderr := strings.Fields(command[1]), &watcher{stop: stop}, new(strings.Builder)
		status := run(ctx, append(args, strings.Fields(smallBudgets[args[0]])...), strings.NewReader(strings.Repeat("1\n", 5000)), stdout, stderr)
		if stop(); status != done || stdout.Len() == 0 {
			t.Errorf("pitwall %s: status %d: %s", command[1], status, stderr)
		}
	}
}
