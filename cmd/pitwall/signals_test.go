//go:build unix

package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAClosedPipeLosesNoReplay(t *testing.T) {
	inScratch(t)
	reader, writer, err := os.Pipe()
	want.NoError(t, err)
	want.NoError(t, reader.Close())
	var stderr strings.Builder
	child := exec.Command(want.Must(os.Executable()), "race", "--drivers", "random,legend", "--replay", "p.jsonl")
	child.Stdout, child.Stderr = writer, &stderr
	want.Error(t, child.Run(), "exit status 1")
	want.NoError(t, writer.Close())
	want.Equal(t, "standard error", stderr.String(), "")
	object(t, "replay p.jsonl", "results")
}

func TestAHangUpSavesTheRun(t *testing.T) {
	inScratch(t)
	var stdout strings.Builder
	child := exec.Command(want.Must(os.Executable()), strings.Fields("train --config quick.yaml --steps 1e9 --threads 1 --out run --json")...)
	child.Stdout = &stdout
	// A child inherits an ignored SIGHUP, as under nohup, but not one that its parent handles.
	defer heedHangUps()()
	want.NoError(t, child.Start())
	for began := time.Now(); !safefile.Exists("run/metrics.csv") && time.Since(began) < time.Minute; {
		time.Sleep(5 * time.Millisecond)
	}
	want.NoError(t, child.Process.Signal(syscall.SIGHUP))
	_ = child.Process.Signal(syscall.SIGHUP) // it may have ended
	want.NoError(t, child.Wait())
	var result struct{ Steps int }
	want.NoError(t, json.Unmarshal([]byte(stdout.String()), &result))
	if result.Steps > 0 {
		want.Equal(t, "the steps in the checkpoint", object(t, "check run")["steps"], float64(result.Steps))
	}
	want.Equal(t, "the resumed run", object(t, "train --resume --out run --steps 1")["finished"], true)
}

func heedHangUps() (stop func()) {
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	return func() { signal.Stop(hangUps) }
}
