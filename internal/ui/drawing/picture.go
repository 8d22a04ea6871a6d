// Package drawing lays circuits out and draws them, as SVG and as shapes for other media.
package drawing

import (
	"fmt"
	"math"

	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A Picture is a circuit, drawn. A place in it is a distance, at which space n runs
// from n to n+1, and an offset in spaces, positive towards the inside of the ring.
type Picture struct {
	*road
	Title string
	// Key has the lines below the title.
	Key []string
	// Spots has, for each space or row, where a car stands in each lane. A game may add places beside the track.
	Spots [][]Spot
	// Shapes are in the order of painting.
	Shapes []Shape

	half  float64      // the road's width, halved
	edges []complex128 // places along the middle of the road
	taken []Box        // by what stands beside the road
}

// A Spot is a place in a picture, with the way that a car there points, in degrees.
type Spot struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Heading float64 `json:"heading"`
}

// New starts a picture for the screen. It follows the plan's outline, or else lays the track out.
func New(title string, plan Plan) *Picture {
	r := throughOutline(plan.Outline)
	if r == nil {
		r = plan.layOut()
	}
	return &Picture{road: r, half: plan.Width / 2, Title: title}
}

// NewToScale starts a picture on which every space is at least a unit long in every lane, and the road
// never touches itself. It keeps as near to the plan's outline as that allows.
func NewToScale(title string, plan Plan) *Picture {
	r := throughOutline(plan.Outline)
	if r != nil {
		r = plan.rebuild(r)
	}
	if r == nil {
		r = plan.layOut()
	}
	return &Picture{road: r, half: plan.Width / 2, Title: title}
}

// Outline has a point for each space, as a circuit's file states them.
func (p *Picture) Outline() (outline [][]int) {
	const perSpace = 10
	corner := p.Frame().Low
	for space := range p.spaces {
		at := (p.at(float64(space)+0.5, 0) - corner) * perSpace / Unit
		outline = append(outline, []int{int(math.Round(real(at))), int(math.Round(imag(at)))})
	}
	return outline
}

// TouchesItself reports whether two stretches of the road overlap, as an outline may make them.
func (p *Picture) TouchesItself() bool { return !p.keepsClear(2 * p.half) }

// Frame holds all the shapes, with a margin.
func (p *Picture) Frame() Box { return frameOf(p.Shapes) }

func frameOf(shapes []Shape) Box {
	var corners []complex128
	for i := range shapes {
		box := shapes[i].Box()
		corners = append(corners, box.Low, box.High)
	}
	return boxOf(corners...).grown(Unit / 4 * (1 + 1i))
}

func (p *Picture) add(s Shape) { p.Shapes = append(p.Shapes, s) }

// Spot is where a car stands.
func (p *Picture) Spot(distance, offset float64) Spot {
	at := p.at(distance, offset)
	_, heading := p.middle(distance)
	return Spot{math.Round(real(at)), math.Round(imag(at)), math.Round(math.Remainder(heading*180/math.Pi, 360))}
}

// Patch fills a place for a car, between two distances and two offsets.
func (p *Picture) Patch(from, to, left, right float64, fill string) {
	patch := Shape{Points: append(p.along(from, to, left), p.along(to, from, right)...), Fill: fill, Stroke: Paper, Width: 1.5, HoldsCar: true}
	if p.add(patch); math.Abs(left+right)/2 > p.half {
		p.taken = append(p.taken, patch.Box())
	}
}

// Across draws a line over the track, with dashes of some length or none.
func (p *Picture) Across(distance, left, right float64, colour string, width, dash float64) {
	p.add(Shape{Kind: Line, Points: []complex128{p.at(distance, left), p.at(distance, right)}, Stroke: colour, Width: width, Dash: dash})
}

// Along draws a line beside the track, or on it.
func (p *Picture) Along(from, to, offset float64, colour string, width float64) {
	p.add(Shape{Kind: Line, Points: p.along(from, to, offset), Stroke: colour, Width: width})
}

// Zigzag joins some places, each a distance and an offset.
func (p *Picture) Zigzag(colour string, width float64, places ...[2]float64) {
	points := lists.Map(places, func(place [2]float64) complex128 { return p.at(place[0], place[1]) })
	p.add(Shape{Kind: Line, Points: points, Stroke: colour, Width: width})
}

// Dot draws a small disc.
func (p *Picture) Dot(distance, offset, radius float64, colour string) {
	p.add(Shape{Kind: Disc, Points: []complex128{p.at(distance, offset)}, Size: radius, Fill: colour})
}

// Label writes a text just where it is told to.
func (p *Picture) Label(distance, offset, size float64, colour string, text any) {
	label := Shape{Kind: Text, Points: []complex128{p.at(distance, offset)}, Size: size, Fill: colour, Text: fmt.Sprint(text)}
	if p.add(label); math.Abs(offset) > p.half {
		p.taken = append(p.taken, label.Box())
	}
}

// FinishLine draws the chequered line at a distance.
func (p *Picture) FinishLine(distance float64) {
	const depth = 0.07
	squares := 2 * math.Round(p.half/depth)
	for i := range int(2 * squares) {
		from, left := distance-depth*float64(i%2), p.half*(2*float64(i/2)/squares-1)
		to, right := from+depth, left+2*p.half/squares
		p.add(Shape{Points: []complex128{p.at(from, left), p.at(to, left), p.at(to, right), p.at(from, right)}, Fill: []string{Ink, Paper}[(i+i/2)%2]})
	}
}
