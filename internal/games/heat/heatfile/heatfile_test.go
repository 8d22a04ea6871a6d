package heatfile_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/heat/heatfile"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// read takes a ring of 20 spaces, whose cell 31 is lane 1 of the third.
func read(t *testing.T, keys string) (*heat.Circuit, error) {
	var cells []string
	for id := 10; id < 210; id += 10 {
		cells = append(cells, fmt.Sprintf(`"%d": {"position": %d, "lane": 1}, "%d": {"position": %[2]d, "lane": "2"}`, id+1, id/10, id+2))
	}
	text := `{"nbrLaps": 2, "heatCards": 6, "stressCards": 3, "cells": {` + strings.Join(cells, ", ") + "}, " + keys + "}"
	path := filepath.Join(t.TempDir(), "mine.heat")
	want.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return heatfile.Read(want.Must(yamlfile.OpenJSON(path)), "mine")
}

func TestGravelChevronsAndPressCornersAreRead(t *testing.T) {
	c := want.Must(read(t, `"gravelSpaces": [11, 12, "21", 51, 52, 62, 161], "pressCornersPositions": [15, 5], "corners": [
		{"position": 15, "speed": 3, "lane": 1, "aggressiveLegends": null},
		{"position": 5, "speed": 4, "lane": "2", "aggressiveLegends": "3", "doubleAggressiveLegends": 1}]`))
	want.Equal(t, "race line", c.Gravel.RaceLine, [][]int{{0, 1}, {4, 5}, {15, 15}})
	want.Equal(t, "outside", c.Gravel.Outside, [][]int{{0, 0}, {4, 4}})
	want.Equal(t, "chevrons", []int{c.Corners[0].Chevrons, c.Corners[1].Chevrons, c.Corners[1].DoubleChevrons}, []int{0, 3, 1})
	want.Equal(t, "press corners", c.PressCorners, []int{15, 5})
}

func TestAnErrorNamesTheEditorsKey(t *testing.T) {
	for keys, cause := range map[string]string{
		`"corners": [{"position": 5, "speed": 4}], "gravelSpaces": [11]`:         "lane: is missing",
		`"corners": [{"position": 5, "speed": 4}], "gravelSpaces": [7]`:          `gravelSpaces.0: there is no cell "7"`,
		`"corners": [{"position": 5, "speed": 4}], "pressCornersPositions": [6]`: "pressCornersPositions.0: there is no corner at space 6",
		`"corners": [{"position": 5, "speed": 4, "aggressiveLegends": -1}]`:      "corners.0.aggressiveLegends: -1 is out of range",
	} {
		_, err := read(t, keys)
		want.Error(t, err, "mine.heat:", cause)
	}
}
