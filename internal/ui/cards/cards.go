// Package cards prints an automa deck as a PDF: a rule sheet, then the cards, in black and white.
package cards

import (
	"bytes"
	"fmt"
	"strings"
	"time"

	sansbold "codeberg.org/go-fonts/liberation/liberationsansbold"
	sans "codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"github.com/go-text/typesetting/fontscan"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
)

// Papers lists the sizes of paper, the default first.
var Papers = []string{"A4", "Letter"}

// Lengths are in millimetres.
const (
	cardWidth, cardHeight = 63.0, 88.0
	across, down          = 3, 3
	// border keeps the print clear of a cut that is a little off.
	border = 4.0
)

const (
	font    = "sans"
	regular = ""
	bold    = "B"
)

type printer struct {
	*fpdf.Fpdf
	deck  *automa.File
	words *wording
	fonts *fontscan.FontMap // nil until a text needs outlines
}

// PDF prints a deck on one of the [Papers]. The rule sheet lists the corners of the circuits, where the board does not show them.
// A name with a letter that no installed font has is bad input.
func PDF(deck *automa.File, catalog engine.Catalog, paper string) ([]byte, error) {
	p := &printer{Fpdf: fpdf.New("P", "mm", paper, ""), deck: deck, words: wordingFor(catalog)}
	p.AddUTF8FontFromBytes(font, regular, sans.TTF)
	p.AddUTF8FontFromBytes(font, bold, sansbold.TTF)
	p.SetTitle(p.title(), true)
	p.SetAutoPageBreak(false, 0)
	p.SetCatalogSort(true)
	p.SetCreationDate(time.Unix(0, 0).UTC()) // so that one deck gives one file
	p.SetModificationDate(time.Unix(0, 0).UTC())
	p.ruleSheet()
	for i := range len(deck.Cards) + 1 {
		if i%(across*down) == 0 {
			p.cardSheet()
		}
		x, y := p.corner(i%across, i/across%down)
		if i < len(deck.Cards) {
			p.card(x, y, i)
		} else {
			p.reference(x, y)
		}
	}
	var file bytes.Buffer
	err := p.Output(&file)
	return file.Bytes(), err
}

func (p *printer) title() string { return p.words.game + " automa: " + oneLine(p.deck.Name) }

// corner is the top left of a card on the sheet.
func (p *printer) corner(column, row int) (x, y float64) {
	width, height := p.GetPageSize()
	return (width-across*cardWidth)/2 + float64(column)*cardWidth, (height-down*cardHeight)/2 + float64(row)*cardHeight
}

// cardSheet starts a page with crop marks, which are short because Letter leaves under 8 mm.
func (p *printer) cardSheet() {
	const gap, mark = 1, 3
	p.AddPage()
	p.SetLineWidth(0.15)
	left, top := p.corner(0, 0)
	right, bottom := p.corner(across, down)
	for i := range across + 1 {
		x, y := p.corner(i, i)
		p.Line(x, top-gap, x, top-gap-mark)
		p.Line(x, bottom+gap, x, bottom+gap+mark)
		p.Line(left-gap, y, left-gap-mark, y)
		p.Line(right+gap, y, right+gap+mark, y)
	}
}

// text writes one line in a box, cut short if it does not fit.
func (p *printer) text(x, y, width, height float64, style string, size float64, align, text string) {
	if needsOutlines(text) {
		p.outlines(x, y, width, height, style, size, 1, text)
		return
	}
	p.SetFont(font, style, size)
	for runes := []rune(text); p.GetStringWidth(text) > width-1 && len(runes) > 0; text = string(runes) + "…" {
		runes = runes[:len(runes)-1]
	}
	p.SetCellMargin(0)
	p.SetXY(x, y)
	p.CellFormat(width, height, text, "", 0, align+"M", false, 0, "")
}

// banner is white on black.
func (p *printer) banner(x, y, width, height, size float64, text string) {
	p.Rect(x, y, width, height, "F")
	p.SetTextColor(255, 255, 255)
	p.text(x, y, width, height, bold, size, "C", text)
	p.SetTextColor(0, 0, 0)
}

// figure is a labelled number in a frame.
func (p *printer) figure(x, y, width float64, label, value string, size float64) {
	const height = 20
	p.SetLineWidth(0.3)
	p.Rect(x, y, width, height, "D")
	p.text(x, y+0.5, width, 5, regular, 8, "C", label)
	p.text(x, y+5, width, height-5, bold, size, "C", value)
}

const inner = cardWidth - 2*border

func (p *printer) heading(x, y float64, right string) {
	p.text(x, y, inner-19, 5, regular, 8, "L", p.words.game+": "+oneLine(p.deck.Name))
	p.text(x+inner-19, y, 19, 5, bold, 9, "R", right)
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
		p.text(x+inner/2+1, y+69, inner/2-1, 11, bold, 11, "C", "OVERTAKE")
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

// paragraph writes wrapped text, and returns where it ends.
func (p *printer) paragraph(x, y, width, size, leading float64, text string) float64 {
	if needsOutlines(text) {
		return p.outlines(x, y, width, leading, regular, size, 0, text)
	}
	p.SetFont(font, regular, size)
	p.SetXY(x, y)
	p.MultiCell(width, leading, text, "", "L", false)
	return p.GetY()
}

// steps writes a numbered list, and returns where it ends.
func (p *printer) steps(x, y, width, size, leading float64, steps []string) float64 {
	indent := size / 2
	for i, step := range steps {
		p.text(x, y, indent, leading, bold, size, "L", fmt.Sprint(i+1))
		y = p.paragraph(x+indent, y, width-indent, size, leading, step) + leading/4
	}
	return y
}
