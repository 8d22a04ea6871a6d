package lookahead_test

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/formula/bots"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lookahead"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// A table is a race on one board, with its planner.
type table struct {
	engine.Race
	lookahead.Planner
	plan *lookahead.Plan
}

func newTable(t *testing.T, board engine.Document, cards int) *table {
	rules := want.Must(configs.Rules(formula.Game{}, "published")).(*formula.Rules)
	rules.TacticsDealt = cards
	c := want.Must(formula.Game{}.Open([]engine.Document{board}, []engine.Document{rules})).(*formula.Catalog)
	return &table{Race: c.NewRaces(1)[0], plan: want.Must(lookahead.NewPlan(t.Context(), c.Track(0), c.Figures(0)))}
}

func (t *table) weigh() *formula.View {
	v := t.View(t.Seat()).(*formula.View)
	t.Weigh(t.plan, v)
	return v
}

// best is the action with the least time, with cards.
func (t *table) best() engine.Action {
	options := t.weigh().Options()
	if last := options[len(options)-1]; last.Verb == formula.FreeCorner && t.Freed+t.Prices[last.Card] < t.Best {
		return last.Action
	}
	return options[slices.IndexFunc(t.Options, func(e lookahead.Estimate) bool { return e.WithCard == t.Best })].Action
}

// secondMove returns the estimate for going on from row 3 to row 8, where the road has one lane. A rival that moves next stands at a spot.
func secondMove(t *testing.T, rival engine.Spot) lookahead.Estimate {
	rows := slices.Concat([]string{"......", "......", ".....#", "....##", "...###", "..####"}, slices.Repeat([]string{".#####"}, 40))
	race := newTable(t, &formula.Board{Rows: rows, Grid: []int{0, 1, 2, 3, 4, 5}, Pits: []int{5, 4, 3, 2, 1, 0}, SpinPoints: []int{9}, Laps: 1}, 0)
	setup := engine.Setup{Cars: 2, Pilots: engine.Pilots{1: {Outside: true}}}
	for want.NoError(t, race.Reset(setup)); race.Seat() != 0; want.NoError(t, race.Reset(setup)) {
		setup.Seed++
	}
	drive := func(name string) engine.Action {
		return race.Legal(nil)[slices.IndexFunc(race.Legal(nil), func(a engine.Action) bool { return race.Describe(a) == name })]
	}
	want.NoError(t, race.Step(drive("speed 3 to 3/0")))
	want.NoError(t, race.Place(rival))
	at := slices.IndexFunc(race.weigh().Options(), func(o formula.Option) bool { return o.Action == drive("speed 5 to 8/0") })
	return race.Options[at]
}

func TestTrafficCostsTheCarBehind(t *testing.T) {
	alone := secondMove(t, engine.Spot{Distance: 30, Speed: 8})
	want.Equal(t, "the harm to a rival far ahead", alone.Harm, lookahead.Time(0))

	// From a standstill the rival gets to row 12, and the car wants to go on from 8 to 16.
	behind := secondMove(t, engine.Spot{Distance: 9})
	if lost := behind.Plain - alone.Plain; lost < lookahead.Turn/2 {
		t.Errorf("the car loses only %d behind a slow rival", lost)
	}
	fast := secondMove(t, engine.Spot{Distance: 9, Speed: 8})
	want.Equal(t, "the time behind a fast rival", fast.Plain, alone.Plain)

	ahead := secondMove(t, engine.Spot{Distance: 2, Speed: 8})
	want.Equal(t, "the time ahead of a rival", ahead.Plain, alone.Plain)
	if ahead.Harm == 0 {
		t.Error("a rival at speed 8 loses nothing behind a car at speed 5")
	}
}

func TestALoneCarsBestOptionKeepsToItsTable(t *testing.T) {
	// One lap, so that no stop comes into it.
	race := newTable(t, want.Must(configs.Circuit(formula.Game{}, "classic")), 0)
	for seed := range uint64(20) {
		for want.NoError(t, race.Reset(engine.Setup{Cars: 1, Laps: 1, Seed: seed})); race.Status() == engine.Running; {
			a := race.best()
			if gap := race.Best - race.Expected; gap < -2 || gap > 2 {
				t.Fatalf("seed %d, round %d: the best option leaves %d, and the table %d", seed, race.Standing(0).Rounds, race.Best, race.Expected)
			}
			want.NoError(t, race.Step(a))
		}
	}
}

// racer drives by the same kind of table, so the whole gain is from traffic and cards.
func TestTheBestOptionsBeatRacer(t *testing.T) {
	const races = 240
	race, racer, wins := newTable(t, want.Must(configs.Circuit(formula.Game{}, "wild:5")), 5), bots.Racer(t.Context())(), 0
	for n := range races {
		for want.NoError(t, race.Reset(engine.Setup{Cars: 6, Laps: 3, Seed: uint64(n / 6)})); race.Status() == engine.Running; {
			if race.Seat() == n%6 {
				want.NoError(t, race.Step(race.best()))
			} else {
				want.NoError(t, race.Step(want.Must(racer.Choose(race.View(race.Seat()), nil))))
			}
		}
		if race.Standing(n%6).Place == 1 {
			wins++
		}
	}
	if wins < races/4 {
		t.Errorf("it wins %d of %d, where an even share is %d", wins, races, races/6)
	}
}
