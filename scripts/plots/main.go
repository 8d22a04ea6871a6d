// Command plots draws the figures of docs/champions.md.
//
//	plots ladder OUT.svg RATINGS.json...   a panel for each output of pitwall rate --json
//	plots curves OUT.svg RUN...            a panel for each run folder
package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

var colours = []color.Color{color.RGBA{0x1f, 0x5f, 0xa8, 0xff}, color.RGBA{0xc6, 0x28, 0x28, 0xff}, color.Gray{0x50}}

func main() {
	panels := map[string]func(string) (*plot.Plot, error){"ladder": ladder, "curves": curves}
	if len(os.Args) < 4 || panels[os.Args[1]] == nil {
		log.Fatal("usage: plots ladder|curves OUT.svg INPUT...")
	}
	if err := drawPanels(os.Args[2], panels[os.Args[1]], os.Args[3:]); err != nil {
		log.Fatal(err)
	}
}

func drawPanels(out string, panel func(string) (*plot.Plot, error), inputs []string) error {
	plot.DefaultFont = font.Font{Typeface: "Liberation", Variant: "Sans"}
	var panels []*plot.Plot
	for _, input := range inputs {
		p, err := panel(input)
		if err != nil {
			return fmt.Errorf("%s: %w", input, err)
		}
		panels = append(panels, p)
	}
	const width, height, gap = 11 * vg.Centimeter, 8 * vg.Centimeter, 4 * vg.Millimeter
	const columns = 2
	rows := slices.Collect(slices.Chunk(append(panels, make([]*plot.Plot, len(panels)%columns)...), columns))
	canvas := vgsvg.New(width*columns, height*vg.Length(len(rows)))
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	tiles := draw.Tiles{Rows: len(rows), Cols: columns, PadX: gap, PadY: gap, PadLeft: gap, PadRight: gap, PadTop: gap / 2, PadBottom: gap / 2}
	places := plot.Align(rows, tiles, whole)
	for i, p := range panels {
		p.Draw(places[i/columns][i%columns])
	}
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	// Arial has the same widths, and more readers have it.
	return safefile.Write(out, bytes.ReplaceAll(svg.Bytes(), []byte("Liberation Sans"), []byte("Liberation Sans,Arial,Helvetica,sans-serif")))
}

func ladder(path string) (*plot.Plot, error) {
	var result struct {
		Series  env.Spec
		Races   int
		Ratings []agents.Rating
	}
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &result)
	}
	if err != nil {
		return nil, err
	}
	var (
		points struct {
			plotter.XYs
			plotter.XErrors
		}
		names []string
	)
	for _, r := range slices.Backward(result.Ratings) {
		const vague = 600 // The interval of a driver that is always last would flatten the rest.
		if r.CI[1]-r.CI[0] > vague {
			names = append(names, fmt.Sprintf("%s  below %+.0f", r.Driver, r.CI[1]))
			continue
		}
		points.XYs = append(points.XYs, plotter.XY{X: r.Rating, Y: float64(len(names))})
		points.XErrors = append(points.XErrors, struct{ Low, High float64 }{r.Rating - r.CI[0], r.CI[1] - r.Rating})
		names = append(names, fmt.Sprintf("%s  %+.0f", r.Driver, r.Rating))
	}
	dots, err := plotter.NewScatter(points)
	if err != nil {
		return nil, err
	}
	bars, err := plotter.NewXErrorBars(points)
	if err != nil {
		return nil, err
	}
	dots.Shape, dots.Color = draw.CircleGlyph{}, colours[0]
	p := plot.New()
	p.Title.Text, p.X.Label.Text = fmt.Sprintf("%s, %d races", result.Series.Game, result.Races), "rating and 95% interval"
	p.Add(plotter.NewGrid(), bars, dots)
	p.NominalY(names...)
	p.Y.Min, p.Y.Max = -0.5, float64(len(names))-0.5
	return p, nil
}

// curveOf names the curve of a column of the metrics, if it has one.
func curveOf(column string) (name string, scale float64) {
	if rival, ok := strings.CutPrefix(column, "win_rate_"); ok {
		return "% wins against " + rival, 100
	}
	if column == "rounds_alone" {
		return "turns alone", 1
	}
	return "", 0
}

func curves(run string) (*plot.Plot, error) {
	text, err := os.ReadFile(filepath.Join(run, "metrics.csv"))
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil || len(rows) < 2 || !slices.Contains(rows[0], "steps") {
		return nil, errors.New("the metrics are empty or damaged")
	}
	var names []string
	lines := map[string]plotter.XYs{}
	for _, row := range rows[1:] {
		steps, _ := strconv.ParseFloat(row[slices.Index(rows[0], "steps")], 64) // the trainer wrote it
		for i, cell := range row {
			name, scale := curveOf(rows[0][i])
			if value, err := strconv.ParseFloat(cell, 64); name != "" && err == nil {
				if lines[name] == nil {
					names = append(names, name)
				}
				lines[name] = append(lines[name], plotter.XY{X: steps / 1e6, Y: scale * value})
			}
		}
	}
	p := plot.New()
	p.Title.Text, p.X.Label.Text = filepath.Base(run), "decisions, in millions"
	p.Legend.Left = true
	p.Add(plotter.NewGrid())
	for i, name := range names {
		line, err := plotter.NewLine(lines[name])
		if err != nil {
			return nil, err
		}
		line.Color, line.Dashes, line.Width = colours[i%len(colours)], plotutil.Dashes(i), vg.Points(1.5)
		p.Add(line)
		p.Legend.Add(name, line)
	}
	p.X.Min, p.Y.Min = 0, p.Y.Min-(p.Y.Max-p.Y.Min)/4 // room for the legend
	return p, nil
}
