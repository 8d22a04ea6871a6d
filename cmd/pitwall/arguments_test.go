package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

const ring = "spaces: 30\nlaps: 1\nheat: 6\nstress: 3\ncorners: [{at: 9, limit: 4}]\n"

func TestASeedIsDecimal(t *testing.T) {
	const race = "race --drivers random,random --laps 1 --seed "
	want.Equal(t, "the race of seed 010", text(t, race+"010"), text(t, race+"10"))
	want.Equal(t, "the race of seed 10k", text(t, race+"10k"), text(t, race+"10000"))
	refused(t, race+"0x10", `"0x10" is not a number`)
	refused(t, race+"-1", "out of range")
}

func TestAListOfDrivers(t *testing.T) {
	for typed, drivers := range map[string][]string{
		" racer, cautious ,":              {"racer", "cautious"},
		`exec:bot --in "a,b" 'c,d',racer`: {`exec:bot --in "a,b" 'c,d'`, "racer"},
		`exec:"my, bot",racer`:            {`exec:"my, bot"`, "racer"},
		`"./a,""b""",racer`:               {`./a,"b"`, "racer"},
		`./it's,./jo's,racer`:             {"./it's", "./jo's", "racer"},
		"./a\nb,racer":                    {"./a\nb", "racer"},
	} {
		var got []string
		want.NoError(t, driverList{&got}.Set(typed))
		want.Equal(t, typed, fmt.Sprintf("%q", got), fmt.Sprintf("%q", drivers))
	}
}

func TestAListOfCircuits(t *testing.T) {
	inScratch(t)
	write(t, "spa, old.yaml", ring)
	var got []string
	for _, typed := range []string{"usa, italy,", "spa, old.yaml", "random:7,spa, old.yaml,france"} {
		want.NoError(t, nameList{&got}.Set(typed))
	}
	want.Equal(t, "circuits", strings.Join(got, "|"), "usa|italy|spa, old.yaml|random:7|spa, old.yaml|france")
}

func TestListsThatTheShellPartedAreJoined(t *testing.T) {
	for typed, joined := range map[string]string{
		"race --drivers a, b , c ,d --laps 1": "race --drivers a,b,c,d --laps 1",
		"race --drivers=a, b, --json":         "race --drivers=a,b, --json",
		"train --set hidden=[64, 64]":         "train --set hidden=[64,64]",
		"check a, b":                          "check a, b",
	} {
		want.Equal(t, typed, strings.Join(joinLists(strings.Fields(typed)), " "), joined)
	}
}

func TestAnOutputIsRefusedBeforeAnyWork(t *testing.T) {
	inScratch(t)
	write(t, "ring.yaml", ring)
	write(t, "ring.json", ring)
	write(t, "ring", ring)
	write(t, "cup.yaml", "races: [{circuit: ring.yaml}]\n")
	text(t, "export --driver automa:2 --out deck.yaml")
	for line, cause := range map[string]string{
		"check usa --svg usa.pdf":                                  "usa.pdf would hold SVG, not PDF: name it usa.svg",
		"export --format cards --out deck.YML":                     "would hold PDF, not YAML",
		"export --format automa --out deck.onnx":                   "would hold YAML, not ONNX",
		"race --drivers racer --replay race.gif":                   "would hold JSON Lines, not GIF",
		"export --out ring.yaml/deck.yaml":                         "cannot be written",
		"check ./ring --svg ring --force":                          "ring is an input",
		"export --circuit ring.yaml --out ./ring.yaml":             "ring.yaml is an input",
		"export --season cup.yaml --out ring.yaml --force":         "ring.yaml is an input",
		"export --season cup.yaml --out cup.yaml --force":          "cup.yaml is an input",
		"export --circuit ring.json --out ring.onnx --force":       "ring.json is an input",
		"export --driver automa:deck.yaml --out deck.yaml --force": "deck.yaml is an input",
		"export --driver search:./ring@9 --format onnx --out ring": "ring is an input",
	} {
		refused(t, line, cause)
	}
	want.Equal(t, "the circuit", string(want.Must(os.ReadFile("ring.yaml"))), ring)
}

func TestASettingWithNoEffectIsRefused(t *testing.T) {
	inScratch(t)
	write(t, "nitro.yaml", "game: heat\ngarage:\n  advanced:\n    nitro: {new: true, speed: 9}\n")
	write(t, "garage.yaml", "modules: {garage: mixed}\ngarage: {copies: 3}\n")
	write(t, "sponsors.yaml", "sponsors: {copies: 9}\n")
	write(t, "edited.yaml", strings.Replace(text(t, "check published"), "overheat: 2", "overheat: 5", 1))
	write(t, "far.yaml", "spaces: 90\nlaps: 1\nheat: 6\nstress: 3\ncorners:\n- {at: 60, limit: 4, chicane: true}\n- {at: 9, limit: 4}\n")
	for line, cause := range map[string]string{
		"check nitro.yaml":                         "nitro.yaml:4: garage.advanced.nitro",
		"check nitro.yaml --garage basic":          "has no advanced upgrades",
		"race --drivers racer --rules edited.yaml": "the weather is off",
		"check sponsors.yaml":                      "sponsors.yaml:1: sponsors.copies",
		"check far.yaml":                           "far.yaml:6: corners.0.chicane",
	} {
		refused(t, line, cause)
	}
	for _, line := range []string{
		"nitro.yaml --garage mixed", "nitro.yaml --season 1961", "edited.yaml --weather", "sponsors.yaml --season 1961", "garage.yaml --garage none",
	} {
		want.Equal(t, line, object(t, "check "+line)["kind"], "ruleset")
	}
	write(t, "chart.yaml", "game: formula\ncharts:\n  summary:\n    7: {tyres: 3}\n")
	refused(t, "check chart.yaml", "chart.yaml:3: charts.summary")
}

func TestABoardsNameImpliesFormula(t *testing.T) {
	want.Equal(t, "the game", object(t, "race --drivers random --laps 1 --circuit oval")["game"], "formula")
}

func TestAReplayIsTextLikeAnyOther(t *testing.T) {
	inScratch(t)
	told := text(t, "race --drivers random --laps 1 --replay race.jsonl --json")
	saved := strings.ReplaceAll(string(want.Must(os.ReadFile("race.jsonl"))), "\n", "\r\n")
	write(t, "utf16.jsonl", want.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)))
	want.Equal(t, "the race", text(t, "replay utf16.jsonl --json"), told)
	write(t, "stray.jsonl", strings.Replace(saved, "\n", "\n\xe9", 1))
	refused(t, "replay stray.jsonl", "stray.jsonl:2: the text is not UTF-8")
}
