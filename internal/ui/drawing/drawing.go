// Package drawing draws circuits as SVG, and lays out those that have no outline.
package drawing

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// A Picture is a circuit, drawn.
type Picture struct {
	*canvas
	half  float64 // the road's width, halved
	title string
	key   []string
	// Spots has, for each space or row, where a car stands in each lane. In Formula two more follow: off the track, and in the pit.
	Spots [][]Spot
}

// A Spot is a place in a picture, with the way that a car there points, in degrees.
type Spot struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Heading float64 `json:"heading"`
}

// New draws a valid circuit of either game.
func New(circuit engine.Document) *Picture {
	if c, ok := circuit.(*heat.Circuit); ok {
		return heatCircuit(c.Standard())
	}
	return formulaBoard(circuit.(*formula.Board))
}

// SVG draws a circuit as a file, with its title and a key.
func SVG(circuit engine.Document) []byte {
	p := New(circuit)
	return p.svg(p.half, p.title, p.key...)
}

// Bare is the picture alone, to put in a page.
func (p *Picture) Bare() string {
	low, high := p.frame(p.half)
	size := high - low
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="%.0f %.0f %.0f %.0f" role="img" aria-label="%s" font-family="sans-serif" text-anchor="middle" stroke-linejoin="round">`+
		`<rect x="%.0[1]f" y="%.0[2]f" width="100%%" height="100%%" fill="%[6]s"/>%[7]s</svg>`, real(low), imag(low), real(size), imag(size), escaped(p.title), grass, &p.body)
}

// Annotate puts a ring on a space, whose area grows with a weight of about 1, and some lines of text beside it.
func (p *Picture) Annotate(space int, weight float64, lines ...string) {
	const size = 21
	at := float64(space)
	ring, note := p.at(at, 0), p.at(at, p.outside(at)*(p.half+2.7))
	p.write(`<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s" fill-opacity=".35"/>`, real(ring), imag(ring), unit*math.Sqrt(min(weight, 6)), kerb)
	for i, line := range lines {
		p.write(`<text x="%.1f" y="%.1f" font-size="%d" fill="%s" stroke="%s" stroke-width="5" paint-order="stroke">%s</text>`,
			real(note), imag(note)+size*(float64(i)-float64(len(lines))/2+0.85), size, ink, paper, escaped(line))
	}
	p.notes = append(p.notes, note/unit)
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

func heatCircuit(track *heat.Circuit) *Picture {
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
	var spots [][]Spot
	for space := range track.Spaces {
		at := float64(space)
		spots = append(spots, []Spot{c.spot(at+0.5, half/2), c.spot(at+0.5, -half/2)})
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
	return &Picture{c, half, cmp.Or(track.Name, track.ID), []string{figures, key}, spots}
}

func formulaBoard(b *formula.Board) *Picture {
	const lane = boardLane
	half := lane * float64(len(b.Rows[0])) / 2
	c := newCanvas(b.Outline, boardPlan(b))
	spots := make([][]Spot, len(b.Rows))
	for i, row := range b.Rows {
		for l := range row {
			first := i
			for b.Rows[first][l] == '^' {
				first--
			}
			spots[i] = append(spots[i], c.spot(float64(first+i+1)/2, half-lane*(float64(l)+0.5)))
		}
		spots[i] = append(spots[i], c.spot(float64(i)+0.5, -half-0.3), c.spot(float64(i)+0.5, half+0.32))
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
	key := []string{fmt.Sprintf("Rows %d, lanes %d.", len(b.Rows), len(b.Rows[0])), "Red: safe speeds. P: pits. S: spin-off points. 1 to 6: the grid."}
	return &Picture{c, half, cmp.Or(b.Name, b.ID), key, spots}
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
