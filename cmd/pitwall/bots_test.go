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
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/train/balance"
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

// withShellBots gives a test a scratch folder for its scripts, and at its end wants none of their processes left.
func withShellBots(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the bots are shell scripts")
	}
	inScratch(t)
	t.Cleanup(func() {
		for _, pid := range strings.Fields(string(want.Must(os.ReadFile("pids")))) {
			if state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output(); len(state) > 0 && !strings.Contains(string(state), "Z") {
				t.Errorf("process %s is left, in state %s", pid, state)
			}
		}
	})
}

// writeBot writes bot.sh, which starts a child and notes both processes before it runs a script.
// In that, "answer" gives the next decision its first legal action.
func writeBot(t *testing.T, script string) {
	t.Helper()
	write(t, "bot.sh", `sleep 60 >/dev/null 2>&1 &
echo $$ $! >> pids
answer() {
	read -r line || exit
	case $line in '{"type":"race"'*) read -r line;; esac
	line=${line#*'"legal":['}
	echo "${line%%,*}}"
}
`+script)
}

const shortRaces = " --circuit usa --laps 1"

var botFailures = map[string]string{
	"no answer":      "sleep 60",
	"died":           "exit 3",
	"flooded":        "read -r line; tr -d x < /dev/zero",
	"illegal action": `while read -r line; do case $line in *'"decide"'*) echo '{"action": 9999}';; esac; done`,
	`"hello", which`: "read -r line; echo hello; sleep 60",
	"asked request":  `read -r line; echo '{"id": 7, "action": 0}'; sleep 60`,
	"is not UTF-8":   `read -r line; printf '{"action": "\351"}\n'; sleep 60`,
}

func TestABotThatNeverAnswersIsBadInput(t *testing.T) {
	withShellBots(t)
	t.Setenv("PITWALL_EXEC_TIMEOUT", "500ms")
	refused := func(command, cause string) {
		o := pitwall(t.Context(), append(strings.Fields(command), "exec:sh bot.sh")...)
		if o.status != badInput || !strings.Contains(o.stderr, "never gave a valid answer") || !strings.Contains(o.stderr, cause) || strings.Contains(o.stdout, "{") {
			t.Errorf("%s, with a bot that should show %q: %+v", command, cause, o)
		}
	}
	for cause, script := range botFailures {
		writeBot(t, script)
		refused("eval --json --races 6 --threads 2 --against legend --driver", cause)
	}
	writeBot(t, "exit 3")
	for _, command := range []string{
		"eval --driver random --sequential --against", "eval --driver random --versus",
		"rate --drivers random --drivers", "race --drivers random --drivers", "championship --drivers random --drivers",
	} {
		refused(strings.Replace(command, " ", " --json ", 1), "exit status 3")
	}
}

func TestForfeitsAreInEveryResult(t *testing.T) {
	withShellBots(t)
	writeBot(t, "answer; exit 3")
	for command, lines := range map[string][]string{
		"eval --races 4 --cars 2 --against random --driver":    {"forfeits     4 races by the driver", `"forfeits": 4`, `"rival_forfeits": 0`},
		"eval --cars 2 --driver random --sequential --against": {"50 races by a rival", "none, since forfeits", `"rival_forfeits": 50`, `"verdict": "forfeits"`},
		"eval --driver legend --versus":                        {"25 races with exec:sh bot.sh in", `"versus_forfeits": 25`, `"verdict": "forfeits"`},
		"rate --races 4 --drivers random --drivers":            {"forfeited 4 races", `"forfeits": 4`, `"forfeits": 0`},
		"championship --races 2 --drivers random --drivers":    {" forfeit ", "forfeited 2 races", `"forfeited": true`, `"forfeited": false`},
	} {
		args := slices.Concat(strings.Fields(command), []string{"exec:sh bot.sh"}, strings.Fields(shortRaces))
		both := pitwall(t.Context(), args...).stdout + pitwall(t.Context(), append(args, "--json")...).stdout
		for _, line := range lines {
			if !strings.Contains(both, line) {
				t.Errorf("%s does not show %q in\n%s", command, line, both)
			}
		}
	}
}

func TestABotThatFailsOnlyAtFirstRacesOn(t *testing.T) {
	withShellBots(t)
	writeBot(t, `[ -e failed ] || { touch failed; exit 3; }; printf '\357\273\277'; while :; do answer; done`)
	score, report := scoreOf(t, "exec:sh bot.sh", "--races 2 --threads 1 --cars 2 --against legend"+shortRaces)
	want.Equal(t, report, []any{score["forfeits"], score["retired"]}, []any{1, 1})
}

// The bot's time limit is minutes, so this ends only if the stop is heeded.
func TestAStopEndsABotThatThinks(t *testing.T) {
	withShellBots(t)
	writeBot(t, "read -r line; touch thinking; sleep 600")
	for _, command := range []string{"eval --driver", "race --drivers", "championship --drivers"} {
		ctx, stop := context.WithCancel(t.Context())
		go func() {
			for os.Remove("thinking") != nil && ctx.Err() == nil {
				time.Sleep(10 * time.Millisecond)
			}
			stop()
		}()
		o := pitwall(ctx, append(strings.Fields(command), "exec:sh bot.sh", "--threads=1")...)
		want.Equal(t, command, []any{o.status, o.stderr}, []any{failed, "pitwall: stopped\n"})
	}
}

func TestABadBotForfeitsAndLeavesNothingBehind(t *testing.T) {
	withShellBots(t)
	t.Setenv("PITWALL_EXEC_TIMEOUT", "300ms")
	for cause, script := range botFailures {
		writeBot(t, "answer; "+script)
		score, report := scoreOf(t, "exec:sh bot.sh", "--races 6 --threads 2 --against legend"+shortRaces)
		want.Equal(t, cause+": forfeits, retirements and mean place", []any{score["forfeits"], score["retired"], score["mean_place"]}, []any{6, 6, 6})
		if !strings.Contains(report, "exec:sh bot.sh forfeited 6 races") || !strings.Contains(report, cause) {
			t.Errorf("the report on a bot that should show %q is %q", cause, report)
		}
	}
	o := pitwall(t.Context(), "eval", "--driver", "exec:no-such-bot --fast")
	want.Equal(t, o.stderr, []any{o.status, strings.Contains(o.stderr, `"no-such-bot" cannot be run`)}, []any{badInput, true})
	write(t, "r.yaml", "league:\n  - {against: ['exec:sh bot.sh']}\n")
	want.Contains(t, "a recipe that names a program", pitwall(t.Context(), "check", "r.yaml").stderr, "r.yaml:2")
}

func TestOnlyACommandLineStartsAProgramInAStudy(t *testing.T) {
	inScratch(t)
	study := strings.Fields("balance --circuit usa --laps 1 --cars 2 --races 100 --ladder-races 100 --no-train --json --driver")
	program := "exec:" + self() + " drive --driver racer"
	want.Equal(t, "laying it out", pitwall(t.Context(), append(study, program, "--out", "far", "--plan")...).status, done)
	want.Contains(t, "going on from the folder alone", pitwall(t.Context(), "balance", "--out", "far").stderr, "no file may start")
	roundsOf := func(driver, out string) float64 {
		var results balance.Results
		o := pitwall(t.Context(), append(study, driver, "--out", out)...)
		want.Equal(t, o.stderr, o.status, done)
		want.NoError(t, json.Unmarshal([]byte(o.stdout), &results))
		return results.Variants[0].Measure("rounds").Value
	}
	want.Equal(t, "the rounds", roundsOf(program, "far"), roundsOf("racer", "near"))
	write(t, "s.yaml", "budget: {trainings: 0}\ndriver: exec:sh bot.sh\n")
	want.Contains(t, "a study that names a program", pitwall(t.Context(), "check", "s.yaml").stderr, "s.yaml:2")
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

func TestDriveReadsTextByItsByteOrderMark(t *testing.T) {
	const request = `{"type":"decide","id":"é"}` + "\r\n"
	for input, answer := range map[string]string{
		"\ufeff" + request: `{"id":"é","error":"line 1: a decision needs a view"}`,
		want.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(request)): `{"id":"é","error":"line 1: a decision needs a view"}`,
		"\n" + strings.Replace(request, "é", "\xe9", 1):                                             `{"error":"line 2: this is no request: the text is not UTF-8: send it as UTF-8"}`,
	} {
		var stdout, stderr strings.Builder
		run(t.Context(), []string{"drive", "--driver", "random"}, strings.NewReader(input), &stdout, &stderr)
		want.Equal(t, stderr.String(), strings.TrimSpace(stdout.String()), answer)
	}
}
