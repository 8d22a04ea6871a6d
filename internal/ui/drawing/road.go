package drawing

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A road is the middle of a track. A distance along it is in spaces, of which number n runs from n to n+1.
type road struct {
	spaces int
	// middle returns the place at a distance, and the way that a car there points, in radians.
	middle func(distance float64) (place complex128, heading float64)
	inward complex128 // turns a heading towards the inside of the ring
}

// at finds a place by its distance and its offset, which is in spaces and positive towards the inside.
func (r *road) at(distance, offset float64) complex128 {
	place, heading := r.middle(distance)
	return Unit * (place + cmplx.Rect(offset, heading)*r.inward)
}

// along lists places from one distance to another.
func (r *road) along(from, to, offset float64) (points []complex128) {
	steps := max(1, math.Ceil(4*math.Abs(to-from)))
	for i := 0.0; i <= steps; i++ {
		points = append(points, r.at(from+(to-from)*i/steps, offset))
	}
	return points
}

// turn is the angle through which the road turns between two distances, positive towards the inside.
func (r *road) turn(from, to float64) float64 {
	_, before := r.middle(from)
	_, after := r.middle(to)
	return math.Remainder(after-before, 2*math.Pi) * imag(r.inward)
}

// Outside is 1 or -1: the sign of the offsets on the outside of the curve at a distance.
func (r *road) Outside(distance float64) float64 {
	return -math.Copysign(1, r.turn(distance-1, distance+1))
}

// keepsClear reports whether the stretches of the road that are no neighbours lie a gap apart.
func (r *road) keepsClear(gap float64) bool {
	points, run := make([]complex128, 2*r.spaces+1), make([]float64, 2*r.spaces+1)
	for i := range points {
		if points[i], _ = r.middle(float64(i) / 2); i > 0 {
			run[i] = run[i-1] + cmplx.Abs(points[i]-points[i-1])
		}
	}
	lap, apart := run[len(run)-1], gap*math.Pi/2 // half a circle as wide as the gap
	for i, a := range points {
		for j := i + 1; j < len(points) && lap-(run[j]-run[i]) > apart; j++ {
			if d := points[j] - a; run[j]-run[i] > apart && real(d)*real(d)+imag(d)*imag(d) < gap*gap {
				return false
			}
		}
	}
	return true
}

// throughOutline follows a cubic B-spline through a point for each space, which smooths the jitter of whole numbers.
// It is nil if the outline has no extent.
func throughOutline(outline [][]int) *road {
	points, length, area := make([]complex128, len(outline)), 0.0, 0.0
	point := func(i int) complex128 { return points[(i%len(points)+len(points))%len(points)] }
	for i, p := range outline {
		points[i] = complex(float64(p[0]), float64(p[1]))
	}
	for i, p := range points {
		length, area = length+cmplx.Abs(point(i+1)-p), area+imag(cmplx.Conj(p)*point(i+1))
	}
	if length == 0 {
		return nil
	}
	scale := complex(float64(len(points))/length, 0)
	return &road{len(points), func(distance float64) (complex128, float64) {
		whole := math.Floor(distance - 0.5)
		t := distance - 0.5 - whole
		s := 1 - t
		weights := [4]float64{s * s * s, 3*t*t*t - 6*t*t + 4, 3*s*s*s - 6*s*s + 4, t * t * t}
		slopes := [4]float64{-s * s, 3*t*t - 4*t, 4*s - 3*s*s, t * t}
		var place, heading complex128
		for i := range weights {
			p := point(int(whole) - 1 + i)
			place, heading = place+p*complex(weights[i]/6, 0), heading+p*complex(slopes[i], 0)
		}
		return place * scale, cmplx.Phase(heading)
	}, complex(0, math.Copysign(1, area))}
}

// A ring makes each space an arc of a circle. One that turns is longer, so that its inner edge keeps the length of a space.
type ring struct {
	turns []float64 // in each space, positive towards the inside
	plan  *Plan
	least []float64 // the spaces' lengths, if they are to be more than they need
}

// length also returns its slope, against the space's turn.
func (g *ring) length(space int) (length, slope float64) {
	inner, outer := g.plan.reach(space)
	if slope = inner; g.turns[space] < 0 {
		slope = -outer
	}
	if length = 1 + slope*g.turns[space]; g.least != nil && g.least[space] > length {
		return g.least[space], 0
	}
	return length, slope
}

// chord leads from the start of an arc to its end.
func chord(length, heading, turn float64) complex128 {
	if math.Abs(turn) > 1e-6 {
		length *= math.Sin(turn/2) / (turn / 2)
	}
	return cmplx.Rect(length, heading+turn/2)
}

// trace returns where each space starts and which way it then points, and the same for the end of the lap.
func (g *ring) trace() (starts []complex128, headings []float64) {
	starts, headings = make([]complex128, len(g.turns)+1), make([]float64, len(g.turns)+1)
	for i, turn := range g.turns {
		length, _ := g.length(i)
		starts[i+1], headings[i+1] = starts[i]+chord(length, headings[i], turn), headings[i]+turn
	}
	return starts, headings
}

// road starts with a heading, and has its inside to the right, or to the left for a side of -1.
func (g *ring) road(heading, side float64) *road {
	starts, headings := g.trace()
	return &road{len(g.turns), func(distance float64) (complex128, float64) {
		whole := math.Floor(distance)
		i, t := (int(whole)%len(g.turns)+len(g.turns))%len(g.turns), distance-whole
		length, _ := g.length(i)
		place := starts[i] + chord(t*length, headings[i], t*g.turns[i])
		return complex(real(place), side*imag(place)) * cmplx.Rect(1, heading), heading + side*(headings[i]+t*g.turns[i])
	}, complex(0, side)}
}

// close changes the turns, by as little of each shape as it can, until they make one
// full turn and end where they began. It returns the sum of the squared amounts.
func (g *ring) close(shapes [][]float64) (strain float64, ok bool) {
	const tolerance, mostSteps = 1e-4, 25
	if len(shapes) == 0 {
		return 0, false
	}
	amounts, swings, slopes := make([]float64, len(shapes)), make([]complex128, len(g.turns)), mat.NewDense(3, len(shapes), nil)
	for range mostSteps {
		starts, headings := g.trace()
		end, lacking := starts[len(g.turns)], 2*math.Pi-headings[len(g.turns)]
		if math.Abs(lacking)+cmplx.Abs(end) < tolerance {
			return floats.Dot(amounts, amounts), true
		}
		for i := range swings { // A turn swings the end round the space, and lengthens that.
			length, slope := g.length(i)
			swings[i] = 1i*(end-(starts[i]+starts[i+1])/2) + (starts[i+1]-starts[i])*complex(slope/length, 0)
		}
		for j, shape := range shapes {
			var swing complex128
			for i, part := range shape {
				swing += complex(part, 0) * swings[i]
			}
			slopes.SetCol(j, []float64{floats.Sum(shape), real(swing), imag(swing)})
		}
		var step mat.VecDense
		if step.SolveVec(slopes, mat.NewVecDense(3, []float64{lacking, -real(end), -imag(end)})) != nil {
			break
		}
		step.ScaleVec(1/max(1, step.Norm(2)/2), &step)
		for j, shape := range shapes {
			amounts[j] += step.AtVec(j)
			floats.AddScaled(g.turns, step.AtVec(j), shape)
		}
	}
	return 0, false
}
