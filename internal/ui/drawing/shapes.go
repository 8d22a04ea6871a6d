package drawing

import (
	"math"
	"strings"
	"unicode"
)

// Unit is the length of a space in a picture.
const Unit = 40

// Colours.
const (
	Grass   = "#eef2e6"
	Asphalt = "#c9ccd1"
	Ink     = "#22262b"
	Paper   = "#ffffff"
	Kerb    = "#c62828"
	Gold    = "#b8860b"
	Water   = "#8fc1ea"
	Shade   = "#9da2aa"
	Sand    = "#e6cf9a"
	Green   = "#2e7d32"
	Violet  = "#6a1b9a"
)

// A Kind says what the points of a [Shape] are.
type Kind uint8

// The kinds of shape.
const (
	Polygon Kind = iota
	Line
	Disc // at one point, with Size for its radius
	Text // centred on one point, with Size for that of its font
)

// A Shape is one part of a picture. A point is x + iy, with y running down. A colour may be empty.
type Shape struct {
	Kind         Kind
	Points       []complex128
	Fill, Stroke string
	// Width is that of the stroke, and Dash the length of its dashes, if it has any.
	Width, Dash, Size float64
	Text              string
	// HoldsCar marks a polygon on which a car stands.
	HoldsCar bool
}

// A Box is an upright rectangle.
type Box struct{ Low, High complex128 }

func boxOf(points ...complex128) Box {
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = complex(min(real(low), real(p)), min(imag(low), imag(p))), complex(max(real(high), real(p)), max(imag(high), imag(p)))
	}
	return Box{low, high}
}

// Size is the width + i times the height.
func (b Box) Size() complex128 { return b.High - b.Low }

func (b Box) grown(by complex128) Box { return Box{b.Low - by, b.High + by} }

// Overlaps reports whether two boxes share any area.
func (b Box) Overlaps(other Box) bool {
	return real(b.Low) < real(other.High) && real(other.Low) < real(b.High) && imag(b.Low) < imag(other.High) && imag(other.Low) < imag(b.High)
}

func (b Box) distanceTo(p complex128) float64 {
	return math.Hypot(max(real(b.Low-p), real(p-b.High), 0), max(imag(b.Low-p), imag(p-b.High), 0))
}

// Box holds all of the shape.
func (s *Shape) Box() Box {
	reach := complex(s.Width/2, s.Width/2)
	switch s.Kind {
	case Disc:
		reach += complex(s.Size, s.Size)
	case Text:
		reach = textSize(s.Text, s.Size) / 2
	case Polygon, Line:
	}
	return boxOf(s.Points...).grown(reach)
}

// textSize errs on the wide side, as the viewer picks the font.
func textSize(text string, size float64) complex128 {
	ems := 0.0
	for _, r := range text {
		switch {
		case r >= 0x0900 || strings.ContainsRune("MWmw@%ÆŒæœЖШЩЮМжшщю", r):
			ems += 1.1
		case unicode.IsUpper(r):
			ems += 0.82
		case strings.ContainsRune(" iljtfr.,'", r):
			ems += 0.45
		default:
			ems += 0.68
		}
	}
	return complex(ems*size, 1.15*size)
}

// Baseline is how far below its point a text stands, in sizes of its font.
const Baseline = 0.35
