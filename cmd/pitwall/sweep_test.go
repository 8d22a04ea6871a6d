package main

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/train/sweep"
)

const quickSweep = "sweep --config quick.yaml --threads 1 --out s "

func swept(t *testing.T, flags string) (r sweep.Results) {
	t.Helper()
	want.NoError(t, json.Unmarshal([]byte(text(t, quickSweep+"--json "+flags)), &r))
	return r
}

func TestASweepScoresEveryRunOnTheSameRacesAndGoesOn(t *testing.T) {
	inScratch(t)
	stopped, stop := context.WithCancel(t.Context())
	stop()
	want.Equal(t, "the status after a stop", pitwall(stopped, strings.Fields(quickSweep+"--vary laps=1,2")...).status, failed)
	first := swept(t, "--vary laps=1 --seeds 2")
	r := swept(t, "--vary laps=1,2 --seeds 2")
	want.Equal(t, "a run that was done already", r.Runs["laps=1-seed=2"], first.Runs["laps=1-seed=2"])
	want.Equal(t, "the runs of a row", r.Rows[1].Runs, []string{"laps=2-seed=1", "laps=2-seed=2"})

	alone := r.Rows[1].Scores[1]
	for i, name := range r.Rows[1].Runs {
		want.Equal(t, name+" on the base's one lap", object(t, "eval --laps 1 --races 6 --driver s/"+name)["mean_rounds"], alone.BySeed[i])
	}
	reach := 12.7062 * math.Abs(alone.BySeed[0]-alone.BySeed[1]) / 2
	if got := alone.CI[1] - alone.Mean; reach == 0 || math.Abs(got/reach-1) > 1e-4 {
		t.Errorf("the interval of %v reaches %v, not %v", alone.BySeed, got, reach)
	}
	rows := want.Must(csv.NewReader(strings.NewReader(string(want.Must(os.ReadFile("s/results.csv"))))).ReadAll())
	want.Equal(t, "the last row of the CSV", rows[4][:4], []string{"2", "alone", "mean_rounds", "2"})
	var plot struct {
		Panels []struct {
			Lines []string `xml:"g>text"`
		} `xml:"g"`
	}
	want.NoError(t, xml.Unmarshal(want.Must(os.ReadFile("s/results.svg")), &plot))
	want.Equal(t, "the lines of the plot's second panel", plot.Panels[1].Lines, []string{"laps=1", "laps=2"})
	want.Equal(t, "the status for other flags", pitwall(t.Context(), strings.Fields(quickSweep+"--vary laps=1 --cars 3")...).status, badInput)
}

func TestASweepOfVersion1GoesOn(t *testing.T) {
	inScratch(t)
	trained := text(t, "train --config quick.yaml --threads 1 --set seed=4 --out s/seed=4 --json")
	write(t, "s/seed=4/result.json", trained)
	write(t, "s/sweep.json", `{"version": 1, "arguments": ["--config", "quick.yaml"], "threads": 1}`)
	weights := want.Must(os.ReadFile("s/seed=4/latest.safetensors"))
	want.Equal(t, "the status for other flags", pitwall(t.Context(), strings.Fields(quickSweep+"--vary seed=4 --cars 3")...).status, badInput)
	r := swept(t, "--vary seed=4")
	want.Equal(t, "its rounds on the sweep's races", r.Rows[0].Scores[1].Mean, object(t, "eval --laps 1 --races 6 --driver s/seed=4")["mean_rounds"])
	want.Equal(t, "the weights", want.Must(os.ReadFile("s/seed=4/latest.safetensors")), weights)
}

func TestASearchExploresAndThenGivesTheBestMoreSeeds(t *testing.T) {
	inScratch(t)
	const flags = "--vary entropy=0.01..1 --vary races=4..8 --seeds 2 --search 100s "
	pending := func(most string) (runs []sweep.Run) {
		want.NoError(t, json.Unmarshal([]byte(text(t, quickSweep+flags+"--json --plan "+most)), &struct{ Pending *[]sweep.Run }{&runs}))
		return runs
	}
	finish := func(run sweep.Run, wins string) {
		want.NoError(t, os.Mkdir("s/"+run.Name, 0o777))
		write(t, "s/"+run.Name+"/result.json", `{"elapsed": 25, "scores": [{"against": "random", "cars": 6, "mean_rounds": 9, "win_rate": `+wins+`}]}`)
	}
	drawn := pending("3")
	for i, wins := range []string{"0.2", "0.6", "0.4"} {
		want.Equal(t, "the next run", pending("1")[0], drawn[i])
		finish(drawn[i], wins)
	}
	again := pending("1")[0]
	want.Equal(t, "the run after 75 seconds", again.Settings, append(drawn[1].Settings[:2:2], "seed=2"))
	finish(again, "0.1")
	want.Equal(t, "the ranking", lists.Map(swept(t, flags).Rows, func(r sweep.Row) string { return r.Runs[0] }), []string{drawn[1].Name, drawn[2].Name, drawn[0].Name})
}

func TestABadSweepIsRefusedBeforeAnyRun(t *testing.T) {
	inScratch(t)
	for flags, cause := range map[string]string{
		"":                                      "--vary",
		"--vary entropy":                        "entropy=0.1,0.3",
		"--vary entrpy=1":                       "entropy",
		"--vary entropy=0.1,-3 --seeds 2":       "out of range",
		"--vary entropy=0.1,0.1":                "share the folder",
		"--vary entropy=0.1..0.3":               "--search",
		"--vary entropy=0.3..0.1 --search 1m":   "upwards",
		"--vary seed=1,2 --seeds 2":             "seeds once",
		"--vary score.final_races=6,12":         "same races",
		"--vary circuits=usa,nowhere":           "nowhere",
		"--vary circuits=usa,wild:1000000":      "held out",
		"--vary epochs=1 --vary epochs=2":       "twice",
		"--seeds 2 --set score.final_races=0":   "final matches",
		"--seeds 2 --set score.final_against=x": "driver",
	} {
		if o := pitwall(t.Context(), strings.Fields(quickSweep+flags)...); o.status != badInput || !strings.Contains(o.stderr, cause) {
			t.Errorf("%q: wanted bad input and %q, got %+v", flags, cause, o)
		}
	}
	want.Equal(t, "the files in the folder", len(want.Must(os.ReadDir("."))), 1)
}
