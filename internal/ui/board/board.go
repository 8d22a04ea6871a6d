// Package board prints a circuit at the size of real cars, as a PDF: over several sheets with a key, or as one poster.
package board

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/internal/yamlfile/figures"
)

// Poster is the paper that holds a whole board on one page.
const Poster = "poster"

// Papers lists the sizes of paper, the default first.
var Papers = append(slices.Clone(pdf.Papers), Poster)

// Options say how to print. Lengths are in millimetres.
type Options struct {
	Paper string
	// CarLength and CarWidth are 0 for the game's own.
	CarLength, CarWidth float64
	Cars                int
}

// A Result is a board as a PDF.
type Result struct {
	PDF []byte `json:"-"`
	// Width and Height are the board's, in millimetres.
	Width  int `json:"width_mm"`
	Height int `json:"height_mm"`
	Sheets int `json:"sheets"` // of the board alone
	Cards  int `json:"cards"`
}

type printer struct {
	*pdf.Document
	Options
	picture *drawing.Picture
	frame   drawing.Box
	// scale is the millimetres to a length of 1 in the picture.
	scale   float64
	game    string
	changes []figures.Change
}

// toScale draws a circuit for a size of car. It returns the millimetres to a length of 1 in the picture.
func toScale(game *adapter.Game, circuit engine.Document, carLength, carWidth float64) (*drawing.Picture, float64) {
	play := max(4, carLength/8) // for fingers, and for the car's ends on a bend
	space := carLength + play
	return game.Board.Draw(circuit, (carWidth+play)/space), space / drawing.Unit
}

// Print draws a catalog's first circuit, and adds the cards that its first ruleset has beyond the published ones.
func Print(catalog engine.Catalog, o Options) (*Result, error) {
	game, rules := games.Of(catalog.Game()), catalog.Rules()[0]
	if game.Board == nil {
		return nil, input.Errorf("%s has no board to print", game.Name())
	}
	published, err := configs.PublishedFor(catalog)
	if err != nil {
		return nil, err
	}
	o.CarLength, o.CarWidth = cmp.Or(o.CarLength, game.Board.CarLength), cmp.Or(o.CarWidth, game.Board.CarWidth)
	p := &printer{Options: o, game: words.Capital(game.Name()), changes: figures.Changes(published, rules)}
	p.picture, p.scale = toScale(game, catalog.Circuits()[0], o.CarLength, o.CarWidth)
	p.frame = p.picture.Frame()
	result := &Result{Width: int(math.Ceil(real(p.size()))), Height: int(math.Ceil(imag(p.size()))), Sheets: 1}
	if o.Paper == Poster {
		p.Document = pdf.New(p.title(), pdf.Papers[0])
		p.poster()
	} else {
		p.Document = pdf.New(p.title(), o.Paper)
		width, height := p.GetPageSize()
		t := p.bestTiling(complex(width, height))
		p.keySheet(t)
		p.sheets(t)
		result.Sheets = len(t.tiles)
	}
	if game.Board.Cards != nil {
		result.Cards = p.cards(game.Board.Cards(published, rules, cmp.Or(o.Cars, engine.DefaultCars)))
	}
	result.PDF, err = p.Bytes()
	return result, err
}

func (p *printer) title() string    { return p.game + ": " + pdf.OneLine(p.picture.Title) }
func (p *printer) size() complex128 { return p.frame.Size() * complex(p.scale, 0) }

// poster puts the key below the board.
func (p *printer) poster() {
	const margin, keyHeight, keyWidth, longest = 15, 120, 260, 5080 // PDF has no longer page
	width, height := max(real(p.size()), keyWidth)+2*margin, imag(p.size())+keyHeight+2*margin
	if max(width, height) > longest {
		p.SetError(input.Errorf("the poster would be %.1f m by %.1f m, and a PDF's page is at most 5 m long: print it on A4 or Letter", width/1000, height/1000))
		return
	}
	p.AddPageFormat("P", fpdf.SizeType{Wd: width, Ht: height})
	p.paint(p.frame, complex(margin, margin), p.scale)
	y := margin + imag(p.size())
	p.TextLine(margin, y, width-2*margin, 12, pdf.Bold, 24, "L", p.title())
	p.key(margin, y+14, keyWidth)
	p.Ruler(margin, height-margin, keyWidth)
}

// key explains the board's marks and lists the house rules.
func (p *printer) key(x, y, width float64) {
	const size, leading, mostChanges = 9, 4.2, 24
	lines := append(slices.Clone(p.picture.Key), fmt.Sprintf("Every space holds a car of %g by %g mm.", p.CarLength, p.CarWidth))
	if told := lists.Map(p.changes[:min(len(p.changes), mostChanges)], figures.Change.String); len(told) > 0 {
		if len(p.changes) > mostChanges {
			told = append(told, fmt.Sprint(len(p.changes)-mostChanges, " more"))
		}
		lines = append(lines, "Changes to the published rules: "+strings.Join(told, "; ")+".")
	}
	for _, line := range lines {
		y = p.Paragraph(x, y, width, size, leading, pdf.OneLine(line)) + leading/4
	}
}

// paint draws what lies in a part of the picture, with that part's top left corner at a place on the page.
func (p *printer) paint(part drawing.Box, at complex128, scale float64) {
	onPage := func(point complex128) fpdf.PointType {
		point = at + (point-part.Low)*complex(scale, 0)
		return fpdf.PointType{X: real(point), Y: imag(point)}
	}
	p.ClipRect(real(at), imag(at), real(part.Size())*scale, imag(part.Size())*scale, false)
	p.SetLineJoinStyle("round")
	for _, s := range p.picture.Shapes {
		if s.Box().Overlaps(part) {
			p.shape(s, lists.Map(s.Points, onPage), scale)
		}
	}
	p.ClipEnd()
	p.pen(drawing.Ink, 0.2, 0)
	p.SetFillColor(0, 0, 0)
	p.SetTextColor(0, 0, 0)
}

func rgb(colour string) (r, g, b int) {
	_, _ = fmt.Sscanf(colour, "#%02x%02x%02x", &r, &g, &b) // no colour is black
	return r, g, b
}

func (p *printer) pen(colour string, width, dash float64) {
	p.SetDrawColor(rgb(colour))
	p.SetLineWidth(width)
	p.SetDashPattern(lists.NonZero(dash), 0)
}

func (p *printer) shape(s drawing.Shape, points []fpdf.PointType, scale float64) {
	const outline = "#555a61" // a white one would vanish on pale paper
	style := ""
	if s.HoldsCar {
		s.Stroke, s.Width = outline, 0.5
	}
	if s.HoldsCar && s.Fill == drawing.Kerb {
		s.Stroke, s.Width = drawing.Paper, 1
	}
	if s.Fill != "" {
		p.SetFillColor(rgb(s.Fill))
		style = "F"
	}
	if s.Stroke != "" {
		p.pen(s.Stroke, s.Width*scale, s.Dash*scale)
		style += "D"
	}
	switch first := points[0]; s.Kind {
	case drawing.Polygon:
		p.Polygon(points, style)
	case drawing.Line:
		p.MoveTo(first.X, first.Y)
		for _, point := range points[1:] {
			p.LineTo(point.X, point.Y)
		}
		p.DrawPath(style)
	case drawing.Disc:
		p.Circle(first.X, first.Y, s.Size*scale, style)
	case drawing.Text:
		p.SetTextColor(rgb(s.Fill))
		p.Centred(first.X, first.Y+drawing.Baseline*s.Size*scale, pdf.Bold, s.Size*scale, pdf.OneLine(s.Text))
	}
}

// cards prints nine to a sheet, and returns how many there are.
func (p *printer) cards(kinds []adapter.Card) (printed int) {
	const width = pdf.CardWidth - 2*pdf.CardBorder
	for _, card := range kinds {
		for range card.Copies {
			if printed%(pdf.CardsAcross*pdf.CardsDown) == 0 {
				p.CardSheet()
			}
			x, y := p.CardCorner(printed%pdf.CardsAcross, printed/pdf.CardsAcross%pdf.CardsDown)
			x, y, printed = x+pdf.CardBorder, y+pdf.CardBorder, printed+1
			p.TextLine(x, y, width, 5, pdf.Regular, 8, "L", p.game+": "+card.Kind)
			y = p.Paragraph(x, y+6, width, 12, 5, pdf.OneLine(words.Capital(card.Name))) + 1
			p.Line(x, y, x+width, y)
			if card.Figure != "" {
				p.TextLine(x, y+1, width, 20, pdf.Bold, min(48, 230/float64(len(card.Figure))), "C", card.Figure)
				y += 20
			}
			leading := min(4.6, 42/float64(len(card.Lines)))
			for _, line := range card.Lines {
				y = p.Paragraph(x, y+leading/4, width, 2.1*leading, leading, line)
			}
		}
	}
	return printed
}
