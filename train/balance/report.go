package balance

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/train/balance/internal/report"
)

func (a *analysis) write(dir string) error {
	page, err := a.page().HTML()
	if err != nil {
		return err
	}
	return cmp.Or(safefile.Write(filepath.Join(dir, reportFile), page), safefile.Write(filepath.Join(dir, tableFile), a.table()), writeJSON(filepath.Join(dir, resultsFile), a.Results))
}

// table is the CSV: a row for each measure of each variant.
func (a *analysis) table() []byte {
	rows := [][]string{strings.Fields("variant section id label unit value low high difference difference_low difference_high p verdict races_to_settle against_even outlier withheld next")}
	numbers := func(values ...float64) []string {
		return lists.Map(values, func(v float64) string { return strconv.FormatFloat(v, 'g', 6, 64) })
	}
	for _, v := range a.Variants {
		for _, m := range v.Measures {
			compared, even := make([]string, 6), ""
			if t := m.Baseline; t != nil {
				compared = append(numbers(t.Difference, t.CI[0], t.CI[1], t.P), t.Verdict, strings.TrimPrefix(strconv.Itoa(t.RacesToSettle), "0"))
			}
			if m.Even != nil {
				even = m.Even.Verdict
			}
			why := make([]string, 2)
			if m.doubtful || m.Baseline != nil && m.Baseline.Verdict == withheld {
				why = []string{words.Cell(v.Withheld), a.Next}
			}
			rows = append(rows, slices.Concat(lists.Map([]string{v.Name, m.Section, m.ID, m.Label, m.Unit}, words.Cell), numbers(m.Value, m.CI[0], m.CI[1]), compared, []string{even, strconv.FormatBool(m.Outlier)}, why))
		}
	}
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(rows) // a buffer cannot fail
	return file.Bytes()
}

func (a *analysis) page() *report.Page {
	b := &a.Budget
	page := &report.Page{Title: cmp.Or(a.Name, "A balance study"), Next: a.Next, Method: []string{
		"Each figure has a 95% interval. A difference counts as found only if it stands after allowing for all the study's comparisons, " +
			"so that at most one study in a hundred has a false finding. One marked open would stand by itself, as up to one in twenty does by luck.",
		"A figure in grey is that of a driver that has lost its way, and gets no verdict.",
		"All this is how these drivers race. People may race otherwise.",
	}}
	page.Summary = fmt.Sprintf("%s. %s races for each variant, with %s in every seat", words.Capital(a.Game), words.Grouped(float64(b.Races)), a.Drivers[0])
	if b.Trainings > 0 {
		page.Summary += fmt.Sprintf(", fine-tuned on it %d times for %s decisions each. The intervals include the luck of that training.", b.Trainings, words.Grouped(float64(b.TrainSteps)))
	} else {
		page.Summary += ", not trained on it. A driver that has not met a rule can misjudge it."
	}
	for _, v := range a.Variants {
		page.Findings = append(page.Findings, report.Findings{Title: v.Name, Sentences: v.Findings})
	}
	page.Sections = lists.Keep([]report.Section{
		{Title: "Fairness", About: "Wins from each place on the grid, in per cent. The dashed line is an even share.", Plots: a.plotsByVariant(func(v *Outcome) []Measure { return v.in(fairness) })},
		{Title: "Skill and luck", About: "From races among " + strings.Join(a.Drivers, ", ") + ". A driver rated 400 higher finishes ahead ten times in eleven.", Plots: a.plotsByMeasure(skill)},
		{Title: "Drama", Plots: a.plotsByMeasure(drama)},
		{Title: "Pace", About: "A decision is a choice of one seat. A race stalls if a car is still running at the cap on rounds.", Plots: a.plotsByMeasure(pace)},
		{Title: "The track", About: "For each car and lap. Each event counts at the nearest corner.", Maps: a.maps()},
		{Title: "What each mechanic is worth", About: "The points of wins that one seat loses when only it may not. It has not trained for that, so this is an upper bound.", Plots: a.plotsByMeasure(mechanics)},
		{Title: "What each card is worth", About: "The points of wins that its holder gains over the holder of an average card, when cards are given at random. For weather, the rounds that it adds.", Plots: a.cardPlots()},
	}, func(s report.Section) bool { return len(s.Plots)+len(s.Maps) > 0 })
	return page
}

func (m *Measure) row(label string) report.Row {
	row := report.Row{Label: label, Value: m.Value, Low: m.CI[0], High: m.CI[1], Text: m.text(), Interval: m.span(m.CI), Marked: m.Even.stands() || m.Baseline.stands()}
	if row.Doubtful = m.doubtful; m.Outlier {
		row.Badge = "outlier"
	}
	if t := m.Baseline; t != nil {
		verdict := map[string]string{higher: "▲ higher", lower: "▼ lower", none: "no detectable difference", open: "open: " + t.remedy()}[t.Verdict]
		row.Note, row.Strong = fmt.Sprintf("%s (%s), %s", m.change(t.Difference), m.span(t.CI), verdict), t.stands()
		if t.Verdict == withheld {
			row.Note = "no verdict: a driver has lost its way"
		}
	}
	return row
}

// plotsByMeasure has a row for each variant.
func (a *analysis) plotsByMeasure(section string) (plots []report.Plot) {
	at := map[string]int{}
	for _, v := range a.Variants {
		for _, m := range v.in(section) {
			if _, ok := at[m.ID]; !ok {
				at[m.ID], plots = len(plots), append(plots, report.Plot{Title: words.Capital(m.Label), Line: m.Value})
			}
			plots[at[m.ID]].Rows = append(plots[at[m.ID]].Rows, m.row(v.Name))
		}
	}
	return plots
}

// plotsByVariant has a row for each of some measures, and one scale for all.
func (a *analysis) plotsByVariant(measuresOf func(*Outcome) []Measure) (plots []report.Plot) {
	for _, v := range a.Variants {
		if measures := measuresOf(&v); len(measures) > 0 {
			rows := lists.Map(measures, func(m Measure) report.Row { return m.row(strings.TrimPrefix(m.Label, "wins from ")) })
			plots = append(plots, report.Plot{Title: v.Name, Line: measures[0].gauge.even, Rows: rows})
		}
	}
	return report.OnOneScale(plots)
}

func (a *analysis) cardPlots() (plots []report.Plot) {
	for _, kind := range cardKinds {
		for _, plot := range a.plotsByVariant(func(v *Outcome) []Measure { return v.cardsOf(kind[0]) }) {
			plot.Title = fmt.Sprintf("%ss: %s", words.Capital(kind[1]), plot.Title)
			plots = append(plots, plot)
		}
	}
	return plots
}

func (a *analysis) maps() (groups []report.MapGroup) {
	g := a.game
	for i, v := range a.Variants {
		group, catalog := report.MapGroup{Title: v.Name}, a.series[i].Catalog()
		for circuit, doc := range catalog.Circuits() {
			measures := lists.Keep(v.in(track), func(m Measure) bool { return m.gauge.circuit == circuit })
			if len(measures) == 0 {
				continue
			}
			course, picture := g.Course(catalog, circuit), games.Of(catalog.Game()).Draw(doc)
			one := report.Map{Title: course.Name, Columns: []string{"corner", g.Cost + " paid", "spins", "blocked"}}
			for corner := range slices.Chunk(measures, len(one.Columns)-1) {
				at := course.Corners[corner[0].gauge.corner]
				picture.Annotate(at, corner[0].Value, corner[0].text()+" "+g.Cost, corner[1].text()+" spins", corner[2].text()+" blocked")
				one.Rows = append(one.Rows, lists.Map(corner, func(m Measure) report.Row { return m.row(strconv.Itoa(at)) }))
			}
			one.SVG = picture.Bare()
			group.Maps = append(group.Maps, one)
		}
		if len(group.Maps) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}
