package sweep

import (
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/train"
)

func scoredSeries(base *train.Recipe) (*env.Series, error) {
	return env.Open(env.Spec{Circuits: base.Score.Circuits, Rules: base.Score.Rules}.Over(base.Spec))
}

func isAlone(name string) bool { return suggest.Fold(name) == train.Alone }

// score plays the base recipe's final matches with a checkpoint, on the races of "pitwall eval" with the base's seed.
func score(ctx context.Context, base *train.Recipe, checkpoint string) (verdicts []train.Verdict, err error) {
	series, err := scoredSeries(base)
	if err != nil {
		return nil, err
	}
	series = series.WithContext(ctx)
	for _, against := range base.Score.FinalAgainst {
		names, cars := []string{checkpoint, against}, max(2, slices.Max(series.Spec().Cars))
		if isAlone(against) {
			names, cars = names[:1], 1
		}
		m := agents.Match{Races: base.Score.FinalRaces, Seed: base.Seed, Threads: base.Threads}
		if m.Series, err = series.WithCars(cars); err != nil {
			return nil, err
		}
		entrants, err := agents.Open(m.Series, names...)
		if err != nil {
			return nil, err
		}
		m.Driver, m.Rivals = entrants[0], entrants[1:]
		found, err := m.Play(ctx)
		if agents.Close(entrants...); err != nil { // the score counts any forfeits
			return nil, err
		}
		verdicts = append(verdicts, train.Verdict{Against: against, Cars: cars, Score: found})
	}
	return verdicts, nil
}
