package heat

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
)

// randomCircuit draws from the ranges of the published circuits: a run from the
// grid to the first corner, a long straight, and at least one slow corner.
func randomCircuit(id string, d *generate.Dice) engine.Document {
	const (
		shortestGap = 5
		finishRun   = 5 // spaces at least from the last corner to the line
	)
	c := &heat.Circuit{ID: id, Spaces: d.Between(48, 75), Laps: 2, Heat: generate.Pick(d, 5, 6, 6, 6, 7), Stress: generate.Pick(d, 2, 3, 3, 3, 3, 4)}
	if c.Spaces <= 55 {
		c.Laps = 3
	}
	weights := make([]int, d.Between(c.Spaces/16, c.Spaces/12)) // of the stretch after each corner
	for i := range weights {
		weights[i] = d.Between(1, 6)
	}
	weights[generate.Pick(d, len(weights)-1, d.IntN(len(weights)))] += 9
	at := d.Between(9, 15)
	for _, spare := range generate.Split(c.Spaces-at-finishRun-shortestGap*(len(weights)-1), weights) {
		c.Corners = append(c.Corners, heat.Corner{At: at, Limit: generate.Pick(d, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6)})
		if gap := shortestGap + spare; gap >= 9 && d.OneIn(9) {
			first := &c.Corners[len(c.Corners)-1]
			c.Corners = append(c.Corners, heat.Corner{At: at + d.Between(2, 4), Limit: first.Limit, Chicane: true})
		}
		at += shortestGap + spare
	}
	if !c.Corners[1].Chicane {
		c.Corners[0].Limit = generate.Pick(d, 4, 5, 5, 6, 7, 7, 8, 10) // The field arrives at it in a bunch.
	}
	if !slices.ContainsFunc(c.Corners, func(k heat.Corner) bool { return k.Limit <= 3 }) {
		c.Corners[len(c.Corners)-1].Limit = 3
	}
	if k := generate.Pick(d, c.Corners...); d.OneIn(7) {
		c.Flooded = [][]int{{k.At - d.Between(4, 7), k.At - 1}}
	}
	if first := d.Between(5, c.Spaces-12); d.OneIn(7) {
		c.Tunnels = [][]int{{first, first + d.Between(3, 7)}}
	}
	return c.Standard()
}
