package board

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"

	"codeberg.org/go-pdf/fpdf"

	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
	"github.com/pitwall-rl/pitwall/internal/ui/pdf"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// Lengths are in millimetres.
const (
	// margin is what a printer at home cannot reach, and header the room for a sheet's name.
	margin, header = 8.0, 5.0
	// overlap is the strip that a sheet shares with the next one.
	overlap = 10.0
)

// A tiling covers a board with sheets, and leaves out those that would be blank.
type tiling struct {
	orientation string
	page        complex128 // upright
	// area is what a sheet shows, and origin where the first one's begins, in lengths of the picture.
	area, origin complex128
	overlap      float64
	tiles        []image.Point // by column and row
}

func (t *tiling) part(tile image.Point) drawing.Box {
	low := t.origin + complex(float64(tile.X)*(real(t.area)-t.overlap), float64(tile.Y)*(imag(t.area)-t.overlap))
	return drawing.Box{Low: low, High: low + t.area}
}

// core is the part of a sheet that no later one covers.
func (t *tiling) core(tile image.Point) drawing.Box {
	part := t.part(tile)
	part.High -= complex(t.overlap, t.overlap)
	return part
}

func nameOf(tile image.Point) string {
	const letters = 26
	return strings.Repeat(string(rune('A'+tile.Y%letters)), 1+tile.Y/letters) + fmt.Sprint(tile.X+1)
}

// bestTiling tries the paper both ways round, and the grid of sheets in several places, for the fewest sheets.
func (p *printer) bestTiling(page complex128) (best *tiling) {
	const places = 4
	var boxes []drawing.Box
	for i := range p.picture.Shapes {
		boxes = append(boxes, p.picture.Shapes[i].Box())
	}
	for _, orientation := range []string{"P", "L"} {
		sheet := page
		if orientation == "L" {
			sheet = complex(imag(page), real(page))
		}
		area := (sheet - complex(2*margin, 2*margin+header)) / complex(p.scale, 0)
		for i := range places * places {
			shift := complex(real(area)*float64(i%places), imag(area)*float64(i/places)) / places
			t := &tiling{orientation: orientation, page: page, area: area, origin: p.frame.Low - shift, overlap: overlap / p.scale}
			if t.cover(boxes); best == nil || len(t.tiles) < len(best.tiles) {
				best = t
			}
		}
	}
	return best
}

func (t *tiling) cover(boxes []drawing.Box) {
	tileAt := func(point complex128) image.Point {
		return image.Pt(int(real(point-t.origin)/(real(t.area)-t.overlap)), int(imag(point-t.origin)/(imag(t.area)-t.overlap)))
	}
	needed := map[image.Point]bool{}
	for _, box := range boxes {
		first, last := tileAt(box.Low), tileAt(box.High)
		for y := first.Y; y <= last.Y; y++ {
			for x := first.X; x <= last.X; x++ {
				needed[image.Pt(x, y)] = true
			}
		}
	}
	t.tiles = slices.SortedFunc(maps.Keys(needed), func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
}

func (p *printer) keySheet(t *tiling) {
	const edge, tallest = 15.0, 120.0
	p.AddPage()
	width := real(t.page) - 2*edge
	p.TextLine(edge, edge, width, 9, pdf.Bold, 20, "L", p.title())
	y := p.Paragraph(edge, edge+11, width, 9, 4.2, fmt.Sprintf("The board is %.0f by %.0f cm, on %s. Cut each sheet along the solid lines at its top and left. "+
		"Then lay them down in the order of printing, each with its cut edges on the dashed lines of its neighbours, and tape or glue them.",
		real(p.size())/10, imag(p.size())/10, words.Counted(len(t.tiles), "sheet")))

	whole := drawing.Box{Low: t.origin, High: t.origin}
	for _, tile := range t.tiles {
		high := t.core(tile).High
		whole.High = complex(max(real(whole.High), real(high)), max(imag(whole.High), imag(high)))
	}
	scale := min(width/real(whole.Size()), tallest/imag(whole.Size()))
	at := complex(edge+(width-scale*real(whole.Size()))/2, y+4)
	p.paint(whole, at, scale)
	for _, tile := range t.tiles {
		core := t.core(tile)
		corner, size := at+(core.Low-whole.Low)*complex(scale, 0), core.Size()*complex(scale, 0)
		p.Rect(real(corner), imag(corner), real(size), imag(size), "D")
		p.TextLine(real(corner)+0.8, imag(corner)+0.3, 12, 4, pdf.Bold, min(9, real(size)), "L", nameOf(tile))
	}
	p.key(edge, imag(at)+scale*imag(whole.Size())+5, width)
	p.Ruler(edge, imag(t.page)-edge, width)
}

func (p *printer) sheets(t *tiling) {
	const guide = "#6b7078"
	left, top := margin, margin+header
	right, bottom := left+real(t.area)*p.scale, top+imag(t.area)*p.scale
	for _, tile := range t.tiles {
		p.AddPageFormat(t.orientation, fpdf.SizeType{Wd: real(t.page), Ht: imag(t.page)})
		p.paint(t.part(tile), complex(left, top), p.scale)
		p.pen(guide, 0.15, 0)
		p.Line(left, top, right, top)
		p.Line(left, top, left, bottom)
		heading := []string{"Sheet " + nameOf(tile)}
		p.pen(guide, 0.15, 2)
		if next := tile.Add(image.Pt(1, 0)); slices.Contains(t.tiles, next) {
			p.Line(right-overlap, top, right-overlap, bottom)
			heading = append(heading, nameOf(next)+" goes on its right")
		}
		if next := tile.Add(image.Pt(0, 1)); slices.Contains(t.tiles, next) {
			p.Line(left, bottom-overlap, right, bottom-overlap)
			heading = append(heading, nameOf(next)+" goes below")
		}
		p.pen(drawing.Ink, 0.2, 0)
		p.TextLine(left, margin, right-left, header-1, pdf.Regular, 8, "L", strings.Join(append(heading, p.title()), ".  "))
		p.TextLine(left+1, top+1, 12, 4, pdf.Regular, 7, "L", nameOf(tile)) // stays when the heading is cut off
	}
}
