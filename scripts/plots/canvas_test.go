package main

import (
	"encoding/xml"
	"math"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestEachTextIsHeldToItsOwnWidth(t *testing.T) {
	canvas, face := &fittedCanvas{Canvas: vgsvg.New(100, 100)}, font.DefaultCache.Lookup(plot.DefaultFont, 10)
	labels := []string{"i", "a <text > & more", "legend+4"}
	for _, label := range labels {
		canvas.FillString(face, vg.Point{}, label)
	}
	var svg struct {
		Texts []struct {
			Width float64 `xml:"textLength,attr"`
			Label string  `xml:",chardata"`
		} `xml:"g>text"`
	}
	want.NoError(t, xml.Unmarshal(want.Must(canvas.svg()), &svg))
	want.Equal(t, "texts", len(svg.Texts), len(labels))
	for i, text := range svg.Texts {
		want.Equal(t, "label", text.Label, labels[i])
		want.Below(t, "the error in its width", math.Abs(text.Width-face.Width(labels[i]).Points()), 0.06)
	}
}
