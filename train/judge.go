package train

import (
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/policy"
	"github.com/pitwall-rl/pitwall/internal/suggest"
)

// Alone is the name under which a policy is scored without rivals.
const Alone = "alone"

// A Verdict is the policy's score in one seat against one kind of rival in all the others.
type Verdict struct {
	Against string `json:"against"`
	Cars    int    `json:"cars"`
	agents.Score
}

// A judge scores a policy. Nothing that it finds goes back into training.
type judge struct {
	recipe  *Recipe
	matches map[string]agents.Match
}

func newJudge(recipe *Recipe, series *env.Series) (*judge, error) {
	j := &judge{recipe, map[string]agents.Match{}}
	for _, name := range slices.Concat(recipe.Score.Against, recipe.Score.FinalAgainst) {
		m, cars := agents.Match{Threads: recipe.Threads}, 1
		var err error
		if suggest.Fold(name) != Alone {
			cars = max(2, slices.Max(recipe.Cars))
			if m.Rivals, err = agents.Open(series, name); err != nil {
				return nil, err
			}
		}
		if m.Series, err = series.WithCars(cars); err != nil {
			return nil, err
		}
		j.matches[name] = m
	}
	return j, nil
}

// score uses the same races every time, so that a change in it is the policy's.
func (j *judge) score(ctx context.Context, w *nn.Weights) ([]Verdict, error) {
	return j.play(ctx, w, j.recipe.Score.Against, j.recipe.Score.Races, engine.Derive(j.recipe.Seed, "score", 0))
}

// scoreFinal uses races that have chosen nothing: those of "pitwall eval" with the recipe's seed.
func (j *judge) scoreFinal(ctx context.Context, w *nn.Weights) ([]Verdict, error) {
	return j.play(ctx, w, j.recipe.Score.FinalAgainst, j.recipe.Score.FinalRaces, j.recipe.Seed)
}

// play returns no verdicts, and no error, if the context ends first.
func (j *judge) play(ctx context.Context, w *nn.Weights, against []string, races int, seed uint64) ([]Verdict, error) {
	verdicts := []Verdict{}
	if races == 0 {
		return verdicts, nil
	}
	for _, name := range against {
		m := j.matches[name]
		m.Driver, m.Races, m.Seed = policy.Entrant("policy", m.Series, w), races, seed
		score, err := m.Play(ctx)
		if err != nil && ctx.Err() == nil {
			return nil, err
		}
		verdicts = append(verdicts, Verdict{name, m.Series.Spec().Cars[0], score})
	}
	if ctx.Err() != nil {
		verdicts = verdicts[:0]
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
