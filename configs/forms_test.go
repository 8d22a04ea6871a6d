package configs_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func named(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	want.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

// asSaved returns a text as editors save it.
func asSaved(text string) map[string]string {
	crlf := strings.ReplaceAll(text, "\n", "\r\n")
	return map[string]string{
		"clean": text, "a BOM": "\ufeff" + text, "CRLF": crlf, "decomposed accents": norm.NFD.String(text),
		"UTF-16": want.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)),
	}
}

type object = map[string]any

// editorText is a .heat file of 20 spaces, with some keys changed.
func editorText(changes object) string {
	cells := object{}
	for space := 1; space <= 20; space++ {
		for lane := 1; lane <= 2; lane++ {
			cells[fmt.Sprint(10*space+lane)] = object{"position": space, "lane": lane, "x": 10 * space, "y": 2 * lane, "a": -14.5}
		}
	}
	file := object{
		"id": "mine", "name": "Côte", "jpgUrl": "board.jpg", "nbrLaps": "2", "heatCards": 6, "stressCards": "3", "podium": nil, "cells": cells,
		"corners": []object{
			{"position": "3", "speed": "4", "legend": "17", "lane": 2}, {"position": 5, "speed": 4, "legend": 3, "chicane": 0},
			{"position": 14, "speed": 2, "legend": nil, "chicane": nil},
		},
		"floodedSpaces": []any{"81", 82, "91", "121"}, "tunnelsSpaces": []any{"201"}, "gravelSpaces": []any{},
	}
	maps.Copy(file, changes)
	return string(want.Must(json.MarshalIndent(file, "", "\t")))
}

const standardCircuit = "{mine Côte  20 2 6 3 [{3 4 6 false 0 0 } {5 4 2 true 0 0 } {14 2 5 false 0 0 }] [[7 8] [11 11]] [[19 19]] {[] []} [] []}"

func TestEveryFormOfACircuitReadsAlike(t *testing.T) {
	for name, text := range map[string]string{
		"mine.heat": editorText(nil), "mine.HEAT.txt": editorText(nil), "mine.json": editorText(object{"floodedSpaces": nil, "flooded": []int{81, 91, 122}}),
		"mine.yaml": "game: Heat\nName: Côte\nSPACES: '20'\nlaps: 2.0\nheat: \"6\"\nstress: 3\ncorners:\n\t- {at: 14, limit: 2}\n" +
			"\t- {At: 5, limit: 4, Legends Line: 2, chicane: Yes}\n\t- {at: 3, limit: 4, legends-line: 6}\nflooded: [[7, 8], [11, 11]]\ntunnels: [[19, 19]]\n",
	} {
		for form, saved := range asSaved(text) {
			c := *want.Must(configs.Circuit(heat.Game{}, named(t, name, saved))).(*heat.Circuit)
			if name != "mine.yaml" {
				want.Equal(t, "the outline of the second space", c.Outline[1], []int{20, 3})
			}
			c.Outline, c.Name = nil, norm.NFC.String(c.Name)
			want.Equal(t, name+" with "+form, c, standardCircuit)
		}
	}
}

func TestEveryFormOfARulesetReadsAlike(t *testing.T) {
	const text = "Modules: {Garage: Mixed}\ngarage:\n  advanced:\n    Wings 6: {speed: '5', Direct Play: on}\n    Côte: {new: true, speed: [1, 2]}\nwithout: [Côte, Fog]\nid: \"a “b” c\"\n"
	for form, saved := range asSaved(text) {
		r := want.Must(configs.Rules(heat.Game{}, file(t, saved))).(*heat.Rules)
		wings := r.Garage.Advanced["wings_6"]
		want.Equal(t, form, []any{r.ID, r.Modules.Garage, len(r.Garage.Advanced), wings.Speed, wings.DirectPlay, wings.Heat, r.Without}, "[a “b” c mixed 50 [5] true 0 [côte fog]]")
	}
}

func TestAnEditorFileThatCannotBeRacedSaysWhy(t *testing.T) {
	corner := func(keys object) object {
		return object{"corners": []object{{"position": 3, "speed": 4}, keys, {"position": 15, "speed": 4}, {"position": 17, "speed": 4}}}
	}
	good := editorText(nil)
	for text, cause := range map[string]string{
		editorText(object{"nbrLaps": 0}):                                    "nbrLaps: the circuit is unfinished",
		editorText(object{"corners": object{}}):                             "corners: the circuit is unfinished",
		editorText(object{"floodedSpaces": []int{999}}):                     `floodedSpaces.0: there is no cell "999"`,
		editorText(object{"nbrLaps": 21}):                                   "nbrLaps: 21 is out of range",
		editorText(corner(object{"position": 33, "speed": 4})):              "mine.heat:290: corners.1.position: corner at space 33",
		editorText(corner(object{"position": 3, "speed": 4})):               "there is a corner at space 3 already",
		editorText(corner(object{"position": 9, "speed": "fast"})):          `corners.1.speed: "fast" is not a number`,
		editorText(corner(object{"position": 9, "speed": 4, "chicane": 3})): "corner 3 is not next to this one",
		strings.ReplaceAll(good, `"position": 7,`, `"position": 70,`):       "no cell has position 7, but one has 70",
		good[:len(good)/2]: "unexpected end of JSON",
		strings.Replace(good, `"a": -14.5,`, `"a": -14.5`, 1): "mine.heat:5: not valid JSON",
		strings.Repeat("[", 100_000):                          "exceeded max depth",
	} {
		_, err := configs.Circuit(heat.Game{}, named(t, "mine.heat", text))
		want.Error(t, err, "mine.heat:", cause)
		want.BadInput(t, "bad input", err)
	}
}

func TestAGigabyteIsRefusedUnread(t *testing.T) {
	for _, name := range []string{"huge.yaml", "huge.heat"} {
		path := named(t, name, "")
		want.NoError(t, os.Truncate(path, 1<<30))
		_, err := configs.Circuit(heat.Game{}, path)
		want.Error(t, err, name+": the file is larger than the limit")
	}
}

func TestAnAliasBombIsRefused(t *testing.T) {
	bomb := "outline:\n- &a0 [1, 1]\n"
	for i := range 40 {
		bomb += fmt.Sprintf("- &a%d [*a%d, *a%d]\n", i+1, i, i)
	}
	_, err := configs.Circuit(heat.Game{}, file(t, circuit+bomb))
	want.Error(t, err, "mine.yaml:", "expected a single value")
}
