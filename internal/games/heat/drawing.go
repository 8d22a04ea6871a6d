package heat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

// laneWidth is in spaces.
const laneWidth = 0.55

func plan(track *heat.Circuit, lane float64) drawing.Plan {
	bends := lists.Map(track.Corners, func(k heat.Corner) drawing.Bend {
		return drawing.Bend{At: float64(k.At), Sharpness: drawing.Sharpness(k.Limit, 2, 9), Chicane: k.Chicane}
	})
	return drawing.Plan{Spaces: track.Spaces, Bends: bends, Width: 2 * lane, Outline: track.Outline}
}

// A painter draws a circuit, with the race line on the inside of the ring.
type painter struct {
	*drawing.Picture
	track *heat.Circuit
	lane  float64
}

func draw(circuit engine.Document) *drawing.Picture {
	track := circuit.(*heat.Circuit).Standard()
	p := painter{drawing.New(title(track), plan(track, laneWidth)), track, laneWidth}
	p.road()
	for space := range track.Spaces {
		at := float64(space) + 0.5
		p.Spots = append(p.Spots, []drawing.Spot{p.Spot(at, laneWidth/2), p.Spot(at, -laneWidth/2)})
		p.Label(at, -laneWidth/2, 11, drawing.Ink, space)
	}
	p.lines()
	p.Key = []string{p.figures(), "Rings: speed limits. Dashed: Legends lines. Green edge: the race line."}
	if marks := p.marks("Gold arrows: chevrons.", "Waves: flooded.", "Walls: tunnel.", "Sand: gravel."); marks != nil {
		p.Key = append(p.Key, strings.Join(marks, " "))
	}
	return p.Picture
}

func (p painter) figures() string {
	return fmt.Sprintf("Spaces %d, laps %d, Heat %d, Stress %d.", p.track.Spaces, p.track.Laps, p.track.Heat, p.track.Stress)
}

// marks picks the texts about what the circuit has.
func (p painter) marks(chevrons, flooded, tunnels, gravel string) (texts []string) {
	t := p.track
	hasChevrons := slices.ContainsFunc(t.Corners, func(k heat.Corner) bool { return k.Chevrons+k.DoubleChevrons > 0 })
	for i, has := range []bool{hasChevrons, len(t.Flooded) > 0, len(t.Tunnels) > 0, len(t.Gravel.RaceLine)+len(t.Gravel.Outside) > 0} {
		if has {
			texts = append(texts, []string{chevrons, flooded, tunnels, gravel}[i])
		}
	}
	return texts
}

func isWithin(ranges [][]int, space int) bool {
	return slices.ContainsFunc(ranges, func(ends []int) bool { return ends[0] <= space && space <= ends[1] })
}

// road draws the spots. Each terrain has a mark as well as a colour, for a page in black and white.
func (p painter) road() {
	t := p.track
	for space := range t.Spaces {
		at, fill := float64(space), drawing.Asphalt
		if isWithin(t.Tunnels, space) {
			fill = drawing.Shade
			p.Along(at, at+1, p.lane+0.07, drawing.Ink, 3)
			p.Along(at, at+1, -p.lane-0.04, drawing.Ink, 3)
		}
		isFlooded := isWithin(t.Flooded, space)
		if isFlooded {
			fill = drawing.Water
		}
		for i, gravel := range [][][]int{t.Gravel.RaceLine, t.Gravel.Outside} {
			p.spot(at, p.lane*float64(1-2*i), fill, isWithin(gravel, space), isFlooded)
		}
		p.Along(at, at+1, p.lane, drawing.Green, 2.5)
	}
}

// spot draws one between the middle of the road and an edge.
func (p painter) spot(at, edge float64, fill string, hasGravel, isFlooded bool) {
	const pebble, wave = "#8a6d2f", "#1f5fa8"
	if hasGravel {
		fill = drawing.Sand
	}
	p.Patch(at, at+1, edge, 0, fill)
	for i := 0; hasGravel && i < 6; i++ {
		p.Dot(at+[]float64{0.12, 0.22, 0.14, 0.86, 0.78, 0.88}[i], edge*float64(1+i%3)/4, 1.2, pebble)
	}
	if isFlooded {
		var crests [][2]float64
		for i := range 9 {
			crests = append(crests, [2]float64{at + 0.1*float64(1+i), edge * (0.87 - 0.08*float64(i%2))})
		}
		p.Zigzag(wave, 1, crests...)
	}
}

// lines draws what crosses the road, and the signs beside it.
func (p painter) lines() {
	for _, k := range p.track.Corners {
		for before := 1; before <= max(k.Chevrons, k.DoubleChevrons); before++ {
			p.chevron(float64(k.At-before) + 0.85)
			if before <= k.DoubleChevrons {
				p.chevron(float64(k.At-before) + 0.7)
			}
		}
	}
	p.FinishLine(0)
	for _, k := range p.track.Corners {
		p.Across(float64(k.At), -p.lane, p.lane, drawing.Kerb, 4, 0)
	}
	for _, k := range p.track.Corners {
		p.Across(float64(k.At-k.LegendsLine), -p.lane-0.15, p.lane+0.15, drawing.Gold, 2.5, 4)
	}
	for _, k := range p.track.Corners {
		name := k.Name
		if k.Chicane {
			name = cmp.Or(name, "chicane")
		}
		p.Sign(float64(k.At), p.Outside(float64(k.At)), 17, drawing.Kerb, k.Limit, name)
	}
	p.Arrow(0.5)
}

func (p painter) chevron(tip float64) {
	p.Zigzag(drawing.Gold, 2.5, [2]float64{tip - 0.15, -0.2}, [2]float64{tip, 0}, [2]float64{tip - 0.15, 0.2})
}
