// Package cards prints an automa deck as a PDF: a rule sheet, then the cards, in black and white.
package cards

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
)

// Lengths are in millimetres.
const (
	cardWidth, cardHeight = pdf.CardWidth, pdf.CardHeight
	across, down          = pdf.CardsAcross, pdf.CardsDown
	border                = pdf.CardBorder
	regular, bold         = pdf.Regular, pdf.Bold
)

type printer struct {
	*pdf.Document
	deck  *automa.File
	words *wording
}

// PDF prints a deck on one of the [pdf.Papers]. The rule sheet lists the corners of the circuits, where the board does not show them.
// A name with a letter that no installed font has is bad input.
func PDF(deck *automa.File, catalog engine.Catalog, paper string) ([]byte, error) {
	p := &printer{deck: deck, words: wordingFor(catalog)}
	p.Document = pdf.New(p.title(), paper)
	p.ruleSheet()
	for i := range len(deck.Cards) + 1 {
		if i%(across*down) == 0 {
			p.CardSheet()
		}
		x, y := p.CardCorner(i%across, i/across%down)
		if i < len(deck.Cards) {
			p.card(x, y, i)
		} else {
			p.reference(x, y)
		}
	}
	return p.Bytes()
}

func (p *printer) title() string { return p.words.game + " automa: " + pdf.OneLine(p.deck.Name) }

// banner is white on black.
func (p *printer) banner(x, y, width, height, size float64, text string) {
	p.Rect(x, y, width, height, "F")
	p.SetTextColor(255, 255, 255)
	p.TextLine(x, y, width, height, bold, size, "C", text)
	p.SetTextColor(0, 0, 0)
}

// figure is a labelled number in a frame.
func (p *printer) figure(x, y, width float64, label, value string, size float64) {
	const height = 20
	p.SetLineWidth(0.3)
	p.Rect(x, y, width, height, "D")
	p.TextLine(x, y+0.5, width, 5, regular, 8, "C", label)
	p.TextLine(x, y+5, width, height-5, bold, size, "C", value)
}

const inner = cardWidth - 2*border

func (p *printer) heading(x, y float64, right string) {
	p.TextLine(x, y, inner-19, 5, regular, 8, "L", p.words.game+": "+pdf.OneLine(p.deck.Name))
	p.TextLine(x+inner-19, y, 19, 5, bold, 9, "R", right)
}

var paces = [...]string{"SLOW", "STEADY", "FAST"}

func signed(n int8) string { return strings.Replace(fmt.Sprintf("%+d", n), "-", "−", 1) }

func (p *printer) card(x, y float64, i int) {
	card := &p.deck.Cards[i]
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
func (p *printer) reference(x, y float64) {
	x, y = x+border, y+border
	p.heading(x, y, "Reference")
	p.banner(x, y+6, inner, 5, 8, "COUNTER: THE LAST MOVE")
	for pace, moves := range p.counter() {
		p.figure(x+float64(pace)*inner/3, y+11, inner/3, paces[pace], moves, 13)
	}
	p.steps(x, y+33, inner, 8, 3.5, p.words.brief())
}

func (p *printer) counter() [3]string {
	c := p.deck.Counter
	span := func(first, last int8) string {
		if first == last {
			return fmt.Sprint(first)
		}
		return fmt.Sprint(first, "–", last)
	}
	return [...]string{span(0, c.SlowUpTo), span(c.SlowUpTo+1, c.FastFrom-1), fmt.Sprint(c.FastFrom, "+")}
}

// steps writes a numbered list, and returns where it ends.
func (p *printer) steps(x, y, width, size, leading float64, steps []string) float64 {
	indent := size / 2
	for i, step := range steps {
		p.TextLine(x, y, indent, leading, bold, size, "L", fmt.Sprint(i+1))
		y = p.Paragraph(x+indent, y, width-indent, size, leading, step) + leading/4
	}
	return y
}
