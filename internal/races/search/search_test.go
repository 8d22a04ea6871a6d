package search

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// Ten milliseconds are about a hundred passes, and rollouts that are under way by then count for nothing.
func TestSomeWorldsAreCompleteAfterFewPasses(t *testing.T) {
	const passes = 75
	for _, game := range []string{"heat", "formula"} {
		d, race := openDriver(t, env.Spec{Game: game})
		rng := engine.RNG(1)
		for tried := 0; tried < 30; {
			a := want.Must(d.Choose(race.View(race.Seat()), &rng))
			if p := d.pools[0]; len(d.candidates) > 1 {
				d.outcomes, tried = make([]outcome, 1000), tried+1
				d.issued.Store(0)
				p.takeStint()
				for range passes {
					want.NoError(t, p.fillQueue())
					want.NoError(t, p.pass())
				}
				want.Above(t, game+": worlds valued after a turn", len(slices.Collect(d.complete(0))), 2)
				want.Above(t, game+": worlds valued at every horizon", len(slices.Collect(d.complete(len(d.horizons)-1))), 0)
			}
			want.NoError(t, race.Step(a))
		}
	}
}

func TestAnotherMoveIsTriedBeforeMoreLanesOfTheSame(t *testing.T) {
	var d decision
	d.Move = func(_ engine.View, a engine.Action) uint64 { return uint64(min(a, 2)) }
	d.shortlist(trained.Advice{
		Legal:   []engine.Action{0, 1, 2, 3, 4, 5},
		Chances: []float32{0, 0.001, 0.099, 0.4, 0.25, 0.25},
		Logits:  []float32{-60, -6, -1.4, 0, -0.5, -0.5},
	}, leastLogOdds)
	want.Equal(t, "candidates", lists.Map(d.candidates, func(c candidate) engine.Action { return c.action }), []engine.Action{3, 1, 4, 5})
}

func openDriver(t *testing.T, spec env.Spec) (*driver, engine.Race) {
	t.Helper()
	network, series, err := trained.Load(want.Must(env.Open(spec)), trained.Champion)
	want.NoError(t, err)
	race := series.Catalog().NewRaces(1)[0]
	want.NoError(t, race.Reset(series.Setup(1, 0)))
	return want.Must(Entrant("", "", series, network, Budget{Rollouts: 1})).NewDriver().(*driver), race
}

func TestLanesOfOneMoveAreAlike(t *testing.T) {
	d, race := openDriver(t, env.Spec{Game: "formula", Laps: 1})
	lanes := 0
	for race.Status() == engine.Running {
		v := race.View(race.Seat()).(*formula.View)
		for i, a := range v.Options() {
			for _, b := range v.Options()[:i] {
				if d.Move(v, a.Action) == d.Move(v, b.Action) {
					lanes++
					want.Equal(t, "speed and row", [2]int{int(a.Speed), int(a.Route.End.Distance)}, [2]int{int(b.Speed), int(b.Route.End.Distance)})
				} else if a.Verb == formula.Drive && b.Verb == formula.Drive && a.Length == b.Length && a.Speed == b.Speed {
					want.Equal(t, race.Describe(a.Action)+" is beside "+race.Describe(b.Action), a.Route.Beside(&b.Route), false)
				}
			}
		}
		want.NoError(t, race.Step(want.Must(d.prior.Choose(v, nil))))
	}
	want.Above(t, "pairs of lanes", lanes, 0)
}

// A stand-in drives badly, so a value that had seen its move would be far too hopeful. In tunnels no discard ends a turn.
func TestNoRolloutIsValuedAfterAStandInHasMoved(t *testing.T) {
	d, race := openDriver(t, env.Spec{Circuits: []string{"spain"}})
	rng, atDiscard, withoutDiscard := engine.RNG(1), 0, 0
	for race.Status() == engine.Running {
		a := want.Must(d.Choose(race.View(race.Seat()), &rng))
		w := newWorld(&d.decision, d.series.Catalog(), customs{})
		d.candidates, d.outcomes = d.candidates[:1], make([]outcome, 1)
		w.redraw(0)
		r, seat := &w.rollouts[0], race.Seat()
		for want.Must(r.playOn()) {
			want.Below(t, "the seat's turns when the network is asked", r.race.Standing(seat).Rounds-w.began, 2)
			want.Equal(t, "a rival that stands in is asked", r.race.Seat() != seat && r.standIn(r.race.Seat()) != undecided, false)
			if r.answer(want.Must(d.prior.Advise(r.race.View(r.race.Seat())))); r.valued == len(d.horizons) {
				atDiscard++
			}
		}
		if r.race.Standing(seat).Rounds-w.began == 2 {
			withoutDiscard++
		}
		want.Equal(t, "horizons", d.outcomes[0].known, [mostHorizons]int{1, 1})
		want.NoError(t, race.Step(a))
	}
	want.Above(t, "rollouts that end at a discard", atDiscard, 0)
	want.Above(t, "rollouts that end without", withoutDiscard, 0)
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
		d := decision{method: method{tuning: secretTuning}, candidates: []candidate{{action: 0}, {action: 1, logOdds: -18}}, outcomes: make([]outcome, len(test.gains))}
		for i, gains := range test.gains {
			for horizon, gain := range gains {
				d.outcomes[i].returns[horizon][1], d.outcomes[i].known[horizon] = gain, len(d.candidates)
			}
		}
		want.Equal(t, name, d.best(), test.best)
	}
}
