package drawing

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"math/cmplx"
	"strings"

	"git.sr.ht/~sbinet/gg"
)

// unit is the length of a space in the drawing.
const unit = 40

// Colours.
const (
	Grass   = "#eef2e6"
	Asphalt = "#c9ccd1"
	Ink     = "#22262b"
	Paper   = "#ffffff"
	Kerb    = "#c62828"
	Gold    = "#b8860b"
	Water   = "#8fc1ea"
	Shade   = "#7d828a"
)

// A canvas draws along a track. A place on it is a distance, at which space n
// runs from n to n+1, and an offset in spaces, positive towards the inside of the ring.
type canvas struct {
	points  []complex128 // the middles of the spaces, a space apart on average
	inward  complex128   // turns a heading towards the inside
	notes   []complex128 // that the frame must hold too
	body    bytes.Buffer
	strokes []func(*gg.Context) // the body's main parts, for images
}

// newCanvas follows an outline or, if that has no extent, lays the track out.
func newCanvas(outline [][]int, p Plan) *canvas {
	c, length, area := new(canvas), 0.0, 0.0
	for i, point := range outline {
		before := outline[(i+len(outline)-1)%len(outline)]
		c.points = append(c.points, complex(float64(point[0]), float64(point[1])))
		length += cmplx.Abs(c.points[i] - complex(float64(before[0]), float64(before[1])))
	}
	for i := range c.points {
		c.points[i] *= complex(float64(len(outline))/length, 0)
	}
	if length == 0 {
		c.points = p.layOut()
	}
	for i, point := range c.points {
		area += imag(cmplx.Conj(point) * c.point(i+1))
	}
	c.inward = complex(0, math.Copysign(1, area))
	return c
}

func (c *canvas) point(i int) complex128 {
	return c.points[(i%len(c.points)+len(c.points))%len(c.points)]
}

// at finds a place on a cubic B-spline through the points, which smooths the jitter of whole numbers.
func (c *canvas) at(distance, offset float64) complex128 {
	whole := math.Floor(distance - 0.5)
	t := distance - 0.5 - whole
	s := 1 - t
	weights := [4]float64{s * s * s, 3*t*t*t - 6*t*t + 4, 3*s*s*s - 6*s*s + 4, t * t * t}
	slopes := [4]float64{-s * s, 3*t*t - 4*t, 4*s - 3*s*s, t * t}
	var place, heading complex128
	for i := range weights {
		p := c.point(int(whole) - 1 + i)
		place, heading = place+p*complex(weights[i]/6, 0), heading+p*complex(slopes[i], 0)
	}
	return unit * (place + cmplx.Rect(offset, cmplx.Phase(heading))*c.inward)
}

func (c *canvas) write(format string, args ...any) { fmt.Fprintf(&c.body, format+"\n", args...) }

// along lists places from one distance to another.
func (c *canvas) along(from, to, offset float64) (points line) {
	steps := math.Ceil(4 * math.Abs(to-from))
	for i := 0.0; i <= steps; i++ {
		points = append(points, c.at(from+(to-from)*i/steps, offset))
	}
	return points
}

type line []complex128

func (l line) String() string {
	var text strings.Builder
	for _, p := range l {
		fmt.Fprintf(&text, "%.1f,%.1f ", real(p), imag(p))
	}
	return text.String()
}

// Patch fills the road between two distances and two offsets.
func (c *canvas) Patch(from, to, left, right float64, fill string) {
	outline := append(c.along(from, to, left), c.along(to, from, right)...)
	c.write(`<polygon points="%s" fill="%s" stroke="%s" stroke-width="1.5"/>`, outline, fill, Paper)
	c.strokes = append(c.strokes, polygon(outline, fill), bar(c.at(from, left), c.at(from, right), 2, Paper))
}

// Across draws a line over the track. dashes is an SVG dash array.
func (c *canvas) Across(distance, left, right float64, colour string, width int, dashes string) {
	a, b := c.at(distance, left), c.at(distance, right)
	c.write(`<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" stroke-width="%d" stroke-dasharray="%s"/>`, real(a), imag(a), real(b), imag(b), colour, width, dashes)
	c.strokes = append(c.strokes, bar(a, b, float64(width), colour))
}

// Label writes a short text that needs no escaping.
func (c *canvas) Label(distance, offset float64, size int, colour string, text any) {
	p := c.at(distance, offset)
	c.write(`<text x="%.1f" y="%.1f" font-size="%d" fill="%s">%v</text>`, real(p), imag(p)+0.35*float64(size), size, colour, text)
	c.strokes = append(c.strokes, lettering(p, float64(size), colour, fmt.Sprint(text)))
}

// Sign is a label in a ring.
func (c *canvas) Sign(distance, offset float64, size int, ring string, text any) {
	p := c.at(distance, offset)
	c.write(`<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s" stroke="%s" stroke-width="%d"/>`, real(p), imag(p), 0.85*float64(size), Paper, ring, size/5)
	c.strokes = append(c.strokes, disc(p, 0.95*float64(size), ring), disc(p, 0.75*float64(size), Paper))
	c.Label(distance, offset, size, Ink, text)
}

// FinishLine draws the chequered line at a distance, and an arrow the way that the cars go.
func (c *canvas) FinishLine(distance, half float64) {
	c.Across(distance, -half, half, Paper, 8, "none")
	c.Across(distance, -half, half, Ink, 8, "6")
	tip, left, right := c.at(distance+1.5, -half-0.7), c.at(distance+1.1, -half-0.55), c.at(distance+1.1, -half-0.85)
	c.write(`<polyline points="%s" fill="none" stroke="%s" stroke-width="3"/>`, c.along(distance, distance+1.2, -half-0.7), Ink)
	c.write(`<path d="M%.1f %.1fL%.1f %.1fL%.1f %.1fz" fill="%s"/>`, real(tip), imag(tip), real(left), imag(left), real(right), imag(right), Ink)
}

// Outside is 1 or -1: the sign of the offsets on the outside of the curve at a distance.
func (c *canvas) Outside(distance float64) float64 {
	here := c.at(distance, 0)
	turn := (c.at(distance+1.5, 0) - here) * cmplx.Conj(here-c.at(distance-1.5, 0))
	return -math.Copysign(1, imag(turn)*imag(c.inward))
}

// Spot is where a car stands.
func (c *canvas) Spot(distance, offset float64) Spot {
	p, heading := c.at(distance, offset), c.at(distance+0.1, 0)-c.at(distance-0.1, 0)
	return Spot{math.Round(real(p)), math.Round(imag(p)), math.Round(cmplx.Phase(heading) * 180 / math.Pi)}
}

// frame returns the corners of the drawing.
func (c *canvas) frame(half float64) (low, high complex128) {
	low, high = bounds(c.points)
	margin := complex(half+1.5, half+1.5)
	corners := []complex128{low - margin, high + margin}
	for _, note := range c.notes {
		corners = append(corners, note-(1.7+1i), note+(1.7+1i))
	}
	low, high = bounds(corners)
	return unit * low, unit * high
}

// svg frames the drawing, with a title and some lines below it.
func (c *canvas) svg(half float64, title string, lines ...string) []byte {
	const lineHeight, leastWidth = 22, 760
	low, high := c.frame(half)
	width, height := max(real(high-low), leastWidth), imag(high-low)+lineHeight*float64(len(lines)+2)
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %.0f" font-family="sans-serif">`+"\n<title>%s</title>\n", width, height, escaped(title))
	fmt.Fprintf(&out, `<rect width="100%%" height="100%%" fill="%s"/>`+"\n", Grass)
	fmt.Fprintf(&out, `<g transform="translate(%.1f %.1f)" text-anchor="middle" stroke-linejoin="round">`+"\n%s</g>\n", (width-real(high+low))/2, -imag(low), &c.body)
	for i, line := range append([]string{title}, lines...) {
		style := `font-size="14"`
		if i == 0 {
			style = `font-size="20" font-weight="bold"`
		}
		fmt.Fprintf(&out, `<text x="20" y="%.0f" %s fill="%s">%s</text>`+"\n", imag(high-low)+lineHeight*float64(i)+10, style, Ink, escaped(line))
	}
	return append(out.Bytes(), "</svg>\n"...)
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a builder cannot fail
	return out.String()
}
