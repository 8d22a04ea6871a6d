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
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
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
	rows := [][]string{strings.Fields("variant section id label unit value low high difference difference_low difference_high p verdict races_to_settle against_even outlier withheld next official_low official_high size")}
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
			official := make([]string, 3)
			if m.Official != nil {
				copy(official, numbers(m.Official.Low, m.Official.High))
			}
			if m.Baseline != nil {
				official[2] = m.Baseline.Size
			}
			why := make([]string, 2)
			if m.doubtful || m.Baseline != nil && m.Baseline.Verdict == withheld {
				why = []string{words.Cell(v.Withheld), a.Next}
			}
			rows = append(rows, slices.Concat(lists.Map([]string{v.Name, m.Section, m.ID, m.Label, m.Unit}, words.Cell), numbers(m.Value, m.CI[0], m.CI[1]), compared, []string{even, strconv.FormatBool(m.Outlier)}, why, official))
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
	if a.official != nil {
		field := a.official.Fields[a.cars(0)]
		page.Method = append(page.Method, fmt.Sprintf("A green band is the range of the official circuits with as many cars, and each tick in it is one circuit: %s, "+
			"raced %s times each by the champion under the published rules. A change is small if it spans under %.0f%% of that range, and large if over %.0f%%.",
			strings.Join(field.Circuits, ", "), words.Grouped(float64(field.Races)), 100*mostSmall, 100*mostModerate))
	}
	page.Summary = fmt.Sprintf("%s. %s races for each variant, with %s in every seat", words.Capital(a.Game), words.Grouped(float64(b.Races)), a.Drivers[0])
	if b.Trainings > 0 {
		page.Summary += fmt.Sprintf(", fine-tuned on it %d times for %s decisions each. The intervals include the luck of that training.", b.Trainings, words.Grouped(float64(b.TrainSteps)))
	} else {
		page.Summary += ", not trained on it. A driver that has not met a rule can misjudge it."
	}
	for _, v := range a.Variants {
		card := report.Findings{Title: v.Name, Tested: v.Tested, Verdict: v.Verdict, Sentences: v.Findings, Remedy: v.Remedy, Alarming: v.Fair == unfair || v.Withheld != ""}
		if v.PartOf == "" {
			page.Findings = append(page.Findings, card)
		} else {
			whole := &page.Findings[len(page.Findings)-1]
			whole.Parts = append(whole.Parts, card)
		}
	}
	page.Sections = lists.Keep([]report.Section{
		{Title: "Fairness", About: "Wins from each place on the grid, in per cent. The dashed line is an even share.", Plots: a.plotsByVariant(func(v *Outcome) []Measure { return v.in(fairness) })},
		{Title: "Skill and luck", About: "From races among " + strings.Join(a.Drivers, ", ") + ". A duel is two cars in one race. If luck decided all, each driver would be ahead in half; if choices did, one always would. " +
			"A driver rated 400 higher finishes ahead ten times in eleven.", Plots: a.plotsByMeasure(skill)},
		{Title: "Drama", About: "A car overtakes when it ends a round ahead of one that it was last behind.", Plots: a.plotsByMeasure(drama)},
		{Title: "Pace", About: "A decision is a choice of one seat. A race stalls if a car is still running at the cap on rounds." + a.tableAssumptions(), Plots: a.plotsByMeasure(pace)},
		{Title: "The track", About: "The maps show where on the road things happen, each on its own scale. The tables count them at the nearest corner, for each car and lap.", Maps: a.maps()},
		{Title: "What each mechanic is worth", About: "The points of wins that one seat loses when only it may not. It has not trained for that, so this is an upper bound.", Plots: a.plotsByMeasure(mechanics)},
		{Title: "What each card is worth", About: "The points of wins that its holder gains over the holder of an average card, when cards are given at random. For weather, the rounds that it adds.", Plots: a.cardPlots()},
	}, func(s report.Section) bool { return len(s.Plots)+len(s.Maps) > 0 })
	return page
}

func (a *analysis) tableAssumptions() string {
	t, together := a.game.Table, ""
	if a.Variants[0].Measure("minutes") == nil {
		return ""
	}
	if t.RoundSeconds > 0 {
		together = fmt.Sprintf(" %.0f seconds a round for what all do at once,", t.RoundSeconds)
	}
	return fmt.Sprintf(" The minutes are an estimate, not timed with people: %.0f to set up,%s and %.0f seconds for each turn of a car, until the race is over.", t.SetUpMinutes, together, t.TurnSeconds)
}

func (m *Measure) row(label string) report.Row {
	row := report.Row{Label: label, Value: m.Value, Low: m.CI[0], High: m.CI[1], Text: m.text(), Interval: m.span(m.CI), Marked: m.Even.stands() || m.Baseline.stands()}
	if row.Doubtful = m.doubtful; m.Outlier {
		row.Badge = "outlier"
	} else if m.Outside != "" {
		row.Badge = m.Outside + " range"
	}
	if o := m.Official; o != nil {
		row.Band = &report.Band{Low: o.Low, High: o.High, Ticks: o.Values, Text: m.officialSpan()}
	}
	if t := m.Baseline; t != nil {
		verdict := map[string]string{higher: "▲ higher", lower: "▼ lower", none: "no detectable difference", open: "open: " + t.remedy(m.Section)}[t.Verdict]
		fine := m
		if t.stands() {
			fine = m.showing(t.Difference)
		}
		row.Note, row.Strong = fmt.Sprintf("%s (%s), %s", fine.change(t.Difference), fine.span(t.CI), words.Joined(verdict, t.Size)), t.stands()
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
			rows := lists.Map(measures, func(m Measure) report.Row { return m.row(m.place()) })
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
	for i, v := range a.Variants {
		group := report.MapGroup{Title: v.Name}
		for circuit := range a.series[i].Catalog().Circuits() {
			if measures := lists.Keep(v.in(track), func(m Measure) bool { return m.gauge.circuit == circuit }); len(measures) > 0 {
				group.Maps = append(group.Maps, a.mapOf(i, circuit, measures))
			}
		}
		if len(group.Maps) > 0 {
			groups = append(groups, group)
		}
	}
	return groups
}

func (a *analysis) mapOf(variant, circuit int, measures []Measure) report.Map {
	catalog, s := a.series[variant].Catalog(), a.Variants[variant].sample
	course, picture := a.game.Course(catalog, circuit), games.Of(catalog.Game()).Draw(catalog.Circuits()[circuit])
	layers := []struct {
		column, title, colour string
		of                    func(adapter.Counts) int
	}{
		{a.game.Cost + " paid", "Where cars pay " + a.game.Cost, "#d9480f", func(c adapter.Counts) int { return c.Paid }},
		{"spins", "Where they spin", "#862e9c", func(c adapter.Counts) int { return c.Spins }},
		{"blocked", "Where they queue", "#1864ab", func(c adapter.Counts) int { return c.Blocked }},
		{"overtakes", "Where they pass", "#2b8a3e", func(c adapter.Counts) int { return c.Passes }},
	}[:len(measures)/len(course.Corners)]
	one := report.Map{Title: course.Name, SVG: picture.Bare()}
	for i, layer := range layers {
		one.Columns = append(one.Columns, report.Column{Title: layer.column, Band: measures[i].row("").Band})
		if circuit >= len(s.chart) || len(s.chart[circuit]) != course.Lap || !s.total.isFollowed() {
			continue
		}
		rates := lists.Map(s.chart[circuit], func(c adapter.Counts) float64 { return float64(layer.of(c)) / s.total[cornerKey("laps", circuit, 0)] })
		caption := fmt.Sprintf("%s: up to %.2g a lap", layer.title, slices.Max(rates))
		if slices.Max(rates) == 0 {
			caption = layer.title + ": nowhere"
		}
		one.Layers = append(one.Layers, report.Layer{Caption: caption, SVG: picture.Density(rates, layer.colour, course.Corners)})
	}
	for corner := range slices.Chunk(measures, len(layers)) {
		at := strconv.Itoa(course.Corners[corner[0].gauge.corner])
		one.Rows = append(one.Rows, lists.Map(corner, func(m Measure) report.Row { return m.row(at) }))
	}
	return one
}
