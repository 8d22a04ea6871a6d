// Command plots draws the figures of the docs, with a panel for each input.
//
//	plots ladder OUT.svg RATINGS.json...   outputs of pitwall rate --json
//	plots study OUT.svg DIR:ID...          the measures of a study whose ids start so
package main

import (
	"fmt"
	"image/color"
	"log"
	"os"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/pitwall-rl/pitwall/internal/safefile"
)

var blue = color.RGBA{0x1f, 0x5f, 0xa8, 0xff}

func main() {
	panels := map[string]func(string) (*plot.Plot, error){"ladder": ladder, "study": study}
	if len(os.Args) < 4 || panels[os.Args[1]] == nil {
		log.Fatal("usage: plots ladder|study OUT.svg INPUT...")
	}
	if err := drawPanels(os.Args[2], panels[os.Args[1]], os.Args[3:]); err != nil {
		log.Fatal(err)
	}
}

// exactTicks relabels the default ticks, which can round 43.6 and 43.8 alike.
func exactTicks(least, most float64) []plot.Tick {
	ticks := plot.DefaultTicks{}.Ticks(least, most)
	for i, tick := range ticks {
		if !tick.IsMinor() {
			ticks[i].Label = fmt.Sprintf("%.6g", tick.Value)
		}
	}
	return ticks
}

func drawPanels(out string, panel func(string) (*plot.Plot, error), inputs []string) error {
	plot.DefaultFont = font.Font{Typeface: "Liberation", Variant: "Sans"}
	var panels []*plot.Plot
	height := 8 * vg.Centimeter
	for _, input := range inputs {
		p, err := panel(input)
		if err != nil {
			return fmt.Errorf("%s: %w", input, err)
		}
		if rows, ok := p.Y.Tick.Marker.(plot.ConstantTicks); ok {
			height = max(height, 2*vg.Centimeter+4*vg.Millimeter*vg.Length(len(rows)))
		}
		for _, axis := range []*plot.Axis{&p.X, &p.Y} {
			if _, ok := axis.Tick.Marker.(plot.DefaultTicks); ok {
				axis.Tick.Marker = plot.TickerFunc(exactTicks)
			}
		}
		panels = append(panels, p)
	}
	const width, gap = 22 * vg.Centimeter, 4 * vg.Millimeter
	columns := min(2, len(panels))
	rows := slices.Collect(slices.Chunk(append(panels, make([]*plot.Plot, len(panels)%columns)...), columns))
	canvas := &fittedCanvas{Canvas: vgsvg.New(width, height*vg.Length(len(rows)))}
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	tiles := draw.Tiles{Rows: len(rows), Cols: columns, PadX: gap, PadY: gap, PadLeft: gap, PadRight: gap, PadTop: gap / 2, PadBottom: gap / 2}
	places := plot.Align(rows, tiles, whole)
	for i, p := range panels {
		p.Draw(places[i/columns][i%columns])
	}
	svg, err := canvas.svg()
	if err != nil {
		return err
	}
	return safefile.Write(out, svg)
}
