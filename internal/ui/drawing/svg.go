package drawing

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strings"
)

func (s *Shape) writeSVG(out *bytes.Buffer) {
	paint := fmt.Sprintf(`fill="%s"`, cmp.Or(s.Fill, "none"))
	if s.Stroke != "" {
		paint += fmt.Sprintf(` stroke="%s" stroke-width="%.3g"`, s.Stroke, s.Width)
	}
	if s.Dash > 0 {
		paint += fmt.Sprintf(` stroke-dasharray="%.3g"`, s.Dash)
	}
	switch x, y := real(s.Points[0]), imag(s.Points[0]); s.Kind {
	case Disc:
		fmt.Fprintf(out, `<circle cx="%.1f" cy="%.1f" r="%.1f" %s/>`+"\n", x, y, s.Size, paint)
	case Text:
		fmt.Fprintf(out, `<text x="%.1f" y="%.1f" font-size="%.3g" %s>%s</text>`+"\n", x, y+Baseline*s.Size, s.Size, paint, escaped(s.Text))
	case Polygon, Line:
		fmt.Fprintf(out, `<%s points="`, map[Kind]string{Polygon: "polygon", Line: "polyline"}[s.Kind])
		for _, p := range s.Points {
			fmt.Fprintf(out, "%.1f,%.1f ", real(p), imag(p))
		}
		fmt.Fprintf(out, `" %s/>`+"\n", paint)
	}
}

func svgOf(shapes []Shape) *bytes.Buffer {
	var out bytes.Buffer
	for i := range shapes {
		shapes[i].writeSVG(&out)
	}
	return &out
}

// SVG is the picture as a file, with its title and key.
func (p *Picture) SVG() []byte {
	const lineHeight, margin, titleSize, keySize = 22, 20, 20, 14
	frame := p.Frame()
	width, bottom := max(real(frame.Size()), real(textSize(p.Title, titleSize))+2*margin), imag(frame.Size())
	for _, line := range p.Key {
		width = max(width, real(textSize(line, keySize))*0.9+2*margin)
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %.0f" font-family="sans-serif">`+"\n<title>%s</title>\n", width, bottom+lineHeight*float64(len(p.Key)+2), escaped(p.Title))
	fmt.Fprintf(&out, `<rect width="100%%" height="100%%" fill="%s"/>`+"\n", Grass)
	fmt.Fprintf(&out, `<g transform="translate(%.1f %.1f)" text-anchor="middle" stroke-linejoin="round">`+"\n%s</g>\n", (width-real(frame.High+frame.Low))/2, -imag(frame.Low), svgOf(p.Shapes))
	for i, line := range append([]string{p.Title}, p.Key...) {
		style := fmt.Sprintf(`font-size="%d"`, keySize)
		if i == 0 {
			style = fmt.Sprintf(`font-size="%d" font-weight="bold"`, titleSize)
		}
		fmt.Fprintf(&out, `<text x="%d" y="%.0f" %s fill="%s">%s</text>`+"\n", margin, bottom+lineHeight*float64(i)+10, style, Ink, escaped(line))
	}
	return append(out.Bytes(), "</svg>\n"...)
}

// Bare is the picture alone, to put in a page.
func (p *Picture) Bare() string { return p.inline(p.Shapes) }

func (p *Picture) inline(shapes []Shape) string {
	frame := frameOf(shapes)
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="%.0f %.0f %.0f %.0f" role="img" aria-label="%s" font-family="sans-serif" text-anchor="middle" stroke-linejoin="round">`+
		`<rect x="%.0[1]f" y="%.0[2]f" width="100%%" height="100%%" fill="%[6]s"/>%[7]s</svg>`,
		real(frame.Low), imag(frame.Low), real(frame.Size()), imag(frame.Size()), escaped(p.Title), Grass, svgOf(shapes))
}

// Density is a small map for a page: the bare road with a disc on each space, whose area grows with its value. Some spaces are numbered.
func (p *Picture) Density(values []float64, colour string, numbered []int) string {
	const widest = 0.95 * Unit
	small := &Picture{road: p.road, half: 1, Title: p.Title}
	road := p.along(0, float64(p.spaces), 0)
	small.add(Shape{Kind: Line, Points: road, Stroke: Grass, Width: 2 * widest}) // so that all maps of a circuit have one frame
	small.add(Shape{Kind: Line, Points: road, Stroke: Asphalt, Width: Unit / 2})
	for space, value := range values {
		if share := value / slices.Max(values); share > 0.005 {
			small.add(Shape{Kind: Disc, Points: []complex128{p.at(float64(space)+0.5, 0)}, Size: widest * math.Sqrt(share), Fill: colour + "b0"})
		}
	}
	small.Across(0, -0.8, 0.8, Ink, 8, 0)
	for _, space := range numbered {
		small.Caption(float64(space), small.Outside(float64(space)), 44, Ink, fmt.Sprint(space))
	}
	return p.inline(small.Shapes)
}

func escaped(text string) string {
	var out strings.Builder
	_ = xml.EscapeText(&out, []byte(text)) // a builder cannot fail
	return out.String()
}
