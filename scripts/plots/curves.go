package main

import (
	"os"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"

	"github.com/pitwall-rl/pitwall/train/metrics"
)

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

func learning(run string) (*plot.Plot, error) {
	text, err := os.ReadFile(filepath.Join(run, metrics.File))
	if err != nil {
		return nil, err
	}
	all, err := metrics.Read(text, 200)
	if err != nil {
		return nil, err
	}
	p, drawn := plot.New(), 0
	p.Title.Text, p.X.Label.Text = filepath.Base(run), "decisions, in millions"
	p.Legend.Left = true
	p.Add(plotter.NewGrid())
	for _, curve := range all {
		name, scale := curveOf(curve.Name)
		if name == "" {
			continue
		}
		var points plotter.XYs
		for _, point := range curve.Points {
			points = append(points, plotter.XY{X: point[0] / 1e6, Y: scale * point[1]})
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return nil, err
		}
		line.Color, line.Dashes, line.Width = colours[drawn%len(colours)], plotutil.Dashes(drawn), vg.Points(1.5)
		p.Add(line)
		p.Legend.Add(name, line)
		drawn++
	}
	p.X.Min, p.Y.Min = 0, p.Y.Min-(p.Y.Max-p.Y.Min)/4 // room for the legend
	return p, nil
}
