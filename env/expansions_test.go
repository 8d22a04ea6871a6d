package env_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func expansionsOf(s *env.Series) []string {
	return s.Catalog().Rules()[0].(*heat.Rules).Modules.Expansions
}

func TestExpansionsComeIntoPlay(t *testing.T) {
	for _, c := range []struct {
		spec   env.Spec
		inPlay string
	}{
		{env.Spec{}, "[]"},
		{env.Spec{Expansions: []string{"Rocky Roads", "heavy_rain"}, Garage: []string{"mixed"}}, "[heavy-rain rocky-roads]"},
		{env.Spec{Expansions: []string{"all"}}, "[heavy-rain tunnel-vision rocky-roads]"},
		{env.Spec{Circuits: []string{"spain"}}, "[tunnel-vision]"},
		{env.Spec{Season: "1964"}, "[heavy-rain]"},
	} {
		want.Equal(t, fmt.Sprint(c.spec), expansionsOf(want.Must(env.Open(c.spec))), c.inPlay)
	}
	all := want.Must(env.Open(env.Spec{Expansions: []string{"all"}}))
	want.Equal(t, "the default circuits", all.Spec().Circuits, "[usa france great-britain italy]")
}

func TestARandomSeasonDrawsFromWhatIsInPlay(t *testing.T) {
	for circuits, expansions := range map[int][]string{4: nil, 6: {"heavy-rain"}, 10: {"all"}} {
		met := map[string]bool{}
		for seed := range 12 {
			spec := env.Spec{Season: fmt.Sprint("random:", seed), Expansions: expansions}
			drawn := want.Must(env.Open(spec)).Season().Circuits()
			want.Equal(t, "different circuits", len(slices.Compact(slices.Sorted(slices.Values(drawn)))), 4)
			for _, name := range drawn {
				met[name] = true
			}
		}
		want.Equal(t, fmt.Sprint("circuits met with ", expansions), len(met), circuits)
	}
}

func TestRangesOfCircuitsAndRulesArePaired(t *testing.T) {
	s, pairs := want.Must(env.Open(env.Spec{Circuits: []string{"wild:1-8"}, Rules: []string{"wild:1-4"}, Weather: []bool{false, true}})), map[[2]int]bool{}
	for n := range uint64(400) {
		setup := s.Setup(1, n)
		pairs[[2]int{setup.Circuit, setup.Rules}] = true
		want.Equal(t, "the weather", s.Catalog().Rules()[setup.Rules].(*heat.Rules).Modules.Weather, n%2 == 1)
	}
	want.Equal(t, "pairs, with and without weather", len(pairs), 16)
}

func TestGravelCanBeIgnored(t *testing.T) {
	gravel := func(ignore bool) heat.Gravel {
		return want.Must(env.Open(env.Spec{Circuits: []string{"south-africa"}, IgnoreGravel: ignore})).Catalog().Circuits()[0].(*heat.Circuit).Gravel
	}
	want.Differ(t, "as printed", gravel(false), heat.Gravel{})
	want.Equal(t, "ignored", gravel(true), heat.Gravel{})
}

func TestNineCarsAreMatchedAndRated(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Circuits: []string{"mexico"}, Cars: []int{9}, Laps: 1}))
	drivers := want.Must(agents.Open(s, "legend+3", "legend", "legend-3"))
	wins := func(driver int) float64 {
		return want.Must(agents.Match{Series: s, Driver: drivers[driver], Rivals: drivers[1:2], Races: 180}.Play(t.Context())).WinRate
	}
	want.Above(t, "a faster Legend's wins", wins(0), 0.3)
	want.Below(t, "a slower Legend's wins", wins(2), 0.03)
	ratings, _, err := agents.Ladder{Series: s, Drivers: drivers, Races: 90}.Play(t.Context())
	want.NoError(t, err)
	want.Equal(t, "the ladder", lists.Map(ratings, func(r agents.Rating) string { return r.Driver }), "[legend+3 legend legend-3]")
}
