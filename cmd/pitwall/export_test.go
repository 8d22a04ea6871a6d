package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAFittedDeckKeepsItsSourcesPace(t *testing.T) {
	inScratch(t)
	for _, game := range []string{"heat", "formula"} {
		race := " --laps 2 --circuit random:5 --game " + game
		result := object(t, "export --driver champion --races 400 --out "+game+".yaml"+race, "files")
		rounds := result["likeness"].([]any)[0].(map[string]any)["rounds"].([]any)
		want.Below(t, game+": how far the deck's rounds are from its source's", math.Abs(rounds[0].(float64)/rounds[1].(float64)-1), 0.07)
		checked := object(t, "check "+game+".yaml", "moves", "circuits")
		want.Equal(t, "the kind and the game", []any{checked["kind"], checked["game"]}, []any{"automa", game})
		text(t, "race --drivers racer,automa:"+game+".yaml --laps 2 --circuit random:5 --replay "+game+".jsonl") // the deck implies the game
		want.Equal(t, "the replay's game", object(t, "replay "+game+".jsonl")["game"], game)
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	for _, game := range []string{"heat", "formula"} {
		for level := 2; level <= 5; level++ {
			score := object(t, fmt.Sprintf("eval --game %s --cars 2 --races 1000 --driver automa:%d --against automa:%d", game, level, level-1))
			if low := score["win_rate_ci"].([]any)[0].(float64); low <= 0.5 {
				t.Errorf("%s: level %d may win only %.2f against the one below", game, level, low)
			}
		}
	}
}

func TestExportWritesWhatItNamesAndKeepsWhatIsThere(t *testing.T) {
	stored := want.Must(filepath.Abs("testdata/automa-v1.yaml"))
	inScratch(t)
	want.Equal(t, "files", object(t, "export --game formula --out net.onnx")["files"], []string{"net.onnx", "net.json"})
	text(t, "export --paper letter --out deck.pdf --driver automa:"+stored)
	want.Equal(t, "the start of the cards", string(want.Must(os.ReadFile("deck.pdf"))[:5]), "%PDF-")
	write(t, "mine.json", "mine")
	write(t, "bad.yaml", "counter: {slow_up_to: 3, fast_from: 6}\ncards:\n  - {slow: 3, steady: 4, fast: 99, corner: 0, wait: 0}\n")
	for line, words := range map[string]string{
		"export --out mine.onnx":                        "mine.json exists already",
		"export --out deck":                             "--format",
		"export --out x --format card":                  "did you mean cards?",
		"export --out x.onnx --driver racer":            "racer is no network",
		"eval --driver automa:bad.yaml":                 "bad.yaml:3",
		"eval --driver automa:6":                        "level from 1 to 5",
		"eval --game formula --driver automa:" + stored: "is for heat",
		"drive --driver legend":                         "makes no decisions",
	} {
		if o := pitwall(t.Context(), strings.Fields(line)...); o.status != badInput || !strings.Contains(o.stderr, words) {
			t.Errorf("%s: %+v", line, o)
		}
	}
	want.Equal(t, "the user's file", string(want.Must(os.ReadFile("mine.json"))), "mine")
}

func TestARunKeepsItsOwnCopyOfAnAutoma(t *testing.T) {
	inScratch(t)
	text(t, "export --driver automa:2 --out rival.yaml")
	write(t, "league.yaml", string(want.Must(os.ReadFile("quick.yaml")))+"league: [{against: 'automa:rival.yaml'}]\n")
	text(t, "train --config league.yaml --out run")
	want.NoError(t, os.Remove("rival.yaml"))
	want.Equal(t, "steps after resuming", object(t, "train --resume --out run --steps 4096")["steps"], 4096)
}
