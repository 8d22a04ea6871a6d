package main

import (
	"context"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// pasted returns the arguments that a shell makes of the last balance command in some output.
func pasted(t *testing.T, output string) []string {
	t.Helper()
	bash, err := exec.LookPath("bash")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("no POSIX shell")
	}
	_, line, _ := strings.Cut(output[max(0, strings.LastIndex(output, "pitwall balance")):], "pitwall ")
	words := want.Must(exec.CommandContext(t.Context(), bash, "-c", `printf '%s\0' `+line).Output())
	return strings.Split(strings.TrimSuffix(string(words), "\x00"), "\x00")
}

func TestTheCommandsThatBalancePrintsRunAsPrinted(t *testing.T) {
	t.Chdir(t.TempDir())
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, dir := range []string{"garage", "-it's  $a; Côte"} {
		args := strings.Fields("balance --driver racer --no-train --circuit usa --laps 1 --cars 1 --sweep deck.hand=5,7 --races 100 --max-rounds 4 --plan --out")
		want.Equal(t, "laying it out", pitwall(t.Context(), append(args, dir)...).stderr, "")

		stalled := pitwall(t.Context(), pasted(t, pitwall(stopped, "balance", "--out", dir).stderr)...)
		want.Equal(t, "after a stop: the status, and the variants without a verdict", []int{stalled.status, strings.Count(stalled.stdout, "No verdict")}, []int{0, 3})

		longer := pitwall(t.Context(), pasted(t, stalled.stdout)...)
		want.Equal(t, "with a higher cap: the same", []int{longer.status, strings.Count(longer.stdout, "No verdict")}, []int{0, 0})
	}
}
