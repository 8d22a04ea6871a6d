package drawing

import (
	"fmt"
	"image"
	"math"
	"math/cmplx"
	"slices"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"git.sr.ht/~sbinet/gg"
)

func polygon(outline line, colour string) func(*gg.Context) {
	return func(dc *gg.Context) {
		for _, p := range outline {
			dc.LineTo(real(p), imag(p))
		}
		dc.SetHexColor(colour)
		dc.Fill()
	}
}

func bar(from, to complex128, width float64, colour string) func(*gg.Context) {
	side := cmplx.Rect(width/2, cmplx.Phase(to-from)+math.Pi/2)
	return polygon(line{from + side, to + side, to - side, from - side}, colour)
}

func disc(centre complex128, radius float64, colour string) func(*gg.Context) {
	return func(dc *gg.Context) {
		dc.DrawCircle(real(centre), imag(centre), radius)
		dc.SetHexColor(colour)
		dc.Fill()
	}
}

// lettering needs a face of letterSize, which it scales.
func lettering(centre complex128, size float64, colour, text string) func(*gg.Context) {
	return func(dc *gg.Context) {
		dc.Push()
		defer dc.Pop()
		dc.ScaleAbout(size/letterSize, size/letterSize, real(centre), imag(centre))
		dc.SetHexColor(colour)
		dc.DrawStringAnchored(text, real(centre), imag(centre)+0.35*letterSize, 0.5, 0)
	}
}

const letterSize = 24

var carColours = []string{"#c62828", "#1565c0", "#2e7d32", "#ef6c00", "#6a1b9a", "#37474f", "#00838f", "#ad1457", "#795548"}

// A Camera takes images of cars on one circuit. It is not safe for concurrent use.
type Camera struct {
	*Picture
	dc    *gg.Context
	track []byte // the pixels without cars
	scale float64
}

// NewCamera returns one for images of a size.
func NewCamera(p *Picture, width, height int) (*Camera, error) {
	low, high := p.frame(p.half)
	dc, scale := gg.NewContext(width, height), min(float64(width)/real(high-low), float64(height)/imag(high-low))
	if err := dc.LoadFontFaceFromBytes(liberationsansbold.TTF, letterSize); err != nil {
		return nil, err
	}
	dc.SetHexColor(Grass)
	dc.Clear()
	dc.Translate(float64(width)/2, float64(height)/2)
	dc.Scale(scale, scale)
	dc.Translate(-real(low+high)/2, -imag(low+high)/2)
	for _, stroke := range p.strokes {
		stroke(dc)
	}
	return &Camera{p, dc, slices.Clone(dc.Image().(*image.RGBA).Pix), scale}, nil
}

// Image shows cars, each at the spot given for its seat and with that seat's number from 1. The next call overwrites it.
func (c *Camera) Image(cars map[int]Spot) *image.RGBA {
	frame, radius := c.dc.Image().(*image.RGBA), max(0.27*unit, 7/c.scale)
	copy(frame.Pix, c.track)
	for seat, colour := range carColours {
		if spot, ok := cars[seat]; ok {
			at := complex(spot.X, spot.Y)
			disc(at, 1.15*radius, Paper)(c.dc)
			disc(at, radius, colour)(c.dc)
			lettering(at, 1.5*radius, Paper, fmt.Sprint(seat+1))(c.dc)
		}
	}
	return frame
}
