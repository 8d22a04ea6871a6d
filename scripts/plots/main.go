// Command plots draws the figures of docs/champions.md.
//
//	plots ladder OUT.svg RATINGS.json...   a panel for each output of pitwall rate --json
//	plots curves OUT.svg RUN[,RUN...]...   a panel for each chain of run folders
package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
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
	if err := drawRow(os.Args[2], panels[os.Args[1]], os.Args[3:]); err != nil {
		log.Fatal(err)
	}
}

func drawRow(out string, panel func(string) (*plot.Plot, error), inputs []string) error {
	plot.DefaultFont = font.Font{Typeface: "Liberation", Variant: "Sans"}
	var row []*plot.Plot
	for _, input := range inputs {
		p, err := panel(input)
		if err != nil {
			return fmt.Errorf("%s: %w", input, err)
		}
		row = append(row, p)
	}
	const width, height, gap = 11 * vg.Centimeter, 8 * vg.Centimeter, 4 * vg.Millimeter
	canvas := vgsvg.New(width*vg.Length(len(row)), height)
	whole := draw.New(canvas)
	whole.SetColor(color.White)
	whole.Fill(whole.Path())
	tiles := draw.Tiles{Rows: 1, Cols: len(row), PadX: gap, PadLeft: gap, PadRight: gap, PadTop: gap / 2, PadBottom: gap / 2}
	for i, tile := range plot.Align([][]*plot.Plot{row}, tiles, whole)[0] {
		row[i].Draw(tile)
	}
	var svg bytes.Buffer
	if _, err := canvas.WriteTo(&svg); err != nil {
		return err
	}
	return safefile.Write(out, svg.Bytes())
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
	p.Title.Text, p.X.Label.Text = fmt.Sprintf("%s, %d races", result.Series.Game, result.Races), "rating, with its 95% interval"
	p.Add(plotter.NewGrid(), bars, dots)
	p.NominalY(names...)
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

func curves(chain string) (*plot.Plot, error) {
	var (
		names  []string
		lines  = map[string]plotter.XYs{}
		before float64
	)
	runs := strings.Split(chain, ",")
	for _, run := range runs {
		text, err := os.ReadFile(filepath.Join(run, "metrics.csv"))
		if err != nil {
			return nil, err
		}
		rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
		if err != nil || len(rows) < 2 {
			return nil, fmt.Errorf("the metrics of %s are empty or damaged", run)
		}
		steps := 0.0
		for _, row := range rows[1:] {
			steps, _ = strconv.ParseFloat(row[slices.Index(rows[0], "steps")], 64) // the trainer wrote it
			for i, cell := range row {
				name, scale := curveOf(rows[0][i])
				if value, err := strconv.ParseFloat(cell, 64); name != "" && err == nil {
					if lines[name] == nil {
						names = append(names, name)
					}
					lines[name] = append(lines[name], plotter.XY{X: (before + steps) / 1e6, Y: scale * value})
				}
			}
		}
		before += steps
	}
	p := plot.New()
	p.Title.Text, p.X.Label.Text = filepath.Base(runs[len(runs)-1]), "decisions, in millions"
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
