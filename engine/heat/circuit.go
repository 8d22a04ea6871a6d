package heat

import (
	"cmp"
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
	Outline [][]int  `json:"outline,omitempty"` // x and y of each space, for drawing
}

// A Corner is a line across the track with a speed limit.
type Corner struct {
	At    int `json:"at" file:"required"` // the first space after the line
	Limit int `json:"limit" file:"required"`
	// LegendsLine counts the spaces between the Legends line and the corner line (H26).
	LegendsLine int `json:"legends_line" file:"required"`
}

// Label implements [engine.Document].
func (c *Circuit) Label() string { return cmp.Or(c.ID, c.Name) }

// Validate implements [engine.Document].
func (c *Circuit) Validate() error {
	var v vet.Report
	v.Range("spaces", c.Spaces, minSpaces, maxSpaces)
	v.Range("laps", c.Laps, 1, engine.MaxLaps)
	v.Range("heat", c.Heat, 0, maxEngine)
	v.Range("stress", c.Stress, 0, maxStressSupply/engine.MaxCars)
	v.Count("corners", len(c.Corners), 1, maxCorners)
	taken := map[int]bool{}
	for i, k := range c.Corners {
		at := vet.Path("corners", i, "at")
		v.That(k.At >= 0 && k.At < c.Spaces, at, "corner at space %d, but the circuit has spaces 0 to %d", k.At, c.Spaces-1)
		v.That(!taken[k.At], at, "there is a corner at space %d already", k.At)
		taken[k.At] = true
		v.Range(vet.Path("corners", i, "limit"), k.Limit, 1, maxLimit)
		v.Range(vet.Path("corners", i, "legends_line"), k.LegendsLine, 1, c.Spaces)
	}
	v.Outline(c.Outline, c.Spaces)
	return v.Err()
}

// A Track is a circuit made ready for racing, with its corners in order. Do not change it.
type Track struct {
	Circuit
	ahead []Line // by space, with At counted from that space
}

// A Line is a corner on one particular lap.
type Line struct {
	At     int // the first distance after the line
	Limit  int
	Corner int // index in the track's Corners
}

func newTrack(c *Circuit) *Track {
	t := &Track{Circuit: *c, ahead: make([]Line, c.Spaces)}
	t.Corners = slices.SortedFunc(slices.Values(c.Corners), func(a, b Corner) int { return a.At - b.At })
	for space := range t.ahead {
		i := max(0, slices.IndexFunc(t.Corners, func(k Corner) bool { return k.At > space }))
		t.ahead[space] = Line{t.Space(t.Corners[i].At-space-1) + 1, t.Corners[i].Limit, i}
	}
	return t
}

// Space returns the space that a distance falls on.
func (t *Track) Space(distance int) int {
	space := int(int32(distance) % int32(t.Spaces))
	if space < 0 {
		space += t.Spaces
	}
	return space
}

// NextLine returns the first corner line ahead of a distance.
func (t *Track) NextLine(distance int) Line {
	line := t.ahead[t.Space(distance)]
	line.At += distance
	return line
}

// Owed is the Heat that corners charge for going from one distance to another
// at a speed, in a race of the given length (H16).
func (t *Track) Owed(from, to, speed, length int) int {
	owed := 0
	for line := t.NextLine(from); line.At <= min(to, length); line = t.NextLine(line.At) {
		owed += max(0, speed-line.Limit)
	}
	return owed
}
