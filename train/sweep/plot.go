package sweep

import (
	"bytes"
	"html/template"
	"math"
	"slices"
	"strconv"

	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// The plot is a panel for each match, with a line for each setting. gonum/plot would add megabytes of fonts to the command.
var plotTemplate = template.Must(template.New("").Parse(`<svg xmlns="http://www.w3.org/2000/svg" width="{{.Width}}" height="{{.Height}}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="white"/>
<text x="10" y="20" fill="#555">A ring is a seed. A dot is their mean, on its 95% interval.</text>
{{range $panel := .Panels}}<g transform="translate({{$.Left}} {{.Top}})">
<text font-weight="bold">{{.Title}}</text>
{{range .Ticks}}<path d="M{{.X}} 8V{{$panel.Bottom}}" stroke="#ddd"/><text x="{{.X}}" y="{{$panel.Bottom}}" dy="14" text-anchor="middle" fill="#555">{{.Label}}</text>
{{end}}{{range .Lines}}<g transform="translate(0 {{.Y}})"><text x="-12" y="4" text-anchor="end">{{.Label}}</text><path d="M{{.Low}} 0H{{.High}}" stroke="#1f5fa8" stroke-width="2"/>
{{- range .Seeds}}<circle cx="{{.}}" r="3" fill="none" stroke="#888"/>{{end}}<circle cx="{{.Mean}}" r="4" fill="#1f5fa8"/></g>
{{end}}</g>
{{end}}</svg>
`))

const panelWidth, lineHeight, letterWidth = 440, 22, 7

type panel struct {
	Title       string
	Top, Bottom int
	Ticks       []tick
	Lines       []line
}

type tick struct {
	X     int
	Label string
}

type line struct {
	Label              string
	Y, Low, Mean, High int
	Seeds              []int
}

func (r *Results) plot() ([]byte, error) {
	page := struct {
		Width, Height, Left int
		Panels              []panel
	}{Height: 50}
	for _, row := range r.Rows {
		page.Left = max(page.Left, 24+letterWidth*len([]rune(row.label())))
	}
	for match := range r.Rows[0].Scores {
		p := r.panel(match)
		p.Top, page.Height = page.Height, page.Height+p.Bottom+50
		page.Panels = append(page.Panels, p)
	}
	page.Width = page.Left + panelWidth + 30
	var file bytes.Buffer
	err := plotTemplate.Execute(&file, page)
	return file.Bytes(), err
}

func (r *Results) panel(match int) panel {
	first := r.Rows[0].Scores[match]
	title, scale := first.heading()
	var all []float64
	for _, row := range r.Rows {
		reach := row.Scores[match].reach()
		all = slices.Concat(all, row.Scores[match].BySeed, reach[:])
	}
	step := tickStep(scale * (slices.Max(all) - slices.Min(all)))
	low := math.Floor(scale * slices.Min(all) / step)
	steps := max(1, math.Ceil(scale*slices.Max(all)/step)-low)
	x := func(value float64) int { return int(math.Round((scale*value/step - low) / steps * panelWidth)) }

	p := panel{Title: words.Plain(title), Bottom: lineHeight*len(r.Rows) + 12}
	for n := low; n <= low+steps; n++ {
		p.Ticks = append(p.Ticks, tick{x(n * step / scale), strconv.FormatFloat(n*step, 'g', 6, 64)})
	}
	for i, row := range r.Rows {
		s := row.Scores[match]
		p.Lines = append(p.Lines, line{words.Plain(row.label()), lineHeight * (i + 1), x(s.reach()[0]), x(s.Mean), x(s.reach()[1]), lists.Map(s.BySeed, x)})
	}
	return p
}

// reach is the interval as it is drawn: within what the figure can be.
func (s Score) reach() [2]float64 {
	switch {
	case s.CI == nil:
		return [2]float64{s.Mean, s.Mean}
	case s.Measure == winRate:
		return [2]float64{max(s.CI[0], 0), min(s.CI[1], 1)}
	}
	return [2]float64{max(s.CI[0], 0), s.CI[1]}
}

// tickStep is 1, 2 or 5 times a power of ten, for up to six steps over a span.
func tickStep(span float64) float64 {
	for power := 0.1; ; power *= 10 {
		for _, factor := range []float64{1, 2, 5} {
			if 6*factor*power >= span {
				return factor * power
			}
		}
	}
}
