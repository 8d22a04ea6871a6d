package policy_test

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAdviceIsTheEntrantsPlayAndLasts(t *testing.T) {
	for _, game := range env.Games() {
		series := want.Must(env.Open(env.Spec{Game: game.Name()}))
		champion := want.Must(policy.Load(series, policy.Champion))
		evaluator, driver, race := champion.NewEvaluator(), champion.Entrant("mine").NewDriver(), series.Catalog().NewRaces(1)[0]
		want.NoError(t, race.Reset(series.Setup(1, 0)))
		first := want.Must(evaluator.Advise(race.View(race.Seat())))
		legal, chances := race.Legal(nil), slices.Clone(first.Chances)
		for range 30 {
			view := race.View(race.Seat())
			best := want.Must(evaluator.Advise(view)).Best()
			want.Equal(t, "the entrant's action", want.Must(driver.Choose(view, nil)), best)
			want.NoError(t, race.Step(best))
		}
		want.Equal(t, "the first advice", []any{first.Legal, first.Chances}, []any{legal, chances})
		_, err := evaluator.Advise(race.View((race.Seat() + 1) % race.Cars()))
		want.Error(t, err, "has no decision")
	}
}
