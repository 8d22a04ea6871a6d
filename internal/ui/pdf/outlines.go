package pdf

import (
	"bytes"
	"cmp"
	"io"
	"log"
	"slices"
	"strings"
	"sync"
	"unicode"

	sansbold "codeberg.org/go-fonts/liberation/liberationsansbold"
	sans "codeberg.org/go-fonts/liberation/liberationsansregular"
	"github.com/go-text/typesetting/di"
	typeface "github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/pitwall-rl/pitwall/internal/input"
)

// OneLine readies a user's text for print.
func OneLine(text string) string {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(norm.NFC.String(text), isGap), " ")
}

var embeddedFont = sync.OnceValue(func() *sfnt.Font {
	face, _ := sfnt.Parse(sans.TTF) // it is a sound font
	return face
})

// needsOutlines reports whether fpdf cannot set a text: it has the one font, and writes only from left to right.
func needsOutlines(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		glyph, _ := embeddedFont().GlyphIndex(nil, r)
		return glyph == 0 || unicode.Is(unicode.Hebrew, r)
	})
}

// fontsFor returns the embedded font in a style, backed by those that are installed.
func (p *Document) fontsFor(style string) *fontscan.FontMap {
	const family = "pitwall"
	if p.fonts == nil {
		p.fonts = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = p.fonts.UseSystemFonts("") // without them, the error is about the letter that is missing
		p.SetError(cmp.Or(p.fonts.AddFont(bytes.NewReader(sans.TTF), "regular", family), p.fonts.AddFont(bytes.NewReader(sansbold.TTF), "bold", family)))
	}
	query := fontscan.Query{Families: []string{family, fontscan.SansSerif}}
	if style == Bold {
		query.Aspect.Weight = typeface.WeightBold
	}
	p.fonts.SetQuery(query)
	return p.fonts
}

// em is the size at which text is shaped, whatever the size that it is drawn at.
const em = 1000

func (p *Document) shape(text []rune, style string) (runs []shaping.Output) {
	var shaper shaping.HarfbuzzShaper
	whole := shaping.Input{Text: text, RunEnd: len(text), Direction: di.DirectionLTR, Size: fixed.I(em)}
	for _, run := range new(shaping.Segmenter).Split(whole, p.fontsFor(style)) {
		runs = append(runs, shaper.Shape(run))
	}
	return runs
}

// outlines draws text in any script, from the left, in at most so many lines (0 for any number). It returns where they end.
func (p *Document) outlines(x, y, width, leading float64, style string, size float64, mostLines int, text string) float64 {
	runes, scale := []rune(text), p.PointConvert(size)/em
	wrap := shaping.WrapConfig{TruncateAfterLines: mostLines, Truncator: p.shape([]rune("…"), style)[0]}
	if mostLines == 1 {
		wrap.BreakPolicy = shaping.Always
	}
	lines, _ := new(shaping.LineWrapper).WrapParagraph(wrap, int(width/scale), runes, shaping.NewSliceIterator(p.shape(runes, style)))
	for _, line := range lines {
		slices.SortFunc(line, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
		pen, baseline := x, y+leading/2+0.3*em*scale // where fpdf has it
		for _, run := range line {
			for _, g := range run.Glyphs {
				outline, ok := run.Face.GlyphDataOutline(g.GlyphID)
				if letter := runes[g.TextIndex()]; g.GlyphID == 0 || !ok && g.Width != 0 {
					p.SetError(input.Errorf("no font on this computer can print %c (%U) in %q: install one that can, such as one of the Noto fonts, or change the name", letter, letter, text))
				}
				p.fill(outline, pen+scale*float64(g.XOffset)/64, baseline-scale*float64(g.YOffset)/64, scale*em/float64(run.Face.Upem()))
				pen += scale * float64(g.Advance) / 64
			}
		}
		y += leading
	}
	return y
}

// fill draws a glyph whose origin is at x and y.
func (p *Document) fill(glyph typeface.GlyphOutline, x, y, scale float64) {
	var pen complex128
	for _, segment := range glyph.Segments {
		var points []complex128
		for _, point := range segment.ArgsSlice() {
			points = append(points, complex(x+scale*float64(point.X), y-scale*float64(point.Y)))
		}
		a, b, end := points[0], points[len(points)/2], points[len(points)-1]
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			p.MoveTo(real(end), imag(end))
		case opentype.SegmentOpLineTo:
			p.LineTo(real(end), imag(end))
		case opentype.SegmentOpQuadTo: // PDF has only cubic curves
			a, b = (pen+2*a)/3, (end+2*a)/3
			fallthrough
		case opentype.SegmentOpCubeTo:
			p.CurveBezierCubicTo(real(a), imag(a), real(b), imag(b), real(end), imag(end))
		}
		pen = end
	}
	if len(glyph.Segments) > 0 {
		p.DrawPath("F")
	}
}

// Centred writes a line in any script, with its middle at x and its baseline at y. Its size is in millimetres.
func (p *Document) Centred(x, y float64, style string, size float64, text string) {
	points := p.UnitToPointConvert(size)
	if !needsOutlines(text) {
		p.SetFont(font, style, points)
		p.Text(x-p.GetStringWidth(text)/2, y, text)
		return
	}
	width := 0.0
	for _, run := range p.shape([]rune(text), style) {
		width += size / em * float64(run.Advance) / 64
	}
	p.outlines(x-width/2, y-0.3*size, width+size, 0, style, points, 1, text)
}
