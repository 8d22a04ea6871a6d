package heat

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// The worked cases. Unless one says otherwise it is on USA, whose corner lines
// lie before 12, 33, 49 and 57, with limits 7, 3, 3 and 2, in a race 138 long.

func TestCase01SetUp(t *testing.T) {
	r := reset(t, open(t, "", "", nil), engine.Setup{Cars: 6})
	for _, s := range r.Seats[:r.CarCount] {
		want.Equal(t, "hand, deck and engine", []int{s.Hand.Size(), s.Deck.Size(), int(s.Engine)}, []int{7, 11, 6})
	}
	want.Equal(t, "Stress in the supply", r.StressSupply, 19)
}

func TestCase02DoubleShiftCostsHeat(t *testing.T) {
	s := solo(t, actor{at: 14, gear: 1, engine: 1, hand: "1 2 3 4"})
	want.Equal(t, "gears", s.gears(), []int{1, 2, 3})
	s.do("play 1 2 3").ends(20, 0)
	want.Equal(t, "discard pile", s.Discard, pile("H"))
	want.Equal(t, "gears with engine 0", solo(t, actor{at: 14, gear: 1, engine: empty, hand: "1 2 3 4"}).gears(), []int{1, 2})
}

func TestCase03DoubleShiftCanBeTheOnlyGear(t *testing.T) {
	s := solo(t, actor{at: 14, gear: 4, engine: 1, hand: "2 3 H H H H H"})
	want.Equal(t, "menu", s.menu(), []string{"play 2 3"})
	s.finish("play 2 3").ends(19, 0)
}

func TestCase04ClutteredHand(t *testing.T) {
	s := solo(t, actor{at: 14, lane: 1, gear: 4, engine: empty, hand: "2 3 H H H H H", adrenaline: true}, 14)
	want.Equal(t, "menu", s.menu(), []string{"clutter in gear 3", "clutter in gear 4"})
	s.do("clutter in gear 4").ends(14, 0)
	want.Differ(t, "a decision followed", s.Status(), engine.Running)
	want.Equal(t, "lane and gear", []int8{s.Lane, s.Gear}, []int{1, 1})
	want.Equal(t, "discard pile", s.Discard, pile("2 3 H H"))
	want.Equal(t, "hand", s.Hand, pile("H H H 1 1 1 1"))
}

func TestCase05DeliberateClutter(t *testing.T) {
	a := actor{at: 14, gear: 2, engine: empty, hand: "1 2 H H H H H"}
	want.Equal(t, "gears", solo(t, a).gears(), []int{1, 2})
	s := scene{change: func(r *Rules) { r.DeliberateClutter = true }, actors: []actor{a}}.start(t)
	want.Equal(t, "gears with the switch", s.gears(), []int{1, 2, 3})
	s.finish("clutter in gear 3").ends(14, 0)
	want.Equal(t, "discard pile", s.Discard, pile("1 2 H"))
}

func TestCase06StressFlipsToASpeedCard(t *testing.T) {
	s := solo(t, actor{at: 14, hand: "S 3", deck: "H 5 0 S 2 1 1 1 1 1 1 1"}).finish("play 3 S").ends(19, 6)
	want.Equal(t, "flips and speed", []int{len(s.told(Flipped)), s.speed()}, []int{5, 5})
	want.Equal(t, "discard pile", s.Discard, pile("S 3 H 5 0 S 2"))
}

func TestCase07ShuffleDuringAFlip(t *testing.T) {
	orders := map[int]bool{}
	for luck := range engine.RNG(20) {
		s := solo(t, actor{at: 14, hand: "S 1", deck: "H", discard: "4"})
		s.RNG = luck
		s.do("play 1 S").ends(19, 6)
		want.Equal(t, "cards in play", s.Turn.InPlay, pile("S 1 4"))
		orders[len(s.told(Flipped))] = true
	}
	want.Equal(t, "numbers of flips", orders, map[int]bool{2: true, 3: true})
}

func TestCase08NoSpeedCardToFlip(t *testing.T) {
	s := solo(t, actor{at: 14, hand: "S 3", deck: "0 5", discard: "H"}).do("play 3 S").ends(17, 6)
	want.Equal(t, "flips and speed", []int{len(s.told(Flipped)), s.speed()}, []int{0, 3})
}

func TestCase09StopsBehindFullSpaces(t *testing.T) {
	s := solo(t, actor{at: 14, hand: "2 4"}, 20, 20, 19, 19, 18).finish("play 2 4").ends(18, 6)
	want.Equal(t, "lane and speed", []int{int(s.Lane), s.speed()}, []int{1, 6})
}

func TestCase10NoGainKeepsTheSpot(t *testing.T) {
	s := solo(t, actor{at: 20, lane: 1, hand: "1"}, 21, 21).finish("play 1").ends(20, 6)
	want.Equal(t, "lane", s.Lane, 1)
}

func TestCase11BlockedAtACorner(t *testing.T) {
	solo(t, actor{at: 28, hand: "2 3"}, 33, 33).finish("play 2 3").ends(32, 6)
	s := solo(t, actor{at: 28, hand: "2 4"}, 34, 34).finish("play 2 4").ends(33, 3)
	want.Equal(t, "speed", s.speed(), 6)
}

func TestCase12CarsMeetBySpace(t *testing.T) {
	solo(t, actor{at: 16, hand: "4"}, 89, 89).do("play 4").ends(19, 6).finish("slipstream").ends(21, 6)
}

func TestCase13WhoHasAdrenaline(t *testing.T) {
	for _, c := range []struct {
		name                     string
		started, finished, after int // after: the Legends that move after the driver
		has                      bool
	}{
		{"second to last of four", 4, 0, 1, false},
		{"second to last of five", 5, 0, 1, true},
		{"two of five finished", 5, 2, 1, true},
		{"three of five finished", 5, 3, 1, true},
		{"third to last of five", 5, 0, 2, false},
		{"alone", 1, 0, 0, true},
	} {
		setup := engine.Setup{Cars: c.started}
		for seat := 1; seat < c.started; seat++ {
			setup.Pilots[seat].Legend = true
		}
		r := reset(t, open(t, "", "", nil), setup)
		r.put(&r.Seats[0], 100, 0)
		for seat := 1; seat < c.started; seat++ {
			at := 110 + seat
			if seat <= c.after {
				at = 80 + seat
			} else if seat <= c.after+c.finished {
				at = 140 + seat
			}
			r.put(&r.Seats[seat], at, 0)
		}
		r.closeRound()
		r.run()
		want.Equal(t, c.name+": cars left", r.Runners, c.started-c.finished)
		want.Equal(t, c.name, r.views[0].HasAdrenaline(), c.has)
	}
}

var hotAndLast = actor{at: 29, engine: empty, hand: "1 2 H H", adrenaline: true}

func TestCase14AdrenalineGivesBoth(t *testing.T) {
	s := solo(t, hotAndLast).finish("play 1 2", "adrenaline", "cool 2").ends(33, 1)
	want.Equal(t, "speed and payments", fmt.Sprint(s.speed(), s.payments()), "4 [1]")
}

func TestCase15AdrenalineGivesEither(t *testing.T) {
	either := scene{change: func(r *Rules) { r.Adrenaline = "either" }, actors: []actor{hotAndLast}}
	either.start(t).finish("play 1 2", "cool 2").ends(32, 2)
	s := either.start(t).do("play 1 2", "adrenaline")
	want.Equal(t, "menu after the extra space", s.menu(), []string{"done", "cool 1", "cool 1 and boost"})
	s.finish("cool 1").ends(33, 0)

	either.change = func(r *Rules) { r.Adrenaline, r.BoostCost = "either", 2 }
	s = either.start(t).do("play 1 2", "cool 2 and boost")
	want.NotIn(t, "the extra space is offered after cooling twice", s.menu(), "adrenaline")
}

func TestCase16CooledHeatPaysForABoost(t *testing.T) {
	s := solo(t, actor{at: 14, engine: empty, hand: "4 H", deck: "3"}).finish("play 4", "cool 1 and boost").ends(21, 0)
	want.Equal(t, "speed", s.speed(), 7)
}

func coolFromDiscard(r *Rules) { r.CooldownFrom = "discard" }

func TestCase17WhereCoolingTakesHeatFrom(t *testing.T) {
	a := actor{at: 14, engine: 2, hand: "1 H H H", discard: "H"}
	solo(t, a).finish("play 1", "cool 3").ends(15, 5)
	s := scene{change: coolFromDiscard, actors: []actor{a}}.start(t).do("play 1")
	want.Equal(t, "menu", s.menu(), []string{"done", "cool 1", "boost", "cool 1 and boost"})
	want.Equal(t, "Heat in hand", s.finish("cool 1").ends(15, 3).Hand.Count(Heat), 3)
}

func TestCase18HeatJustPaidComesBack(t *testing.T) {
	scene{change: coolFromDiscard, actors: []actor{{at: 14, engine: 2, hand: "1 2", deck: "3 1"}}}.start(t).
		finish("play 1 2", "boost", "cool 1").ends(20, 2)
}

func TestCase19SlipstreamAddsNoSpeed(t *testing.T) {
	solo(t, actor{at: 27, hand: "4"}, 32).finish("play 4", "slipstream").ends(33, 5)
}

func TestCase20SlipstreamIntoAFullSpace(t *testing.T) {
	s := solo(t, actor{at: 16, hand: "4"}, 21, 22, 22).finish("play 4", "slipstream").ends(21, 6)
	want.Equal(t, "lane", s.Lane, 1)
}

func TestCase21NoSlipstreamOverTheFinish(t *testing.T) {
	for beside, to := range map[int]int{135: 137, 67: 69, 136: 0, 138: 0} {
		s := solo(t, actor{at: beside - 2, hand: "2"}, beside).do("play 2")
		want.Equal(t, fmt.Sprint("offered at ", beside), s.until(Slipping), to != 0)
		if to != 0 {
			s.finish("slipstream").ends(to, 6)
		}
	}
}

func twoCorners(t *testing.T, engine int) *stage {
	t.Helper()
	return scene{circuit: "great-britain", actors: []actor{{at: 42, gear: 3, engine: engine, hand: "1 2 3 4 4 4 5"}}}.start(t).finish("play 1 2 3")
}

func TestCase22TwoCornersInOrder(t *testing.T) {
	want.Equal(t, "payments", twoCorners(t, 6).ends(48, 1).payments(), []int{2, 3})
}

func TestCase23SpinAtEitherCorner(t *testing.T) {
	for _, c := range []struct {
		engine, to int
		payments   []int
	}{{4, 47, []int{2, 2}}, {1, 42, []int{1}}} {
		s := twoCorners(t, c.engine).ends(c.to, 0)
		want.Equal(t, "payments", s.payments(), c.payments)
		want.Equal(t, "gear", s.Gear, 1)
		want.Equal(t, "hand", s.Hand, pile("4 4 4 5 S S 1"))
	}
}

func TestCase24SpinUndoesTheFinish(t *testing.T) {
	s := solo(t, actor{at: 125, hand: "4 4 5"}).do("play 4 4 5").ends(138, 6).finish().ends(125, 0)
	want.Equal(t, "gear and Stress", []int{int(s.Gear), s.Hand.Count(Stress)}, []int{1, 2})
	want.Equal(t, "finished", s.Standing(0).Finished, false)
}

func TestCase25SpinBehindAFullSpace(t *testing.T) {
	for supply, stress := range map[int8]int{19: 1, 0: 0} {
		s := solo(t, actor{at: 28, engine: 2, hand: "2 4"}, 32, 32)
		s.StressSupply = supply
		want.Equal(t, "Stress", s.finish("play 2 4").ends(31, 0).Hand.Count(Stress), stress)
	}
}

func TestCase26NoCornersPastTheFinish(t *testing.T) {
	s := scene{circuit: "italy", actors: []actor{{at: 160, engine: empty, hand: "4 4 5"}}}.start(t).finish("play 4 4 5").ends(173, 0)
	want.Equal(t, "finished", s.Standing(0).Finished, true)
}

func discardable(t *testing.T, sc scene) (most Pile, choices int) {
	t.Helper()
	sc.actors = []actor{{at: 14, gear: 1, hand: "1 0 2 5 S H H"}}
	s := sc.start(t).do("play 1")
	s.until(Discarding)
	legal := s.Legal(nil)
	return moves[legal[len(legal)-1]].Cards, len(legal)
}

func TestCase27WhatMayBeDiscarded(t *testing.T) {
	want.Equal(t, "published", fmt.Sprint(discardable(t, scene{})), fmt.Sprint(pile("0 2 5"), 8))
	want.Equal(t, "with the switch", fmt.Sprint(discardable(t, scene{change: func(r *Rules) { r.DiscardStress = true }})), fmt.Sprint(pile("0 2 5 S"), 16))
}

func photoFinish(t *testing.T, sc scene, b, c actor) *stage {
	t.Helper()
	sc.actors = []actor{{at: 137, hand: "1"}, b, c}
	return sc.start(t).finish("play 1")
}

func TestCase28OrderOfFinish(t *testing.T) {
	b, c := actor{at: 136, hand: "4"}, actor{at: 135, hand: "5"}
	s := photoFinish(t, scene{}, b, c)
	want.Equal(t, "spots", []any{s.Distance, s.Seats[1].Distance, s.Seats[1].Lane, s.Seats[2].Distance, s.Seats[2].Lane}, []int{138, 140, 0, 140, 1})
	want.Equal(t, "places", s.places(), []int{3, 1, 2})
	want.Equal(t, "places, nearest first", photoFinish(t, scene{change: func(r *Rules) { r.FinishOrder = "nearest" }}, b, c).places(), []int{1, 2, 3})
}

func TestCase29FinishersBlockUntilTheRoundEnds(t *testing.T) {
	s := photoFinish(t, scene{}, actor{at: 136, hand: "2"}, actor{at: 134, hand: "4"})
	want.Equal(t, "B", s.Standing(1), engine.Standing{Place: 2, Rounds: 1, Distance: 138, Finished: true})
	want.Equal(t, "C", s.Standing(2), engine.Standing{Place: 3, Rounds: 1, Distance: 137})
}

func TestCases30To33Legends(t *testing.T) {
	for _, c := range []struct {
		name, circuit       string
		at, card, bonus, to int
		parked              []int
	}{
		{"30a", "usa", 27, 15, 0, 32, nil},
		{"30b", "usa", 26, 15, 0, 30, nil},
		{"30c", "usa", 26, 15, 0, 29, []int{30, 30}},
		{"31a", "usa", 13, 19, 0, 32, nil},
		{"31b", "usa", 13, 18, 0, 31, nil},
		{"31c", "usa", 13, 18, 2, 29, nil},
		{"31d", "usa", 32, 18, 2, 38, nil},
		{"32a", "great-britain", 42, 18, 0, 47, nil},
		{"32b", "great-britain", 42, 10, 0, 46, nil},
		{"33a", "usa", 137, 19, 0, 156, nil},
		{"33b", "usa", 68, 19, 0, 77, nil},
	} {
		s := scene{circuit: c.circuit, actors: []actor{{at: c.at, legend: true, bonus: c.bonus}}, parked: c.parked}.start(t)
		s.LegendCard = int8(slices.IndexFunc(s.rules.Legends.Cards, func(card []int) bool { return card[0] == c.card }))
		s.run()
		want.Equal(t, c.name, s.Distance, c.to)
	}
}

func TestCase36NoStartingUpgrades(t *testing.T) {
	r := reset(t, open(t, "", "", func(r *Rules) { r.StartingUpgrades = false }), engine.Setup{Cars: 6})
	for _, s := range r.Seats[:r.CarCount] {
		want.Equal(t, "hand and deck", []int{s.Hand.Size(), s.Deck.Size()}, []int{7, 8})
	}
}
