package drawing

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Bend is where a track should turn. Its sharpness runs from 0 for a kink to 1 for a hairpin.
type Bend struct {
	At, Sharpness float64
	// Chicane makes it turn the other way from the bend before.
	Chicane bool
}

// Sharpness grades a corner by its limit, between the slowest and the fastest that are usual.
func Sharpness(limit, slowest, fastest int) float64 {
	return max(0, min(1, float64(fastest-limit)/float64(fastest-slowest)))
}

// A Plan is what a track must look like. Lengths are in spaces.
type Plan struct {
	Spaces int
	Bends  []Bend // in order
	Width  float64
	// Reach, if set, says how far from the middle of a space cars stand, towards the inside and the outside. Otherwise it is half the width.
	Reach func(space int) (inner, outer float64)
	// Outline, if it has any extent, is a point for each space.
	Outline [][]int
}

func (p *Plan) reach(space int) (inner, outer float64) {
	if p.Reach != nil {
		return p.Reach(space)
	}
	return p.Width / 2, p.Width / 2
}

const (
	// mostTurn is the most that a space turns, in radians. On a tighter arc a car's ends would stick out of its lane.
	mostTurn = 0.8
	// usualTurn leaves room for closing the ring.
	usualTurn = 0.62
	// verge is the least room between two stretches of road, for what is drawn beside them.
	verge = 1.5
)

// A layout is a plan with what all attempts at it share.
type layout struct {
	*Plan
	// chicanes has the bends that are part of one, each as the turns that it makes, with the first of each chicane positive.
	chicanes [][]float64
	free     []float64   // for each space, 0 within a chicane, or else 1
	corners  []Bend      // the other bends
	sweeps   [][]float64 // gentle curves that any stretch may take
}

func newLayout(p *Plan) *layout {
	l := &layout{Plan: p, free: slices.Repeat([]float64{1}, p.Spaces)}
	for i, b := range p.Bends {
		if b.Chicane {
			continue
		}
		run := []Bend{b}
		for next := i + 1; p.Bends[next%len(p.Bends)].Chicane; next++ {
			run = append(run, p.Bends[next%len(p.Bends)])
			run[len(run)-1].At += float64(next / len(p.Bends) * p.Spaces)
		}
		if len(run) == 1 {
			l.corners = append(l.corners, b)
		} else {
			l.addChicane(run)
		}
	}
	const sweeps = 12
	for i := range sweeps {
		stretch := float64(p.Spaces) / sweeps
		l.sweeps = append(l.sweeps, l.bump((float64(i)+0.5)*stretch, 0.55*stretch, 0.3))
	}
	return l
}

// addChicane gives each of its bends two spaces, moving them apart where their lines lie closer than that.
func (l *layout) addChicane(run []Bend) {
	turns, places := make([]float64, l.Spaces), []int{int(run[0].At)}
	for i, b := range run[1:] {
		places = append(places, max(int(b.At), places[i]+2))
	}
	back := (places[len(places)-1] - int(run[len(run)-1].At)) / 2
	for i, at := range places {
		for _, space := range []int{at - back - 1, at - back} {
			space = (space%l.Spaces + l.Spaces) % l.Spaces
			turns[space], l.free[space] = (0.4+0.2*run[i].Sharpness)*float64(1-i%2*2), 0
		}
	}
	l.chicanes = append(l.chicanes, turns)
}

// bump spreads an angle over the free spaces round a distance.
func (l *layout) bump(at, spread, angle float64) []float64 {
	shape := make([]float64, l.Spaces)
	for i := range shape {
		if gap := math.Remainder(float64(i)+0.5-at, float64(l.Spaces)) / spread; math.Abs(gap) < 2.5 {
			shape[i] = l.free[i] * math.Exp(-gap*gap*gap*gap/2)
		}
	}
	floats.Scale(angle/max(floats.Sum(shape), spread), shape)
	return shape
}

// layOut tries many ways of turning at the bends, closes each into a ring, and keeps the best that stays clear
// of itself. If none does, it tries gentler bends.
func (p *Plan) layOut() *road {
	l, rng := newLayout(p), engine.RNG(p.Spaces)
	for _, boldness := range []float64{1, 0.75, 0.5, 0.25, 0} {
		var best *road
		least := math.Inf(1)
		for range min(250, 20_000/p.Spaces) {
			g, give := l.sketch(&rng, boldness)
			strain, ok := g.close(give)
			if !ok || !g.isGentle() {
				continue
			}
			if cost, heading := g.sprawl(); cost+strain < least && g.road(0, 1).keepsClear(p.Width+verge) {
				best, least = g.road(heading, 1), cost+strain
			}
		}
		if best != nil {
			return best
		}
	}
	circle := &ring{turns: slices.Repeat([]float64{2 * math.Pi / float64(p.Spaces)}, p.Spaces), plan: &Plan{}}
	for space := range p.Spaces {
		inner, _ := p.reach(space)
		circle.plan.Width = max(circle.plan.Width, 2*inner)
	}
	return circle.road(0, 1)
}

// sketch returns a ring that is still open, and the shapes by which its turns may be changed, with how readily.
func (l *layout) sketch(rng *engine.RNG, boldness float64) (g *ring, give [][]float64) {
	random := func() float64 { return float64(rng.Uint64()>>11) / (1 << 53) }
	angleOf, total := func(b Bend) float64 { return boldness * (1 + 1.9*b.Sharpness) }, 0.0
	for _, b := range l.corners {
		total += angleOf(b)
	}
	outwards := max(0.15, (1-2*math.Pi/total)/2) // the share of the bends that leaves about one full turn
	g, give = &ring{turns: make([]float64, l.Spaces), plan: l.Plan}, slices.Clone(l.sweeps)
	for _, b := range l.corners {
		angle := angleOf(b) * (0.8 + 0.4*random())
		shape := l.bump(b.At, max(1.3, angle/usualTurn/2), 0.45)
		if random() < outwards {
			angle = -angle
		}
		floats.AddScaled(g.turns, angle/0.45, shape)
		give = append(give, shape)
	}
	if boldness < 0.5 { // what the bends lack of a full turn
		floats.AddScaled(g.turns, (2*math.Pi-floats.Sum(g.turns))/max(1, floats.Sum(l.free)), l.free)
	}
	g.ease(l.free)
	for _, chicane := range l.chicanes {
		floats.AddScaled(g.turns, math.Copysign(1, random()-0.5), chicane)
	}
	return g, give
}

// ease passes what a space turns too much on to its free neighbours.
func (g *ring) ease(free []float64) {
	for range 20 {
		for i, turn := range g.turns {
			excess := turn - max(-usualTurn, min(turn, usualTurn))
			before, after := (i+len(free)-1)%len(free), (i+1)%len(free)
			g.turns[i] -= excess
			g.turns[before] += excess / 2 * free[before]
			g.turns[after] += excess / 2 * free[after]
		}
	}
}

func (g *ring) isGentle() bool { return floats.Norm(g.turns, math.Inf(1)) <= mostTurn }

// sprawl counts against a ring that is long and thin, or takes much paper. It also returns the heading at which its longest axis lies level.
func (g *ring) sprawl() (cost, heading float64) {
	points, _ := g.trace()
	var mean, moment complex128
	for _, p := range points {
		mean += p / complex(float64(len(points)), 0)
	}
	for _, p := range points {
		moment += (p - mean) * (p - mean)
	}
	heading = -cmplx.Phase(moment) / 2
	for i := range points {
		points[i] *= cmplx.Rect(1, heading)
	}
	size := boxOf(points...).Size()
	return 6*math.Abs(math.Log(real(size)/imag(size)/1.5)) + 80*real(size)*imag(size)/float64(len(points)*len(points)), heading
}

// rebuild copies the shape of a road in arcs, whose spaces all hold a car. It is nil if that would cross or touch itself.
func (p *Plan) rebuild(model *road) *road {
	l, turns, lengths := newLayout(p), make([]float64, p.Spaces), make([]float64, p.Spaces)
	for i := range turns {
		at := float64(i)
		turns[i], lengths[i] = model.turn(at, at+1), cmplx.Abs(model.at(at+1, 0)-model.at(at, 0))/Unit
	}
	if math.Abs(floats.Sum(turns)-2*math.Pi) > 1 {
		return nil
	}
	l.forceChicanes(turns)
	_, heading := model.middle(0)
	for _, scale := range []float64{1, 1.1, 1.2, 1.35, 1.5, 1.75} {
		g := &ring{slices.Clone(turns), p, floats.ScaleTo(make([]float64, p.Spaces), scale, lengths)}
		g.ease(slices.Repeat([]float64{1}, p.Spaces))
		if _, ok := g.close(l.sweeps); ok && g.isGentle() && g.road(0, 1).keepsClear(p.Width+verge-0.5) {
			return g.road(heading, imag(model.inward))
		}
	}
	return nil
}

// forceChicanes puts in each chicane at which an outline does not bend both ways.
func (l *layout) forceChicanes(turns []float64) {
	for _, chicane := range l.chicanes {
		var along, against float64
		for i, turn := range chicane {
			along, against = along+max(0, turn*turns[i]), against+max(0, -turn*turns[i])
		}
		side := math.Copysign(1, along-against)
		for i, turn := range chicane {
			if turn != 0 && turns[i]/(side*turn) < 0.5 {
				turns[i] = side * turn
			}
		}
	}
}
