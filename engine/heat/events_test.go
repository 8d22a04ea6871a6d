package heat

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// LoadSeasonRace is set by configs_test.go. It counts races from 1.
var LoadSeasonRace func(season string, race int) (circuit string, f Fixture)

// seasonRace is a scene in a race of a shipped season, with the press but a bare road.
func seasonRace(t *testing.T, season string, race int) scene {
	t.Helper()
	circuit, f := LoadSeasonRace(season, race)
	sc := scene{circuit: circuit, change: func(r *Rules) { withExpansions(r); r.Championship = Championship{race, f} }}
	sc.road.Press = reset(t, open(t, circuit, "", sc.change), engine.Setup{Cars: 1}).Road.Press
	return sc
}

func (sc scene) with(t *testing.T, a actor, parked ...int) *stage {
	t.Helper()
	sc.actors, sc.parked = []actor{a}, parked
	return sc.start(t)
}

func pressStands(r *race) (at []int) {
	for corner := range Sums(r.Road.Press).Each() {
		at = append(at, r.track.Corners[corner].At)
	}
	return at
}

func TestCase58PressCorners(t *testing.T) {
	stands := func(season string, race int) []int {
		return pressStands(seasonRace(t, season, race).with(t, actor{hand: "1"}).race)
	}
	want.Equal(t, "Japan, Mexico and Spain", [][]int{stands("1964", 1), stands("1964", 3), stands("1965", 3)}, "[[18 45] [44] [15 65]]")
	for circuit, corners := range map[string][]int{
		"japan": {12, 18, 45, 53}, "mexico": {19, 38, 44, 51}, "netherlands": {13, 16, 26, 34}, "germany": {11, 24, 37, 45, 52},
	} {
		track := open(t, circuit, "", nil).track
		for n := range 2 * len(corners) {
			want.Equal(t, circuit, track.Corners[track.pressCorner(n)].At, corners[n%len(corners)])
		}
	}
}

func TestCase59PressGivesTwo(t *testing.T) {
	s := seasonRace(t, "1964", 1).with(t, actor{at: 16, hand: "1 3"}).finish("play 1 3").ends(20, 4)
	want.Equal(t, "sponsor cards", s.sponsors(), 2)
}

func TestCase60ThirdGearAndNoAdrenaline(t *testing.T) {
	second := seasonRace(t, "1964", 2)
	want.Equal(t, "a slipstream in gear 2", second.with(t, actor{at: 2, hand: "1 2"}, 5).do("play 1 2").until(Slipping), false)
	second.with(t, actor{at: 2, hand: "1 1 1"}, 5).finish("play 1 1 1", "slipstream").ends(7, 6)

	for race, adrenaline := range map[int]bool{3: true, 4: false} {
		sc := seasonRace(t, "1964", race)
		r := pastTheDraft(t, reset(t, open(t, sc.circuit, "", sc.change), engine.Setup{Cars: 6}))
		want.Equal(t, fmt.Sprint("the last car's adrenaline in race ", race), r.Seats[r.Order[5]].Adrenaline, adrenaline)
	}
}

// possibleDiscards lists the sets of cards that step 8 can take from the hand 1 2 S H.
func possibleDiscards(t *testing.T, sc scene, at int) []string {
	t.Helper()
	gone := map[string]bool{}
	var explore func(taken ...string)
	explore = func(taken ...string) {
		s := sc.with(t, actor{at: at - 3, gear: 1, hand: "3 1 2 S H", deck: "4 4 4 4 4 4 4"}).do("play 3")
		if s.until(Discarding); s.do(taken...).Phase != Discarding {
			gone[strings.ReplaceAll(spell(pile("1 2 S H").without(s.Hand), &s.rules.Speeds), " ", "")] = true
			return
		}
		for _, name := range s.menu() {
			explore(append(slices.Clip(taken), name)...)
		}
	}
	explore()
	return slices.Sorted(maps.Keys(gone))
}

func TestCase61DiscardEvents(t *testing.T) {
	want.Equal(t, "discard_heat", possibleDiscards(t, seasonRace(t, "1964", 3), 5), "[ 1 12 12H 1H 2 2H H]")
	want.Equal(t, "one_discard", possibleDiscards(t, seasonRace(t, "1965", 1), 5), "[ 1 2]")
	want.Equal(t, "discard_stress", possibleDiscards(t, seasonRace(t, "1965", 3), 5), "[ 1 12 12S 1S 2 2S S]")
	want.Equal(t, "discard_stress in a tunnel", possibleDiscards(t, seasonRace(t, "1965", 3), 20), []string{""})
}

func TestCase62PressWantsSlowCars(t *testing.T) {
	sc := seasonRace(t, "1965", 2)
	for token, earned := range map[Token][]int{NoToken: {1, 0, 0, 1, 0}, LimitPlus1: {1, 1, 0, 1, 1}} {
		sc.road.Tokens[2] = token
		var got []int
		for _, hand := range []string{"2", "3", "1 4"} {
			got = append(got, sc.with(t, actor{at: 47, hand: hand}).finish("play "+hand).sponsors())
		}
		for _, hand := range []string{"2", "3"} {
			got = append(got, sc.with(t, actor{at: 45, hand: hand}, 48).finish("play "+hand, "slipstream").sponsors())
		}
		want.Equal(t, token.String(), got, earned)
	}
}

func TestCase63LoseHeatEachLap(t *testing.T) {
	sc := seasonRace(t, "1965", 4)
	s := sc.with(t, actor{at: 53, hand: "1 3"}).finish("play 1 3").ends(57, 5)
	want.Equal(t, "length, and Heat discarded", []int{s.Length(), s.Discard.Count(Heat)}, []int{220, 0})
	s = sc.with(t, actor{at: 53, engine: empty, gear: 2, hand: "1 3 H 2 2 4 4"}).finish("play 1 3").ends(57, 0)
	want.Equal(t, "the hand", s.Hand, pile("1 1 1 2 2 4 4"))
	sc.with(t, actor{at: -1, hand: "1 3"}).finish("play 1 3").ends(3, 6)
	for from, a := range map[string]actor{"discard pile": {discard: "H", deck: "H 1"}, "deck": {deck: "H 1"}} {
		a.at, a.engine, a.hand = 53, empty, "1 3"
		want.Equal(t, "the event", sc.with(t, a).finish("play 1 3").told(LostHeat), "[loses 1 Heat from the "+from+"]")
	}
}

func TestCase64ShortSlipstream(t *testing.T) {
	sc := seasonRace(t, "1966", 1)
	sc.with(t, actor{at: 1, hand: "2"}, 3).finish("play 2", "slipstream").ends(4, 6)
	for action, to := range map[string]int{"slipstream": 4, "slipstream +2": 6} {
		sc.with(t, actor{at: 1, hand: "rpm_2"}, 3).finish("play rpm_2", action).ends(to, 6)
	}
}

// setUp starts a race of a season for one driver in some weather, up to the end of the draft.
func setUp(t *testing.T, season string, race int, weather string) *stage {
	t.Helper()
	sc := seasonRace(t, season, race)
	r := open(t, sc.circuit, "", func(r *Rules) {
		sc.change(r)
		r.Modules.Weather, r.Championship.Weather, r.Without = true, weather, []string{"heat_basic", "heat_advanced"}
	})
	return &stage{race: pastTheDraft(t, reset(t, r, engine.Setup{Cars: 1})), seat: &r.Seats[0], t: t}
}

func TestCase65StressStartsDiscarded(t *testing.T) {
	s := setUp(t, "1966", 2, "fog")
	hand, deck, _ := pileSizes(&s.views[0], 0)
	want.Equal(t, "engine, discards, sponsor cards, hand and deck", []any{s.Engine, s.Discard, s.sponsors(), hand, deck}, []any{6, pile("S S S"), 1, 7, 8})
}

func TestCase66FirstTwoAtTheSecondCorner(t *testing.T) {
	sc := seasonRace(t, "1966", 3)
	earned := func(s *stage) []int { return []int{s.sponsors(), (s.Kits[1].Hand & SponsorSlots).Size()} }
	sc.actors = []actor{{at: 18, lane: 1, hand: "2"}, {at: 17, hand: "2"}, {at: 18, legend: true}}
	first := sc.start(t).finish("play 2")
	want.Equal(t, "A and B on lap one", earned(first), []int{1, 0})

	sc.actors = []actor{{at: 72, lane: 1, hand: "2"}, {at: 72, hand: "2"}, {at: 71, legend: true}}
	second := sc.start(t)
	second.Crossings = first.Crossings
	want.Equal(t, "A and B on lap two", earned(second.finish("play 2")), []int{1, 1})
}

func TestCase67ChooseHeatAndStress(t *testing.T) {
	for choice, cards := range map[string][]int{"more Heat and Stress": {8, 5}, "less Heat and Stress": {6, 3}} {
		s := setUp(t, "1966", 4, "storm")
		want.Equal(t, "the weather is known", s.views[0].Scene().(*Scene).Weather, "storm")
		s.do(choice)
		want.Equal(t, choice, []any{s.Engine, (s.Hand + s.Deck).Count(Stress)}, cards)
		want.NoError(t, s.Check())
	}
}

func TestASeasonsRaceCanFixItsRoadTokens(t *testing.T) {
	r := open(t, "japan", "", func(r *Rules) {
		r.Modules.Weather, r.RoadTokens = true, map[string]int{"overheat": 1, "weather": 1, "limit_plus_1": 1}
		r.Championship = Championship{1, Fixture{Weather: "fog", RoadTokens: []string{"overheat", "none", "weather"}}}
	})
	for seed := range uint64(10) {
		scene := reset(t, r, engine.Setup{Cars: 1, Seed: seed}).View(0).Scene().(*Scene)
		want.Equal(t, "the road", []any{scene.Weather, scene.Tokens}, "[fog [overheat overheat none no_slipstream limit_plus_1]]")
	}
	rules := r.catalog.Rules()[0].(*Rules)
	rules.Championship.Weather = "fgo"
	_, err := Game{}.Open(r.catalog.Circuits(), []engine.Document{rules})
	want.Error(t, err, `weather tile "fgo"`)
}

func TestRandomSeason(t *testing.T) {
	circuits := []*Circuit{{Laps: 1}, {Laps: 2}, {Laps: 2}, {Laps: 3}, {Laps: 2}}
	events, drawn := []Fixture{{Laps: -1}, {}, {}, {}, {}, {}}, map[Pairing]bool{}
	for seed := range uint64(200) {
		races := want.Must(RandomSeason(seed, circuits, events))
		want.Equal(t, "the same seed", want.Must(RandomSeason(seed, circuits, events)), races)
		usedCircuits, usedEvents := map[int]bool{}, map[int]bool{}
		for _, race := range races {
			drawn[race], usedCircuits[race.Circuit], usedEvents[race.Event] = true, true, true
		}
		want.Equal(t, "races, circuits and events", []int{len(races), len(usedCircuits), len(usedEvents)}, []int{4, 4, 4})
	}
	want.Equal(t, "pairings, and whether one has no lap", []any{len(drawn), drawn[Pairing{0, 0}]}, []any{29, false})
	_, err := RandomSeason(1, circuits[:3], events)
	want.Error(t, err, "needs 4 circuits")
}
