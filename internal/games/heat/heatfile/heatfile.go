// Package heatfile reads the .heat files that the circuit editor of Heat's online edition saves.
package heatfile

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/input/utf8text"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

type document struct {
	ID      string          `json:"id"`
	Name    string          `json:"name"`
	Laps    int             `json:"nbrLaps"`
	Heat    *int            `json:"heatCards"`
	Stress  *int            `json:"stressCards"`
	Corners []corner        `json:"corners"`
	Press   []int           `json:"pressCornersPositions"`
	Cells   map[string]cell `json:"cells" file:"required"`

	// Lists of cells. The editor's working save has the shorter keys.
	FloodedSpaces []string `json:"floodedSpaces"`
	Flooded       []string `json:"flooded"`
	TunnelsSpaces []string `json:"tunnelsSpaces"`
	Tunnels       []string `json:"tunnels"`
	GravelSpaces  []string `json:"gravelSpaces"`
	Gravel        []string `json:"gravel"`
}

type corner struct {
	Position       int  `json:"position" file:"required"`
	Speed          int  `json:"speed" file:"required"`
	Legend         *int `json:"legend"`  // the first space past the Legends line
	Chicane        *int `json:"chicane"` // the index of the pair's other corner
	Lane           int  `json:"lane"`    // that is the race line from here on
	Chevrons       int  `json:"aggressiveLegends"`
	DoubleChevrons int  `json:"doubleAggressiveLegends"`
}

type cell struct {
	Position int     `json:"position" file:"required"` // the space, from 1
	Lane     int     `json:"lane"`
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
}

// Is reports whether a file is the editor's: a .heat, also one that Notepad
// has added .txt to, or the editor's working save as .json.
func Is(path string) bool {
	const mostJSON = 32 << 20
	if name := strings.ToLower(path); !strings.HasSuffix(name, ".json") {
		return strings.HasSuffix(strings.TrimSuffix(name, ".txt"), ".heat")
	}
	data, _ := safefile.Read(path, mostJSON) // whoever reads it next reports these errors
	text, _ := utf8text.Decode(path, data)
	return strings.Contains(text, `"cells"`)
}

// theirKeys turns a path in a circuit into one in the editor's file.
var theirKeys = strings.NewReplacer(
	"laps", "nbrLaps", "heat", "heatCards", "stress", "stressCards", "spaces", "cells", "outline", "cells",
	".at", ".position", ".limit", ".speed", ".legends_line", ".legend",
	".chevrons", ".aggressiveLegends", ".double_chevrons", ".doubleAggressiveLegends", "press_corners", "pressCornersPositions",
)

// TheirKey is the path in the editor's file of a path in a [heat.Circuit].
func TheirKey(path string) string { return theirKeys.Replace(path) }

// Read returns the circuit in a file, which goes by id unless it has its own.
func Read(file *yamlfile.File, id string) (*heat.Circuit, error) {
	var d document
	if err := file.Decode(&d); err != nil {
		return nil, err
	}
	var v validate.Report
	v.That(d.Laps != 0, "nbrLaps", "the circuit is unfinished: give it laps in the editor")
	v.That(len(d.Corners) > 0, "corners", "the circuit is unfinished: give it corners in the editor")
	v.That(d.Heat != nil, "heatCards", "the circuit is unfinished: give it Heat cards in the editor")
	v.That(d.Stress != nil, "stressCards", "the circuit is unfinished: give it Stress cards in the editor")
	outline := d.outline(&v)
	if v.Err() != nil {
		return nil, file.Locate(v.Err())
	}
	c := &heat.Circuit{
		ID: cmp.Or(d.ID, id), Name: d.Name, Spaces: len(outline), Laps: d.Laps, Heat: *d.Heat, Stress: *d.Stress,
		Corners: d.corners(&v, len(outline)),
		Flooded: ranges(append(d.spaces(&v, "floodedSpaces", d.FloodedSpaces), d.spaces(&v, "flooded", d.Flooded)...)),
		Tunnels: ranges(append(d.spaces(&v, "tunnelsSpaces", d.TunnelsSpaces), d.spaces(&v, "tunnels", d.Tunnels)...)),
	}
	c.Gravel = d.gravel(&v, c.Corners)
	for _, position := range d.Press {
		c.PressCorners = append(c.PressCorners, cornerSpace(position, c.Spaces))
	}
	if slices.ContainsFunc(outline, func(p []int) bool { return !slices.Equal(p, outline[0]) }) {
		c.Outline = outline
	}
	if field := new(engine.FieldError); errors.As(c.Validate(), &field) {
		v.That(false, TheirKey(field.Path), "%s", field.Cause)
	}
	return c, file.Locate(v.Err())
}

// outline has the middle of each space's cells.
func (d *document) outline(v *validate.Report) (points [][]int) {
	bySpace, last := map[int][]cell{}, 0
	for _, id := range slices.Sorted(maps.Keys(d.Cells)) {
		c := d.Cells[id]
		v.That(c.Position >= 1, validate.Path("cells", id, "position"), "%d is no space: the editor counts them from 1", c.Position)
		v.That(max(math.Abs(c.X), math.Abs(c.Y)) < 1e6, validate.Path("cells", id), "lies far off the board")
		bySpace[c.Position], last = append(bySpace[c.Position], c), max(last, c.Position)
	}
	v.That(last > 0, "cells", "the circuit is unfinished: it has no spaces")
	for space := 1; space <= last && v.Err() == nil; space++ {
		cells := bySpace[space]
		v.That(len(cells) > 0, "cells", "no cell has position %d, but one has %d", space, last)
		var x, y float64
		for _, c := range cells {
			x, y = x+c.X/float64(len(cells)), y+c.Y/float64(len(cells))
		}
		points = append(points, []int{int(math.Round(x)), int(math.Round(y))})
	}
	return points
}

func cornerSpace(position, spaces int) int {
	if position == spaces { // The corner line is the finish line.
		return 0
	}
	return position
}

// gravel puts a cell on the race line if it has the lane of the last corner at or before it (X15).
func (d *document) gravel(v *validate.Report, corners []heat.Corner) heat.Gravel {
	var raceLine, outside []int
	for key, ids := range [][]string{d.GravelSpaces, d.Gravel} {
		for i, space := range d.spaces(v, [...]string{"gravelSpaces", "gravel"}[key], ids) {
			since := func(corner int) uint { return uint(space - corners[corner].At) } // A corner ahead wraps round.
			last := 0
			for corner := range corners {
				if since(corner) < since(last) {
					last = corner
				}
			}
			v.That(d.Corners[last].Lane != 0, validate.Path("corners", last, "lane"), "is missing, and the gravel after this corner needs it")
			if d.Cells[ids[i]].Lane == d.Corners[last].Lane {
				raceLine = append(raceLine, space)
			} else {
				outside = append(outside, space)
			}
		}
	}
	return heat.Gravel{RaceLine: ranges(raceLine), Outside: ranges(outside)}
}

func (d *document) corners(v *validate.Report, spaces int) []heat.Corner {
	corners := make([]heat.Corner, len(d.Corners))
	for i, k := range d.Corners {
		corners[i] = heat.Corner{At: cornerSpace(k.Position, spaces), Limit: k.Speed, Chevrons: k.Chevrons, DoubleChevrons: k.DoubleChevrons}
		if k.Legend != nil {
			v.Range(validate.Path("corners", i, "legend"), *k.Legend, 0, spaces)
			corners[i].LegendsLine = (corners[i].At - *k.Legend + spaces) % spaces
			v.That(corners[i].LegendsLine != 0, validate.Path("corners", i, "legend"), "the Legends line lies on its corner")
		}
	}
	// follows reports whether no corner lies between two.
	follows := func(second, first int) bool {
		gap := func(i int) int { return (corners[i].At - corners[first].At + spaces) % spaces }
		for i := range corners {
			if i != first && gap(i) < gap(second) {
				return false
			}
		}
		return second != first
	}
	for i, k := range d.Corners {
		path := validate.Path("corners", i, "chicane")
		switch other := k.Chicane; {
		case other == nil:
		case *other < 0 || *other >= len(corners):
			v.Range(path, *other, 0, len(corners)-1)
		case follows(i, *other):
			corners[i].Chicane = true
		case follows(*other, i):
			corners[*other].Chicane = true
		default:
			v.That(false, path, "corner %d is not next to this one", *other)
		}
	}
	return corners
}

func (d *document) spaces(v *validate.Report, key string, ids []string) (spaces []int) {
	for i, id := range ids {
		c, ok := d.Cells[id]
		v.That(ok, validate.Path(key, i), "there is no cell %.40q", id)
		spaces = append(spaces, c.Position-1)
	}
	return spaces
}

func ranges(spaces []int) (all [][]int) {
	slices.Sort(spaces)
	for _, space := range spaces {
		if n := len(all); n > 0 && space <= all[n-1][1]+1 {
			all[n-1][1] = space
		} else {
			all = append(all, []int{space, space})
		}
	}
	return all
}
