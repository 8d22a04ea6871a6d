package balance

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/stats"
)

const (
	confidence = 0.95
	// alpha is the chance that any test of a family stands by luck. A study has two families, and with a handful of
	// trainings the far tails are only roughly known, so this leaves room within one false study in twenty.
	alpha = 0.01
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
}

// An Outcome is what was found of one variant.
type Outcome struct {
	Name string `json:"name"`
	// Differs says that some measure is detectably not the baseline's.
	Differs  bool      `json:"differs"`
	Findings []string  `json:"findings"` // in plain sentences
	Measures []Measure `json:"measures"`
}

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

	gauge       gauge
	extraDigits int
}

// A Test is a difference, and whether it can be told from luck.
type Test struct {
	Difference float64    `json:"difference"`
	CI         [2]float64 `json:"ci"` // at 95%, by itself
	P          float64    `json:"p"`  // the same
	// Verdict is "higher" or "lower" if it stands after allowing for all the study's comparisons,
	// "open" if it would stand only by itself, and otherwise "none".
	Verdict string `json:"verdict"`
	// RacesToSettle is about the budget of such races that would settle one that is open. If NeedsTrainings, the trainings must grow as much.
	RacesToSettle  int  `json:"races_to_settle,omitempty"`
	NeedsTrainings bool `json:"needs_trainings,omitempty"`

	estimate stats.Estimate
	races    int
}

func (t *Test) stands() bool { return t != nil && (t.Verdict == "higher" || t.Verdict == "lower") }

// An analysis is results with the series that they are of.
type analysis struct {
	*Results
	series []*env.Series
}

// A resampling is a figure over all batches, then with each left out, then with each part left out.
type resampling struct {
	whole, leastError      float64
	lessABatch, lessAGroup []float64
}

func resample(g gauge, batches []tally, total tally, trained bool) resampling {
	without := func(left []tally) float64 {
		return g.of(func(key string) float64 {
			sum := total[key]
			for _, batch := range left {
				sum -= batch[key]
			}
			return sum
		})
	}
	r := resampling{whole: without(nil), lessABatch: lists.Map(slices.Collect(slices.Chunk(batches, 1)), without)}
	if g.leastError != nil {
		r.leastError = g.leastError(func(key string) float64 { return total[key] })
	}
	if trained {
		r.lessAGroup = lists.Map(slices.Collect(slices.Chunk(batches, batchesAPart)), without)
	}
	return r
}

func (r resampling) estimate() stats.Estimate {
	e := stats.Jackknife(r.whole, r.lessABatch, r.lessAGroup)
	e.Error, e.Sampling = max(e.Error, r.leastError), max(e.Sampling, r.leastError)
	return e
}

// minus pairs each batch with the other's that had the same seeds.
func (r resampling) minus(other resampling) resampling {
	less := func(a, b []float64) []float64 { return floats.SubTo(make([]float64, len(a)), a, b) }
	return resampling{r.whole - other.whole, max(r.leastError, other.leastError), less(r.lessABatch, other.lessABatch), less(r.lessAGroup, other.lessAGroup)}
}

func interval(e stats.Estimate) [2]float64 {
	return [2]float64{e.Value - e.Reach(confidence), e.Value + e.Reach(confidence)}
}

func newTest(e stats.Estimate, races int) *Test {
	return &Test{Difference: e.Value, CI: interval(e), P: e.P(), estimate: e, races: races}
}

func analyse(p *plan, dir string) (*analysis, error) {
	a := &analysis{Results: &Results{Format: "pitwall-balance", Version: formatVersion, Name: p.Name, Game: p.Game, Drivers: p.Labels, Budget: p.Budget}}
	baseline := map[string]resampling{}
	for parts := range slices.Chunk(p.parts(dir), p.groups()) {
		var batches []tally
		for _, part := range parts {
			more, err := part.load()
			if err != nil {
				return nil, err
			}
			batches = append(batches, more...)
		}
		arm := p.Arms[parts[0].index]
		series, err := env.Open(arm.Spec)
		if err != nil {
			return nil, err
		}
		a.series = append(a.series, series)
		a.Variants = append(a.Variants, Outcome{Name: arm.Name, Measures: a.measure(p, batches, baseline)})
	}
	a.judge(func(m *Measure) *Test { return m.Baseline })
	a.judge(func(m *Measure) *Test { return m.Even })
	for i := range a.Variants {
		v := &a.Variants[i]
		v.flagOutliers()
		v.Differs = slices.ContainsFunc(v.Measures, func(m Measure) bool { return m.Baseline.stands() })
		v.Findings = a.findings(i)
	}
	return a, nil
}

// measure works out the latest series' figures. Those of the first fill baseline.
func (a *analysis) measure(p *plan, batches []tally, baseline map[string]resampling) (measures []Measure) {
	total, series := tally{}, a.series[len(a.series)-1]
	for _, batch := range batches {
		for key, n := range batch {
			total[key] += n
		}
	}
	for _, g := range p.gauges(series, total) {
		r := resample(g, batches, total, p.Budget.Trainings > 0)
		e := r.estimate()
		if math.IsNaN(e.Value+e.Error) || slices.ContainsFunc(r.lessAGroup, math.IsNaN) {
			continue
		}
		m := Measure{ID: g.id, Section: g.section, Label: g.label, Unit: g.unit, Value: e.Value, CI: boundedInterval(g, e, total), gauge: g}
		races := map[string]int{skill: p.Budget.LadderRaces, mechanics: p.Budget.MechanicRaces, cards: p.Budget.CardRaces}[g.section]
		races = cmp.Or(races, p.Budget.Races)
		if base, ok := baseline[g.id]; len(a.series) == 1 {
			baseline[g.id] = r
		} else if ok && a.comparable(g, series) {
			m.Baseline = newTest(r.minus(base).estimate(), races)
		}
		if e.Value -= g.even; !math.IsNaN(e.Value) {
			m.Even = newTest(e, races)
		}
		measures = append(measures, m)
	}
	return measures
}

// boundedInterval is Wilson's for what almost never or always happens, where the batches show no spread.
func boundedInterval(g gauge, e stats.Estimate, total tally) [2]float64 {
	const few = 10
	ci, hits, tries := interval(e), int(total[g.hits]), int(total[g.tries])
	if g.hits == "" {
		return ci
	}
	if hits <= tries && (hits < few || g.unit == share && tries-hits < few) {
		ci[0], ci[1] = stats.Wilson(hits, tries, confidence)
	}
	if g.unit == share {
		ci[1] = min(ci[1], 1)
	}
	return [2]float64{max(ci[0], 0), ci[1]}
}

// comparable keeps a corner from being compared with one of another circuit, and a slot with one of another grid.
func (a *analysis) comparable(g gauge, series *env.Series) bool {
	switch base := a.series[0]; g.section {
	case fairness:
		return base.Spec().Cars[0] == series.Spec().Cars[0]
	case track:
		own, other := games[a.Game].course(series.Catalog(), g.circuit), games[a.Game].course(base.Catalog(), g.circuit)
		return own.lap == other.lap && len(own.corners) == len(other.corners) && (own.name == other.name || own.corners[g.corner] == other.corners[g.corner])
	}
	return true
}

// judge gives verdicts to one family of tests, by Holm's method.
func (a *analysis) judge(testOf func(*Measure) *Test) {
	var tests []*Test
	for _, v := range a.Variants {
		for i := range v.Measures {
			tests = append(tests, lists.NonZero(testOf(&v.Measures[i]))...)
		}
	}
	for i, stands := range stats.Holm(lists.Map(tests, func(t *Test) float64 { return t.P }), alpha) {
		switch t := tests[i]; {
		case stands && t.Difference > 0:
			t.Verdict = "higher"
		case stands:
			t.Verdict = "lower"
		case t.CI[0] > 0 || t.CI[1] < 0:
			times := max(2, t.estimate.Settling(alpha/float64(len(tests))))
			t.Verdict, t.RacesToSettle, t.NeedsTrainings = "open", roundedUp(times*float64(t.races)), t.estimate.Error > math.Sqrt2*t.estimate.Sampling
		default:
			t.Verdict = "none"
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

func (v *Outcome) in(section string) []Measure {
	return lists.Keep(v.Measures, func(m Measure) bool { return m.Section == section })
}

// cardsOf returns the cards of a kind, the most worth first.
func (v *Outcome) cardsOf(kind string) []Measure {
	found := lists.Keep(v.in(cards), func(m Measure) bool { return m.gauge.kind == kind })
	slices.SortStableFunc(found, func(a, b Measure) int { return cmp.Compare(b.Value, a.Value) })
	return found
}
