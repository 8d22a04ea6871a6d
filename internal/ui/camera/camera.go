// Package camera draws cars on a circuit as images.
package camera

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"git.sr.ht/~sbinet/gg"

	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

const letterSize = 24

var carColours = []string{"#c62828", "#1565c0", "#2e7d32", "#ef6c00", "#6a1b9a", "#37474f", "#00838f", "#ad1457", "#795548"}

// A Camera takes images of cars on one circuit. It is not safe for concurrent use.
type Camera struct {
	*drawing.Picture
	dc    *gg.Context
	track []byte // the pixels without cars
	scale float64
}

// New returns one for images of a size.
func New(p *drawing.Picture, width, height int) (*Camera, error) {
	frame := p.Frame()
	dc, scale := gg.NewContext(width, height), min(float64(width)/real(frame.Size()), float64(height)/imag(frame.Size()))
	if err := dc.LoadFontFaceFromBytes(liberationsansbold.TTF, letterSize); err != nil {
		return nil, err
	}
	dc.SetHexColor(drawing.Grass)
	dc.Clear()
	dc.Translate(float64(width)/2, float64(height)/2)
	dc.Scale(scale, scale)
	dc.Translate(-real(frame.Low+frame.High)/2, -imag(frame.Low+frame.High)/2)
	c := &Camera{Picture: p, dc: dc, scale: scale}
	for _, shape := range p.Shapes {
		c.paint(shape)
	}
	c.track = slices.Clone(dc.Image().(*image.RGBA).Pix)
	return c, nil
}

func (c *Camera) paint(s drawing.Shape) {
	dc, x, y := c.dc, real(s.Points[0]), imag(s.Points[0])
	dc.SetHexColor(cmp.Or(s.Fill, s.Stroke))
	switch s.Kind {
	case drawing.Text:
		dc.Push()
		defer dc.Pop()
		dc.ScaleAbout(s.Size/letterSize, s.Size/letterSize, x, y)
		dc.DrawStringAnchored(s.Text, x, y+drawing.Baseline*letterSize, 0.5, 0)
	case drawing.Disc:
		dc.DrawCircle(x, y, s.Size)
	case drawing.Polygon, drawing.Line:
		for _, p := range s.Points {
			dc.LineTo(real(p), imag(p))
		}
		if s.Kind == drawing.Polygon {
			dc.ClosePath()
		}
	}
	if s.Fill != "" {
		dc.FillPreserve()
	}
	if s.Stroke != "" {
		dc.SetHexColor(s.Stroke)
		dc.SetLineCapButt()
		dc.SetLineWidth(s.Width * c.scale) // gg does not scale strokes
		dc.SetDash(lists.NonZero(s.Dash * c.scale)...)
		dc.StrokePreserve()
	}
	dc.ClearPath()
}

// Image shows cars, each at the spot given for its seat and with that seat's number from 1. The next call overwrites it.
func (c *Camera) Image(cars map[int]drawing.Spot) *image.RGBA {
	frame, radius := c.dc.Image().(*image.RGBA), max(0.27*drawing.Unit, 7/c.scale)
	copy(frame.Pix, c.track)
	for seat, colour := range carColours {
		if spot, ok := cars[seat]; ok {
			at := []complex128{complex(spot.X, spot.Y)}
			c.paint(drawing.Shape{Kind: drawing.Disc, Points: at, Size: 1.15 * radius, Fill: drawing.Paper})
			c.paint(drawing.Shape{Kind: drawing.Disc, Points: at, Size: radius, Fill: colour})
			c.paint(drawing.Shape{Kind: drawing.Text, Points: at, Size: 1.5 * radius, Fill: drawing.Paper, Text: fmt.Sprint(seat + 1)})
		}
	}
	return frame
}
