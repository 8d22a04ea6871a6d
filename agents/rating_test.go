package agents_test

import (
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestALadderRanksMoreDriversThanCarsOnAnyThreads(t *testing.T) {
	series := want.Must(env.Open(env.Spec{Cars: []int{3}, Laps: 1}))
	l := agents.Ladder{Series: series, Drivers: want.Must(agents.Open(series, "legend", "random", "legend+6", "cautious")), Races: 599, Threads: 1}
	ratings, races, err := l.Play(t.Context())
	want.NoError(t, err)
	var order []string
	for _, r := range ratings {
		order = append(order, r.Driver)
		want.Above(t, r.Driver+" has a fair share of the starts", r.Starts, 400)
		want.Below(t, r.Driver+" has a fair share of the starts", r.Starts, 500)
	}
	want.Equal(t, "races and order", []any{races, order}, "[600 [legend+6 legend cautious random]]")
	want.Above(t, "the first two are told apart", ratings[0].CI[0], ratings[1].CI[1])
	l.Threads = 3
	again, _, err := l.Play(t.Context())
	want.Equal(t, "on three threads", []any{again, err}, []any{ratings, nil})
}

func TestASequentialTestStopsWhenItKnows(t *testing.T) {
	compare := func(races int, versus string, drivers ...string) agents.Comparison {
		m := match(env.Spec{Laps: 1}, races, drivers...)
		var other *env.Entrant
		if versus != "" {
			other = &want.Must(agents.Open(m.Series, versus))[0]
		}
		return want.Must(m.Compare(t.Context(), other))
	}
	for verdict, c := range map[string]agents.Comparison{
		"better": compare(60_000, "", "legend+3", "legend"), "worse": compare(60_000, "legend+4", "legend", "legend+2"),
	} {
		want.Equal(t, "the verdict, and whether it came early", []any{c.Verdict, c.Score.Races < 3000}, []any{verdict, true})
	}
	want.Equal(t, "alone, by rounds", compare(5000, "cautious", "legend").Verdict, "better")
	equal := compare(1200, "", "legend", "legend")
	want.Equal(t, "equals", []any{equal.Verdict, equal.Score.Races}, "[undecided 1200]")

	_, err := match(env.Spec{}, 60, "legend", "random", "racer").Compare(t.Context(), nil)
	want.Error(t, err, "needs two drivers")
	alone := match(env.Spec{Cars: []int{1}}, 1, "legend")
	_, err = alone.Compare(t.Context(), &alone.Driver)
	want.Error(t, err, "needs 2 races")
}
