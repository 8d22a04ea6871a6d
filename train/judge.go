package train

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// Alone is the name under which a policy is scored without rivals.
const Alone = "alone"

func isAlone(name string) bool { return suggest.Fold(name) == Alone }

// A Verdict is the policy's score in one seat against one kind of rival in all the others.
type Verdict struct {
	Against string `json:"against"`
	Cars    int    `json:"cars"`
	agents.Score
}

// A rival is the driver of one of a run's matches.
type rival struct {
	Name   string `json:"name"`   // as the user first gave it
	Stored string `json:"stored"` // as the run's folder has it
	match  agents.Match
}

func namesOf(rivals []rival) []string {
	return lists.Map(rivals, func(r rival) string { return r.Name })
}

// A judge scores a policy. Nothing that it finds goes back into training.
type judge struct {
	recipe          *Recipe
	series          *env.Series
	periodic, final []rival
}

// spec returns the races on which a run is scored, given those on which it trains.
func (s Scoring) spec(own env.Spec) env.Spec {
	if len(s.Circuits) > 0 {
		own.Circuits, own.Season = s.Circuits, ""
	}
	own.Rules = lists.Or(s.Rules, own.Rules...)
	return own
}

func newJudge(recipe *Recipe, series *env.Series) (*judge, error) {
	if s := recipe.Score; len(s.Circuits)+len(s.Rules) > 0 {
		spec := s.spec(series.Spec())
		spec.Encoding = series.Encoding().Name
		away, err := env.Open(spec)
		if err != nil {
			return nil, fmt.Errorf("score: %w", err)
		}
		series = away.WithContext(series.Context())
	}
	j, matches := &judge{recipe: recipe, series: series}, map[string]agents.Match{}
	for i, name := range slices.Concat(recipe.Score.Against, recipe.Score.FinalAgainst) {
		key, rivals := "score.against", &j.periodic
		if i >= len(recipe.Score.Against) {
			key, rivals = "score.final_against", &j.final
		}
		if _, ok := matches[name]; !ok {
			m, err := openMatch(recipe, series, name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", key, err)
			}
			matches[name] = m
		}
		shown, _ := recipe.givenName(name)
		*rivals = append(*rivals, rival{Name: shown, match: matches[name]})
	}
	return j, nil
}

func openMatch(recipe *Recipe, series *env.Series, name string) (m agents.Match, err error) {
	m.Threads = recipe.Threads
	cars := 1
	if !isAlone(name) {
		cars = max(2, slices.Max(recipe.Cars))
		if m.Rivals, err = recipe.openDrivers(series, name); err != nil {
			return m, err
		}
	}
	m.Series, err = series.WithCars(cars)
	return m, err
}

// noteCopies takes what a stored recipe calls the rivals.
func (j *judge) noteCopies(stored Scoring) {
	for i, name := range stored.Against {
		j.periodic[i].Stored = name
	}
	for i, name := range stored.FinalAgainst {
		j.final[i].Stored = name
	}
}

// keepNames calls the rivals what the saved run did, though its recipe now names their copies.
func (j *judge) keepNames(saved *savedRun) {
	for i, was := range saved.Rivals {
		j.periodic[i].Name = was.Name
	}
	for i, is := range j.final {
		if at := slices.IndexFunc(saved.FinalRivals, func(was rival) bool { return was.Stored == is.Stored }); at >= 0 {
			j.final[i].Name = saved.FinalRivals[at].Name
		}
	}
}

// score uses the same races every time, so that a change in it is the policy's.
func (j *judge) score(ctx context.Context, w *nn.Weights) ([]Verdict, error) {
	return play(ctx, w, j.periodic, j.recipe.Score.Races, engine.Derive(j.recipe.Seed, "score", 0))
}

// scoreFinal uses races that have chosen nothing: those of "pitwall eval" with the recipe's seed.
func (j *judge) scoreFinal(ctx context.Context, w *nn.Weights) ([]Verdict, error) {
	return play(ctx, w, j.final, j.recipe.Score.FinalRaces, j.recipe.Seed)
}

func play(ctx context.Context, w *nn.Weights, rivals []rival, races int, seed uint64) ([]Verdict, error) {
	verdicts := []Verdict{}
	if races == 0 {
		return verdicts, nil
	}
	var played atomic.Int64
	for _, r := range rivals {
		m, what := r.match, "scoring against "+r.Name
		if isAlone(r.Name) {
			what = "scoring alone"
		}
		report := func(played int64) {
			_ = progress.Report(ctx, what, float64(played)/float64(races*len(rivals))) // the match heeds the context itself
		}
		report(played.Load())
		m.Driver, m.Races, m.Seed, m.Progress = trained.Entrant("policy", m.Series, w), races, seed, func() { report(played.Add(1)) }
		score, err := m.Play(ctx)
		if err != nil {
			return nil, err
		}
		verdicts = append(verdicts, Verdict{r.Name, m.Series.Spec().Cars[0], score})
	}
	return verdicts, nil
}

// merit orders sets of verdicts: by wins, and then by pace.
func merit(verdicts []Verdict) (sum float64) {
	for _, v := range verdicts {
		sum += v.WinRate + 0.01/v.MeanRounds
	}
	return sum
}
