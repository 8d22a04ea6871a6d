// Package cards prints an automa deck as a PDF: a rule sheet, and then the cards.
package cards

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// Lengths are in millimetres.
const (
	cardWidth, cardHeight = pdf.CardWidth, pdf.CardHeight
	across, down          = pdf.CardsAcross, pdf.CardsDown
	border                = pdf.CardBorder
	inner                 = cardWidth - 2*border
	regular, bold         = pdf.Regular, pdf.Bold
)

type printer struct {
	*pdf.Document
	file *automa.File
	game string
}

// A face draws a card whose top left is at x and y.
type face func(x, y float64)

func newPrinter(file *automa.File, catalog engine.Catalog, paper string) *printer {
	p := &printer{file: file, game: words.Capital(catalog.Game().Name())}
	p.Document = pdf.New(p.title(), paper)
	return p
}

// PDF prints a deck with its circuit cards, on one of the [pdf.Papers]. A deck of the first design has none, so its rule sheet
// lists the corners of the catalog's circuits where the board does not show them. A name with a letter that no installed font has is bad input.
func PDF(file *automa.File, catalog engine.Catalog, paper string) ([]byte, error) {
	p, game := newPrinter(file, catalog, paper), games.Of(catalog.Game()).Automa
	if file.First != nil {
		(&firstPrinter{p, file.First, game.Wording(catalog)}).print()
	} else {
		(&deckPrinter{p, &game.Sheet}).print()
	}
	return p.Bytes()
}

// CheckNames fails as [PDF] would for a missing font, before any deck is fitted.
func CheckNames(file *automa.File, catalog engine.Catalog) error {
	p := newPrinter(file, catalog, pdf.Papers[0])
	p.AddPage()
	for _, name := range append(lists.Map(catalog.Circuits(), games.Of(catalog.Game()).Title), file.Name, file.About) {
		p.TextLine(0, 0, 200, 5, regular, 8, "L", pdf.OneLine(name))
	}
	_, err := p.Bytes()
	return err
}

func (p *printer) title() string { return p.game + " automa: " + pdf.OneLine(p.file.Name) }

func (p *printer) sheets(faces []face) {
	for i, draw := range faces {
		if i%(across*down) == 0 {
			p.CardSheet()
		}
		draw(p.CardCorner(i%across, i/across%down))
	}
}

// The rule sheet's measures.
const margin, textSize, leading = 15.0, 9.5, 4.4

// startSheet returns where the rule sheet's text begins, and its width.
func (p *printer) startSheet() (y, width float64) {
	p.AddPage()
	pageWidth, _ := p.GetPageSize()
	width = pageWidth - 2*margin
	p.TextLine(margin, margin, width, 9, bold, 20, "L", p.title())
	p.TextLine(margin, margin+9, width, 5, regular, textSize, "L", pdf.OneLine(p.file.About))
	return margin + 14, width
}

// section writes a heading, and returns where its text begins.
func (p *printer) section(y float64, title string) float64 {
	p.TextLine(margin, y+1, 100, 7, bold, 12, "L", title)
	return y + 8
}

// banner is white on black.
func (p *printer) banner(x, y, width, height, size float64, text string) {
	p.Rect(x, y, width, height, "F")
	p.SetTextColor(255, 255, 255)
	p.TextLine(x, y, width, height, bold, size, "C", text)
	p.SetTextColor(0, 0, 0)
}

func (p *printer) heading(x, y float64, right string) {
	p.TextLine(x, y, inner-19, 5, regular, 8, "L", p.game+": "+pdf.OneLine(p.file.Name))
	p.TextLine(x+inner-19, y, 19, 5, bold, 9, "R", right)
}

func signed(n int8) string { return strings.Replace(fmt.Sprintf("%+d", n), "-", "−", 1) }

// steps writes a numbered list, and returns where it ends.
func (p *printer) steps(x, y, width, size, leading float64, steps []string) float64 {
	indent := size / 2
	for i, step := range steps {
		p.TextLine(x, y, indent, leading, bold, size, "L", fmt.Sprint(i+1))
		y = p.Paragraph(x+indent, y, width-indent, size, leading, step) + leading/4
	}
	return y
}
