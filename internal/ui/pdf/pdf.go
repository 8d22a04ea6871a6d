// Package pdf has what all of Pitwall's printed pages share: paper, fonts, text in any script, and sheets of cards. Lengths are in millimetres.
package pdf

import (
	"bytes"
	"time"

	sansbold "codeberg.org/go-fonts/liberation/liberationsansbold"
	sans "codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
	"github.com/go-text/typesetting/fontscan"
)

// Papers lists the sizes of paper, the default first.
var Papers = []string{"A4", "Letter"}

// A sheet has nine cards of poker size.
const (
	CardWidth   = 63.0
	CardHeight  = 88.0
	CardsAcross = 3
	CardsDown   = 3
	// CardBorder keeps the print clear of a cut that is a little off.
	CardBorder = 4.0
)

// The styles of text.
const (
	Regular = ""
	Bold    = "B"
)

const font = "sans"

// A Document is a PDF that is being written. Its first error shows in [Document.Bytes].
type Document struct {
	*fpdf.Fpdf
	fonts *fontscan.FontMap // nil until a text needs outlines
}

// New starts a document on one of the [Papers].
func New(title, paper string) *Document {
	p := &Document{Fpdf: fpdf.New("P", "mm", paper, "")}
	p.AddUTF8FontFromBytes(font, Regular, sans.TTF)
	p.AddUTF8FontFromBytes(font, Bold, sansbold.TTF)
	p.SetTitle(title, true)
	p.SetAutoPageBreak(false, 0)
	p.SetCatalogSort(true)
	p.SetCreationDate(time.Unix(0, 0).UTC()) // so that the same pages give the same file
	p.SetModificationDate(time.Unix(0, 0).UTC())
	return p
}

// Bytes ends the document. A letter that no installed font has is bad input.
func (p *Document) Bytes() ([]byte, error) {
	var file bytes.Buffer
	err := p.Output(&file)
	return file.Bytes(), err
}

// Ruler draws a line of 50 mm, by which to check the printer's scale, with a note below it.
func (p *Document) Ruler(x, y, width float64) {
	p.SetLineWidth(0.3)
	p.Line(x, y, x+50, y)
	for mm := 0.0; mm <= 50; mm += 10 {
		p.Line(x+mm, y-1.5, x+mm, y)
	}
	p.TextLine(x, y+1, width, 4, Regular, 8, "L", "Print at actual size: this line is 50 mm. Unofficial, and made with Pitwall.")
}

// CardCorner is the top left of a card on the sheet.
func (p *Document) CardCorner(column, row int) (x, y float64) {
	width, height := p.GetPageSize()
	return (width-CardsAcross*CardWidth)/2 + float64(column)*CardWidth, (height-CardsDown*CardHeight)/2 + float64(row)*CardHeight
}

// CardSheet starts a page with crop marks, which are short because Letter leaves under 8 mm.
func (p *Document) CardSheet() {
	const gap, mark = 1, 3
	p.AddPage()
	p.SetLineWidth(0.15)
	left, top := p.CardCorner(0, 0)
	right, bottom := p.CardCorner(CardsAcross, CardsDown)
	for i := range CardsAcross + 1 {
		x, y := p.CardCorner(i, i)
		p.Line(x, top-gap, x, top-gap-mark)
		p.Line(x, bottom+gap, x, bottom+gap+mark)
		p.Line(left-gap, y, left-gap-mark, y)
		p.Line(right+gap, y, right+gap+mark, y)
	}
}

// TextLine writes one line in a box, cut short if it does not fit.
func (p *Document) TextLine(x, y, width, height float64, style string, size float64, align, text string) {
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

// Paragraph writes wrapped text, and returns where it ends.
func (p *Document) Paragraph(x, y, width, size, leading float64, text string) float64 {
	if needsOutlines(text) {
		return p.outlines(x, y, width, leading, Regular, size, 0, text)
	}
	p.SetFont(font, Regular, size)
	p.SetXY(x, y)
	p.MultiCell(width, leading, text, "", "L", false)
	return p.GetY()
}
