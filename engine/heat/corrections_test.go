package heat

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestPressCountsAChicaneOnce(t *testing.T) {
	circuit := &Circuit{Spaces: 40, Laps: 1, Heat: 6, Stress: 3, Corners: []Corner{{At: 10, Limit: 4}, {At: 12, Limit: 4, Chicane: true}, {At: 25, Limit: 2}}}
	for on, stands := range map[bool][]int{true: {12, 25}, false: {10, 12}} {
		rules := published()
		rules.Championship, rules.PressCountsChicaneOnce = Championship{1, Fixture{Press: []int{0, 1}}}, rules.PressCountsChicaneOnce && on
		r := want.Must(Game{}.Open([]engine.Document{circuit}, []engine.Document{rules})).NewRaces(1)[0].(*race)
		want.Equal(t, fmt.Sprint("corrected: ", on), pressStands(reset(t, r, engine.Setup{Cars: 1})), stands)
	}
}

func TestDriversDraftBeforeTheyKnowTheWeather(t *testing.T) {
	for on, order := range map[bool]string{true: "[grid offer draft sponsor weather token]", false: "[grid weather token offer draft sponsor]"} {
		r := open(t, "", "", func(r *Rules) {
			inSeason(1, Fixture{Sponsors: 1})(r)
			r.Modules.Weather, r.DraftBeforeWeather = true, r.DraftBeforeWeather && on
		})
		events := listen(r)
		scene := reset(t, r, engine.Setup{Cars: 1}).View(0).Scene().(*Scene)
		want.Equal(t, "the weather is hidden in the draft", scene.Weather == "" && r.Road.Tokens == Road{}.Tokens, on)
		pastTheDraft(t, r)
		var kinds []EventKind
		for _, e := range *events {
			kinds = append(kinds, e.Detail.(Event).Kind)
		}
		want.Equal(t, "events", slices.Compact(kinds), order)
	}
}

func TestCoolingPaysForACard(t *testing.T) {
	for name, c := range map[string]struct {
		a              actor
		play           string
		to, heatInHand int
	}{
		"the gear cools":         {actor{gear: 1, hand: "wings_6 H H H"}, "play wings_6", 20, 1},
		"the hand lacks Heat":    {actor{gear: 1, hand: "wings_6 H"}, "play wings_6", 15, 1},
		"the gear cools too few": {actor{gear: 2, hand: "wings_6 1 H H"}, "play 1 wings_6", 16, 2},
		"adrenaline helps":       {actor{gear: 2, adrenaline: true, hand: "wings_6 1 H H"}, "play 1 wings_6", 21, 0},
		"the card itself cools":  {actor{gear: 3, hand: "cooling_6 1 1 H"}, "play 1 1 cooling_6", 22, 0},
		"another card cools":     {actor{gear: 3, hand: "wings_6 cooling_1 1 H H"}, "play 1 wings_6 cooling_1", 22, 0},
		"a dropped card doesn't": {actor{gear: 3, hand: "body_6 turbo_7 1 H"}, "play 1 body_6 turbo_7", 17, 1},
	} {
		c.a.at, c.a.engine = 14, empty
		s := tuned(t, c.a)
		preview := s.views[0].Preview(want.Must(engine.Find(s.race, c.play))).(*Preview)
		s.finish(c.play)
		want.Equal(t, name, []any{s.Distance, preview.To[0], s.Engine, s.Hand.Count(Heat)}, []int{c.to, c.to, 0, c.heatInHand})
	}

	a := actor{at: 14, engine: empty, gear: 1, hand: "wings_6 H H H H"}
	want.Equal(t, "the cooling that is left", tuned(t, a).do("play wings_6").offered("cool"), []string{"cool 1", "cool 1 and boost"})
	sc := scene{change: withGarage}
	sc.road.Tokens[0] = NoCooldown
	sc.with(t, a).finish("play wings_6").ends(15, 0)
	scene{change: func(r *Rules) { withGarage(r); r.CoolToPay = false }}.with(t, a).finish("play wings_6").ends(15, 0)
}

func TestDirectPlayMustBePaidFor(t *testing.T) {
	for hand, offered := range map[string][]string{"1 1 1 gas_pedal_4 H": {"direct play gas_pedal_4"}, "1 1 1 gas_pedal_4 2": {}} {
		want.Equal(t, hand, tuned(t, actor{at: 14, gear: 3, engine: empty, hand: hand}).do("play 1 1 1").offered("direct"), offered)
	}
}

func TestTheLegendsCardWaitsForTheFirstLegend(t *testing.T) {
	for _, c := range []struct {
		late            bool
		legendAt, known int
	}{{true, 5, 0}, {true, 25, 1}, {false, 5, 1}} {
		change := func(r *Rules) { r.LateLegendCard = r.LateLegendCard && c.late }
		s := scene{change: change, actors: []actor{{at: 14, hand: "1"}, {at: c.legendAt, legend: true}, {at: 2, legend: true}}}.start(t)
		s.HasLegends = true
		want.Equal(t, fmt.Sprint(c), len(s.do("play 1").views[0].Scene().(*Scene).LegendsTurned), c.known)
		want.Equal(t, "cards turned in the round", Sums(s.finish().LegendsTurned), 1<<s.LegendCard)
	}
}

func TestSummarySlipstreamsOverTheFinish(t *testing.T) {
	summary(t, actor{at: 135, hand: "1"}, 137).finish("play 1").ends(138, 6)
	summary(t, actor{at: 137, hand: "1"}, 139).finish("play 1").ends(138, 6)
	solo(t, actor{at: 135, hand: "1"}, 137).finish("play 1").ends(136, 6)
}

func TestSummaryChoosesAdrenalineBeforeReacting(t *testing.T) {
	a := actor{at: 14, adrenaline: true, hand: "1 1 1"}
	want.Equal(t, "after a boost", summary(t, a).do("play 1 1 1", "boost").offered("adrenaline"), []string{})
	summary(t, a).finish("play 1 1 1", "adrenaline", "boost").ends(19, 5)
	solo(t, a).finish("play 1 1 1", "boost", "adrenaline").ends(19, 5)
	a.hand = "tyres_1"
	s := scene{preset: "summary", change: withGarage}.with(t, a)
	want.Equal(t, "after a symbol", s.do("play tyres_1", "scrap").offered("adrenaline"), []string{})
}

func TestNoTokenMakesACornerImpassable(t *testing.T) {
	circuit := &Circuit{Spaces: 40, Laps: 1, Heat: 6, Stress: 3, Corners: []Corner{{At: 10, Limit: 1}, {At: 12, Limit: 2, Chicane: true}}}
	for lowest, tokens := range map[int]string{published().LowestLimit: "[none limit_minus_1]", 0: "[limit_minus_1 limit_minus_1]"} {
		rules := published()
		rules.Modules.Weather, rules.RoadTokens, rules.LowestLimit = true, map[string]int{"limit_minus_1": 1}, lowest
		r := want.Must(Game{}.Open([]engine.Document{circuit}, []engine.Document{rules})).NewRaces(1)[0].(*race)
		want.Equal(t, "tokens", reset(t, r, engine.Setup{Cars: 1}).Road.Tokens[:2], tokens)
	}
}
