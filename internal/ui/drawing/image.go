package drawing

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/cmplx"
	"slices"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A shape is a filled outline or, if it has a text, that text about the outline's one point.
type shape struct {
	outline line
	colour  string
	text    string
	size    float64
}

func bar(from, to complex128, width float64, colour string) shape {
	side := cmplx.Rect(width/2, cmplx.Phase(to-from)+math.Pi/2)
	return shape{outline: line{from + side, to + side, to - side, from - side}, colour: colour}
}

func disc(centre complex128, radius float64, colour string) shape {
	const sides = 24
	s := shape{colour: colour}
	for i := range sides {
		s.outline = append(s.outline, centre+cmplx.Rect(radius, 2*math.Pi*float64(i)/sides))
	}
	return s
}

var carColours = [...]string{"#c62828", "#1565c0", "#2e7d32", "#ef6c00", "#6a1b9a", "#37474f"}

// A Camera takes images of cars on one circuit. It is not safe for concurrent use.
type Camera struct {
	*Picture
	track         *image.RGBA
	origin, scale complex128
	typeface      *opentype.Font
}

// NewCamera returns one for images of a size.
func NewCamera(p *Picture, width, height int) (*Camera, error) {
	typeface, err := opentype.Parse(liberationsansbold.TTF)
	if err != nil {
		return nil, err
	}
	low, high := p.frame(p.half)
	scale := complex(min(float64(width)/real(high-low), float64(height)/imag(high-low)), 0)
	c := &Camera{p, image.NewRGBA(image.Rect(0, 0, width, height)), (low+high)/2 - complex(float64(width), float64(height))/2/scale, scale, typeface}
	draw.Draw(c.track, c.track.Rect, paint(grass), image.Point{}, draw.Src)
	return c, c.draw(c.track, p.shapes)
}

// Image shows cars, each at the spot given for its seat and with that seat's number from 1.
func (c *Camera) Image(cars map[int]Spot) (*image.RGBA, error) {
	var shapes []shape
	radius := max(0.27*unit, 7/real(c.scale))
	for seat, colour := range carColours {
		if spot, ok := cars[seat]; ok {
			at := complex(spot.X, spot.Y)
			shapes = append(shapes, disc(at, 1.15*radius, paper), disc(at, radius, colour), shape{line{at}, paper, fmt.Sprint(seat + 1), 1.5 * radius})
		}
	}
	frame := *c.track
	frame.Pix = slices.Clone(frame.Pix)
	return &frame, c.draw(&frame, shapes)
}

func (c *Camera) draw(dst *image.RGBA, shapes []shape) error {
	var raster vector.Rasterizer
	for _, s := range shapes {
		points := make(line, len(s.outline))
		for i, p := range s.outline {
			points[i] = (p - c.origin) * c.scale
		}
		if s.text != "" {
			if err := c.letter(dst, s, points[0]); err != nil {
				return err
			}
			continue
		}
		low, high := bounds(points)
		box := image.Rect(int(real(low)), int(imag(low)), int(real(high))+1, int(imag(high))+1).Intersect(dst.Rect)
		within := func(p complex128) (x, y float32) {
			return float32(real(p)) - float32(box.Min.X), float32(imag(p)) - float32(box.Min.Y)
		}
		raster.Reset(box.Dx(), box.Dy())
		raster.MoveTo(within(points[len(points)-1]))
		for _, p := range points {
			raster.LineTo(within(p))
		}
		raster.Draw(dst, box, paint(s.colour), image.Point{})
	}
	return nil
}

func (c *Camera) letter(dst *image.RGBA, s shape, at complex128) error {
	size := s.size * real(c.scale)
	face, err := opentype.NewFace(c.typeface, &opentype.FaceOptions{Size: size, DPI: 72})
	if err != nil {
		return err
	}
	pen := font.Drawer{Dst: dst, Src: paint(s.colour), Face: face}
	pen.Dot = fixed.Point26_6{X: fixed.Int26_6(64*real(at)) - pen.MeasureString(s.text)/2, Y: fixed.Int26_6(64 * (imag(at) + 0.35*size))}
	pen.DrawString(s.text)
	return nil
}

func paint(colour string) image.Image {
	c := color.RGBA{A: 255}
	_, _ = fmt.Sscanf(colour, "#%02x%02x%02x", &c.R, &c.G, &c.B) // the colours are this package's constants
	return image.NewUniform(c)
}
