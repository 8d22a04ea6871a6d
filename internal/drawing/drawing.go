// Package drawing draws circuits as SVG, and lays out those that have no outline.
package drawing

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// SVG draws a valid circuit of either game.
func SVG(circuit engine.Document) []byte {
	if c, ok := circuit.(*heat.Circuit); ok {
		return heatCircuit(c.Standard())
	}
	return formulaBoard(circuit.(*formula.Board))
}

// sharpness grades a corner by its limit, between the slowest and the fastest that are usual.
func sharpness(limit, slowest, fastest int) float64 {
	return max(0, min(1, float64(fastest-limit)/float64(fastest-slowest)))
}

// Widths, in spaces or rows.
const (
	heatLane  = 0.55
	boardLane = 0.36
)

func heatPlan(track *heat.Circuit) plan {
	p := plan{spaces: track.Spaces, width: 2 * heatLane}
	for i, k := range track.Corners {
		b := bend{float64(k.At) - 0.5, sharpness(k.Limit, 2, 9)}
		if k.Chicane || track.Corners[(i+1)%len(track.Corners)].Chicane {
			b.sharpness /= 3
		}
		p.bends = append(p.bends, b)
	}
	return p
}

func heatCircuit(track *heat.Circuit) []byte {
	const half = heatLane
	c, key := newCanvas(track.Outline, heatPlan(track)), "Rings: speed limits. Dashed: Legends lines."
	fills := map[int]string{}
	for _, part := range []struct {
		ranges    [][]int
		fill, key string
	}{{track.Flooded, water, " ~ flooded."}, {track.Tunnels, shade, " T: tunnel."}} {
		for _, ends := range part.ranges {
			for space := ends[0]; space <= ends[1]; space++ {
				fills[space] = part.fill
				c.label(float64(space)+0.5, -half-0.22, 13, ink, part.key[1:2])
			}
		}
		if len(part.ranges) > 0 {
			key += part.key
		}
	}
	for space := range track.Spaces {
		at := float64(space)
		c.patch(at, at+1, -half, 0, cmp.Or(fills[space], asphalt))
		c.patch(at, at+1, 0, half, cmp.Or(fills[space], asphalt))
		c.label(at+0.5, -half/2, 11, ink, space)
	}
	for _, k := range track.Corners {
		c.across(float64(k.At-k.LegendsLine), -half-0.15, half+0.15, gold, 3, "5 3")
	}
	c.finishLine(0, half)
	for _, k := range track.Corners {
		at := float64(k.At)
		side := c.outside(at)
		c.across(at, -side*half, side*(half+0.4), kerb, 5, "none")
		if c.sign(at, side*(half+0.7), 18, kerb, k.Limit); k.Chicane {
			c.label(at, side*(half+1.35), 11, ink, "chicane")
		}
	}
	figures := fmt.Sprintf("Spaces %d, laps %d, Heat %d, Stress %d.", track.Spaces, track.Laps, track.Heat, track.Stress)
	return c.svg(half, cmp.Or(track.Name, track.ID), figures, key)
}

func formulaBoard(b *formula.Board) []byte {
	const lane = boardLane
	half := lane * float64(len(b.Rows[0])) / 2
	c := newCanvas(b.Outline, boardPlan(b))
	for i, row := range b.Rows {
		for l, square := range row {
			if square == '#' || square == '^' {
				continue
			}
			end := i + 1
			for end < len(b.Rows) && b.Rows[end][l] == '^' {
				end++
			}
			inner, middle := half-lane*float64(l), float64(i+end)/2
			if square == '.' {
				c.patch(float64(i), float64(end), inner, inner-lane, asphalt)
				continue
			}
			c.patch(float64(i), float64(end), inner, inner-lane, kerb)
			c.label(middle, inner-lane/2, 13, paper, string(square))
		}
		if i%5 == 0 {
			c.label(float64(i)+0.5, -half-0.25, 11, shade, i)
		}
	}
	for car := range b.Grid {
		c.label(0.5, half-lane*(float64(b.Grid[car])+0.5), 12, ink, car+1)
		at := float64(b.Pits[car])
		c.patch(at, at+1, half+0.08, half+0.55, water)
		c.label(at+0.5, half+0.32, 11, ink, fmt.Sprint("P", car+1))
	}
	for _, row := range b.SpinPoints {
		at := float64(row) + 0.5
		c.sign(at, -half-0.75, 12, gold, "S")
	}
	c.finishLine(float64(len(b.Rows))-1, half)
	return c.svg(half, cmp.Or(b.Name, b.ID), fmt.Sprintf("Rows %d, lanes %d.", len(b.Rows), len(b.Rows[0])), "Red: safe speeds. P: pits. S: spin-off points. 1 to 6: the grid.")
}

// boardPlan has a bend for each run of rows with corner squares.
func boardPlan(b *formula.Board) plan {
	var bends []bend
	last := -9
	for i, row := range b.Rows {
		if at := strings.IndexAny(row, "123456789"); at >= 0 {
			if i > last+2 {
				bends = append(bends, bend{float64(i) + 0.5, sharpness(int(row[at]-'0'), 1, 7)})
			}
			last = i
		}
	}
	return plan{len(b.Rows), bends, boardLane * float64(len(b.Rows[0])-1)}
}
