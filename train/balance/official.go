package balance

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

const officialFormat = "pitwall-range"

// Official holds what a game's official circuits measure under the published rules, with the default driver and ladder and no training.
type Official struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	// Fields has an entry for each number of cars.
	Fields map[int]Field `json:"fields"`
}

// A Field is the official circuits with one number of cars.
type Field struct {
	Races    int      `json:"races"` // on each circuit
	Circuits []string `json:"circuits"`
	// Ranges go by the IDs of the measures. All grid slots share "slot", and all corners "corner.paid" and so on.
	Ranges map[string]Range `json:"ranges"`
}

// A Range runs from the lowest circuit's figure to the highest one's, widened by their 95% intervals.
type Range struct {
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Values has each circuit's figure, where a circuit has just one.
	Values []float64 `json:"values,omitempty"`
}

// OfficialRange returns what ships for a game, or nil.
func OfficialRange(game engine.Game) (*Official, error) {
	text := configs.OfficialRange(game)
	if text == nil {
		return nil, nil
	}
	o := new(Official)
	if err := json.Unmarshal(text, o); err != nil || o.Format != officialFormat || o.Version != formatVersion {
		return nil, errors.Join(fmt.Errorf("the range of %s's official circuits cannot be read", game.Name()), err)
	}
	return o, nil
}

func (m *Measure) rangeKey() string {
	switch m.Section {
	case fairness:
		return "slot"
	case track:
		return "corner." + m.ID[strings.LastIndex(m.ID, ".")+1:]
	}
	return m.ID
}

// Add enters the results of a study that has a variant for each official circuit, all with so many cars.
func (o *Official) Add(cars int, r *Results) {
	// A game with few circuits would otherwise make a range of a point, and call any change large.
	const leastWidth = 0.2
	field := Field{Races: r.Budget.Races, Ranges: map[string]Range{}}
	for _, v := range r.Variants {
		field.Circuits = append(field.Circuits, v.Name)
		for _, m := range v.Measures {
			key := m.rangeKey()
			span, seen := field.Ranges[key]
			if !seen {
				span.Low, span.High = math.Inf(1), math.Inf(-1)
			}
			if m.Section == fairness {
				m.CI = v.slotWithoutNoise(&m, r.Budget.Races)
			} else if m.Section != track {
				span.Values = append(span.Values, threeDigits(m.Value))
			}
			span.Low, span.High = min(span.Low, m.CI[0]), max(span.High, m.CI[1])
			field.Ranges[key] = span
		}
	}
	for key, span := range field.Ranges {
		lacking := max(0, leastWidth*math.Abs(span.Low+span.High)/2-(span.High-span.Low)) / 2
		span.Low, span.High = threeDigits(span.Low-lacking), threeDigits(span.High+lacking)
		field.Ranges[key] = span
	}
	if o.Format, o.Version = officialFormat, formatVersion; o.Fields == nil {
		o.Fields = map[int]Field{}
	}
	o.Fields[cars] = field
}

// slotWithoutNoise draws a slot's wins towards an even share by as much of the grid's spread as luck explains.
// The extremes of sixty slots would otherwise be mostly luck.
func (v *Outcome) slotWithoutNoise(m *Measure, races int) [2]float64 {
	slots := v.in(fairness)
	even := 1 / float64(len(slots))
	noise := even * (1 - even) / float64(races)
	spread := stat.MomentAbout(2, lists.Map(slots, func(m Measure) float64 { return m.Value }), even, nil)
	kept := max(0, 1-noise/max(spread, noise))
	value, doubt := even+kept*(m.Value-even), math.Sqrt(kept*noise)
	return [2]float64{max(0, value-doubt), value + doubt}
}

func threeDigits(value float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64) // it was a number
	return rounded
}

// The sizes of a change, by the share of the official range that it spans.
const (
	small, moderate, large  = "small", "moderate", "large"
	mostSmall, mostModerate = 0.15, 0.5
)

// magnitude is a measure's difference from the baseline in widths of the official range, or 0 if it has none.
func (m *Measure) magnitude() float64 {
	if m.Official == nil || m.Baseline == nil || m.Official.High <= m.Official.Low {
		return 0
	}
	return math.Abs(m.Baseline.Difference) / (m.Official.High - m.Official.Low)
}

// setBesideOfficial gives each measure its range, and each change its size.
func (a *analysis) setBesideOfficial(p *plan) (err error) {
	if a.official, err = OfficialRange(a.series[0].Catalog().Game()); a.official == nil {
		return err
	}
	usual := NewStudy()
	isUsualLadder := slices.Equal(lists.Map(p.Drivers, suggest.Fold), append([]string{usual.Driver}, usual.Ladder...))
	for i, v := range a.Variants {
		for j := range v.Measures {
			m := &v.Measures[j]
			span, ok := a.official.Fields[a.cars(i)].Ranges[m.rangeKey()]
			if ok && m.ID != "stalled" && (m.Section != skill || isUsualLadder) {
				m.setBeside(span)
			}
		}
	}
	return nil
}

func (m *Measure) setBeside(span Range) {
	hair := (span.High - span.Low) / 20 // which nobody at a table would notice
	switch m.Official = &span; {
	case m.doubtful:
	case m.CI[0] > span.High+hair:
		m.Outside = "above"
	case m.CI[1] < span.Low-hair && m.Section != track: // a quiet corner is no fault
		m.Outside = "below"
	}
	switch magnitude := m.magnitude(); {
	case !m.Baseline.stands():
	case magnitude <= mostSmall:
		m.Baseline.Size = small
	case magnitude <= mostModerate:
		m.Baseline.Size = moderate
	default:
		m.Baseline.Size = large
	}
}

func (a *analysis) cars(variant int) int { return a.series[variant].Spec().Cars[0] }
