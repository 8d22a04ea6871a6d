package search

import (
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// Ten milliseconds are about a hundred passes, and rollouts that are under way by then count for nothing.
func TestSomeWorldsAreCompleteAfterFewPasses(t *testing.T) {
	const passes = 75
	for _, game := range []string{"heat", "formula"} {
		network, series, err := trained.Load(want.Must(env.Open(env.Spec{Game: game})), trained.Champion)
		want.NoError(t, err)
		d := want.Must(Entrant("", "", series, network, Budget{Rollouts: 1})).NewDriver().(*driver)
		race, rng := series.Catalog().NewRaces(1)[0], engine.RNG(1)
		want.NoError(t, race.Reset(series.Setup(1, 0)))
		for tried := 0; tried < 30; {
			a := want.Must(d.Choose(race.View(race.Seat()), &rng))
			if p := d.pools[0]; len(d.candidates) > 1 {
				d.outcomes, tried = make([]outcome, 1000), tried+1
				d.issued.Store(0)
				for range passes {
					want.NoError(t, p.fillQueue())
					want.NoError(t, p.pass())
				}
				want.Above(t, game+": worlds valued after a turn", len(d.complete(0)), 2)
				want.Above(t, game+": worlds valued after two", len(d.complete(1)), 0)
			}
			want.NoError(t, race.Step(a))
		}
	}
}

func TestAnotherMoveIsTriedBeforeMoreLanesOfTheSame(t *testing.T) {
	const move, lane = 1, 1 << (8 * (encoding.Columns - 1))
	var d decision
	d.shortlist(trained.Advice{
		Legal:   []engine.Action{0, 1, 2, 3, 4, 5},
		Tags:    []encoding.Tags{move, 2 * move, 3*move + 3*lane, 3*move + lane, 3*move + 2*lane, 3*move + 2*lane},
		Chances: []float32{0, 0.001, 0.099, 0.4, 0.25, 0.25},
	})
	want.Equal(t, "candidates", lists.Map(d.candidates, func(c candidate) engine.Action { return c.action }), []engine.Action{3, 1, 4, 5})
}

func TestOnlyTheLastDiscardsOfRivalsAreLeftOut(t *testing.T) {
	series := want.Must(env.Open(env.Spec{Laps: 1}))
	r, rng, discards := &newWorld(&decision{keepsHand: games.Of(series.Catalog().Game()).KeepsHand}, series.Catalog()).rollouts[0], engine.RNG(1), 0
	want.NoError(t, r.race.Reset(series.Setup(1, 0)))
	for round := 0; round <= horizons; round = r.race.Standing(r.race.Seat()).Rounds {
		seat, legal := r.race.Seat(), r.race.Legal(nil)
		isLast := round == horizons-1 && series.Encoding().Actions[legal[0]] == "keep hand"
		standIn := undecided
		if isLast || round == horizons {
			standIn = legal[0]
		}
		if want.Equal(t, r.race.Describe(legal[0]), r.standIn(seat), standIn); isLast {
			discards++
		}
		want.NoError(t, r.race.Step(legal[rng.IntN(len(legal))]))
	}
	want.Above(t, "last discards", discards, 0)
}

func TestOnlyGoodEvidenceOverrulesThePolicy(t *testing.T) {
	for name, test := range map[string]struct {
		gains [][]float32 // by world, and by horizon as far as it came
		best  engine.Action
	}{
		"none":                        {nil, 0},
		"one lucky world":             {[][]float32{{0.1}}, 0},
		"a steady gain":               {[][]float32{{0.1}, {0.08}, {0.1}, {0.12}}, 1},
		"a gain that is lost again":   {[][]float32{{0.1, -0.2}, {0.08, -0.2}, {0.1, -0.2}, {0.12, -0.2}}, 0},
		"a gain that shows late":      {[][]float32{{0, 0.3}, {0, 0.3}, {0, 0.3}, {0, 0.3}}, 1},
		"gains after unfinished work": {[][]float32{{}, {0.1}, {0.08}, {0.1}, {0.12}}, 0},
	} {
		d := decision{candidates: []candidate{{action: 0, chance: 1}, {action: 1, chance: 1e-8}}, outcomes: make([]outcome, len(test.gains))}
		for i, gains := range test.gains {
			for horizon, gain := range gains {
				d.outcomes[i].returns[horizon][1], d.outcomes[i].known[horizon] = gain, len(d.candidates)
			}
		}
		want.Equal(t, name, d.best(), test.best)
	}
}
