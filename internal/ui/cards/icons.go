package cards

import (
	"strings"

	"codeberg.org/go-pdf/fpdf"
)

// A colour has its red, green and blue. No meaning rests on one alone: each also has its shape or its number, so a grey print plays the same.
type colour [3]int

var (
	black, white     = colour{}, colour{255, 255, 255}
	payRed, coolBlue = colour{190, 35, 35}, colour{25, 90, 165}
	riskYellow       = colour{255, 205, 50}
	slate, stripe    = colour{45, 55, 70}, colour{236, 238, 241}
)

// painted draws with a fill, a stroke and a colour of text, and then goes back to black.
func (p *printer) painted(fill, stroke, text colour, draw func()) {
	set := func(fill, stroke, text colour) {
		p.SetFillColor(fill[0], fill[1], fill[2])
		p.SetDrawColor(stroke[0], stroke[1], stroke[2])
		p.SetTextColor(text[0], text[1], text[2])
	}
	set(fill, stroke, text)
	draw()
	set(black, black, black)
}

// Each icon is about iconSize across, round a point.
const iconSize = 6.0

func (p *printer) label(x, y, size float64, text string) {
	p.TextLine(x-iconSize, y-iconSize/2, 2*iconSize, iconSize, bold, size, "C", text)
}

// costIcon is a solid disc for what is paid, and an open square for what is regained.
func (p *printer) costIcon(x, y float64, cost int8) {
	p.SetLineWidth(0.4)
	if cost > 0 {
		p.painted(payRed, payRed, white, func() { p.Circle(x, y, iconSize/2, "F"); p.label(x, y, 9, signed(-cost)) })
	} else if cost < 0 {
		p.painted(white, coolBlue, coolBlue, func() {
			p.RoundedRect(x-iconSize/2+0.2, y-iconSize/2+0.4, iconSize-0.4, iconSize-0.8, 1, "1234", "FD")
			p.label(x, y, 9, signed(-cost))
		})
	}
}

func (p *printer) riskIcon(x, y float64) {
	p.SetLineWidth(0.3)
	p.painted(riskYellow, black, black, func() {
		p.Polygon([]fpdf.PointType{{X: x, Y: y - 2.7}, {X: x + 2.6, Y: y + 2.3}, {X: x - 2.6, Y: y + 2.3}}, "FD")
		p.label(x, y+0.6, 9, "!")
	})
}

// roadIcon is a stretch of road that is straight, or bends.
func (p *printer) roadIcon(x, y float64, bends bool) {
	p.SetLineWidth(0.5)
	for _, side := range []float64{-0.9, 0.9} {
		if bends {
			p.Arc(x+1.8, y+1.8, 2.9+side, 2.9+side, 0, 90, 180, "D")
		} else {
			p.Line(x+side, y-2, x+side, y+2)
		}
	}
}

// back is the same for all cards, and symmetrical on the sheet, so it lines up whichever way the paper is turned.
func (p *printer) back(x, y float64) {
	const square = inner / 10
	p.painted(slate, slate, white, func() {
		p.RoundedRect(x+border, y+border, inner, cardHeight-2*border, 3, "1234", "F")
		p.TextLine(x+border, y+26, inner, 10, bold, 22, "C", strings.ToUpper(p.game))
		p.TextLine(x+border, y+53, inner, 8, regular, 13, "C", "AUTOMA")
	})
	p.painted(white, white, white, func() {
		for i := range 10 {
			p.Rect(x+border+float64(i)*square, y+cardHeight/2-float64(i%2)*square, square, square, "F")
		}
	})
}
