package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func pitwall(ctx context.Context, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(ctx, args, strings.NewReader(""), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

func text(t *testing.T, line string) string {
	t.Helper()
	o := pitwall(t.Context(), strings.Fields(line)...)
	if o.status != done {
		t.Fatalf("pitwall %s: %+v", line, o)
	}
	return o.stdout
}

// object runs a command with --json, and wants one object that has some keys.
func object(t *testing.T, line string, keys ...string) (fields map[string]any) {
	t.Helper()
	want.NoError(t, json.Unmarshal([]byte(text(t, line+" --json")), &fields))
	for _, key := range keys {
		if fields[key] == nil {
			t.Errorf("pitwall %s: no key %s in %v", line, key, fields)
		}
	}
	return fields
}

func write(t *testing.T, path, content string) {
	t.Helper()
	want.NoError(t, os.WriteFile(path, []byte(content), 0o644))
}

// inScratch moves the test to an empty folder that holds quick.yaml, a recipe for either game.
func inScratch(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "quick.yaml", "steps: 2048\nencoding: ''\nhidden: 16\nraces: 4\nrollout: 1024\nminibatch: 512\nlaps: 1\nscore: {races: 2, against: random, final_races: 6, final_against: [random, alone]}\n")
}

func TestTrainThenUseTheRun(t *testing.T) {
	inScratch(t)
	for _, game := range []string{"heat", "formula"} {
		trained := object(t, "train --config quick.yaml --game "+game, "steps", "seconds", "steps_per_second", "checkpoint")
		file := trained["checkpoint"].(string)
		dir := filepath.Dir(file)
		want.Equal(t, "steps, and the parent folder", []any{trained["steps"], filepath.Dir(dir)}, []any{2048, "runs"})

		// The checkpoint implies the game, and eval repeats the run's final score.
		scored := object(t, "eval --laps 1 --races 6 --against random --driver "+file, "races", "win_rate", "win_rate_ci", "mean_place", "mean_rounds", "truncated")
		want.Equal(t, "mean rounds", scored["mean_rounds"], trained["scores"].([]any)[0].(map[string]any)["mean_rounds"])
		want.Equal(t, "the game of a race", object(t, "race --laps 1 --drivers random,"+dir)["game"], game)

		want.Equal(t, "steps after --resume", object(t, "train --resume --steps 4e3")["steps"], 4096)
		again := object(t, "train --out again-"+game+" --config "+filepath.Join(dir, "config.yaml"))
		want.Equal(t, "steps from the stored recipe", again["steps"], 4096)
	}
	report := text(t, "train --resume --out again-heat")
	for _, part := range []string{"4,096 steps", "5 × random", "pitwall race --drivers ./again-heat,racer"} {
		want.Contains(t, fmt.Sprintf("%q is in %q", part, report), report, part)
	}
}

func TestARaceAndItsReplayAgree(t *testing.T) {
	inScratch(t)
	for game, drivers := range map[string]string{"heat": "cautious,legend+2,random", "formula": "cautious,random,random"} {
		line := fmt.Sprintf("race --game %s --drivers %s --laps 1 --force --replay race.jsonl", game, drivers)
		raced := object(t, line, "results")
		want.Equal(t, "the replay's JSON", object(t, "replay race.jsonl"), raced)
		for i, result := range raced["results"].([]any) {
			car := result.(map[string]any)
			want.Equal(t, fmt.Sprint(car), car["place"], float64(i+1))
			want.Above(t, fmt.Sprint(car), car["rounds"].(float64), 5)
			want.Contains(t, fmt.Sprint(car), drivers, car["driver"].(string))
		}
		want.Equal(t, "the replay tells the same race", strings.HasPrefix(text(t, "replay race.jsonl"), text(t, line)), true)
		want.Differ(t, "another seed tells the same race", text(t, line), text(t, line+" --seed 2"))
	}
	want.Contains(t, "--mph", text(t, "replay race.jsonl --mph")+text(t, "race --game formula --drivers cautious --mph"), "60 mph")
	want.Equal(t, "cars from --cars", len(object(t, "race --drivers random,legend --cars 5")["results"].([]any)), 5)
}

func TestEvalFillsTheSeats(t *testing.T) {
	for line, cars := range map[string]int{"": 1, "--cars 1": 1, "--against legend": 6, "--against legend,random --cars 3": 3, "--cars 2 --circuit usa": 2} {
		want.Equal(t, line, object(t, "eval --driver cautious --races 4 "+line)["series"].(map[string]any)["cars"], []int{cars})
	}
}

func TestListVersionAndBench(t *testing.T) {
	inScratch(t)
	listing := text(t, "list")
	for _, name := range []string{"great-britain", "oval", "summary", "racer", "legend+N", "formula-v1"} {
		want.Contains(t, "list names "+name, listing, name)
	}
	object(t, "list", "games")
	object(t, "version", "version", "kernels")
	object(t, "bench --config quick.yaml --time 1ms", "engine_steps_per_second", "env_steps_per_second", "train_steps_per_second", "car_turns_per_second")
}

func TestBadInputGetsOneLineAndStatus2(t *testing.T) {
	inScratch(t)
	text(t, "train --config quick.yaml --out run")
	text(t, "race --drivers random --replay race.jsonl")
	model := string(want.Must(os.ReadFile("run/latest.safetensors")))
	write(t, "cut.safetensors", model[:len(model)-100])
	write(t, "flipped.safetensors", model[:len(model)-2]+"?!")
	write(t, "chess.yaml", "laps: 1\ngame: chess\n")
	write(t, "typo.yaml", "seed: 1\nminibach: 64\n")
	for line, cause := range map[string]string{
		"trian":                                              `unknown command "trian" (did you mean train?)`,
		"train --game chess":                                 "the choices are heat, formula",
		"train --circuit monza":                              "the choices are france, germany, great-britain",
		"train --game formula --circuit usa":                 "the choices are classic, oval",
		"train --rules chess.yaml":                           `chess.yaml:2: game: unknown game "chess"`,
		"train --rules house":                                "the choices are even-garage, published, summary",
		"train --config typo.yaml":                           `typo.yaml:2: unknown key "minibach" (did you mean minibatch?)`,
		"train --config none.yaml":                           "none.yaml: ",
		"train --time 1s --steps 5":                          "not both",
		"train --time 0":                                     "use a time above 0",
		"train --cars 10":                                    "use 1 to 9",
		"train --game formula --cars 7":                      "has 1 to 6 cars",
		"eval --driver legend-10":                            "legend-N one up to 9",
		"eval --driver racer --expansion heavy-rian":         "did you mean heavy-rain?",
		"eval --driver racer --circuit oval --expansion all": "belong to heat",
		"eval --driver racer --season wild:1":                "names no season",
		"train --laps 2.5":                                   "not a whole number",
		"train --sead 1":                                     "unknown flag: --sead",
		"train --resume":                                     "no run under runs",
		"train --config quick.yaml --out run":                "run holds a run already",
		"train --out run --resume --seed 2":                  "its seed was 1, and is now 2",
		"train --out run --resume --game formula":            `this recipe is for "heat"`,
		"train --config quick.yaml --out race.jsonl":         "cannot be a run folder",
		"eval":                                         "needs --driver",
		"eval --driver racr":                           `(did you mean racer?): the choices are random, cautious, racer, champion, automa:1, legend`,
		"eval --driver legend+x":                       "legend+N takes an N from 0 to 20",
		"eval --game formula --driver legend":          "formula has no Legends",
		"eval --game formula --driver run":             "it drives heat, but the game is formula",
		"eval --driver cut.safetensors":                "cut.safetensors cannot be read",
		"eval --driver flipped.safetensors":            "checksum does not match",
		"eval --driver quick.yaml":                     "not a safetensors file",
		"eval --driver racer --against racer --cars 1": "do not go into",
		"eval --driver racer --races 0":                "use 1 to",
		"race":                                         "needs --drivers",
		"race --drivers racer,racer --cars 1":          "names 2 drivers",
		"race --drivers racer --replay race.jsonl":     "exists already",
		"race --drivers racer --replay no/r.jsonl":     "there is no folder no",
		"replay":            "accepts 1 arg",
		"replay quick.yaml": "quick.yaml:1: this is not a Pitwall replay",
		"replay run":        "run: ",
	} {
		o := pitwall(t.Context(), strings.Fields(line+" --json")...)
		if o.status != badInput || o.stdout != "" || strings.Count(o.stderr, "\n") != 1 || !strings.Contains(o.stderr, cause) {
			t.Errorf("pitwall %s: got %+v, want status 2 and one line with %q", line, o, cause)
		}
	}
	want.Equal(t, "run folders left by bad input", want.Must(filepath.Glob("runs")), []string{})
}

func TestUsersTextCannotSteerTheTerminal(t *testing.T) {
	inScratch(t)
	write(t, "odd.yaml", "game: heat\nid: \"a\\e[2J\\nb\"\n")
	want.NotIn(t, "an escape got through", []byte(text(t, "race --drivers legend --rules odd.yaml")), 0x1b)
}

func TestRateSolveAndSequentialEval(t *testing.T) {
	ratings := object(t, "rate --drivers random,legend,champion --races 30 --laps 1", "races")["ratings"].([]any)
	last := ratings[2].(map[string]any)
	want.Equal(t, "the lowest rated, and its interval", []any{last["driver"], len(last["ci"].([]any)), last["rating"].(float64) < 0}, "[random 2 true]")
	want.Equal(t, "turns", object(t, "solve --circuit oval --laps 1 --no-pits")["expected_turns"], 5)
	want.Equal(t, "verdict", object(t, "eval --driver random --versus legend --laps 1", "difference_ci", "races")["verdict"], "worse")
	refused(t, "rate --drivers racer,racer", "names racer twice")
	refused(t, "solve --circuit usa", "only formula can be solved")
	refused(t, "race --drivers solver", "unknown driver")
}

func TestTrainFromAndAgainstTheChampion(t *testing.T) {
	inScratch(t)
	trained := object(t, "train --config quick.yaml --from champion --against champion --out best")
	want.Equal(t, "the final score's rival", trained["scores"].([]any)[0].(map[string]any)["against"], "champion")
	want.AtLeast(t, "steps after resuming", object(t, "train --resume --out best --steps 3000")["steps"].(float64), 3000)
	want.Below(t, "the entropy is the champion's last, not a fresh run's", object(t, "check best/config.yaml")["entropy"].(float64), 0.1)
	want.Equal(t, "layers", object(t, "check best")["hidden"], object(t, "check champion")["hidden"])
}
