package cards

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

// This file and first_sheet.go print a deck of the first design, in black and white.

type firstPrinter struct {
	*printer
	*engine.Automa
	words adapter.Wording
}

func (p *firstPrinter) print() {
	p.ruleSheet()
	var faces []face
	for i := range p.Cards {
		faces = append(faces, func(x, y float64) { p.card(x, y, i) })
	}
	p.sheets(append(faces, p.reference))
}

// figure is a labelled number in a frame.
func (p *firstPrinter) figure(x, y, width float64, label, value string, size float64) {
	const height = 20
	p.SetLineWidth(0.3)
	p.Rect(x, y, width, height, "D")
	p.TextLine(x, y+0.5, width, 5, regular, 8, "C", label)
	p.TextLine(x, y+5, width, height-5, bold, size, "C", value)
}

var paces = [...]string{"SLOW", "STEADY", "FAST"}

func (p *firstPrinter) card(x, y float64, i int) {
	card := &p.Cards[i]
	x, y = x+border, y+border
	p.heading(x, y, fmt.Sprint("Card ", i+1))
	p.banner(x, y+7, inner, 6, 9, "OPEN ROAD")
	for pace, label := range paces {
		p.figure(x+float64(pace)*inner/3, y+13, inner/3, label, fmt.Sprint(card.Open(engine.Pace(pace))), 28)
	}
	p.banner(x, y+37, inner, 6, 9, "AT A CORNER")
	p.figure(x, y+43, inner/2, strings.ToUpper(p.words.Limit), signed(card.Corner), 28)
	p.figure(x+inner/2, y+43, inner/2, "OR WAIT", fmt.Sprint(card.Wait), 28)
	if card.Spin {
		p.banner(x, y+69, inner/2-1, 11, 13, "SPIN")
	}
	if card.Overtake {
		p.SetLineWidth(0.8)
		p.Rect(x+inner/2+1, y+69, inner/2-1, 11, "D")
		p.TextLine(x+inner/2+1, y+69, inner/2-1, 11, bold, 11, "C", "OVERTAKE")
	}
}

// reference is the counter, with room for a marker of each car, and the turn in short.
func (p *firstPrinter) reference(x, y float64) {
	x, y = x+border, y+border
	p.heading(x, y, "Reference")
	p.banner(x, y+6, inner, 5, 8, "COUNTER: THE LAST MOVE")
	for pace, moves := range p.counter() {
		p.figure(x+float64(pace)*inner/3, y+11, inner/3, paces[pace], moves, 13)
	}
	p.steps(x, y+33, inner, 8, 3.5, p.brief())
}

func (p *firstPrinter) counter() [3]string {
	c := p.Counter
	span := func(first, last int8) string {
		if first == last {
			return fmt.Sprint(first)
		}
		return fmt.Sprint(first, "–", last)
	}
	return [...]string{span(0, c.SlowUpTo), span(c.SlowUpTo+1, c.FastFrom-1), fmt.Sprint(c.FastFrom, "+")}
}
