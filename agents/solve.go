package agents

import (
	"cmp"
	"context"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
)

// An Optimum is the best that car 1 can do in Formula, alone and without tactic cards.
type Optimum struct {
	Circuit string `json:"circuit"`
	Rules   string `json:"rules"`
	Laps    int    `json:"laps"`
	Pits    bool   `json:"pits"`
	// ExpectedTurns counts missed turns too. Each stop draws any pit card with equal chance.
	ExpectedTurns float64 `json:"expected_turns"`
	// Sweeps over the States went on until none changed a figure by more than Tolerance.
	Tolerance float64 `json:"tolerance"`
	Sweeps    int     `json:"sweeps"`
	States    int     `json:"states"`
}

// Solve finds the optimum of a series with one board and one ruleset, with or without the choice of pit stops.
// It reports to the function of [env.Series.WithProgress].
func Solve(ctx context.Context, series *env.Series, pits bool) (Optimum, error) {
	catalog := series.Catalog()
	solve := games.Of(catalog.Game()).Solve
	if solve == nil {
		return Optimum{}, input.Errorf("only formula can be solved, and the game is %s", series.Spec().Game)
	}
	if len(catalog.Circuits())*len(catalog.Rules()) > 1 {
		return Optimum{}, input.Errorf("solve takes one board and one ruleset")
	}
	s, err := solve(series.WithContext(ctx).Context(), catalog, series.Spec().Laps, pits)
	if err != nil {
		return Optimum{}, cmp.Or(ctx.Err(), input.Bad(err))
	}
	return Optimum{catalog.Circuits()[0].Label(), catalog.Rules()[0].Label(), s.Laps, pits, s.Turns, s.Tolerance, s.Sweeps, s.States}, nil
}
