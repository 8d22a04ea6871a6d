package tune

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/train/balance"
)

// sizeWeight sets an edit's size against the surprise that it meets the goals: one more figure must make that 1.5 times as likely.
const sizeWeight = 0.4

// A search chooses edits to race. It knows the races only by their readings.
type search struct {
	*draft
	goals     []goal
	mostEdits int
	trials    []*trial // the first has no edit
	models    []*model // by goal; nil when a reading has come since they were fitted
}

func (s *search) trialOf(e edit) *trial {
	i := slices.IndexFunc(s.trials, func(t *trial) bool { return maps.Equal(t.edit, e) })
	if i < 0 {
		i, s.trials = len(s.trials), append(s.trials, &trial{edit: e, readings: make([]reading, len(s.goals))})
	}
	return s.trials[i]
}

// note enters what a study found of an edit.
func (s *search) note(e edit, v *balance.Outcome) {
	t := s.trialOf(e)
	s.models, t.isLost = nil, len(e) > 0 && (t.isLost || v.Verdict == "")
	for i, g := range s.goals {
		if m := v.Measure(g.id); m != nil {
			t.readings[i] = t.readings[i].pooled(reading{m.Value, math.Pow(standardError(m), 2)})
		} else if len(e) > 0 {
			t.isLost = true
		}
	}
}

func (s *search) sound() []*trial {
	return lists.Keep(s.trials, func(t *trial) bool { return !t.isLost })
}

func (s *search) fit() {
	for i := len(s.models); i < len(s.goals); i++ {
		s.models = append(s.models, newModel(s.knobs, i, s.goals[i].id, s.sound()))
	}
}

// isAtRisk reports whether what was given misses, or nearly misses, a goal for some measures.
func (s *search) isAtRisk(measures string) bool {
	for i, g := range s.goals {
		given := s.trials[0].readings[i]
		if covers(measures, g.id) && (g.isMissed || g.surprise(given.value, math.Sqrt(given.variance)) > 0.2) {
			return true
		}
	}
	return false
}

// screening turns each knob by itself, halfway to either end. Knobs that are for different measures are
// turned together, and so are the others if there would be too many edits.
func (s *search) screening() (edits []edit) {
	const mostGeneral, mostSpecial = 30, 10
	general, special, turned := make([]edit, mostGeneral), make([]edit, mostSpecial), map[string]int{}
	for _, k := range s.knobs {
		below, _ := slices.BinarySearch(k.values, k.Now)
		for _, side := range [][]int{k.values[:below], k.values[below:]} {
			if len(side) == 0 {
				continue
			}
			into, value := special, side[len(side)/2]
			if k.For == "" {
				into = general
			}
			if value > k.Now {
				value = side[(len(side)-1)/2]
			}
			slot := &into[turned[k.For]%len(into)]
			together := edit{k.Path: value}
			if maps.Copy(together, *slot); s.isValid(together) {
				*slot = together
			}
			turned[k.For]++
		}
	}
	return lists.Keep(slices.Concat(general, special), func(e edit) bool { return len(e) > 0 })
}

// exploring returns new edits, each the best under one draw from the models: Thompson sampling.
func (s *search) exploring(rng *rand.Rand) (edits []edit) {
	const most, boldest = 10, 0.7
	s.fit()
	barred := map[string]bool{}
	for _, t := range s.trials {
		barred[t.key()] = true
	}
	wanted := min(most, 2+len(s.knobs)/2)
	for i := 0; len(edits) < wanted && i < 3*wanted; i++ {
		weights := lists.Map(s.models, func(m *model) []float64 { return m.draw(rng, boldest*float64(len(edits))/float64(wanted)) })
		e := s.minimise(rng, func(e edit) float64 {
			cost := sizeWeight * s.size(e)
			for i, m := range s.models {
				cost += s.goals[i].surprise(m.predict(e, weights[i]), math.Sqrt(m.misfit(e)+s.trials[0].readings[i].variance))
			}
			return cost
		}, barred)
		if barred[e.key()] = true; len(e) > 0 && s.isValid(e) {
			edits = append(edits, e)
		}
	}
	return edits
}

// minimise runs CMA-ES over a coordinate for each knob, and returns the best edit that it meets and that is not barred.
func (s *search) minimise(rng *rand.Rand, cost func(edit) float64, barred map[string]bool) (best edit) {
	const population, generations = 40, 50
	least := math.Inf(1)
	problem := optimize.Problem{Func: func(x []float64) float64 {
		e := s.decode(x)
		value := cost(e)
		if value < least && !barred[e.key()] {
			best, least = e, value
		}
		return value + 1e-3*floats.Dot(x, x) // which leads back from the plateaus
	}}
	method := &optimize.CmaEsChol{InitStepSize: 1, Population: population, Src: rng}
	settings := &optimize.Settings{FuncEvaluations: population * generations, Converger: optimize.NeverTerminate{}}
	_, _ = optimize.Minimize(problem, make([]float64, len(s.knobs)), settings, method) // however it ends, best is the best so far
	return best
}

// decode turns the knobs whose coordinates lie furthest from 0. A coordinate of 2 is about the end of a knob's reach.
func (s *search) decode(x []float64) edit {
	const deadZone = 0.4
	order := make([]int, len(x))
	floats.Argsort(lists.Map(x, func(v float64) float64 { return -math.Abs(v) }), order)
	e := edit{}
	for _, i := range order {
		k := &s.knobs[i]
		if len(e) == s.mostEdits || math.Abs(x[i]) < deadZone {
			break
		}
		below, _ := slices.BinarySearch(k.values, k.Now)
		share := math.Mod((math.Abs(x[i])-deadZone)/2, 1)
		if above := len(k.values) - below; x[i] > 0 && above > 0 {
			e[k.Path] = k.values[below+int(share*float64(above))]
		} else if x[i] < 0 && below > 0 {
			e[k.Path] = k.values[below-1-int(share*float64(below))]
		}
	}
	return e
}

// A finalist is an edit with its chance of meeting every goal.
type finalist struct {
	edit
	chance, cost float64
}

// leaders returns the best edits that were raced, without those that only add to a better one.
func (s *search) leaders(most int, isOut func(edit) bool) (leaders []finalist) {
	s.fit()
	var all []finalist
	for _, t := range s.sound()[1:] {
		surprise := 0.0
		for i, m := range s.models {
			r := m.estimate(t.edit, t.readings[i])
			surprise += s.goals[i].surprise(r.value, math.Sqrt(r.variance))
		}
		if len(t.edit) <= s.mostEdits && !isOut(t.edit) {
			all = append(all, finalist{t.edit, math.Exp(-surprise), surprise + sizeWeight*s.size(t.edit)})
		}
	}
	slices.SortStableFunc(all, func(a, b finalist) int { return cmp.Compare(a.cost, b.cost) })
	for _, f := range all {
		if len(leaders) < most && !slices.ContainsFunc(leaders, func(better finalist) bool { return better.chance > likely && f.contains(better.edit) }) {
			leaders = append(leaders, f)
		}
	}
	return leaders
}

// likely is the chance at which an edit is worth its before and after.
const likely = 0.6

// A stage is one study of a search.
type stage struct {
	name string
	// times is how many of the budget's races each edit gets.
	times int
	// isFinal has what was given raced beside the edits, with retrained drivers and a report.
	isFinal bool
}

// run races ever better edits until some meet the goals, and returns the last before and after, with what was given first.
// race must keep to the edits that a stage had before a stop, and so returns them.
func (s *search) run(rounds int, seed uint64, race func(stage, []edit) ([]edit, []balance.Outcome, error)) (edits []edit, outcomes []balance.Outcome, err error) {
	const sifted, proposed, promising = 4, 3, 0.1
	try := func(st stage, wanted []edit) (raced []edit, found []balance.Outcome) {
		if err == nil && len(wanted) > 0 {
			raced, found, err = race(st, wanted)
		}
		for i := range found {
			s.note(raced[i], &found[i])
		}
		return raced, found
	}
	failed := map[string]bool{}
	leaders := func(most int) []finalist { return s.leaders(most, func(e edit) bool { return failed[e.key()] }) }
	editsOf := func(f []finalist) []edit { return lists.Map(f, func(f finalist) edit { return f.edit }) }
	passes := func(chance float64) func(finalist) bool { return func(f finalist) bool { return f.chance > chance } }

	try(stage{name: "trying each figure", times: 1}, s.screening())
	for round := 1; round <= rounds && err == nil; round++ {
		isLast, name := round == rounds, fmt.Sprintf("round %d of at most %d: ", round, rounds)
		try(stage{name: name + "trying edits", times: 2}, s.exploring(rand.New(rand.NewPCG(seed, uint64(round)))))
		if best := leaders(sifted); isLast || slices.ContainsFunc(best, passes(promising)) {
			try(stage{name: name + "a closer look at the best", times: 4}, editsOf(best))
		}
		best := lists.Keep(leaders(proposed), passes(likely))
		if len(best) == 0 && isLast {
			best = leaders(proposed - 1)
		}
		if len(best) == 0 {
			continue
		}
		edits, outcomes = try(stage{name + "before and after", 10, true}, append([]edit{{}}, editsOf(best)...))
		for i := 1; i < len(outcomes); i++ {
			if s.isMetBy(&outcomes[i]) {
				return edits, outcomes, err
			}
			failed[edits[i].key()] = true
		}
	}
	return edits, outcomes, err
}

func (s *search) isMetBy(v *balance.Outcome) bool {
	return v.Verdict != "" && allMet(figuresOf(s.goals, v))
}
