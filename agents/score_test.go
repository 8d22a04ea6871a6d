package agents_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestPartsThatCutDealsAddUpExactly(t *testing.T) {
	m := match(env.Spec{Laps: 1}, 101, "legend+1", "legend")
	sumOfParts := func(ends ...int) map[string]int64 {
		sums, first := map[string]int64{}, 0
		for _, end := range ends {
			var part map[string]int64
			want.NoError(t, json.Unmarshal(want.Must(json.Marshal(want.Must(m.PlayPart(t.Context(), first, end)))), &part))
			for key, value := range part {
				sums[key] += value
			}
			first = end
		}
		return sums
	}
	whole := sumOfParts(101)
	want.Equal(t, "races, deals and their squares", []int64{whole["races"], whole["deals"], whole["squared_races"]}, []int64{101, 17, 16*36 + 25})
	want.Equal(t, "the parts", sumOfParts(1, 3, 40, 42, 99, 101), whole)
}

func TestASequentialIntervalStaysWithinWhatIsPossible(t *testing.T) {
	for _, races := range []int{6, 12, 600} {
		m := match(env.Spec{Laps: 1}, races, "legend+6", "random")
		for i, other := range []*env.Entrant{nil, &m.Rivals[0]} {
			limits := [][2]float64{{-1.0 / 6, 5.0 / 6}, {-1, 1}}[i]
			c := want.Must(m.Compare(t.Context(), other))
			if ci := c.DifferenceCI; !(limits[0] <= ci[0] && ci[0] <= c.Difference && c.Difference <= ci[1] && ci[1] <= limits[1]+1e-12) {
				t.Errorf("%d races: %+v is not within %v", races, c, limits)
			}
		}
	}
}

// A meddler plays as its driver does, unless a function gives an error first.
type meddler struct {
	env.Driver
	before func(*engine.RNG) error
}

func (m meddler) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	if err := m.before(rng); err != nil {
		return 0, err
	}
	return m.Driver.Choose(view, rng)
}

func meddled(e env.Entrant, before func(*engine.RNG) error) env.Entrant {
	return env.Entrant{Name: e.Name, NewDriver: func() env.Driver { return meddler{e.NewDriver(), before} }}
}

func TestAVerdictStandsOnlyIfForfeitsCannotExplainIt(t *testing.T) {
	for driver, verdict := range map[string]string{"legend+6": "better", "random": "forfeits"} {
		m := match(env.Spec{Laps: 1, Cars: []int{2}}, 4000, driver, "random")
		m.Rivals[0] = meddled(m.Rivals[0], func(rng *engine.RNG) error {
			if rng.IntN(100) == 0 {
				return env.ErrForfeit
			}
			return nil
		})
		c := want.Must(m.Compare(t.Context(), nil))
		want.Equal(t, driver, c.Verdict, verdict)
		if c.Score.RivalForfeits == 0 || c.Score.Forfeits != 0 {
			t.Errorf("%s: only its rival forfeits, but the score is %+v", driver, c.Score)
		}
	}
}

func TestAStopIsHeededAtTheNextDecision(t *testing.T) {
	for name, play := range map[string]func(context.Context, agents.Match) error{
		"match": func(ctx context.Context, m agents.Match) error {
			_, err := m.Play(ctx)
			return err
		},
		"championship": func(ctx context.Context, m agents.Match) error {
			_, err := agents.Championship{Series: m.Series, Drivers: []env.Entrant{m.Driver, m.Rivals[0]}, Races: 1}.Play(ctx)
			return err
		},
	} {
		ctx, stop := context.WithCancel(t.Context())
		m, decisions := match(env.Spec{Cars: []int{2}}, 1, "random", "legend"), 0
		m.Driver = meddled(m.Driver, func(*engine.RNG) error {
			decisions++
			stop()
			return nil
		})
		err := play(ctx, m)
		want.Equal(t, name, []any{err, decisions}, []any{context.Canceled, 1})
	}
}
