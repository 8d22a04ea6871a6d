package heat

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

var drafting = adapter.Drafting{
	Controls: controls,
	Outline: func(circuit engine.Document) (*[][]int, int) {
		c := circuit.(*heat.Circuit)
		return &c.Outline, c.Spaces
	},
	SpaceName: func(space int) string { return fmt.Sprint("space ", space) },
}

func controls(circuit engine.Document, space int) (whole, here []adapter.Control) {
	c := circuit.(*heat.Circuit)
	whole = []adapter.Control{
		adapter.TextControl("Name", &c.Name), adapter.NumberControl("Laps", &c.Laps),
		adapter.NumberControl("Heat in each engine", &c.Heat), adapter.NumberControl("Stress in each deck", &c.Stress),
	}
	here = cornerControls(c, space)
	for i, label := range []string{"Flooded", "Tunnel", "Gravel on the race line", "Gravel outside"} {
		ranges := terrainOf(c)[i]
		covered := spacesIn(*ranges, c.Spaces)
		here = append(here, adapter.CheckControl(label, covered[space], func(isOn bool) {
			covered[space] = isOn
			*ranges = rangesOf(covered)
		}))
	}
	return whole, append(here,
		adapter.ButtonControl("Add a space here", func() error { return resize(c, space, 1) }),
		adapter.ButtonControl("Remove this space", func() error { return resize(c, space, -1) }))
}

func cornerControls(c *heat.Circuit, space int) []adapter.Control {
	const usualLimit = 4
	i := cornerIndex(c, space)
	controls := []adapter.Control{adapter.CheckControl("A corner's line before it", i >= 0, func(isOn bool) {
		if isOn {
			c.Corners = append(c.Corners, heat.Corner{At: space, Limit: usualLimit})
			slices.SortFunc(c.Corners, func(a, b heat.Corner) int { return a.At - b.At })
		} else {
			c.Corners, c.PressCorners = slices.Delete(c.Corners, i, i+1), slices.DeleteFunc(c.PressCorners, func(at int) bool { return at == space })
		}
	})}
	if i < 0 {
		return controls
	}
	k := &c.Corners[i]
	return append(controls,
		adapter.NumberControl("Speed limit", &k.Limit), adapter.TextControl("Corner's name", &k.Name),
		adapter.NumberControl("Legends line (0 for the usual)", &k.LegendsLine), adapter.NumberControl("Chevrons", &k.Chevrons),
		adapter.CheckControl("Chicane with the corner before", k.Chicane, func(isOn bool) { k.Chicane = isOn }))
}

func cornerIndex(c *heat.Circuit, space int) int {
	return slices.IndexFunc(c.Corners, func(k heat.Corner) bool { return k.At == space })
}

func terrainOf(c *heat.Circuit) []*[][]int {
	return []*[][]int{&c.Flooded, &c.Tunnels, &c.Gravel.RaceLine, &c.Gravel.Outside}
}

func spacesIn(ranges [][]int, spaces int) []bool {
	covered := make([]bool, spaces)
	for space := range covered {
		covered[space] = slices.ContainsFunc(ranges, func(r []int) bool { return len(r) == 2 && r[0] <= space && space <= r[1] })
	}
	return covered
}

func rangesOf(covered []bool) (ranges [][]int) {
	for space, isCovered := range covered {
		if isCovered && space > 0 && covered[space-1] {
			ranges[len(ranges)-1][1] = space
		} else if isCovered {
			ranges = append(ranges, []int{space, space})
		}
	}
	return ranges
}

// resize doubles or removes a space, and moves all that lies beyond it.
func resize(c *heat.Circuit, space, by int) error {
	if by < 0 && cornerIndex(c, space) >= 0 {
		return input.Errorf("a corner's line lies before this space: take the corner away first")
	}
	for _, ranges := range terrainOf(c) {
		covered := spacesIn(*ranges, c.Spaces)
		*ranges = rangesOf(slices.Replace(covered, space, space+1, slices.Repeat(covered[space:space+1], 1+by)...))
	}
	moved := func(at int) int {
		if at > space {
			return at + by
		}
		return at
	}
	for i := range c.Corners {
		c.Corners[i].At = moved(c.Corners[i].At)
	}
	c.Spaces, c.PressCorners = c.Spaces+by, lists.Map(c.PressCorners, moved)
	return nil
}
