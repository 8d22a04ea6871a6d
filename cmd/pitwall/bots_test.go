package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/want"
)

// The test binary stands in for pitwall when a test starts it.
func TestMain(m *testing.M) {
	const variable = "PITWALL_TEST_CHILD"
	if os.Getenv(variable) != "" && !slices.Contains(os.Args, "-test.fuzzworker") {
		main()
	}
	// Under the race detector a good bot can take longer than the usual limit to build its tables.
	if err := errors.Join(os.Setenv(variable, "1"), os.Setenv("PITWALL_EXEC_TIMEOUT", "5m")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func self() string { return shellWord(want.Must(os.Executable())) }

func scoreOf(t *testing.T, driver, flags string) (score map[string]any, stderr string) {
	t.Helper()
	o := pitwall(t.Context(), append(strings.Fields("eval --json "+flags), "--driver", driver)...)
	if o.status != done {
		t.Fatalf("%s: %+v", driver, o)
	}
	want.NoError(t, json.Unmarshal([]byte(o.stdout), &score))
	delete(score, "driver")
	return score, o.stderr
}

func TestADriverRacesAlikeThroughTheProtocol(t *testing.T) {
	t.Parallel()
	for flags, drivers := range map[string][]string{
		"--against legend,automa:3,cautious --circuit usa --circuit italy --laps 1":  {"racer", "random", "champion"},
		"--against cautious --circuit usa --garage mixed --draft --weather --laps 1": {"racer"},
		"--game formula --against cautious --laps 1 --rules summary":                 {"racer", "champion"},
	} {
		for _, driver := range drivers {
			direct, _ := scoreOf(t, driver, "--races 12 "+flags)
			piped, report := scoreOf(t, "exec:"+self()+" drive --driver "+driver, "--races 12 "+flags)
			want.Equal(t, driver+" "+flags+" "+report, piped, direct)
		}
	}
}

func TestABadBotForfeitsAndLeavesNothingBehind(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the bots are shell scripts")
	}
	inScratch(t)
	t.Setenv("PITWALL_EXEC_TIMEOUT", "300ms")
	for cause, script := range map[string]string{
		"no answer":       "sleep 60",
		"died":            "exit 3",
		"flooded":         "tr -d x < /dev/zero",
		"illegal action":  `while read -r line; do case $line in *'"decide"'*) echo '{"action": 9999}';; esac; done`,
		`"hello", which`:  "read -r line; echo hello; sleep 60",
		"asked request 1": `read -r line; echo '{"id": 7, "action": 0}'; sleep 60`,
	} {
		write(t, "bot.sh", "sleep 60 >/dev/null 2>&1 &\necho $$ $! >> pids\n"+script)
		score, report := scoreOf(t, "exec:sh bot.sh", "--races 6 --threads 2 --against legend --circuit usa --laps 1")
		want.Equal(t, cause+": retirements and mean place", []any{score["retired"], score["mean_place"]}, []any{6, 6})
		if !strings.Contains(report, "exec:sh bot.sh forfeited 6 races") || !strings.Contains(report, cause) {
			t.Errorf("the report on a bot that should show %q is %q", cause, report)
		}
	}
	for _, pid := range strings.Fields(string(want.Must(os.ReadFile("pids")))) {
		if state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output(); len(state) > 0 && !strings.Contains(string(state), "Z") {
			t.Errorf("process %s is left, in state %s", pid, state)
		}
	}
	o := pitwall(t.Context(), "eval", "--driver", "exec:no-such-bot --fast")
	want.Equal(t, o.stderr, []any{o.status, strings.Contains(o.stderr, `"no-such-bot" cannot be run`)}, []any{badInput, true})
	write(t, "r.yaml", "league:\n  - {against: ['exec:sh bot.sh']}\n")
	want.Equal(t, "a recipe that names a program", strings.Contains(pitwall(t.Context(), "check", "r.yaml").stderr, "r.yaml:2"), true)
}

func TestTheExampleBotFinishes(t *testing.T) {
	t.Parallel()
	if exec.Command("python3", "-c", "dict[str, int]").Run() != nil {
		t.Skip("the example needs Python 3.9")
	}
	for _, game := range []string{"heat", "formula"} {
		score, _ := scoreOf(t, `exec:"python3 ../../examples/bot.py"`, "--races 4 --cars 2 --laps 1 --against random --game "+game)
		want.Equal(t, game+": retirements and wins", []any{score["retired"], score["win_rate"].(float64) > 0.5}, []any{0, true})
	}
}

// The requests are those that the manual shows.
func TestDriveAnswersAnApp(t *testing.T) {
	_, page, _ := strings.Cut(string(want.Must(os.ReadFile(filepath.Join("..", "..", "docs", "protocol.md")))), "```json\n")
	requests, _, _ := strings.Cut(page, "```")
	requests = strings.ReplaceAll(requests, "\n ", " ")
	var stdout, stderr strings.Builder
	input := "nonsense\r\n\r\n" + requests + `{"type":"decide","id":"x","view":{"phase":"playing"}}`
	want.Equal(t, stderr.String(), run(context.Background(), []string{"drive", "--driver", "racer"}, strings.NewReader(input), &stdout, &stderr), done)
	var got []string
	for line := range strings.Lines(stdout.String()) {
		var answer struct {
			ID          any
			Text, Error string
		}
		want.NoError(t, json.Unmarshal([]byte(line), &answer))
		got = append(got, fmt.Sprintf("%v %.4s %.6s", answer.ID, answer.Text, answer.Error))
	}
	want.Equal(t, stdout.String(), got, []string{"<nil>  line 1", "1 play ", "x  line 5"})
}
