package cards

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// A deckPrinter prints an [automa.Design].
type deckPrinter struct {
	*printer
	words *adapter.DeckSheet
}

func (p *deckPrinter) print() {
	p.ruleSheet()
	var faces []face
	for card := range engine.DeckCards {
		faces = append(faces, func(x, y float64) { p.card(x, y, card) })
	}
	faces = append(faces, p.reference, p.tracker)
	for i := range p.file.Circuits {
		faces = append(faces, func(x, y float64) { p.circuitCard(x, y, &p.file.Circuits[i]) })
	}
	p.sheets(faces)
	p.sheets(slices.Repeat([]face{p.back}, across*down))
}

// The columns of a card, from its left border.
const straightColumn, cornerColumn = 8.0, 29.0

func (p *deckPrinter) card(x, y float64, card int) {
	const top, height = 13.0, 8.35
	x, y = x+border, y+border
	p.heading(x, y, fmt.Sprint("Card ", card+1))
	p.painted(slate, white, white, func() {
		p.Rect(x, y+6, inner, 6.5, "F")
		p.TextLine(x+0.8, y+6, straightColumn, 6.5, bold, 6.5, "L", "CAR")
		p.roadIcon(x+straightColumn+2, y+9.25, false)
		p.TextLine(x+straightColumn+4.5, y+6, 16, 6.5, bold, 7.5, "L", "STRAIGHT")
		p.roadIcon(x+cornerColumn+4, y+9.25, true)
		p.TextLine(x+cornerColumn+7, y+6, 18, 6.5, bold, 7.5, "L", "CORNER")
	})
	for row := range engine.DeckRows {
		move, middle := p.file.Moves[engine.MoveOn(card, row)], y+top+(float64(row)+0.5)*height
		if row%2 == 1 {
			p.painted(stripe, black, black, func() { p.Rect(x, middle-height/2, inner, height, "F") })
		}
		p.label(x+3.2, middle, 10, fmt.Sprint(row+1))
		p.label(x+straightColumn+5.5, middle, 16, signed(move.Straight))
		p.costIcon(x+straightColumn+15, middle, move.StraightCost)
		p.label(x+cornerColumn+6, middle, 16, signed(move.Corner))
		if p.costIcon(x+cornerColumn+15.5, middle, move.CornerCost); move.Risk {
			p.riskIcon(x+cornerColumn+22.3, middle)
		}
	}
	p.SetLineWidth(0.2)
	for _, column := range []float64{straightColumn - 1, cornerColumn} {
		p.Line(x+column, y+top, x+column, y+top+engine.DeckRows*height)
	}
}

func (p *deckPrinter) reference(x, y float64) {
	x, y = x+border, y+border
	p.heading(x, y, "Reference")
	p.painted(slate, white, white, func() { p.banner(x, y+6, inner, 5, 8, "ONE FLIP A ROUND, FOR ALL CARS") })
	p.steps(x, y+13, inner, 7.5, 3.15, lists.Map(p.turn(), func(s adapter.TurnStep) string { return s.Title + ". " + s.Brief }))
}

// tracker has room for several cars' markers on each figure.
func (p *deckPrinter) tracker(x, y float64) {
	const columns, height = 3, 13.6
	x, y = x+border, y+border
	p.heading(x, y, "Tracker")
	p.painted(slate, white, white, func() { p.banner(x, y+6, inner, 5, 8, strings.ToUpper(p.words.Gauge)+": A MARKER FOR EACH CAR") })
	p.SetLineWidth(0.2)
	for figure := range engine.MaxGauge + 1 {
		left, top, warmth := x+float64(figure%columns)*inner/columns, y+12+float64(figure/columns)*height, max(0, 3-figure)
		p.painted(colour{255, 255 - 22*warmth, 255 - 26*warmth}, black, black, func() {
			p.Rect(left, top, inner/columns, height, "FD")
			p.label(left+3.5, top+3, 11, fmt.Sprint(figure))
		})
	}
}

// figuresOf lists a circuit card's figures that apply, each in the capitals by which the rule sheet calls it.
func (p *deckPrinter) figuresOf(c *automa.Card) (figures []string) {
	for _, f := range []struct {
		name  string
		value int8
	}{{"FULL", c.Gauge}, {"LIFT", c.Lift}, {"RESERVE", p.file.Reserve}, {"SPRINT", c.Sprint}, {"LAUNCH", c.Launch}, {"START", c.Start}, {"SECOND", c.Second}} {
		if f.value != 0 || f.name == "LIFT" {
			figures = append(figures, fmt.Sprint(f.name, " ", f.value))
		}
	}
	return figures
}

func leftOut(trim int8) string {
	first, last := 1, int(trim)
	if trim < 0 {
		first, last = engine.DeckCards+int(trim)+1, engine.DeckCards
	}
	switch {
	case trim == 0:
		return "Use all the cards."
	case first == last:
		return fmt.Sprintf("Leave out card %d.", first)
	}
	return fmt.Sprintf("Leave out cards %d to %d.", first, last)
}

func (p *deckPrinter) circuitCard(x, y float64, c *automa.Card) {
	const tableTop, columns = 31.0, 6
	x, y = x+border, y+border
	p.heading(x, y, fmt.Sprint("Level ", c.Level))
	p.painted(payRed, white, white, func() { p.banner(x, y+6, inner, 6.5, 11, pdf.OneLine(c.Circuit)) })
	p.TextLine(x, y+13, inner, 4, regular, 7.5, "L", pdf.OneLine(words.Joined(words.Counted(c.Laps, "lap"), c.Rules)))
	p.TextLine(x, y+16.5, inner, 4, regular, 7.5, "L", leftOut(c.Trim))
	for i, figure := range p.figuresOf(c) {
		p.TextLine(x+float64(i%3)*inner/3, y+21+float64(i/3)*4.3, inner/3+1, 4.3, bold, 8.5, "L", figure)
	}

	height := min(7, (cardHeight-2*border-tableTop)/float64(len(c.Corners)+1))
	cells := func(row int, style string, size float64, texts ...string) {
		for i, text := range texts {
			p.TextLine(x+float64(i)*inner/columns-1, y+tableTop+float64(row)*height, inner/columns+2, height, style, min(size, 2.4*height), "C", text)
		}
	}
	p.painted(slate, white, white, func() {
		p.Rect(x, y+tableTop, inner, height, "F")
		cells(0, bold, 6, "CORNER", "ZONE", "SPEED", "PACE", "LAST", "LINK")
	})
	for i, k := range c.Corners {
		if i%2 == 1 {
			p.painted(stripe, black, black, func() { p.Rect(x, y+tableTop+float64(i+1)*height, inner, height, "F") })
		}
		place, zone, speed, link := fmt.Sprintf("%d (%d)", k.At, k.Limit), fmt.Sprint(k.Zone), fmt.Sprint(k.Speed), ""
		if c.Relative {
			place, zone, speed = "any", signed(k.Zone), signed(k.Speed)
		}
		if k.Link {
			link = "↓"
		}
		cells(i+1, regular, 7, place)
		cells(i+1, bold, 11, "", zone, speed, fmt.Sprint(k.Pace), fmt.Sprint(k.LastPace), link)
	}
	if c.Relative {
		p.Paragraph(x, y+tableTop+2*height+1, inner, 7.5, 3.3, "Add each corner's "+p.words.Limit+" to ZONE and SPEED.")
	}
}
