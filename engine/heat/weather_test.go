package heat

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func withWeather(r *Rules) { r.Modules.Weather = true }

// onRoad is a scene on usa with a token at the corner at 33, whose sector runs to 48.
func onRoad(t *testing.T, token Token, a actor, parked ...int) *stage {
	t.Helper()
	return scene{change: withWeather, road: Road{Tokens: [maxCorners]Token{1: token}}, actors: []actor{a}, parked: parked}.start(t)
}

func TestEachWeatherTile(t *testing.T) {
	for tile, setUp := range map[string]string{ // Stress, engine, Heat in deck and hand, Heat in the discard pile, sector
		"clouds": "[2 6 1 0 no_cooldown]", "fog": "[3 7 1 0 no_slipstream]", "storm": "[4 6 1 0 slipstream_plus_2]",
		"snow": "[3 5 1 0 cooldown_plus_1]", "rain": "[3 3 4 0 cooldown_plus_1]", "sun": "[3 3 1 3 slipstream_plus_2]",
	} {
		r := reset(t, open(t, "", "", func(r *Rules) {
			withWeather(r)
			r.Weather, r.RoadTokens = map[string]Tile{tile: r.Weather[tile]}, map[string]int{"weather": 4}
		}), engine.Setup{Cars: 6})
		for _, s := range r.Seats[:r.CarCount] {
			cards := s.Hand + s.Deck
			want.Equal(t, tile, []any{cards.Count(Stress), s.Engine, cards.Count(Heat), s.Discard.Count(Heat), r.sector(40)}, setUp)
		}
	}
}

func weatherOn(t *testing.T, corners []Corner) *race {
	t.Helper()
	rules := want.Must(LoadRules(Game{}, "published"))
	withWeather(rules.(*Rules))
	circuit := &Circuit{Spaces: 100, Laps: 1, Heat: 6, Stress: 3, Corners: corners}
	return want.Must(Game{}.Open([]engine.Document{circuit}, []engine.Document{rules})).NewRaces(1)[0].(*race)
}

func TestTwelveCornersTakeEveryTokenAndAThirteenthStartsANewSet(t *testing.T) {
	var corners []Corner
	for i := range 13 {
		corners = append(corners, Corner{At: 5 + 7*i, Limit: 4})
	}
	r, counts := reset(t, weatherOn(t, corners), engine.Setup{Cars: 1}), map[Token]int{}
	for _, token := range r.Road.Tokens[:12] {
		counts[token]++
	}
	want.Equal(t, "copies of each", slices.Collect(maps.Values(counts)), []int{2, 2, 2, 2, 2, 2})
	want.Differ(t, "the thirteenth has one", r.Road.Tokens[12], NoToken)
}

func TestAChicaneSharesItsToken(t *testing.T) {
	r, kinds := weatherOn(t, []Corner{{At: 20, Limit: 4}, {At: 23, Limit: 4, Chicane: true}, {At: 60, Limit: 3}}), map[bool]int{}
	for seed := range uint64(40) {
		tokens := reset(t, r, engine.Setup{Cars: 1, Seed: seed}).Road.Tokens
		isSector := tokens[1] >= FreeBoost
		if kinds[isSector]++; isSector {
			want.Equal(t, "the sector within the chicane, and after it", []Token{r.sector(22), r.sector(23)}, []Token{NoToken, tokens[1]})
		} else {
			want.Equal(t, "the first corner's token", tokens[0], tokens[1])
		}
	}
	want.Equal(t, "both kinds were drawn", len(kinds), 2)
}

func TestCase41CornerTokens(t *testing.T) {
	for _, c := range []struct {
		token       Token
		speed, paid int
	}{{Overheat, 5, 3}, {Overheat, 3, 0}, {LimitMinus1, 3, 1}, {LimitPlus1, 4, 0}, {LimitPlus1, 5, 1}} {
		onRoad(t, c.token, actor{at: 31, hand: fmt.Sprint(c.speed)}).finish(fmt.Sprint("play ", c.speed)).ends(31+c.speed, 6-c.paid)
	}
	s := scene{
		change: func(r *Rules) { r.Modules.Weather, r.Legends.Cards = true, [][]int{{10, 10, 10, 10, 10, 10}} },
		road:   Road{Tokens: [maxCorners]Token{1: LimitMinus1}}, actors: []actor{{at: 32, legend: true}, {at: 14, hand: "1"}},
	}.start(t)
	want.Equal(t, "the Legend", s.finish("play 1").Distance, 34)
}

func TestAFreeBoostHoldsWhereTheCarStands(t *testing.T) {
	onRoad(t, FreeBoost, actor{at: 32, engine: empty, hand: "1", deck: "2"}).finish("play 1", "boost").ends(35, 0)
	onRoad(t, FreeBoost, actor{at: 31, hand: "1", deck: "2"}).finish("play 1", "boost").ends(34, 5)
	onRoad(t, FreeBoost, actor{at: 48, hand: "1", deck: "2"}).finish("play 1", "boost").ends(51, 5)
}

func TestSectorsChangeTheSlipstream(t *testing.T) {
	for token, choices := range map[Token]string{
		SlipstreamPlus1: "[slipstream slipstream +1]", SlipstreamPlus2: "[slipstream slipstream +2]", NoSlipstream: "[]", NoToken: "[slipstream]",
	} {
		s := onRoad(t, token, actor{at: 35, hand: "1"}, 36).do("play 1")
		s.until(Slipping)
		want.Equal(t, token.String(), s.offered("slip"), choices)
	}
}

func TestSectorsChangeTheCooldown(t *testing.T) {
	for token, choices := range map[Token]string{CooldownPlus1: "[cool 1 cool 2]", NoCooldown: "[]", NoToken: "[cool 1]"} {
		s := onRoad(t, token, actor{at: 35, engine: 2, hand: "1 1 H H H"}).do("play 1 1")
		want.Equal(t, token.String(), slices.DeleteFunc(s.offered("cool"), func(name string) bool { return name == "cool first" }), choices)
	}
	// A car may cool before a boost takes it into a sector where it cannot.
	onRoad(t, NoCooldown, actor{at: 31, engine: 2, hand: "1 H", deck: "2"}).finish("play 1", "cool first", "boost").ends(34, 2)
}
