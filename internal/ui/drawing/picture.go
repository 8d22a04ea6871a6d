// Package drawing draws circuits as SVG and as images, and lays out those that have no outline.
package drawing

import (
	"fmt"
	"math"
)

// A Picture is a circuit, drawn.
type Picture struct {
	*canvas
	half  float64 // the road's width, halved
	title string
	// Key has the lines below the title.
	Key []string
	// Spots has, for each space or row, where a car stands in each lane. A game may add places beside the track.
	Spots [][]Spot
}

// A Spot is a place in a picture, with the way that a car there points, in degrees.
type Spot struct {
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Heading float64 `json:"heading"`
}

// New starts a picture of a road whose width is twice half. Without an outline it lays the plan out.
func New(title string, half float64, outline [][]int, plan Plan) *Picture {
	return &Picture{canvas: newCanvas(outline, plan), half: half, title: title}
}

// SVG is the picture as a file, with its title and key.
func (p *Picture) SVG() []byte { return p.svg(p.half, p.title, p.Key...) }

// Bare is the picture alone, to put in a page.
func (p *Picture) Bare() string {
	low, high := p.frame(p.half)
	size := high - low
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="%.0f %.0f %.0f %.0f" role="img" aria-label="%s" font-family="sans-serif" text-anchor="middle" stroke-linejoin="round">`+
		`<rect x="%.0[1]f" y="%.0[2]f" width="100%%" height="100%%" fill="%[6]s"/>%[7]s</svg>`, real(low), imag(low), real(size), imag(size), escaped(p.title), Grass, &p.body)
}

// Annotate puts a ring on a space, whose area grows with a weight of about 1, and some lines of text beside it.
func (p *Picture) Annotate(space int, weight float64, lines ...string) {
	const size = 21
	at := float64(space)
	ring, note := p.at(at, 0), p.at(at, p.Outside(at)*(p.half+2.7))
	p.write(`<circle cx="%.1f" cy="%.1f" r="%.1f" fill="%s" fill-opacity=".35"/>`, real(ring), imag(ring), unit*math.Sqrt(min(weight, 6)), Kerb)
	for i, line := range lines {
		p.write(`<text x="%.1f" y="%.1f" font-size="%d" fill="%s" stroke="%s" stroke-width="5" paint-order="stroke">%s</text>`,
			real(note), imag(note)+size*(float64(i)-float64(len(lines))/2+0.85), size, Ink, Paper, escaped(line))
	}
	p.notes = append(p.notes, note/unit)
}

// Sharpness grades a corner by its limit, between the slowest and the fastest that are usual.
func Sharpness(limit, slowest, fastest int) float64 {
	return max(0, min(1, float64(fastest-limit)/float64(fastest-slowest)))
}
