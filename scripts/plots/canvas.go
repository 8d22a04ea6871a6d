package main

import (
	"bytes"
	"fmt"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A fittedCanvas holds each text to the width that it was laid out for. In a wider font the labels would run into their bars.
type fittedCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func (c *fittedCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.widths = append(c.widths, face.Width(text))
	c.Canvas.FillString(face, at, text)
}

func (c *fittedCanvas) svg() ([]byte, error) {
	var plain bytes.Buffer
	if _, err := c.WriteTo(&plain); err != nil {
		return nil, err
	}
	parts := bytes.Split(plain.Bytes(), []byte("<text "))
	svg := bytes.Clone(parts[0])
	for i, part := range parts[1:] {
		svg = fmt.Appendf(svg, `<text textLength="%.1f" lengthAdjust="spacingAndGlyphs" %s`, c.widths[i].Points(), part)
	}
	// Arial has the same widths, and more readers have it.
	return bytes.ReplaceAll(svg, []byte("Liberation Sans"), []byte("Liberation Sans,Arial,Helvetica,sans-serif")), nil
}
