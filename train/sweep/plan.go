package sweep

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

const (
	mostRuns = 10_000
	// A search spends this share of its time on new settings, and the rest on more seeds for the best.
	exploring = 0.6
	// searchSeeds is the default for the best settings of a search.
	searchSeeds = 3
)

// A Run is one training of a sweep.
type Run struct {
	// Name is that of its folder.
	Name string `json:"name"`
	// Settings are each KEY=VALUE, the seed among them if the sweep has several.
	Settings []string `json:"settings"`
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN_.=+-]+`)

func newRun(settings []string) Run {
	return Run{strings.Join(lists.Map(settings, func(s string) string { return unsafeInName.ReplaceAllString(s, "_") }), "-"), settings}
}

// A trial is some settings, with a run for each seed.
type trial struct {
	settings []string
	runs     []Run
}

func isSeed(a Axis) bool { return suggest.Fold(a.Key) == "seed" }

// axes returns the sweep's, with the seeds as one of them.
func (s *Sweep) axes(firstSeed uint64) ([]Axis, error) {
	for i, a := range s.Axes {
		switch key, _, _ := strings.Cut(suggest.Fold(a.Key), "."); {
		case key == "game" || key == "score":
			return nil, input.Errorf("%s cannot vary, since all runs are scored on the same races", a.Key)
		case slices.ContainsFunc(s.Axes[:i], func(other Axis) bool { return suggest.Fold(other.Key) == suggest.Fold(a.Key) }):
			return nil, input.Errorf("--vary names %s twice: give all its values at once", a.Key)
		case isSeed(a) && (s.Seeds > 0 || len(a.Values) == 0):
			return nil, input.Errorf("give the seeds once: by --seeds, or as a list as in --vary seed=1,2,3")
		case len(a.Values) == 0 && s.Search == 0:
			return nil, input.Errorf("%s has a range, which needs --search with a time; or list its values, with commas", a.Key)
		}
	}
	seeds := Axis{Key: "seed"}
	for n := range cmp.Or(s.Seeds, min(int(s.Search), 1)*searchSeeds) {
		seeds.Values = append(seeds.Values, fmt.Sprint(firstSeed+uint64(n)))
	}
	switch {
	case len(seeds.Values) > 0 && !slices.ContainsFunc(s.Axes, isSeed):
		return append(slices.Clone(s.Axes), seeds), nil
	case len(s.Axes) == 0:
		return nil, input.Errorf("a sweep needs --vary, as in --vary entropy=0.1,0.3, or --seeds")
	}
	return s.Axes, nil
}

// newTrial takes a value for each axis, and ignores that of the seed.
func newTrial(axes []Axis, values []string) (t trial) {
	var all []string
	for i, a := range axes {
		if all = append(all, a.Key+"="+values[i]); !isSeed(a) {
			t.settings = append(t.settings, all[i])
		}
	}
	at := slices.IndexFunc(axes, isSeed)
	if at < 0 {
		return trial{t.settings, []Run{newRun(all)}}
	}
	for _, seed := range axes[at].Values {
		all[at] = axes[at].Key + "=" + seed
		t.runs = append(t.runs, newRun(slices.Clone(all)))
	}
	return t
}

// grid returns every combination.
func grid(axes []Axis) ([]trial, error) {
	combinations, runs := [][]string{nil}, 1
	for _, a := range axes {
		if runs *= len(a.Values); runs > mostRuns {
			return nil, input.Errorf("this sweep has over %d runs: take fewer values, or draw among them with --search", mostRuns)
		}
		values, longer := a.Values, [][]string(nil)
		if isSeed(a) {
			values = values[:1]
		}
		for _, begun := range combinations {
			for _, value := range values {
				longer = append(longer, append(slices.Clone(begun), value))
			}
		}
		combinations = longer
	}
	return lists.Map(combinations, func(values []string) trial { return newTrial(axes, values) }), nil
}

// draws returns the settings that a search tries, in order. They depend on no result, so it can stop and go on.
func draws(axes []Axis, seed uint64) (trials []trial) {
	rng, seen := engine.RNG(engine.Derive(seed, "search", 0)), map[string]bool{}
	for range mostRuns {
		if t := newTrial(axes, lists.Map(axes, func(a Axis) string { return a.draw(&rng) })); !seen[t.runs[0].Name] {
			trials, seen[t.runs[0].Name] = append(trials, t), true
		}
	}
	return trials
}

// pending returns the runs to do next. For a grid that is all that are left, seed by seed,
// so that a sweep which is stopped has something of each setting. For a search it is so many at most.
func (p *Plan) pending(most int) (runs []Run) {
	if p.Search == 0 {
		for seed := range p.trials[0].runs {
			for _, t := range p.trials {
				runs = append(runs, p.left(t.runs[seed:seed+1])...)
			}
		}
		return runs
	}
	spent := p.spent()
	if spent >= 1 && len(p.done) > 0 {
		return nil
	}
	var fresh, further []Run
	tried := p.tried()
	slices.SortStableFunc(tried, func(a, b trial) int { return cmp.Compare(p.merit(b), p.merit(a)) })
	for _, t := range tried {
		further = append(further, p.left(t.runs)...)
	}
	for i := 0; i < len(p.trials) && len(fresh) < most; i++ {
		if t := p.trials[i]; len(p.left(t.runs)) == len(t.runs) {
			fresh = append(fresh, t.runs[0])
		}
	}
	if runs = slices.Concat(further, fresh); spent < exploring {
		runs = slices.Concat(fresh, further)
	}
	return runs[:min(len(runs), most)]
}

func (p *Plan) left(runs []Run) []Run {
	return lists.Keep(runs, func(r Run) bool { return p.done[r.Name] == nil })
}

func (p *Plan) tried() []trial {
	return lists.Keep(p.trials, func(t trial) bool { return len(p.left(t.runs)) < len(t.runs) })
}

// spent is the share of the sweep that is done.
func (p *Plan) spent() (share float64) {
	if p.Search == 0 {
		return float64(len(p.done)) / float64(len(p.trials)*len(p.trials[0].runs))
	}
	for _, result := range p.done {
		share += result.Elapsed / p.Search.Seconds()
	}
	return share
}

func (p *Plan) results(t trial) (results []*RunResult) {
	for _, run := range t.runs {
		results = append(results, lists.NonZero(p.done[run.Name])...)
	}
	return results
}

// merit is the mean over a trial's seeds of its wins against all rivals. Pace breaks ties, and decides for a lone car.
func (p *Plan) merit(t trial) (mean float64) {
	results := p.results(t)
	for _, result := range results {
		for _, v := range result.Scores {
			mean += (v.WinRate + 0.01/v.MeanRounds) / float64(len(results))
		}
	}
	return mean
}
