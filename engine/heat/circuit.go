package heat

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/vet"
)

// Limits of a circuit.
const (
	minSpaces  = 10
	maxSpaces  = 1000
	maxCorners = 64
	maxLimit   = 30
	maxEngine  = 20
)

// A Circuit is a ring of spaces, as its file states it (H1).
type Circuit struct {
	ID      string   `json:"id"`
	Name    string   `json:"name,omitempty"`
	Spaces  int      `json:"spaces" file:"required"`
	Laps    int      `json:"laps" file:"required"`
	Heat    int      `json:"heat" file:"required"`   // cards in each engine at the start
	Stress  int      `json:"stress" file:"required"` // cards in each deck at the start
	Corners []Corner `json:"corners" file:"required"`
	// Flooded and Tunnels list ranges of spaces, both ends included (H41, H42).
	Flooded [][]int `json:"flooded,omitempty"`
	Tunnels [][]int `json:"tunnels,omitempty"`
	Outline [][]int `json:"outline,omitempty"` // x and y of each space, for drawing
}

// A Corner is a line across the track with a speed limit.
type Corner struct {
	At    int `json:"at" file:"required"` // the first space after the line
	Limit int `json:"limit" file:"required"`
	// LegendsLine counts the spaces between the Legends line and the corner line (H26).
	// If it is 0, it is the limit plus 3.
	LegendsLine int `json:"legends_line" file:"nonzero"`
	// Chicane makes the corner share the road token of the one before it (H40).
	Chicane bool `json:"chicane,omitempty"`
}

// Standard returns a valid circuit with its corners in order, and each Legends line stated.
func (c *Circuit) Standard() *Circuit {
	// Most of the boxed circuits' Legends lines lie so many spaces beyond the limit.
	const legendsMargin = 3
	standard := *c
	standard.Corners = slices.SortedFunc(slices.Values(c.Corners), func(a, b Corner) int { return a.At - b.At })
	for i, k := range standard.Corners {
		standard.Corners[i].LegendsLine = cmp.Or(k.LegendsLine, min(k.Limit+legendsMargin, c.Spaces))
	}
	return &standard
}

// Label implements [engine.Document].
func (c *Circuit) Label() string { return cmp.Or(c.ID, c.Name) }

// Validate implements [engine.Document].
func (c *Circuit) Validate() error {
	var v vet.Report
	v.Range("spaces", c.Spaces, minSpaces, maxSpaces)
	v.Range("laps", c.Laps, 1, engine.MaxLaps)
	v.Range("heat", c.Heat, 0, maxEngine)
	v.Range("stress", c.Stress, 0, maxStressSupply/boxCars)
	v.Count("corners", len(c.Corners), 1, maxCorners)
	taken := map[int]bool{}
	for i, k := range c.Corners {
		at := vet.Path("corners", i, "at")
		v.That(k.At >= 0 && k.At < c.Spaces, at, "corner at space %d, but the circuit has spaces 0 to %d", k.At, c.Spaces-1)
		v.That(!taken[k.At], at, "there is a corner at space %d already", k.At)
		taken[k.At] = true
		v.Range(vet.Path("corners", i, "limit"), k.Limit, 1, maxLimit)
		v.Range(vet.Path("corners", i, "legends_line"), cmp.Or(k.LegendsLine, 1), 1, c.Spaces)
	}
	v.That(slices.ContainsFunc(c.Corners, func(k Corner) bool { return !k.Chicane }), "corners", "every corner is a chicane's second: mark only the later corner of a pair")
	c.validateRanges(&v, "flooded", c.Flooded)
	c.validateRanges(&v, "tunnels", c.Tunnels)
	v.Outline(c.Outline, c.Spaces)
	return v.Err()
}

func (c *Circuit) validateRanges(v *vet.Report, key string, ranges [][]int) {
	v.Count(key, len(ranges), 0, maxSpaces)
	for i, ends := range ranges {
		v.That(len(ends) == 2, vet.Path(key, i), "expected ranges of a first and a last space, as in [[3, 7], [20, 20]]")
		for j, space := range ends {
			v.Range(vet.Path(key, i, j), space, 0, c.Spaces-1)
		}
		v.That(slices.IsSorted(ends), vet.Path(key, i), "the range runs backwards: one that crosses the finish line is written as two")
	}
}

// A Track is a circuit made ready for racing, with its corners in order. Do not change it.
type Track struct {
	Circuit
	ahead           []Line // by space, with At counted from that space
	inverse         uint64 // 2⁶⁴ over Spaces, rounded up
	flooded, tunnel spaceSet
}

// A Line is a corner on one particular lap.
type Line struct {
	At     int // the first distance after the line
	Limit  int
	Corner int // index in the track's Corners
}

func newTrack(c *Circuit) *Track {
	t := &Track{*c.Standard(), make([]Line, c.Spaces), math.MaxUint64/uint64(c.Spaces) + 1, spacesOf(c.Flooded), spacesOf(c.Tunnels)}
	for space := range t.ahead {
		i := max(0, slices.IndexFunc(t.Corners, func(k Corner) bool { return k.At > space }))
		t.ahead[space] = Line{t.Space(t.Corners[i].At-space-1) + 1, t.Corners[i].Limit, i}
	}
	return t
}

// A spaceSet has a bit for each space.
type spaceSet [16]uint64

func (s *spaceSet) has(space int) bool { return s[space>>6&15]>>(space&63)&1 != 0 }

func spacesOf(ranges [][]int) (set spaceSet) {
	for _, ends := range ranges {
		for i := range ends[1] - ends[0] + 1 {
			space := ends[0] + i
			set[space/64] |= 1 << (space % 64)
		}
	}
	return set
}

// IsFlooded reports whether shifting down costs more in a space (H41).
func (t *Track) IsFlooded(space int) bool { return t.flooded.has(space) }

// InTunnel reports whether nothing may be discarded in a space (H42).
func (t *Track) InTunnel(space int) bool { return t.tunnel.has(space) }

// Space returns the space that a distance falls on.
func (t *Track) Space(distance int) int {
	// Lemire's remainder by multiplication, after a shift by whole laps that leaves no distance negative.
	space, _ := bits.Mul64(t.inverse*uint64(uint32(distance+t.Spaces<<20)), uint64(t.Spaces))
	return int(space)
}

// NextLine returns the first corner line ahead of a distance.
func (t *Track) NextLine(distance int) Line {
	line := t.ahead[t.Space(distance)]
	line.At += distance
	return line
}
