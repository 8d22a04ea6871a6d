package heat

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
)

// wildCircuit draws from the whole range that people design. Most circuits are of a length
// that fills an evening, and the rest of any.
func wildCircuit(id string, d *generate.Dice) engine.Document {
	const leastSpaces, mostSpaces, mostLaps = 30, 140, 4
	c := &heat.Circuit{ID: id, Spaces: d.Between(leastSpaces, mostSpaces), Heat: d.Between(3, 9), Stress: generate.Pick(d, 1, 2, 2, 3, 3, 3, 3, 4, 5)}
	if d.OneIn(2) {
		c.Spaces = d.Between(40, 90)
	}
	if d.OneIn(2) {
		c.Heat = d.Between(5, 7)
	}
	if c.Laps = min(max(1, (d.Between(100, 190)+c.Spaces/2)/c.Spaces), mostLaps); d.OneIn(8) {
		c.Laps = d.Between(1, mostLaps)
	}
	layCorners(c, d)
	if d.OneIn(4) {
		c.Flooded = stretches(c, d)
	}
	if d.OneIn(4) {
		c.Tunnels = stretches(c, d)
	}
	if d.OneIn(4) {
		c.Gravel.Outside = stretches(c, d)
		for _, ends := range c.Gravel.Outside {
			if first := d.Between(ends[0], ends[1]); !d.OneIn(3) {
				c.Gravel.RaceLine = append(c.Gravel.RaceLine, []int{first, d.Between(first, ends[1])})
			}
		}
	}
	return c.Standard()
}

func layCorners(c *heat.Circuit, d *generate.Dice) {
	const leastCorners, mostCorners = 2, 12
	count := min(max(leastCorners, c.Spaces/d.Between(8, 24)), mostCorners)
	if d.OneIn(6) {
		count = d.Between(leastCorners, min(c.Spaces/4, mostCorners))
	}
	// Each gap has a least length, and a share of the rest that may be even or far from it.
	least, weights := min(generate.Pick(d, 1, 2, 3, 4, 6), c.Spaces/count), make([]int, count)
	for i := range weights {
		if weights[i] = d.Between(4, 24); d.OneIn(5) {
			weights[i] = generate.Pick(d, 1, 1, 48, 80)
		}
	}
	gaps := generate.Split(c.Spaces-least*count, weights)
	// Designers tend to put the grid on the longest straight.
	if longest := slices.Index(gaps, slices.Max(gaps)); d.OneIn(2) {
		gaps[0], gaps[longest] = gaps[longest], gaps[0]
	}
	limits := generate.Pick(d, [2]int{1, 5}, [2]int{2, 5}, [2]int{2, 7}, [2]int{2, 7}, [2]int{2, 8}, [2]int{3, 9}, [2]int{5, 12}, [2]int{1, 12})
	hasChevrons, at := d.OneIn(2), -d.Between(1, least+gaps[0])
	for i, spare := range gaps {
		gap := least + spare
		at += gap
		k := heat.Corner{At: at, Limit: d.Between(limits[0], limits[1])}
		if i > 0 && gap <= 5 {
			before := &c.Corners[i-1]
			if k.Chicane = !before.Chicane && d.OneIn(2); k.Chicane {
				k.Limit = before.Limit
			}
			if hasChevrons {
				before.Chevrons = d.Between(1, 4)
			}
			if i > 1 && c.Corners[i-2].Chevrons > 0 && d.OneIn(2) {
				c.Corners[i-2].DoubleChevrons = 1
			}
		}
		k.LegendsLine = min(k.Limit+d.Between(2, 4), gap)
		c.Corners = append(c.Corners, k)
	}
}

// stretches draws some ranges of spaces that do not touch.
func stretches(c *heat.Circuit, d *generate.Dice) (ranges [][]int) {
	count := d.Between(1, 2+c.Spaces/35)
	part := c.Spaces / count
	for i := range count {
		length := d.Between(2, min(12, part-2))
		first := i*part + d.IntN(part-length)
		ranges = append(ranges, []int{first, first + length - 1})
	}
	return ranges
}
