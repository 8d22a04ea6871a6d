package heat

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func withExpansions(r *Rules) { r.Modules.Garage, r.Modules.Expansions = "mixed", []string{"all"} }

// expanded is solo with the Garage and all three expansions.
func expanded(t *testing.T, a actor, parked ...int) *stage {
	t.Helper()
	return scene{change: withExpansions, actors: []actor{a}, parked: parked}.start(t)
}

func legends(cars int) (pilots engine.Pilots) {
	for seat := range cars {
		pilots[seat].Legend = true
	}
	return pilots
}

// listen returns the events that a race tells from now on.
func listen(r *race) *[]engine.Event {
	events := new([]engine.Event)
	r.Listen(func(e engine.Event) { *events = append(*events, e) })
	return events
}

func ofKind(events *[]engine.Event, kind EventKind) (seats []int, details []Event) {
	for _, e := range *events {
		if d := e.Detail.(Event); d.Kind == kind {
			seats, details = append(seats, e.Seat), append(details, d)
		}
	}
	return seats, details
}

func TestCase44NineDrivers(t *testing.T) {
	r := reset(t, open(t, "", "", nil), engine.Setup{Cars: 9, Laps: 1})
	var back []string
	for _, seat := range r.Order[6:] {
		s := &r.Seats[seat]
		back = append(back, fmt.Sprint(s.Distance, s.Lane, s.Adrenaline))
	}
	want.Equal(t, "spot and adrenaline", back, []string{"-4 0 false", "-4 1 true", "-5 0 true"})
	want.Equal(t, "Stress left", r.StressSupply, 25)
	for rng := engine.RNG(1); r.Status() == engine.Running; {
		legal := r.Legal(nil)
		want.NoError(t, r.Step(legal[rng.IntN(len(legal))]))
	}
	var points [9]int
	for seat := range 9 {
		points[r.Standing(seat).Place-1] = r.Points(seat)
	}
	want.Equal(t, "points by place", points, []int{9, 6, 4, 3, 2, 1, 0, 0, 0})
}

func TestNineDecksMayTakeMoreStressThanTheSupply(t *testing.T) {
	r := reset(t, open(t, "", "", inSeason(1, Fixture{Stress: 3})), engine.Setup{Cars: 9})
	last := &pastTheDraft(t, r).Seats[r.Order[8]]
	want.Equal(t, "the last deck's Stress and the supply", []any{(last.Hand + last.Deck).Count(Stress), r.StressSupply}, []int{6, 0})
	want.NoError(t, r.Check())
}

func TestCase45NineLegends(t *testing.T) {
	r := reset(t, open(t, "", "", nil), engine.Setup{Cars: 9})
	for seat, card := range map[int][]int{6: {16, 2}, 7: {18, 3}, 8: {15, 2}} {
		_, speed, diamond := r.legendMove(seat, 0)
		want.Equal(t, fmt.Sprint("seat ", seat), []int{speed, diamond}, card)
	}
}

func TestCase46NineDriversDraftABasicGarage(t *testing.T) {
	for seed := range uint64(20) {
		r := open(t, "", "", func(r *Rules) { r.Modules = Modules{Garage: "basic", Draft: true, Expansions: []string{"all"}} })
		events := listen(r)
		pastTheDraft(t, reset(t, r, engine.Setup{Cars: 9, Seed: seed}))
		_, offers := ofKind(events, Offered)
		shown, sizes, kept := map[string]int{}, []int{}, 0
		for _, offer := range offers {
			sizes = append(sizes, len(strings.Fields(offer.Cards)))
			for name := range strings.FieldsSeq(offer.Cards) {
				shown[name] = min(shown[name]+1, 2)
			}
		}
		for seat := range 9 {
			kept += len(r.Kept(seat))
		}
		want.Equal(t, "cards a round, and cards out of the game", []any{sizes, 34 - kept}, "[[12 12 12] 7]")
		want.Equal(t, "kinds of which both copies came up", strings.Count(fmt.Sprint(shown), ":2"), 17)
		want.NoError(t, r.Check())
	}
}

func TestTooFewUpgradesAreRefused(t *testing.T) {
	r := open(t, "", "", func(r *Rules) { r.Modules.Garage, r.Garage.Dealt = "basic", 4 })
	want.Error(t, r.Reset(engine.Setup{Cars: 9}), "9 drivers need 36 upgrades, and the basic Garage has 34")
	want.Error(t, r.catalog.Admit(9), "9 drivers need 36")
	want.NoError(t, r.catalog.Admit(8))
	want.NoError(t, r.Reset(engine.Setup{Cars: 9, Pilots: legends(1)}))
}

// legendTo is where the card with a speed takes a lone Legend.
func legendTo(t *testing.T, sc scene, at, speed int) int {
	t.Helper()
	sc.actors = []actor{{at: at, legend: true}, {at: -1, hand: "1"}}
	s := sc.start(t)
	spaces, _, _ := s.legendMove(0, slices.IndexFunc(s.rules.Legends.Cards, func(card []int) bool { return card[0] == speed }))
	return at + spaces
}

func TestCase47Chevrons(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Rules)
		to     []int
	}{
		"with an expansion": {withExpansions, []int{49, 47, 37}},
		"switched off":      {func(r *Rules) { withExpansions(r); r.AggressiveLegends = new(false) }, []int{47, 47, 36}},
		"switched on":       {func(r *Rules) { r.AggressiveLegends = new(true) }, []int{49, 47, 37}},
		"in the boxed game": {nil, []int{47, 47, 36}},
	} {
		sc := scene{circuit: "great-britain", change: c.change}
		want.Equal(t, name, []int{legendTo(t, sc, 42, 18), legendTo(t, sc, 41, 18), legendTo(t, sc, 29, 15)}, c.to)
	}
}

func TestCase48DoubleChevrons(t *testing.T) {
	sc := scene{circuit: "netherlands", change: withExpansions}
	want.Equal(t, "from 5, 6 and 8", []int{legendTo(t, sc, 5, 18), legendTo(t, sc, 6, 18), legendTo(t, sc, 8, 18)}, []int{12, 14, 16})
	sc.road.Tokens[0], sc.road.Tokens[1] = LimitPlus1, LimitPlus1
	want.Equal(t, "from 7 with the token", legendTo(t, sc, 7, 18), 15)
}

func TestASlowLegendLosesSpeedButNeverStands(t *testing.T) {
	r := open(t, "", "", func(r *Rules) { r.Legends.Cards[1][0], r.Legends.DiamondBySpeed[4] = 4, 0 })
	reset(t, r, engine.Setup{Cars: 2, Pilots: engine.Pilots{{Legend: true, Bonus: -6}}})
	for card, speed := range []int{10, 1} {
		_, got, _ := r.legendMove(0, card)
		want.Equal(t, "speed", got, speed)
	}
	want.Error(t, r.Reset(engine.Setup{Cars: 1, Pilots: engine.Pilots{{Legend: true, Bonus: -10}}}), "-9 to 20")
}

func TestCase49SuperCoolAfterScrap(t *testing.T) {
	s := expanded(t, actor{at: 14, engine: empty, hand: "air_intake_3 1", gear: 1, deck: "H 1 2 4"}).do("play air_intake_3")
	// Nothing else is open, so the scrap follows by itself.
	want.Equal(t, "cards scrapped before the first choice", len(s.told(Scrapped)), 3)
	want.Equal(t, "speed", s.finish("super cool 1", "boost").ends(21, 0).speed(), 7)
	s = expanded(t, actor{at: 14, hand: "air_intake_3 1", gear: 1, deck: "H 1 2 4"}).do("play air_intake_3")
	want.Equal(t, "before the scrap", s.offered("super"), []string{})
}

func TestCase50SuperCoolIsNoCooldown(t *testing.T) {
	sc := scene{change: withExpansions, actors: []actor{{at: 29, engine: empty, hand: "4 sponsor_0 H", discard: "H H H"}}}
	sc.road.Tokens[1] = NoCooldown
	s := sc.start(t).do("add sponsor_0", "play 4 sponsor_0")
	want.Equal(t, "the menu", s.menu(), []string{"done", "super cool 1", "super cool 2"})
	s.finish("super cool 2").ends(33, 1)
	want.Equal(t, "speed, and Heat in hand", []int{s.speed(), s.Hand.Count(Heat)}, []int{4, 1})
}

func TestCase51Draft(t *testing.T) {
	wing := func(rival int) *stage {
		return expanded(t, actor{at: 14, hand: "front_wing_6"}, rival).do("play front_wing_6").ends(20, 5)
	}
	s := wing(23).do("draft with front_wing_6").ends(22, 5).finish("slipstream").ends(24, 5)
	want.Equal(t, "speed", s.speed(), 6)
	want.Equal(t, "three spaces short", wing(24).offered("draft"), []string{})
	want.Equal(t, "right behind", wing(21).offered("draft"), []string{})
	wing(21).finish("slipstream").ends(22, 5)
}

func TestCase52DraftWithTwoCards(t *testing.T) {
	s := expanded(t, actor{at: 26, hand: "front_wing_3 front_wing_2"}, 35).do("play front_wing_3 front_wing_2", "scrap")
	want.Equal(t, "the ways to draft", s.offered("draft"), []string{"draft with front_wing_3"})
	want.Equal(t, "speed", s.finish("draft with front_wing_3").ends(34, 5).speed(), 5)
}

func TestACardNotSpentOnADraftServesALaterOne(t *testing.T) {
	s := expanded(t, actor{at: 12, hand: "front_wing_6 sponsor_5", deck: "2"}, 26, 29).do("add sponsor_5", "play front_wing_6 sponsor_5")
	s.do("draft with sponsor_5").ends(25, 5).do("boost").ends(27, 4).finish("draft with front_wing_6").ends(28, 4)
}

func TestCase53DraftOverTheFinish(t *testing.T) {
	s := scene{change: withExpansions, actors: []actor{{at: 131, hand: "front_wing_6"}, {at: 136, hand: "4"}}}.start(t)
	s.do("play front_wing_6", "draft with front_wing_6").ends(139, 5)
	want.Equal(t, "a slipstream is offered", s.until(Slipping), false)
	want.Equal(t, "places", s.places(), []int{2, 1})
}

func TestCase54ExtraSlipstream(t *testing.T) {
	skirts := func() *stage {
		return expanded(t, actor{at: 14, hand: "3 skirts_1_slip"}, 19, 22, 25).do("play 3 skirts_1_slip").ends(18, 6)
	}
	for second, to := range map[string]int{"slipstream": 23, "slipstream +1": 24, "no slipstream": 21} {
		s := skirts().do("slipstream +1").ends(21, 6).do(second).ends(to, 6)
		want.Equal(t, "a third is offered, and speed", []any{s.until(Slipping), s.speed()}, []any{false, 4})
	}
	want.Equal(t, "a second from 20", skirts().do("slipstream").ends(20, 6).until(Slipping), false)
}

func TestCase55NoExtraSlipstreamOverTheFinish(t *testing.T) {
	s := expanded(t, actor{at: 130, hand: "skirts_4_6"}, 135, 137).do("play skirts_4_6", "speed 4", "slipstream").ends(136, 5)
	want.Equal(t, "a second is offered", s.until(Slipping), false)
}

func onGravel(t *testing.T, a actor, parked ...int) *stage {
	t.Helper()
	return scene{circuit: "south-africa", actors: []actor{a}, parked: parked}.start(t)
}

func TestCase56GravelOnTheOutside(t *testing.T) {
	onGravel(t, actor{at: 4, hand: "1 3"}).finish("play 1 3").ends(8, 6)
	s := onGravel(t, actor{at: 4, hand: "1 3"}, 8).do("play 1 3")
	want.Equal(t, "the preview of stopping", s.views[0].Preview(firstSettle), "speed 4, 1 Heat")
	s.finish().ends(8, 5)
	onGravel(t, actor{at: 14, gear: 4, engine: 1, hand: "1 H H H"}).finish("clutter in gear 4").ends(14, 1)
}

func TestCase57GravelNeverSpins(t *testing.T) {
	for engine, payments := range map[int][]int{2: {1, 1}, 1: {1}} {
		s := onGravel(t, actor{at: 10, engine: engine, hand: "1 4"}).finish("play 1 4").ends(15, 0)
		want.Equal(t, "payments and gear", []any{s.payments(), s.Gear}, []any{payments, 2})
	}
}

func TestCase68Mulligan(t *testing.T) {
	r := reset(t, open(t, "", "", func(r *Rules) { r.Mulligan = true }), engine.Setup{Cars: 1})
	s := &stage{race: r, seat: &r.Seats[0], t: t}
	before := s.Hand
	s.do("mulligan")
	want.Equal(t, "engine, discards, hand and deck", []any{s.Engine, s.Discard, s.Hand.Size(), s.Deck.Size()}, []any{5, pile("H"), 7, 11})
	want.Equal(t, "the phase, and whether the hand is the same", []any{s.Phase, s.Hand == before}, []any{Playing, false})
}

func TestCase68SnakeDraft(t *testing.T) {
	r := open(t, "", "", func(r *Rules) { withExpansions(r); r.SnakeDraft = true })
	events := listen(r)
	pastTheDraft(t, reset(t, r, engine.Setup{Cars: 3, Handover: &engine.Handover{Grid: []int{0, 1, 2}}}))
	pickers, _ := ofKind(events, Drafted)
	want.Equal(t, "the order of the picks", pickers, []int{2, 1, 0, 0, 1, 2, 0, 1, 2, 2, 1, 0})
	_, offers := ofKind(events, Offered)
	want.Equal(t, "cards a round", []int{len(strings.Fields(offers[0].Cards)), len(strings.Fields(offers[1].Cards))}, []int{9, 9})
	for seat := range 3 {
		want.Equal(t, "the first seat's upgrades while others choose", len(r.Kept(0)), 4)
		four, give := r.Kept(seat), r.Legal(nil)[1]
		i := slices.Index(four, strings.TrimPrefix(r.Describe(give), "give up "))
		want.NoError(t, r.Step(give))
		defer func() {
			want.Equal(t, "kept", slices.Sorted(slices.Values(r.Kept(seat))), slices.Sorted(slices.Values(slices.Delete(four, i, i+1))))
		}()
	}
	want.NoError(t, r.Check())
}

func TestExpansionsAddTheirCards(t *testing.T) {
	for _, c := range []struct {
		circuit, garage    string
		expansions         []string
		upgrades, sponsors int
	}{
		{"usa", "mixed", nil, 96, 35}, {"usa", "mixed", []string{"all"}, 132, 56}, {"usa", "basic", []string{"all"}, 34, 56},
		{"japan", "mixed", nil, 108, 42}, {"japan", "mixed", []string{"Rocky Roads"}, 120, 49},
	} {
		f := open(t, c.circuit, "", func(r *Rules) { r.Modules = Modules{Garage: c.garage, Expansions: c.expansions} }).rules
		want.Equal(t, fmt.Sprint(c), []int{total(f.box[:f.firstSponsor]), total(f.box[f.firstSponsor:])}, []int{c.upgrades, c.sponsors})
		want.Equal(t, "the base box's last kind of upgrade", f.Specials[47].Name, "wings_6")
	}
	rules := published()
	rules.Modules = rules.Modules.With("heavy-rian")
	want.Error(t, rules.Validate(), "heavy-rain")
}

func TestAggressiveLegendsTakeTheReferenceRounds(t *testing.T) {
	// The winner and all cars: of six that are not aggressive, of six that are, and of nine. Then a lone one.
	for circuit, reference := range map[string][7]float64{
		"great-britain": {14.70, 15.37, 14.23, 15.05, 14.27, 15.26, 14.91},
		"japan":         {17.08, 18.05, 16.24, 17.32, 16.28, 17.65, 17.18},
		"mexico":        {25.30, 26.91, 21.76, 22.89, 21.78, 23.23, 22.68},
		"netherlands":   {22.11, 23.12, 19.72, 20.64, 19.78, 20.90, 20.53},
		"spain":         {17.65, 18.65, 15.51, 16.85, 15.56, 17.15, 16.70},
		"germany":       {19.33, 20.93, 17.44, 18.63, 17.54, 18.98, 18.58},
		"south-africa":  {23.04, 24.39, 23.04, 24.39, 23.09, 24.77, 24.19},
	} {
		const races = 5000
		plain := open(t, circuit, "", func(r *Rules) { r.AggressiveLegends = new(false) })
		aggressive := open(t, circuit, "", func(r *Rules) { r.Modules.Expansions = []string{"all"} })
		var got [7]float64
		got[0], got[1] = legendRounds(t, plain, races, 6, 0)
		got[2], got[3] = legendRounds(t, aggressive, races, 6, 0)
		got[4], got[5] = legendRounds(t, aggressive, races, 9, 0)
		got[6], _ = legendRounds(t, aggressive, races, 1, 0)
		t.Logf("%s: %.2f", circuit, got)
		for i := range got {
			if math.Abs(got[i]-reference[i]) > 0.06 {
				t.Errorf("%s: got %.2f, want %.2f", circuit, got, reference)
				break
			}
		}
	}
}

func TestSlipstreamByPlace(t *testing.T) {
	byPlace := func(r *Rules) { r.SlipstreamByPlace = map[int]int{1: 0, 3: 4} }
	// Each car ends its move beside a lapped one.
	s := scene{change: byPlace, parked: []int{27, 21, 15}, actors: []actor{{at: 95, hand: "1"}, {at: 89, hand: "1"}, {at: 83, hand: "1"}}}.start(t)
	s.race.Retired = 3 // The parked cars are not in the order, and must not pass for finishers.
	s.finish("play 1", "slipstream", "slipstream")
	want.Equal(t, "distances", []int32{s.Seats[0].Distance, s.Seats[1].Distance, s.Seats[2].Distance}, []int{96, 92, 88})
}

func TestCornersHaveNames(t *testing.T) {
	s := solo(t, actor{at: 10, hand: "3"})
	s.track.Corners[0].Name = "Eau Rouge"
	want.Equal(t, "the event", s.finish("play 3").told(Cornered), "[takes Eau Rouge, of limit 7, at speed 3]")
}
