package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var update = flag.Bool("update", false, "write the golden replays again")

// A change of the rules shows as a diff in these. Since users keep replays, only a correction may cause one.
func TestGoldenReplays(t *testing.T) {
	for name, race := range map[string]string{
		"heat-published":    "--drivers racer,random,legend+1 --circuit great-britain --laps 1",
		"heat-summary":      "--drivers racer,random,cautious --rules summary --circuit france --laps 1",
		"heat-garage":       "--drivers racer,random,random --garage advanced --draft --weather --circuit random:7 --laps 1",
		"heat-season":       "--drivers racer,random,legend --season 1961 --laps 1",
		"formula-published": "--game formula --drivers racer,random,random,cautious --laps 2",
		"formula-summary":   "--game formula --drivers racer,random,random --rules summary --circuit oval --laps 3",
	} {
		golden, fresh := filepath.Join("testdata", name+".jsonl"), filepath.Join(t.TempDir(), "race.jsonl")
		if *update {
			fresh = golden
		}
		text(t, "race --force --replay "+fresh+" "+race)
		want.Equal(t, name+" is raced as it was stored", string(want.Must(os.ReadFile(fresh))), string(want.Must(os.ReadFile(golden))))
		text(t, "replay "+golden)
	}
}

// testdata/replays-v1 were written by the first release, before any correction: never write them again.
func TestTheFirstReleasesReplaysStillCheck(t *testing.T) {
	stored := want.Must(filepath.Glob("testdata/replays-v1/*.jsonl"))
	want.Equal(t, "replays", len(stored), 6)
	for _, path := range stored {
		want.Contains(t, path, text(t, "replay "+path), "Every move of the replay follows the rules.")
	}
}

func TestADamagedReplayIsRefusedByLine(t *testing.T) {
	good := string(want.Must(os.ReadFile("testdata/heat-published.jsonl")))
	lineOf := func(part string) int {
		before, _, _ := strings.Cut(good, part)
		return 1 + strings.Count(before, "\n")
	}
	inScratch(t)
	for damaged, cause := range map[string]string{
		good[:strings.LastIndex(good, `{"standings"`)]: "the replay is cut short",
		good[:len(good)-9]: "the line is damaged",
		good + good:        "the race is over, but the replay goes on",
		strings.Replace(good, `"version":1`, `"version":2`, 1):             "r.jsonl:1: the replay has format version 2",
		strings.Replace(good, `"spaces":63`, `"spaces":9999999`, 1):        "r.jsonl:1: circuit \"great-britain\": spaces",
		strings.Replace(good, `"action":"play `, `"action":"play 5 5 `, 1): fmt.Sprintf("r.jsonl:%d: \"play 5 5", lineOf(`"action":"play `)),
		strings.Replace(good, `"by":"cards"`, `"by":"boost"`, 1):           fmt.Sprintf("r.jsonl:%d: the replay departs from the rules", lineOf(`"by":"cards"`)),
	} {
		write(t, "r.jsonl", damaged)
		if o := pitwall(t.Context(), "replay", "r.jsonl"); o.status != badInput || !strings.Contains(o.stderr, cause) {
			t.Errorf("got %+v, want status 2 and %q", o, cause)
		}
	}
	write(t, "r.jsonl", "\ufeff"+strings.NewReplacer("\n", "\r\n\r\n", `,"`, `, "`).Replace(good))
	text(t, "replay r.jsonl")
}

// testdata/run-v1-* are run folders of format version 1. They must open in every release: never write them again.
func TestStoredRunsStillDriveAndResume(t *testing.T) {
	for game, stored := range map[string]float64{"heat": 17.45, "formula": 51.78} {
		dir := filepath.Join(t.TempDir(), "run")
		want.NoError(t, os.CopyFS(dir, os.DirFS("testdata/run-v1-"+game)))
		got := object(t, "eval --races 200 --driver "+dir)["mean_rounds"].(float64)
		// Another CPU rounds differently, which can turn a close choice.
		want.Above(t, fmt.Sprint(game, ": ", got, " rounds is near ", stored), got, stored-0.3)
		want.Below(t, fmt.Sprint(game, ": ", got, " rounds is near ", stored), got, stored+0.3)
		want.Equal(t, "steps after resuming", object(t, "train --resume --steps 1025024 --out "+dir)["steps"], 1025024.0)
	}
}

// storedRun copies a run folder of version 1 to "run" in a scratch folder, beside the
// rival that run-v1-league is scored against, and which that version did not copy.
func storedRun(t *testing.T, name string) {
	t.Helper()
	stored := want.Must(filepath.Abs("testdata/run-v1-" + name))
	rival := want.Must(os.ReadFile("testdata/run-v1-league/from.safetensors"))
	inScratch(t)
	want.NoError(t, os.CopyFS("run", os.DirFS(stored)))
	// A copy's times follow the order of copying. This is the worst one, in which every other file looks edited.
	want.NoError(t, os.Chtimes("run/resume.safetensors", time.Time{}, time.Now().Add(-time.Minute)))
	write(t, "rival.safetensors", string(rival))
}

// These runs have a user's circuits, rules and season, a league, and each of the four encodings.
// testdata/run-v1-continued has the checkpoints that their own release made of them on AVX2.
func TestStoredRunsGoOnAsInTheirOwnRelease(t *testing.T) {
	for name, encoding := range map[string]string{"league": "heat-v1", "season": "heat-modules-v1", "board": "formula-v1", "planned": "formula-planned-v1"} {
		t.Run(name, func(t *testing.T) {
			released := want.Must(checkpoint.Load("testdata/run-v1-continued/" + name + ".safetensors"))
			storedRun(t, name)
			for _, driver := range []string{"run", "run/best.safetensors"} {
				want.Equal(t, "races of "+driver, object(t, "eval --races 2 --cars 2 --laps 1 --against random --driver "+driver)["races"], 2)
			}
			text(t, "train --resume --steps 1024 --out run")
			resumed := want.Must(checkpoint.Load("run"))
			want.Equal(t, "encoding and steps", []any{resumed.Encoding, resumed.Steps}, []any{encoding, released.Steps})
			// Other kernels round differently, and a season's set-up has been corrected since (X16, X17).
			if simd.Best().String() == "avx2" && name != "season" {
				want.Equal(t, "weights", resumed.Weights.All, released.Weights.All)
			}
			want.Equal(t, "steps after a second resume", object(t, "train --resume --steps 1280 --out run")["steps"], 1280)
		})
	}
}

func TestAFlippedBitNeverChangesAReplayUnseen(t *testing.T) {
	for _, name := range []string{"heat-published", "formula-summary"} {
		good, rng := want.Must(os.ReadFile("testdata/"+name+".jsonl")), engine.RNG(1)
		for range 300 {
			flipped := slices.Clone(good)
			at := rng.IntN(len(good) >> rng.IntN(4))
			flipped[at] ^= 1 << rng.IntN(8)
			// A key's letter case and the kind of line ending mean nothing.
			same := bytes.EqualFold(bytes.TrimSpace(flipped), bytes.TrimSpace(good))
			if _, err := engine.ReadReplay(bytes.NewReader(flipped), env.Games()); err == nil && !same {
				t.Errorf("%s passes with %q", name, flipped[max(0, at-20):min(at+20, len(good))])
			}
		}
	}
}

func FuzzReplay(f *testing.F) {
	for _, path := range want.Must(filepath.Glob("testdata/*.jsonl")) {
		f.Add(want.Must(os.ReadFile(path)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if replay, err := engine.ReadReplay(bytes.NewReader(data), env.Games()); err == nil {
			want.NoError(t, replay.Race.Check())
		} else if !errors.As(err, new(*engine.LineError)) {
			t.Errorf("%v names no line", err)
		}
	})
}
