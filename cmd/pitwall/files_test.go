package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var fenced = regexp.MustCompile("(?s)```(yaml|sh)\n(.*?)```")

// A YAML block is written to the file that its first line names, and each shell line is run.
func TestTheExamplesInTheDocsRun(t *testing.T) {
	for _, page := range []string{"circuits.md", "variants.md"} {
		t.Run(page, func(t *testing.T) {
			blocks, commands := fenced.FindAllStringSubmatch(string(want.Must(os.ReadFile("../../docs/"+page))), -1), 0
			inScratch(t)
			for _, block := range blocks {
				lines := strings.Split(strings.TrimSpace(block[2]), "\n")
				if block[1] == "yaml" {
					write(t, strings.TrimPrefix(lines[0], "# "), block[2])
					continue
				}
				for _, line := range lines {
					text(t, strings.TrimPrefix(line, "pitwall "))
					commands++
				}
			}
			want.AtLeast(t, "commands were run", commands, 4)
		})
	}
}

func TestCheckPrintsAFormThatReadsBackAlike(t *testing.T) {
	for name, kind := range map[string]string{
		"usa": "circuit", "random:7": "circuit", "classic": "circuit", "summary": "ruleset", "summary --game formula": "ruleset", "1963": "season",
		"../../env/testdata/garage-heat.yaml --draft --season 1961": "ruleset", "../../env/testdata/house-formula.yaml": "ruleset", "testdata/run-v1-heat/config.yaml": "config",
	} {
		printed, copied := text(t, "check "+name), filepath.Join(t.TempDir(), "copy.yaml")
		write(t, copied, printed)
		if _, season, ok := strings.Cut(name, " --season"); ok { // its sponsors count only there
			copied += " --season" + season
		}
		want.Equal(t, name+", read back", text(t, "check "+copied), printed)
		want.Equal(t, name+": kind", object(t, "check "+copied, "game")["kind"], kind)
	}
	want.Equal(t, "a circuit's figures", object(t, "check italy")["spaces"], 54)
	want.Equal(t, "a checkpoint", object(t, "check testdata/run-v1-formula")["encoding"], "formula-v1")
	for name, start := range map[string]string{
		"testdata/run-v1-formula": "# A checkpoint for formula, with no fault found.\ngame: formula\nversion: 1\n",
		"champion":                "# A checkpoint for heat, with no fault found.\ngame: heat\nversion: 2\n",
		"automa:3":                "# An automa for heat, with no fault found.\ngame: heat\nversion: 2\n",
	} {
		want.Equal(t, "the start of "+name, text(t, "check "+name)[:len(start)], start)
	}
	want.Equal(t, "a replay", object(t, "check testdata/heat-season.jsonl", "results")["kind"], "replay")
}

func refused(t *testing.T, line, cause string) {
	t.Helper()
	if o := pitwall(t.Context(), strings.Fields(line)...); o.status != badInput || !strings.Contains(o.stderr, cause) {
		t.Errorf("pitwall %s: got %+v, want status 2 and %q", line, o, cause)
	}
}

func TestModulesTrainAndCheckpointsSayWhereTheyCannotRace(t *testing.T) {
	inScratch(t)
	write(t, "ring.yaml", "spaces: 30\nlaps: 1\nheat: 6\nstress: 3\ncorners: [{at: 9, limit: 4}]\n")
	write(t, "cup.yaml", "races: [{circuit: ring.yaml, sponsors: 2}, {circuit: usa}]\n")
	text(t, "train --config quick.yaml --out plain --circuit random:1-9 --circuit ring.yaml")
	text(t, "train --config quick.yaml --out cup --season cup.yaml")
	want.NoError(t, os.Remove("ring.yaml"))
	for _, run := range []string{"plain", "cup"} {
		want.Equal(t, "steps, with the files gone", object(t, "train --resume --steps 3000 --out "+run)["steps"], 3072)
	}
	refused(t, "train --resume --steps 5000 --out cup --weather=false", "its rules or modules have changed")
	refused(t, "eval --driver ./plain --garage basic", "heat-v1 cannot express Garage upgrades")
	text(t, "race --drivers ./plain,./cup --laps 1")
	standings := object(t, "championship --drivers ./cup,racer,legend --laps 1", "races")["standings"].([]any)
	want.Equal(t, "the run is in the standings", slices.ContainsFunc(standings, func(s any) bool { return s.(map[string]any)["driver"] == "./cup" }), true)

	refused(t, "race --drivers racer --draft", "a draft needs upgrades")
	refused(t, "race --drivers racer --game formula --weather", "belong to heat")
	refused(t, "race --drivers racer --garage mixd", "did you mean mixed?")
	refused(t, "championship --drivers racer --season 1961 --circuit usa", "not both")
	refused(t, "championship --drivers racer --season 1961 --races 4", "has 3 races")
	write(t, "usa.svg", "mine")
	refused(t, "check usa --svg usa.svg", "exists already")
}
