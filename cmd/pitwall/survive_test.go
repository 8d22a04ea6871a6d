//go:build unix

package main

import (
	"bytes"
	"encoding/csv"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var kills = flag.Int("kills", 3, "the times that a run is killed")

// saveOften spends much of its time in saves, where a stop can do most harm.
const saveOften = "train --config quick.yaml --set score.every=1ms --threads 2 --steps 40960 --resume --out "

// wantSameRun compares the weights, and the metrics but for their clock.
func wantSameRun(t *testing.T, dir, other string) {
	t.Helper()
	var runs [][]any
	for _, dir := range []string{dir, other} {
		rows := want.Must(csv.NewReader(bytes.NewReader(want.Must(os.ReadFile(dir + "/metrics.csv")))).ReadAll())
		clock, scores := slices.Index(rows[0], "seconds"), slices.Index(rows[0], "win_rate_random")
		for i, row := range rows {
			rows[i] = slices.Delete(row[:scores], clock, clock+1)
		}
		runs = append(runs, []any{rows, want.Must(os.ReadFile(dir + "/latest.safetensors"))})
	}
	want.Equal(t, "the metrics", runs[0][0], runs[1][0])
	want.Equal(t, "the weights are the same", runs[0][1].([]byte), runs[1][1].([]byte))
}

func TestAKilledRunEndsLikeOneThatWasNot(t *testing.T) {
	inScratch(t)
	began := time.Now()
	text(t, saveOften+"whole")
	whole, rng := time.Since(began), engine.RNG(1)
	for killed := 0; killed < *kills; {
		var stderr strings.Builder
		child := exec.Command(want.Must(os.Executable()), strings.Fields(saveOften+"killed")...)
		child.Stderr = &stderr
		want.NoError(t, child.Start())
		timer := time.AfterFunc(whole*time.Duration(rng.IntN(1000))/2500, func() { _ = child.Process.Kill() }) // it may have ended
		err := child.Wait()
		switch timer.Stop(); child.ProcessState.ExitCode() {
		case -1:
			killed++
		case done:
			wantSameRun(t, "killed", "whole")
			want.NoError(t, os.RemoveAll("killed"))
		default:
			t.Fatalf("after %d kills: %v: %s", killed, err, &stderr)
		}
	}
	text(t, saveOften+"killed")
	wantSameRun(t, "killed", "whole")
}

// A limit on the size of a file stands in for a full disk.
func TestAFailedWriteKeepsTheLastSave(t *testing.T) {
	inScratch(t)
	text(t, saveOften+"run --steps 2048")
	saved := want.Must(os.ReadFile("run/latest.safetensors"))
	output, err := exec.Command("sh", "-c", "ulimit -f 8; exec "+self()+" "+saveOften+"run").CombinedOutput()
	want.Error(t, err, "exit status 1")
	for _, words := range []string{"run/latest.safetensors: file too large", "keeps the run"} {
		want.Contains(t, string(output)+" has "+words, string(output), words)
	}
	want.Equal(t, "the checkpoint is as it was", want.Must(os.ReadFile("run/latest.safetensors")), saved)
	want.Equal(t, "the steps after resuming", object(t, saveOften+"run --steps 4096")["steps"], 4096.0)
}

func TestARecipeTooLargeForMemoryIsRefused(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux holds a process to ulimit -d")
	}
	inScratch(t)
	write(t, "huge.yaml", "races: 8192\nrollout: 1048576\nminibatch: 65536\nhidden: [1024, 1024]\n")
	for _, command := range []string{"train --out run", "bench"} {
		output, err := exec.Command("sh", "-c", "ulimit -d 2000000; exec "+self()+" "+command+" --config huge.yaml").CombinedOutput()
		want.Error(t, fmt.Errorf("%w: %s", err, bytes.TrimSpace(output)), "exit status 2: pitwall: this recipe needs up to", "GB of memory")
	}
	want.Equal(t, "run folders", want.Must(filepath.Glob("run*")), []string{})
}
