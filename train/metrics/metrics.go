// Package metrics reads the metrics of a run as lines to plot.
package metrics

import (
	"bytes"
	"encoding/csv"
	"errors"
	"math"
	"slices"
	"strconv"
)

// File is the name of the metrics in a run folder.
const File = "metrics.csv"

// Speed names a curve that is no column: the steps a second since the row before.
const Speed = "steps_per_second"

// A Curve is one column, over the steps.
type Curve struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`
}

// Read returns a curve for each column that has a figure, averaged down to so many points.
// The run may be writing the file, so a last row without its end is left out.
func Read(file []byte, mostPoints int) ([]Curve, error) {
	reader := csv.NewReader(bytes.NewReader(file[:bytes.LastIndexByte(file, '\n')+1]))
	reader.FieldsPerRecord = -1
	rows, err := reader.ReadAll()
	if err != nil || len(rows) == 0 {
		return []Curve{}, err
	}
	steps, seconds := slices.Index(rows[0], "steps"), slices.Index(rows[0], "seconds")
	if steps < 0 || seconds < 0 {
		return nil, errors.New("these are not the metrics of a run")
	}
	all := make([]Curve, len(rows[0])+1)
	for i, name := range append(rows[0], Speed) {
		all[i].Name = name
	}
	var lastSteps, lastSeconds float64
	for _, row := range rows[1:] {
		figure := func(column int) float64 {
			if column < len(row) {
				if n, err := strconv.ParseFloat(row[column], 64); err == nil {
					return n
				}
			}
			return math.NaN()
		}
		x, now := figure(steps), figure(seconds)
		for i := range all {
			y := figure(i)
			if i == len(all)-1 {
				y = (x - lastSteps) / (now - lastSeconds)
			}
			if !math.IsNaN(x+y) && !math.IsInf(x+y, 0) {
				all[i].Points = append(all[i].Points, [2]float64{x, y})
			}
		}
		lastSteps, lastSeconds = x, now
	}
	for i := range all {
		all[i].thin(mostPoints)
	}
	return slices.DeleteFunc(all, func(c Curve) bool { return len(c.Points) == 0 }), nil
}

func (c *Curve) thin(most int) {
	var means [][2]float64
	for some := range slices.Chunk(c.Points, 1+(max(len(c.Points), 1)-1)/most) {
		sum := 0.0
		for _, p := range some {
			sum += p[1]
		}
		means = append(means, [2]float64{some[len(some)-1][0], sum / float64(len(some))})
	}
	c.Points = means
}
