package drawing

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
)

// room finds a place near a distance for something of a size, clear of the road and of all else that
// stands beside it. It prefers one side, which is 1 for the inside and -1 for the outside.
func (p *Picture) room(distance, side float64, size complex128) (place complex128, isNear bool) {
	const step, gap, furthest = 0.2, 0.12, 60
	if p.edges == nil {
		p.edges = p.along(0, float64(p.spaces), 0)
	}
	box, least := Box{}, math.Inf(1)
	for _, way := range []float64{side, -side} {
		for _, shift := range []float64{0, 0.5, -0.5, 1, -1, 1.5, -1.5} {
			// Beside the wrong side or space, a thing is as bad as so many steps further out.
			handicap := 2*math.Abs(way-side) + 4*math.Abs(shift)
			for out, first := 0.0, -1.0; out < furthest; out++ {
				at := p.at(distance+shift, way*(p.half+gap+step*out))
				trial := Box{at - size/2, at + size/2}
				if first < 0 && trial.distanceTo(p.at(distance+shift, 0)) >= (p.half+gap)*Unit {
					first = out
				}
				if cost := out - first + handicap; first >= 0 && cost >= least {
					break
				} else if first >= 0 && p.isFree(trial, (p.half+gap)*Unit) {
					box, least = trial, cost
				}
			}
		}
	}
	if math.IsInf(least, 1) { // so crowded that only the edge of the picture is left
		right := complex(real(p.Frame().High), imag(p.at(distance, 0)))
		box = Box{right, right + size}
	}
	p.taken = append(p.taken, box)
	return (box.Low + box.High) / 2, least <= 4
}

func (p *Picture) isFree(box Box, clearance float64) bool {
	return !slices.ContainsFunc(p.taken, box.Overlaps) && !slices.ContainsFunc(p.edges, func(at complex128) bool { return box.distanceTo(at) < clearance })
}

// pointer leads from the nearer edge of the road at a distance towards a place, and stops some way short of that.
func (p *Picture) pointer(distance float64, to complex128, short float64, colour string, width float64) {
	from := p.at(distance, p.half)
	if other := p.at(distance, -p.half); cmplx.Abs(to-other) < cmplx.Abs(to-from) {
		from = other
	}
	p.add(Shape{Kind: Line, Points: []complex128{from, to - cmplx.Rect(short, cmplx.Phase(to-from))}, Stroke: colour, Width: width})
}

// Sign puts a number in a ring beside the road, on a post, with a name below it if it has one.
func (p *Picture) Sign(distance, side, size float64, colour string, number int, name string) {
	radius, nameSize := 0.9*size, 0.6*size
	whole := complex(2.2*radius, 2.2*radius)
	if name != "" {
		label := textSize(name, nameSize)
		whole = complex(max(real(whole), real(label)), imag(whole)+imag(label))
	}
	middle, _ := p.room(distance, side, whole)
	centre := middle - complex(0, imag(whole)/2-1.1*radius)
	nameAt := middle + complex(0, 1.1*radius)
	if imag(p.at(distance, 0)) > imag(middle) { // the name goes on the side away from the post
		centre, nameAt = 2*middle-centre, 2*middle-nameAt
	}
	p.pointer(distance, centre, radius, colour, size/8)
	p.add(Shape{Kind: Disc, Points: []complex128{centre}, Size: radius, Fill: Paper, Stroke: colour, Width: size / 5})
	p.add(Shape{Kind: Text, Points: []complex128{centre}, Size: size, Fill: Ink, Text: fmt.Sprint(number)})
	if name != "" {
		p.add(Shape{Kind: Text, Points: []complex128{nameAt}, Size: nameSize, Fill: Ink, Text: name})
	}
}

// Caption writes a text beside the road, with a line to its place if there was no room near that.
func (p *Picture) Caption(distance, side, size float64, colour, text string) {
	at, isNear := p.room(distance, side, textSize(text, size))
	if !isNear {
		p.pointer(distance, at, 0.8*size, Shade, 1)
	}
	p.add(Shape{Kind: Text, Points: []complex128{at}, Size: size, Fill: colour, Text: text})
}

// Arrow shows beside the road which way the cars go at a distance.
func (p *Picture) Arrow(distance float64) {
	_, heading := p.middle(distance)
	way := cmplx.Rect(Unit/2, heading)
	at, _ := p.room(distance, -1, boxOf(way, -way).Size()+Unit/4*(1+1i))
	p.add(Shape{Kind: Line, Points: []complex128{at - way, at + way/2}, Stroke: Ink, Width: 3})
	p.add(Shape{Points: []complex128{at + way, at + way*(0.3+0.3i), at + way*(0.3-0.3i)}, Fill: Ink})
}
