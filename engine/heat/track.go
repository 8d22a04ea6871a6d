package heat

import (
	"math"
	"math/bits"
	"slices"
)

// A Track is a circuit made ready for racing, with its corners in order. Do not change it.
type Track struct {
	Circuit
	ahead           []Line // by space, with At counted from that space
	inverse         uint64 // 2⁶⁴ over Spaces, rounded up
	hasGravel       bool
	flooded, tunnel spaceSet
	gravel          [2]spaceSet // by lane
	press           []int       // the press corners, as indexes in Corners
}

// A Line is a corner on one particular lap.
type Line struct {
	At     int // the first distance after the line
	Limit  int
	Corner int // index in the track's Corners
}

func newTrack(c *Circuit) *Track {
	t := &Track{
		Circuit: *c.Standard(), ahead: make([]Line, c.Spaces), inverse: math.MaxUint64/uint64(c.Spaces) + 1,
		flooded: spacesOf(c.Flooded), tunnel: spacesOf(c.Tunnels), gravel: [2]spaceSet{spacesOf(c.Gravel.RaceLine), spacesOf(c.Gravel.Outside)},
	}
	t.hasGravel = t.gravel != [2]spaceSet{}
	for _, at := range c.PressCorners {
		t.press = append(t.press, slices.IndexFunc(t.Corners, func(k Corner) bool { return k.At == at }))
	}
	for i := range t.Corners {
		if len(c.PressCorners) == 0 && !t.Corners[(i+1)%len(t.Corners)].Chicane {
			t.press = append(t.press, i)
		}
	}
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

// HasGravel reports whether any spot has gravel (X14).
func (t *Track) HasGravel() bool { return t.hasGravel }

// OnGravel reports whether a turn that ends on a spot costs Heat (X14).
func (t *Track) OnGravel(space, lane int) bool { return t.gravel[lane&1].has(space) }

// pressCorner returns the index in Corners of a press corner, counted from 0 and wrapping round (X16).
func (t *Track) pressCorner(n int) int { return t.press[n%len(t.press)] }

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
