package heat

import (
	"cmp"
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

// laneWidth is in spaces.
const laneWidth = 0.55

func plan(track *heat.Circuit) drawing.Plan {
	p := drawing.Plan{Spaces: track.Spaces, Width: 2 * laneWidth}
	for i, k := range track.Corners {
		b := drawing.Bend{At: float64(k.At) - 0.5, Sharpness: drawing.Sharpness(k.Limit, 2, 9)}
		if k.Chicane || track.Corners[(i+1)%len(track.Corners)].Chicane {
			b.Sharpness /= 3
		}
		p.Bends = append(p.Bends, b)
	}
	return p
}

func draw(circuit engine.Document) *drawing.Picture {
	track := circuit.(*heat.Circuit).Standard()
	const half = laneWidth
	c, key := drawing.New(title(track), half, track.Outline, plan(track)), "Rings: speed limits. Dashed: Legends lines."
	fills := map[int]string{}
	for _, part := range []struct {
		ranges    [][]int
		fill, key string
	}{{track.Flooded, drawing.Water, " ~ flooded."}, {track.Tunnels, drawing.Shade, " T: tunnel."}} {
		for _, ends := range part.ranges {
			for space := ends[0]; space <= ends[1]; space++ {
				fills[space] = part.fill
				c.Label(float64(space)+0.5, -half-0.22, 13, drawing.Ink, part.key[1:2])
			}
		}
		if len(part.ranges) > 0 {
			key += part.key
		}
	}
	var spots [][]drawing.Spot
	for space := range track.Spaces {
		at := float64(space)
		spots = append(spots, []drawing.Spot{c.Spot(at+0.5, half/2), c.Spot(at+0.5, -half/2)})
		c.Patch(at, at+1, -half, 0, cmp.Or(fills[space], drawing.Asphalt))
		c.Patch(at, at+1, 0, half, cmp.Or(fills[space], drawing.Asphalt))
		c.Label(at+0.5, -half/2, 11, drawing.Ink, space)
	}
	for _, k := range track.Corners {
		c.Across(float64(k.At-k.LegendsLine), -half-0.15, half+0.15, drawing.Gold, 3, "5 3")
	}
	c.FinishLine(0, half)
	for _, k := range track.Corners {
		at := float64(k.At)
		side := c.Outside(at)
		c.Across(at, -side*half, side*(half+0.4), drawing.Kerb, 5, "none")
		if c.Sign(at, side*(half+0.7), 18, drawing.Kerb, k.Limit); k.Chicane {
			c.Label(at, side*(half+1.35), 11, drawing.Ink, "chicane")
		}
	}
	figures := fmt.Sprintf("Spaces %d, laps %d, Heat %d, Stress %d.", track.Spaces, track.Laps, track.Heat, track.Stress)
	c.Key, c.Spots = []string{figures, key}, spots
	return c
}
