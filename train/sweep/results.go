package sweep

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

// Results compare the settings of a sweep.
type Results struct {
	Version int `json:"version"`
	// Races is the length of each match.
	Races int `json:"races"`
	// Rows are in the order of a grid. A search has first those with most seeds, and of them the best.
	Rows []Row                 `json:"rows"`
	Runs map[string]*RunResult `json:"runs"` // by name
}

// A Row is how some settings did.
type Row struct {
	Settings []string `json:"settings"`
	Runs     []string `json:"runs"` // one for each seed
	Scores   []Score  `json:"scores"`
}

// A Score is a figure of one match, over the seeds.
type Score struct {
	Against string `json:"against"`
	// Measure is win_rate or, for a lone car, mean_rounds.
	Measure string    `json:"measure"`
	BySeed  []float64 `json:"by_seed"`
	Mean    float64   `json:"mean"`
	// CI is Student's 95% interval, with a seed as one sample. One seed gives none.
	CI *[2]float64 `json:"ci"`
}

const winRate, meanRounds = "win_rate", "mean_rounds"

func (p *Plan) summarise() *Results {
	r, trials := &Results{Version: version, Runs: p.done}, p.tried()
	if p.Search > 0 {
		slices.SortStableFunc(trials, func(a, b trial) int {
			return cmp.Or(len(p.results(b))-len(p.results(a)), cmp.Compare(p.merit(b), p.merit(a)))
		})
	}
	for _, t := range trials {
		row, results := Row{Settings: append([]string{}, t.settings...)}, p.results(t)
		for _, run := range t.runs {
			if p.done[run.Name] != nil {
				row.Runs = append(row.Runs, run.Name)
			}
		}
		for i, v := range results[0].Scores {
			score := Score{Against: v.Against, Measure: winRate, BySeed: lists.Map(results, func(r *RunResult) float64 { return r.Scores[i].WinRate })}
			if v.Cars == 1 {
				score.Measure, score.BySeed = meanRounds, lists.Map(results, func(r *RunResult) float64 { return r.Scores[i].MeanRounds })
			}
			score.Mean, score.CI = estimate(score.BySeed)
			row.Scores, r.Races = append(row.Scores, score), v.Races
		}
		r.Rows = append(r.Rows, row)
	}
	return r
}

func estimate(samples []float64) (mean float64, ci *[2]float64) {
	mean, deviation := stat.MeanStdDev(samples, nil)
	n := float64(len(samples))
	if n < 2 {
		return mean, nil
	}
	reach := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)
	return mean, &[2]float64{mean - reach, mean + reach}
}

func (r Row) label() string { return cmp.Or(strings.Join(r.Settings, " "), "the recipe") }

// heading names the figure for a reader, who gets it times scale.
func (s Score) heading() (text string, scale float64) {
	if s.Measure == meanRounds {
		return "rounds alone", 1
	}
	return "% v " + s.Against, 100
}

// Print writes the table.
func (r *Results) Print(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	fmt.Fprint(table, "settings\tseeds")
	for _, s := range r.Rows[0].Scores {
		heading, _ := s.heading()
		fmt.Fprint(table, "\t", words.Plain(heading))
	}
	for _, row := range r.Rows {
		fmt.Fprintf(table, "\n%s\t%d", words.Plain(row.label()), len(row.Runs))
		for _, s := range row.Scores {
			_, scale := s.heading()
			if fmt.Fprintf(table, "\t%.1f", scale*s.Mean); s.CI != nil {
				fmt.Fprintf(table, " ± %.1f", scale*(s.CI[1]-s.Mean))
			}
		}
	}
	fmt.Fprintln(table)
	_ = table.Flush() // as for any Fprint, the caller's writer keeps its error
	fmt.Fprintf(w, "\nEvery run played the same %s races in each match. ", words.Grouped(float64(r.Races)))
	if len(r.Rows[0].Runs) > 1 {
		fmt.Fprintln(w, "The intervals are at 95%, over the seeds.")
	} else {
		fmt.Fprintln(w, "One seed gives no interval: add --seeds 5.")
	}
}

func (r *Results) write(dir string) error {
	plot, err := r.plot()
	if err != nil {
		return err
	}
	summary, runs := r.tables()
	return errors.Join(writeJSON(filepath.Join(dir, "results.json"), r), safefile.Write(filepath.Join(dir, "results.svg"), plot),
		safefile.Write(filepath.Join(dir, "results.csv"), summary), safefile.Write(filepath.Join(dir, "runs.csv"), runs))
}

// tables returns the CSVs: one with a row for each setting and match, and one with a row for each run and match.
func (r *Results) tables() (summary, runs []byte) {
	keys := cells(r.Rows[0].Settings, 0)
	bySetting := [][]string{slices.Concat(keys, strings.Fields("against measure seeds mean low high"))}
	byRun := [][]string{slices.Concat(keys, strings.Fields("run steps seconds against win_rate mean_place mean_rounds"))}
	for _, row := range r.Rows {
		values := cells(row.Settings, 1)
		for _, s := range row.Scores {
			interval := []string{"", ""}
			if s.CI != nil {
				interval = numbers(s.CI[:]...)
			}
			bySetting = append(bySetting, slices.Concat(values, []string{words.Cell(s.Against), s.Measure}, numbers(float64(len(row.Runs)), s.Mean), interval))
		}
		for _, name := range row.Runs {
			run := r.Runs[name]
			for _, v := range run.Scores {
				about := []string{words.Cell(name), strconv.FormatInt(run.Steps, 10), numbers(run.Seconds)[0], words.Cell(v.Against)}
				byRun = append(byRun, slices.Concat(values, about, numbers(v.WinRate, v.MeanPlace, v.MeanRounds)))
			}
		}
	}
	return asCSV(bySetting), asCSV(byRun)
}

// cells returns the keys of some settings for side 0, and their values for side 1.
func cells(settings []string, side int) []string {
	return lists.Map(settings, func(setting string) string {
		text := strings.SplitN(setting, "=", 2)[side]
		if _, err := strconv.ParseFloat(text, 64); err == nil {
			return text
		}
		return words.Cell(text)
	})
}

func numbers(values ...float64) []string {
	return lists.Map(values, func(v float64) string { return strconv.FormatFloat(v, 'g', 6, 64) })
}

func asCSV(rows [][]string) []byte {
	var file bytes.Buffer
	_ = csv.NewWriter(&file).WriteAll(rows) // a buffer cannot fail
	return file.Bytes()
}
