// Package report writes a page of findings and interval plots that needs no other file and runs no script.
package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
)

// A Page is a whole report.
type Page struct {
	Title, Summary string
	// Next is a command that the findings call for.
	Next     string
	Findings []Findings
	Sections []Section
	Method   []string
}

// Findings are the sentences about one thing.
type Findings struct {
	Title, Tested, Verdict string
	Sentences              []string
	// Remedy is a command.
	Remedy   string
	Alarming bool
	// Parts fold away under it.
	Parts []Findings
}

// A Section has plots or maps.
type Section struct {
	Title, About string
	Plots        []Plot
	Maps         []MapGroup
}

// A Plot is figures with their intervals, beside a dashed line.
type Plot struct {
	Title string
	Line  float64
	Rows  []Row

	low, high float64 // of the scale, if it is shared
}

// A Row is one figure.
type Row struct {
	Label, Text, Interval, Note, Badge string
	Value, Low, High                   float64
	// Marked fills the figure's dot, and Strong sets its note in bold. Doubtful greys it out.
	Marked, Strong, Doubtful bool
	Band                     *Band
}

// A Band is a range to judge a figure by.
type Band struct {
	Low, High float64
	Ticks     []float64
	Text      string
}

// A MapGroup is some maps that fold away together.
type MapGroup struct {
	Title string
	Maps  []Map
}

// A Map is a drawing with a table. SVG must be ours, with any text in it escaped.
type Map struct {
	Title   string
	SVG     string
	Layers  []Layer
	Columns []Column
	Rows    [][]Row
}

// A Layer is a small drawing of one thing on a map. Its SVG must be ours too.
type Layer struct{ Caption, SVG string }

// A Column heads one kind of figure in a map's table.
type Column struct {
	Title string
	Band  *Band
}

func (p *Plot) scale() (low, high float64) {
	if p.high > p.low {
		return p.low, p.high
	}
	low, high = p.Line, p.Line
	for _, r := range p.Rows {
		low, high = min(low, r.Low), max(high, r.High)
		if r.Band != nil {
			low, high = min(low, r.Band.Low), max(high, r.Band.High)
		}
	}
	return low, high
}

// OnOneScale makes plots comparable by eye.
func OnOneScale(plots []Plot) []Plot {
	if len(plots) == 0 {
		return nil
	}
	low, high := plots[0].scale()
	for _, p := range plots {
		least, most := p.scale()
		low, high = min(low, least), max(high, most)
	}
	for i := range plots {
		plots[i].low, plots[i].high = low, high
	}
	return plots
}

// At is where a value lies across the plot.
func (p Plot) At(value float64) string {
	low, high := p.scale()
	if high == low {
		return "50%"
	}
	return fmt.Sprintf("%.1f%%", 4+92*(value-low)/(high-low))
}

//go:embed page.html
var pageText string

var page = template.Must(template.New("page").Funcs(template.FuncMap{"ours": func(svg string) template.HTML { return template.HTML(svg) }}).Parse(pageText))

// HTML returns the page.
func (p *Page) HTML() ([]byte, error) {
	var text bytes.Buffer
	err := page.Execute(&text, p)
	return text.Bytes(), err
}
