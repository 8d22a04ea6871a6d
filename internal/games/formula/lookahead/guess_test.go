package lookahead_test

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lookahead"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func hedging(t *testing.T) *table {
	race := newTable(t, want.Must(configs.Circuit(formula.Game{}, "classic")), 5)
	race.Hedges = true
	return race
}

// drive plays a race by the planner, and calls see at each decision that it has weighed.
func (t *table) drive(test *testing.T, cars int, see func()) {
	for want.NoError(test, t.Reset(engine.Setup{Cars: cars, Seed: 1})); t.Status() == engine.Running; {
		a := t.best()
		see()
		want.NoError(test, t.Step(a))
	}
}

func TestHedgingSeesDelaysThatTheLikeliestMovesHide(t *testing.T) {
	race, sure := hedging(t), new(lookahead.Planner)
	hidden := func(cars int) (options int) {
		race.drive(t, cars, func() {
			sure.Weigh(race.plan, race.View(race.Seat()).(*formula.View))
			for i, e := range sure.Options {
				if e.WithCard == sure.Best && sure.Landing(i).Delay == 0 && race.Landing(i).Delay > 0 {
					options++
				}
			}
		})
		return options
	}
	want.Equal(t, "the hidden delays of a lone car", hidden(1), 0)
	want.Above(t, "those in a field of six", hidden(6), 10)
}

func TestTheSoonestRivalIsTheGreatestThreat(t *testing.T) {
	race, uneven := hedging(t), false
	race.drive(t, 6, func() {
		rivals, sum := slices.Clone(race.Rivals), lookahead.Time(0)
		slices.SortFunc(rivals, func(a, b lookahead.Rival) int { return int(a.ToGo - b.ToGo) })
		for i, r := range rivals {
			if sum += r.Threat; i > 0 && r.Threat > rivals[i-1].Threat {
				t.Fatalf("a rival %d later is a threat of %d, beside %d", r.ToGo-rivals[i-1].ToGo, r.Threat, rivals[i-1].Threat)
			}
		}
		if sum > lookahead.Turn || sum <= lookahead.Turn-lookahead.Time(len(rivals)) {
			t.Fatalf("the threats add up to %d", sum)
		}
		uneven = uneven || rivals[0].Threat > lookahead.Turn/2
	})
	want.Equal(t, "whether one rival was ever most of the threat", uneven, true)
}
