package balance

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/stats"
	"github.com/pitwall-rl/pitwall/internal/yamlfile/figures"
)

const (
	confidence = 0.95
	// alpha is the most that the chance can be of any false verdict in a whole study.
	alpha = 0.01
)

// The verdicts of a [Test].
const (
	higher   = "higher"
	lower    = "lower"
	open     = "open"
	none     = "none"
	withheld = "withheld"
)

// Results are what results.json holds.
type Results struct {
	Format   string    `json:"format"`
	Version  int       `json:"version"`
	Name     string    `json:"name"`
	Game     string    `json:"game"`
	Drivers  []string  `json:"drivers"` // the study's own, then its ladder
	Budget   Budget    `json:"budget"`
	Variants []Outcome `json:"variants"` // the baseline first
	// Next is the command to run if verdicts are withheld.
	Next string `json:"next,omitempty"`
}

// An Outcome is what was found of one variant.
type Outcome struct {
	Name string `json:"name"`
	// Tested says in a line what was raced, and Changes has the figures in which that differs from its baseline.
	// Those of the first variant are its changes to the published rules.
	Tested  string   `json:"tested"`
	Changes []Change `json:"changes"`
	// Against names its baseline, and PartOf the variant of which it tries one change alone.
	Against string `json:"against,omitempty"`
	PartOf  string `json:"part_of,omitempty"`
	// Verdict says in plain words whether it is fair, what changes, and how much. It is empty if that is withheld.
	Verdict string `json:"verdict,omitempty"`
	// Fair is "yes", "nearly", "no", or "open" if the study is too small to tell. A lone car has none.
	Fair string `json:"fair,omitempty"`
	// Differs says that some measure is detectably not the baseline's.
	Differs bool `json:"differs"`
	// Withheld says why some verdicts or all are not given: a driver has lost its way.
	Withheld string   `json:"withheld,omitempty"`
	Findings []string `json:"findings"` // in plain sentences
	// Remedy is a command that searches for a cure of what was found.
	Remedy   string    `json:"remedy,omitempty"`
	Measures []Measure `json:"measures"`

	lost    loss
	against int
	sample  *sample
}

// A Change is a figure's path, with its value before and after.
type Change = figures.Change

// A Measure is one figure of a variant.
type Measure struct {
	ID      string `json:"id"`
	Section string `json:"section"`
	Label   string `json:"label"`
	// Unit is "share" (0 to 1), "wins" (a difference of two shares), "rating", "rounds", or empty for what the label counts.
	Unit  string     `json:"unit"`
	Value float64    `json:"value"`
	CI    [2]float64 `json:"ci"` // at 95%, by itself
	// Baseline compares it with the baseline's. Even compares a grid slot with an even share, and a mechanic or a card with no worth.
	Baseline *Test `json:"baseline,omitempty"`
	Even     *Test `json:"even,omitempty"`
	// Outlier marks a card whose worth is both detectable and far from the others' of its kind.
	Outlier bool `json:"outlier,omitempty"`
	// Official is the range of the official circuits with as many cars. Outside is "above" or "below" if the whole interval is.
	Official *Range `json:"official,omitempty"`
	Outside  string `json:"outside,omitempty"`

	gauge       gauge
	extraDigits int
	doubtful    bool // its driver has lost its way
}

// A Test is a difference, and whether it can be told from luck.
type Test struct {
	Difference float64    `json:"difference"`
	CI         [2]float64 `json:"ci"` // at 95%, by itself
	P          float64    `json:"p"`  // the same
	// Verdict is "higher" or "lower" if it stands after allowing for all the study's comparisons,
	// "open" if it would stand only by itself, "withheld" if a driver has lost its way, and otherwise "none".
	Verdict string `json:"verdict"`
	// Size is "small", "moderate" or "large" for a difference from the baseline that stands, if the measure has an official range.
	Size string `json:"size,omitempty"`
	// RacesToSettle is about the budget of such races that would settle one that is open. If NeedsTrainings, that is
	// with 12 trainings, and it is 0 if even those would not do.
	RacesToSettle  int  `json:"races_to_settle,omitempty"`
	NeedsTrainings bool `json:"needs_trainings,omitempty"`

	estimate stats.Estimate
	races    int
}

func (t *Test) stands() bool { return t != nil && (t.Verdict == higher || t.Verdict == lower) }

// An analysis is results with the series that they are of.
type analysis struct {
	*Results
	series   []*env.Series
	game     *adapter.Study
	official *Official // nil for a game that has none
}

func analyse(p *plan, dir string) (*analysis, error) {
	var (
		series  []*env.Series
		samples []*sample
	)
	for parts := range slices.Chunk(p.parts(dir), p.groups()) {
		var (
			batches []tally
			places  chart
		)
		for _, part := range parts {
			r, err := part.load()
			if err != nil {
				return nil, err
			}
			batches = append(batches, r.Batches...)
			for circuit, spaces := range r.Chart {
				places.add(circuit, spaces)
			}
		}
		one, err := env.Open(p.Arms[parts[0].index].Spec)
		if err != nil {
			return nil, err
		}
		s := newSample(batches, p.Budget.Trainings > 0)
		s.chart, series, samples = places, append(series, one), append(samples, s)
	}
	a := p.weigh(series, samples)
	a.Next = a.nextCommand(p, dir)
	if err := cmp.Or(a.describe(p), a.setBesideOfficial(p)); err != nil {
		return nil, err
	}
	for i := range a.Variants {
		v := &a.Variants[i]
		v.Fair = v.fairness()
		v.Verdict, v.Findings, v.Remedy = a.verdict(i), a.findings(i), a.remedy(i, p)
	}
	return a, nil
}

// weigh turns each variant's sums into measures and verdicts.
func (p *plan) weigh(series []*env.Series, samples []*sample) *analysis {
	a := &analysis{Results: &Results{Format: "pitwall-balance", Version: formatVersion, Name: p.Name, Game: p.Game, Drivers: p.Labels, Budget: p.Budget}, series: series, game: p.game()}
	resampled := make([]map[string]resampling, len(samples))
	for i, s := range samples {
		v := Outcome{Name: p.Arms[i].Name, Measures: a.measure(p, i, s, resampled), against: p.Arms[i].Against, sample: s}
		v.lost = p.lossOf(&v, s.total, samples[v.against].total)
		a.Variants = append(a.Variants, v)
		a.withhold(i)
	}
	a.judge()
	for i := range a.Variants {
		v := &a.Variants[i]
		v.flagOutliers()
		v.Differs = slices.ContainsFunc(v.Measures, func(m Measure) bool { return m.Baseline.stands() })
	}
	return a
}

// measure works out a variant's figures. It keeps their resamplings for the later variants whose baseline it is.
func (a *analysis) measure(p *plan, variant int, s *sample, resampled []map[string]resampling) (measures []Measure) {
	against := p.Arms[variant].Against
	resampled[variant] = map[string]resampling{}
	for _, g := range p.gauges(a.series[variant], s.total) {
		r := s.resample(g)
		e := r.estimate()
		if math.IsNaN(e.Value + e.Error + e.Sampling) {
			continue
		}
		m := Measure{ID: g.id, Section: g.section, Label: g.label, Unit: g.unit, Value: e.Value, gauge: g}
		if g.interval != nil {
			m.CI = g.interval(e, s.sum)
		} else {
			m.CI = e.Interval(confidence)
		}
		races := map[string]int{skill: p.Budget.LadderRaces, mechanics: p.Budget.MechanicRaces, cards: p.Budget.CardRaces}[g.section]
		races = cmp.Or(races, p.Budget.Races)
		resampled[variant][g.id] = r
		if base, ok := resampled[against][g.id]; variant > 0 && ok && a.comparable(g, a.series[variant], a.series[against]) {
			d := r.minus(base).estimate()
			m.Baseline = &Test{Difference: d.Value, CI: g.possibleChange(d.Interval(confidence)), P: d.P(), estimate: d, races: races}
		}
		if e.Value -= g.even; !math.IsNaN(e.Value) {
			m.Even = &Test{Difference: e.Value, CI: [2]float64{m.CI[0] - g.even, m.CI[1] - g.even}, P: max(e.P(), g.evenP(s)), estimate: e, races: races}
		}
		measures = append(measures, m)
	}
	return measures
}

// possibleChange cuts the interval of a difference to what two figures can differ by.
func (g *gauge) possibleChange(ci [2]float64) [2]float64 {
	most := math.Inf(1)
	switch {
	case g.unit == share || g.section == mechanics:
		most = 1
	case g.unit == wins:
		most = 2
	}
	return [2]float64{max(ci[0], -most), min(ci[1], most)}
}

// comparable keeps a corner from being compared with one of another circuit, and a slot with one of another grid.
func (a *analysis) comparable(g gauge, series, base *env.Series) bool {
	switch g.section {
	case fairness:
		return base.Spec().Cars[0] == series.Spec().Cars[0]
	case track:
		own, other := a.game.Course(series.Catalog(), g.circuit), a.game.Course(base.Catalog(), g.circuit)
		return own.Lap == other.Lap && len(own.Corners) == len(other.Corners) && (own.Name == other.Name || own.Corners[g.corner] == other.Corners[g.corner])
	}
	return true
}

// judge gives verdicts by Holm's method. All the tests of a study are one family.
func (a *analysis) judge() {
	var tests []*Test
	for _, v := range a.Variants {
		for _, m := range v.Measures {
			tests = append(tests, lists.Keep([]*Test{m.Baseline, m.Even}, func(t *Test) bool { return t != nil && t.Verdict != withheld })...)
		}
	}
	for i, stands := range stats.Holm(lists.Map(tests, func(t *Test) float64 { return t.P }), alpha) {
		switch t := tests[i]; {
		case stands && t.Difference > 0:
			t.Verdict = higher
		case stands:
			t.Verdict = lower
		case t.P < 1-confidence:
			t.Verdict = open
			t.findBudget(alpha/float64(len(tests)), a.Budget.Trainings)
		default:
			t.Verdict = none
		}
	}
}

// findBudget says what would settle an open test. With few trainings, more of them do far more than more races.
func (t *Test) findBudget(level float64, trainings int) {
	const leastTimes, modestTimes = 2, 4
	times := t.estimate.Settling(level, trainings)
	if t.NeedsTrainings = trainings > 0 && times > modestTimes && (trainings < mostTrainings || math.IsInf(times, 1)); t.NeedsTrainings {
		times = t.estimate.Settling(level, mostTrainings)
	} else {
		times = max(times, leastTimes)
	}
	if races := max(times, 1) * float64(t.races); races <= mostRaces {
		t.RacesToSettle = roundedUp(races)
		if times <= 1 {
			t.RacesToSettle = t.races
		}
	}
}

// roundedUp keeps two digits.
func roundedUp(n float64) int {
	unit := math.Pow(10, math.Floor(math.Log10(n))-1)
	return int(math.Ceil(n/unit) * unit)
}

// flagOutliers takes the spread from the median distance, which the outliers themselves do not move.
func (v *Outcome) flagOutliers() {
	const deviations, perMedianDistance = 3, 1.4826
	median := func(values []float64) float64 {
		return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
	}
	for i := range v.Measures {
		m := &v.Measures[i]
		if m.Section != cards || !m.Even.stands() {
			continue
		}
		worths := lists.Map(v.cardsOf(m.gauge.kind), func(m Measure) float64 { return m.Value })
		middle := median(worths)
		spread := perMedianDistance * median(lists.Map(worths, func(worth float64) float64 { return math.Abs(worth - middle) }))
		m.Outlier = math.Abs(m.Value-middle) > deviations*spread
	}
}

// Measure returns the one with an ID, or nil.
func (v *Outcome) Measure(id string) *Measure {
	if i := slices.IndexFunc(v.Measures, func(m Measure) bool { return m.ID == id }); i >= 0 {
		return &v.Measures[i]
	}
	return nil
}

func (v *Outcome) in(section string) []Measure {
	return lists.Keep(v.Measures, func(m Measure) bool { return m.Section == section })
}

// cardsOf returns the cards of a kind, the most worth first.
func (v *Outcome) cardsOf(kind string) []Measure {
	found := lists.Keep(v.in(cards), func(m Measure) bool { return m.gauge.kind == kind })
	slices.SortStableFunc(found, func(a, b Measure) int { return cmp.Compare(b.Value, a.Value) })
	return found
}
