package agents_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// raceAlone plays a series' first race with one car.
func raceAlone(series *env.Series, driver string) error {
	field := want.Must(env.NewField(want.Must(agents.Open(series, driver))))
	return field.Race(series.Catalog().NewRaces(1)[0], engine.Setup{Cars: 1, MaxRounds: 2})
}

func TestATableReportsItsProgressAndStopsWithItsContext(t *testing.T) {
	for game, drivers := range map[string][]string{"heat": {"racer"}, "formula": {"racer", "cautious", "solver", "champion", "search:champion@5"}} {
		for _, driver := range drivers {
			t.Run(game+"/"+driver, func(t *testing.T) {
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				series, reports := want.Must(env.Open(env.Spec{Game: game, Circuits: []string{"random:1"}})), 0
				series = series.WithProgress(func(string, float64) {
					if reports++; reports == 5 {
						cancel()
					}
				}).WithContext(ctx)
				want.Equal(t, "the cause", errors.Unwrap(raceAlone(series, driver)), context.Canceled)
				want.Equal(t, "reports", reports, 5)
			})
		}
	}
}

func TestATablesProgressRisesToOne(t *testing.T) {
	var shares []float64
	series := want.Must(env.Open(env.Spec{Game: "formula", Circuits: []string{"oval"}, Laps: 1})).WithProgress(func(_ string, share float64) { shares = append(shares, share) })
	for name, work := range map[string]func(){
		"racer": func() { want.NoError(t, raceAlone(series, "racer")) },
		"solve": func() { want.Must(agents.Solve(t.Context(), series, false)) },
	} {
		shares = nil
		work()
		want.Equal(t, name+"'s shares in order", shares, slices.Sorted(slices.Values(shares)))
		want.Equal(t, name+"'s last share", shares[len(shares)-1], 1.0)
	}
}
