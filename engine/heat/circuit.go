package heat

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// Limits of a circuit.
const (
	minSpaces     = 10
	maxSpaces     = 1000
	maxCorners    = 64
	maxLimit      = 30
	maxEngine     = 20
	maxCornerName = 40
)

// A Circuit is a ring of spaces, as its file states it (H1).
type Circuit struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	// Expansion is put in play by racing the circuit (X1).
	Expansion string   `json:"expansion,omitempty"`
	Spaces    int      `json:"spaces" file:"required" figure:"spaces"`
	Laps      int      `json:"laps" file:"required" figure:"laps"`
	Heat      int      `json:"heat" file:"required" figure:"Heat cards"`     // cards in each engine at the start
	Stress    int      `json:"stress" file:"required" figure:"Stress cards"` // cards in each deck at the start
	Corners   []Corner `json:"corners" file:"required" figure:"corners"`
	// Flooded and Tunnels list ranges of spaces, both ends included (H41, H42).
	Flooded [][]int `json:"flooded,omitempty" figure:"floods"`
	Tunnels [][]int `json:"tunnels,omitempty" figure:"tunnels"`
	Gravel  Gravel  `json:"gravel,omitzero"`
	// PressCorners lists, by their At, the corners that a season's press counts through (X16).
	// If it is empty they are all, with a chicane counted once, at its second line.
	PressCorners []int   `json:"press_corners,omitempty"`
	Outline      [][]int `json:"outline,omitempty"` // x and y of each space, for drawing
}

// Gravel lists ranges of spaces for each of the two spots (X14).
type Gravel struct {
	RaceLine [][]int `json:"race_line,omitempty"`
	Outside  [][]int `json:"outside,omitempty"`
}

// A Corner is a line across the track with a speed limit.
type Corner struct {
	At    int `json:"at" file:"required"` // the first space after the line
	Limit int `json:"limit" file:"required" figure:"corner limits"`
	// LegendsLine counts the spaces between the Legends line and the corner line (H26).
	// If it is 0, it is the limit plus 3.
	LegendsLine int `json:"legends_line" file:"nonzero"`
	// Chicane makes the corner share the road token of the one before it (H40).
	Chicane bool `json:"chicane,omitempty" figure:"chicanes"`
	// From so many spaces before the line, an aggressive Legend may cross one more line, or two more (X8).
	Chevrons       int    `json:"chevrons,omitempty"`
	DoubleChevrons int    `json:"double_chevrons,omitempty"`
	Name           string `json:"name,omitempty"`
}

// Standard returns a valid circuit with its corners in order, and each Legends line stated.
func (c *Circuit) Standard() *Circuit {
	standard := *c
	standard.Corners = slices.SortedFunc(slices.Values(c.Corners), func(a, b Corner) int { return a.At - b.At })
	for i, k := range standard.Corners {
		standard.Corners[i].LegendsLine = c.legendsLine(k)
	}
	return &standard
}

func (c *Circuit) legendsLine(k Corner) int {
	// Most of the boxed circuits' Legends lines lie so many spaces beyond the limit.
	const legendsMargin = 3
	return cmp.Or(k.LegendsLine, min(k.Limit+legendsMargin, c.Spaces))
}

// Label implements [engine.Document].
func (c *Circuit) Label() string { return cmp.Or(c.ID, c.Name) }

// Validate implements [engine.Document].
func (c *Circuit) Validate() error {
	var v validate.Report
	v.Range("spaces", c.Spaces, minSpaces, maxSpaces)
	v.Range("laps", c.Laps, 1, engine.MaxLaps)
	v.Range("heat", c.Heat, 0, maxEngine)
	v.Range("stress", c.Stress, 0, maxStressSupply/boxCars)
	v.Count("corners", len(c.Corners), 1, maxCorners)
	taken := map[int]bool{}
	for i, k := range c.Corners {
		at := validate.Path("corners", i, "at")
		v.That(k.At >= 0 && k.At < c.Spaces, at, "corner at space %d, but the circuit has spaces 0 to %d", k.At, c.Spaces-1)
		v.That(!taken[k.At], at, "there is a corner at space %d already", k.At)
		taken[k.At] = true
		v.Range(validate.Path("corners", i, "limit"), k.Limit, 1, maxLimit)
		v.Range(validate.Path("corners", i, "legends_line"), cmp.Or(k.LegendsLine, 1), 1, c.Spaces)
		v.Range(validate.Path("corners", i, "chevrons"), k.Chevrons, 0, c.Spaces)
		v.Range(validate.Path("corners", i, "double_chevrons"), k.DoubleChevrons, 0, c.Spaces)
		v.That(utf8.RuneCountInString(k.Name) <= maxCornerName && !strings.ContainsFunc(k.Name, unicode.IsControl),
			validate.Path("corners", i, "name"), "a corner's name is one line of at most %d characters", maxCornerName)
	}
	v.Count("press_corners", len(c.PressCorners), 0, maxCorners)
	for i, at := range c.PressCorners {
		v.That(taken[at], validate.Path("press_corners", i), "there is no corner at space %d: name each by its at", at)
	}
	validateExpansion(&v, "expansion", c.Expansion, Expansions())
	v.That(slices.ContainsFunc(c.Corners, func(k Corner) bool { return !k.Chicane }), "corners", "every corner is a chicane's second: mark only the later corner of a pair")
	c.validateRanges(&v, "flooded", c.Flooded)
	c.validateRanges(&v, "tunnels", c.Tunnels)
	c.validateRanges(&v, "gravel.race_line", c.Gravel.RaceLine)
	c.validateRanges(&v, "gravel.outside", c.Gravel.Outside)
	v.Outline(c.Outline, c.Spaces)
	return v.Err()
}

func (c *Circuit) validateRanges(v *validate.Report, key string, ranges [][]int) {
	v.Count(key, len(ranges), 0, maxSpaces)
	for i, ends := range ranges {
		v.That(len(ends) == 2, validate.Path(key, i), "expected ranges of a first and a last space, as in [[3, 7], [20, 20]]")
		for j, space := range ends {
			v.Range(validate.Path(key, i, j), space, 0, c.Spaces-1)
		}
		v.That(slices.IsSorted(ends), validate.Path(key, i), "the range runs backwards: one that crosses the finish line is written as two")
	}
}
