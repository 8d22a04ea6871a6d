package generate

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// heatCircuit draws from the ranges of the published circuits: a run from the
// grid to the first corner, a long straight, and at least one slow corner.
func heatCircuit(id string, d *dice) engine.Document {
	const (
		shortestGap = 5
		finishRun   = 5 // spaces at least from the last corner to the line
	)
	c := &heat.Circuit{ID: id, Spaces: d.between(48, 75), Laps: 2, Heat: pick(d, 5, 6, 6, 6, 7), Stress: pick(d, 2, 3, 3, 3, 3, 4)}
	if c.Spaces <= 55 {
		c.Laps = 3
	}
	weights := make([]int, d.between(c.Spaces/16, c.Spaces/12)) // of the stretch after each corner
	for i := range weights {
		weights[i] = d.between(1, 6)
	}
	weights[pick(d, len(weights)-1, d.IntN(len(weights)))] += 9
	at := d.between(9, 15)
	for _, spare := range split(c.Spaces-at-finishRun-shortestGap*(len(weights)-1), weights) {
		c.Corners = append(c.Corners, heat.Corner{At: at, Limit: pick(d, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6)})
		if gap := shortestGap + spare; gap >= 9 && d.oneIn(9) {
			first := &c.Corners[len(c.Corners)-1]
			c.Corners = append(c.Corners, heat.Corner{At: at + d.between(2, 4), Limit: first.Limit, Chicane: true})
		}
		at += shortestGap + spare
	}
	if !c.Corners[1].Chicane {
		c.Corners[0].Limit = pick(d, 4, 5, 5, 6, 7, 7, 8, 10) // The field arrives at it in a bunch.
	}
	if !slices.ContainsFunc(c.Corners, func(k heat.Corner) bool { return k.Limit <= 3 }) {
		c.Corners[len(c.Corners)-1].Limit = 3
	}
	if k := pick(d, c.Corners...); d.oneIn(7) {
		c.Flooded = [][]int{{k.At - d.between(4, 7), k.At - 1}}
	}
	if first := d.between(5, c.Spaces-12); d.oneIn(7) {
		c.Tunnels = [][]int{{first, first + d.between(3, 7)}}
	}
	return c.Standard()
}
