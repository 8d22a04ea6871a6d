package heat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func withGarage(r *Rules) { r.Modules.Garage = "mixed" }

// tuned is solo with the Garage.
func tuned(t *testing.T, a actor, parked ...int) *stage {
	t.Helper()
	return scene{change: withGarage, actors: []actor{a}, parked: parked}.start(t)
}

func (s *stage) names(slots Slots) (names []string) {
	for card := range slots.Each() {
		names = append(names, s.special(&s.Kits[0], card).Name)
	}
	return names
}

// offered lists the actions that begin with a word.
func (s *stage) offered(word string) []string {
	return slices.DeleteFunc(s.menu(), func(name string) bool { return !strings.HasPrefix(name, word) })
}

func TestTheGarageHas48UpgradesTwiceOver(t *testing.T) {
	for garage, kinds := range map[string]int{"basic": 17, "advanced": 31, "mixed": 48} {
		r := reset(t, open(t, "", "", func(r *Rules) { r.Modules.Garage = garage }), engine.Setup{Cars: 6})
		want.Equal(t, garage+": upgrades left after the deal", total(r.Box[:r.rules.firstSponsor]), 2*kinds-6*3)
		for seat := range 6 {
			hand, deck, _ := pileSizes(&r.views[seat], seat)
			s := &r.Seats[seat]
			want.Equal(t, "upgrades, cards, and starting upgrades", []int{len(r.Kept(seat)), hand + deck, (s.Hand + s.Deck).Count(0) + (s.Hand + s.Deck).Count(5)}, []int{3, 18, 0})
		}
	}
}

func TestAHeatUpgradeIsOneMoreHeatCardInTheDeck(t *testing.T) {
	r, seen := open(t, "", "", withGarage), 0
	for seed := range uint64(100) {
		hot := strings.Count(strings.Join(reset(t, r, engine.Setup{Cars: 1, Seed: seed}).Kept(0), " ")+" ", "heat_")
		want.Equal(t, "Heat in deck and hand", (r.Seats[0].Hand + r.Seats[0].Deck).Count(Heat), hot)
		seen += hot
	}
	want.Above(t, "some were dealt", seen, 0)
}

func TestCase37Draft(t *testing.T) {
	r := open(t, "", "", func(r *Rules) { r.Modules = Modules{Garage: "mixed", Draft: true} })
	var offers, pickers []int
	r.Listen(func(e engine.Event) {
		switch detail := e.Detail.(Event); detail.Kind {
		case Offered:
			offers = append(offers, len(strings.Fields(detail.Cards)))
		case Drafted:
			pickers = append(pickers, 1+slices.Index(r.Order[:], int8(e.Seat)))
		}
	})
	for reset(t, r, engine.Setup{Cars: 4}); r.Phase == Drafting; {
		want.NoError(t, r.Step(r.Legal(nil)[0]))
	}
	want.Equal(t, "cards a round", offers, []int{7, 7, 7})
	want.Equal(t, "pickers, by their place on the grid", pickers, []int{4, 3, 2, 1, 1, 2, 3, 4, 4, 3, 2, 1})
	want.Equal(t, "cards that left the game", 96-total(r.Box[:r.rules.firstSponsor])-4*3, 9)
	for seat, s := range r.Seats[:4] {
		hand, deck, _ := pileSizes(&r.views[seat], seat)
		want.Equal(t, "cards, and starting upgrades", []int{hand + deck, (s.Hand + s.Deck).Count(0) + (s.Hand + s.Deck).Count(5)}, []int{18, 0})
	}
}

func TestCase38HeatAndLimitSymbols(t *testing.T) {
	s := tuned(t, actor{at: 28, engine: 2, hand: "wings_6"}).finish("play wings_6").ends(34, 0)
	want.Equal(t, "the limit, and spins", []int{s.told(Cornered)[0].Limit, len(s.told(Spun))}, []int{6, 0})
	s = tuned(t, actor{at: 28, engine: 1, hand: "wings_6", deck: "2"}).do("play wings_6").ends(30, 1)
	want.Equal(t, "speed, and the discard pile", []any{s.speed(), s.names(s.Kits[0].Discard)}, "[2 [wings_6]]")
}

func TestADriverPicksWhichCardTheEnginePaysFor(t *testing.T) {
	s := tuned(t, actor{at: 14, engine: 2, hand: "wings_6 cooling_6", deck: "1"}).do("play wings_6 cooling_6")
	want.Equal(t, "choices", s.menu(), "[pay for wings_6 pay for cooling_6]")
	want.Equal(t, "dropped", s.do("pay for cooling_6").ends(21, 1).told(Dropped)[0].Cards, "wings_6")
}

func TestANegativeLimitTightensEveryCorner(t *testing.T) {
	tuned(t, actor{at: 48, hand: "tyres_3 3 3"}).finish("play 3 3 tyres_3").ends(48, 0) // 7 over 2 is one too many
	want.Equal(t, "paid", tuned(t, actor{at: 31, hand: "tyres_3"}).finish("play tyres_3").payments(), []int{1})
}

func TestCase39PlusAndAccelerate(t *testing.T) {
	const card = "four_wheel_plus_accelerate"
	s := tuned(t, actor{at: 14, hand: "S " + card, deck: "2 rpm_1 3 1"}).do("play S " + card)
	want.Equal(t, "speed, and the discard pile", []any{s.speed(), s.names(s.Kits[0].Discard)}, "[5 [rpm_1]]")
	want.Equal(t, "speed after the boost", s.do("boost").speed(), 6)
	want.Equal(t, "speed after accelerating", s.do("accelerate").ends(23, 5).speed(), 9)
}

func TestPlusFlipsThatManyTimes(t *testing.T) {
	tuned(t, actor{at: 14, hand: "four_wheel_plus_3", deck: "4 S 2 H 1"}).finish("play four_wheel_plus_3").ends(21, 6)
}

func TestASpeedIsPickedAfterTheFlips(t *testing.T) {
	s := tuned(t, actor{at: 14, hand: "S brakes_1_5 brakes_2_4", deck: "3"}).do("play S brakes_1_5 brakes_2_4")
	want.Equal(t, "choices", s.menu(), "[speed 6 speed 8 speed 10 speed 12]")
	s.finish("speed 10").ends(24, 6)
}

func TestScrapIsCompulsory(t *testing.T) {
	s := tuned(t, actor{at: 14, hand: "tyres_1", deck: "4 H 3"}).do("play tyres_1")
	want.Equal(t, "choices", s.menu(), "[boost scrap]")
	s.do("scrap")
	want.Equal(t, "deck and discard pile", []Pile{s.Deck, s.Discard}, []Pile{pile("3"), pile("4 H")})
}

func TestCooldownAddsToTheGears(t *testing.T) {
	s := tuned(t, actor{at: 14, engine: 1, hand: "cooling_1 1 H H H H"}).do("play 1 cooling_1")
	want.Equal(t, "choices", s.offered("cool"), "[cool 1 cool 2 cool 3]")
	s.finish("cool 3").ends(16, 4)
}

func TestReduceStressDiscardsUpToItsNumber(t *testing.T) {
	s := tuned(t, actor{at: 14, gear: 1, hand: "body_3 S S S"}).do("play body_3", "reduce S", "reduce S")
	want.Equal(t, "hand, discard pile and further choices", []any{s.Hand, s.Discard, s.offered("reduce")}, []any{pile("S"), pile("S S"), []string{}})
}

func TestSalvageShufflesChosenCardsIntoTheDeck(t *testing.T) {
	s := tuned(t, actor{at: 14, hand: "fuel_2", deck: "1", discard: "4 4 H turbo_8"}).do("play fuel_2")
	want.Equal(t, "choices", s.offered("salvage"), "[salvage 4 salvage H salvage turbo_8]")
	s.do("salvage 4", "salvage turbo_8")
	want.Equal(t, "deck, and further choices", []any{s.Deck, s.names(s.Kits[0].Deck), s.offered("salvage")}, []any{pile("1 4"), "[turbo_8]", "[]"})
}

func TestDirectPlayAddsSpeedAndSymbols(t *testing.T) {
	s := tuned(t, actor{at: 27, gear: 3, hand: "1 1 1 gas_pedal_4 H"}).do("play 1 1 1", "direct play gas_pedal_4").ends(34, 5)
	want.Equal(t, "payments for the card and the corner", s.finish("cool 1").ends(34, 2).payments(), []int{1, 4})
}

func TestCase40SlipstreamSymbols(t *testing.T) {
	rpm := actor{at: 14, hand: "rpm_1 rpm_2"}
	s := tuned(t, rpm, 17).do("play rpm_1 rpm_2")
	s.until(Slipping)
	want.Equal(t, "choices", s.menu(), "[no slipstream slipstream slipstream +2 slipstream +4]")
	s.finish("slipstream +4").ends(23, 6)
	want.Equal(t, "with no rival near", tuned(t, rpm, 20).do("play rpm_1 rpm_2").until(Slipping), false)
}

func TestRefreshPutsTheCardOnTopOfTheDeck(t *testing.T) {
	a := actor{at: 14, gear: 1, hand: "suspension_4 2 2 2 3 3 3"}
	for choice, piles := range map[string]string{"refresh suspension_4": "[[suspension_4] []]", "no refresh": "[[] [suspension_4]]"} {
		s := tuned(t, a).finish("play suspension_4", choice)
		want.Equal(t, choice+": hand and discard pile", [][]string{s.names(s.Kits[0].Hand), s.names(s.Kits[0].Discard)}, piles)
	}
}

func TestEveryUpgradeAndSponsorCardMovesTheCarByWhatItShows(t *testing.T) {
	rules := open(t, "", "", withGarage).rules
	for _, table := range rules.cardTables() {
		for name, face := range table.faces {
			if face.IsHeat {
				continue
			}
			s := expanded(t, actor{at: 14, hand: name, deck: "2 2 2 2 2 2 2 2 2 2"})
			if s.try("add " + name) { // The play follows by itself.
				want.Equal(t, name+" is a sponsor card", table.set, sponsorSet)
			} else {
				s.do("play " + name)
			}
			speed := slices.Max(face.Speed) + 2*face.Plus
			s.try(fmt.Sprint("speed ", speed))
			s.ends(14+speed, 6-face.Heat)
		}
	}
}

func TestCase34FloodedSpace(t *testing.T) {
	for engine, gears := range map[int][]int{empty: {3, 4}, 1: {2, 3, 4}, 2: {1, 2, 3, 4}} {
		want.Equal(t, fmt.Sprint("gears with engine ", engine), flooded(t, engine).gears(), gears)
	}
	flooded(t, 1).finish("play 1 1").ends(16, 0)
	flooded(t, 2).finish("play 1").ends(15, 0)
	flooded(t, 2).finish("play 1 1 1 1").ends(18, 2)
}

func flooded(t *testing.T, engine int) *stage {
	t.Helper()
	s := solo(t, actor{at: 14, gear: 3, engine: engine, hand: "1 1 1 1"})
	s.track.flooded = spacesOf([][]int{{13, 14}})
	s.offer()
	return s
}

func TestCase35Tunnel(t *testing.T) {
	for play, inside := range map[string]bool{"play 3": true, "play 4": false, "play body_3": true} {
		s := tuned(t, actor{at: 14, gear: 1, hand: "3 4 body_3 S"})
		s.track.tunnel = spacesOf([][]int{{14, 17}})
		want.Equal(t, play+": Stress to reduce", s.do(play).offered("reduce"), []string{})
		want.Equal(t, play+": may discard", s.until(Discarding), !inside)
	}
}
