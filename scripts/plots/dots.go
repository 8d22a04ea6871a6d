package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/train/balance"
)

// A row is a named figure with a bar through it.
type row struct {
	name     string
	value    float64
	bar      [2]float64
	nameOnly bool
}

func readJSON(path string, into any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, into)
}

func dotPlot(title, axis string, rows []row) (*plot.Plot, error) {
	var (
		points struct {
			plotter.XYs
			plotter.XErrors
		}
		names []string
	)
	for _, r := range slices.Backward(rows) {
		if !r.nameOnly {
			points.XYs = append(points.XYs, plotter.XY{X: r.value, Y: float64(len(names))})
			points.XErrors = append(points.XErrors, struct{ Low, High float64 }{r.value - r.bar[0], r.bar[1] - r.value})
		}
		names = append(names, r.name)
	}
	dots, err := plotter.NewScatter(points)
	if err != nil {
		return nil, err
	}
	bars, err := plotter.NewXErrorBars(points)
	if err != nil {
		return nil, err
	}
	dots.Shape, dots.Color = draw.CircleGlyph{}, blue
	p := plot.New()
	p.Title.Text, p.X.Label.Text = title, axis
	p.Add(plotter.NewGrid(), bars, dots)
	p.NominalY(names...)
	p.Y.Min, p.Y.Max = -0.5, float64(len(names))-0.5
	return p, nil
}

func ladder(path string) (*plot.Plot, error) {
	var result struct {
		Series  env.Spec
		Races   int
		Ratings []agents.Rating
	}
	if err := readJSON(path, &result); err != nil {
		return nil, err
	}
	var rows []row
	for _, r := range result.Ratings {
		const vague = 600 // The interval of a driver that is always last would flatten the rest.
		if r.CI[1]-r.CI[0] > vague {
			rows = append(rows, row{name: fmt.Sprintf("%s  below %+.0f", r.Driver, r.CI[1]), nameOnly: true})
		} else {
			rows = append(rows, row{name: fmt.Sprintf("%s  %+.0f", r.Driver, r.Rating), value: r.Rating, bar: r.CI})
		}
	}
	return dotPlot(fmt.Sprintf("%s, %d races", result.Series.Game, result.Races), "rating and 95% interval", rows)
}

func study(input string) (*plot.Plot, error) {
	dir, id, _ := strings.Cut(input, ":")
	var results balance.Results
	if err := readJSON(filepath.Join(dir, "results.json"), &results); err != nil {
		return nil, err
	}
	rows, axis := []row(nil), ""
	for _, v := range results.Variants {
		for _, m := range v.Measures {
			if !strings.HasPrefix(m.ID, id) {
				continue
			}
			scale := 1.0
			if m.Unit == "share" || m.Unit == "wins" {
				scale = 100
			}
			r := row{name: v.Name + ", " + strings.TrimPrefix(m.Label, "wins from "), value: scale * m.Value, bar: [2]float64{scale * m.CI[0], scale * m.CI[1]}}
			if axis = map[string]string{"share": "per cent", "wins": "points of wins"}[m.Unit]; m.ID == id {
				r.name, axis = v.Name, m.Label
			} else if len(results.Variants) == 1 {
				r.name = m.Label
			}
			rows = append(rows, r)
		}
	}
	if len(results.Variants) == 1 {
		slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(b.value, a.value) })
	}
	return dotPlot(filepath.Base(dir), axis, rows)
}
