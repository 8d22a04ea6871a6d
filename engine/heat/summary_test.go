package heat

import (
	"fmt"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// Each subtest is one statement that the Italian summary makes about a race, in its order.

func summary(t *testing.T, a actor, parked ...int) *stage {
	t.Helper()
	return scene{preset: "summary", actors: []actor{a}, parked: parked}.start(t)
}

func TestSummarySetUp(t *testing.T) {
	r := reset(t, open(t, "", "summary", nil), engine.Setup{Cars: 6})
	t.Run("there are four circuits and six cars", func(t *testing.T) {
		for circuit, spaces := range map[string]int{"usa": 69, "france": 60, "great-britain": 63, "italy": 54} {
			want.Equal(t, circuit, open(t, circuit, "summary", nil).track.Spaces, spaces)
		}
		want.Error(t, open(t, "", "summary", nil).Reset(engine.Setup{Cars: 10}), "1 to 9 cars")
	})
	t.Run("each has twelve basic cards and three upgrades, and adds three Stress", func(t *testing.T) {
		for _, s := range r.Seats[:r.CarCount] {
			want.Equal(t, "cards", s.Hand+s.Deck, pile("1 1 1 2 2 2 3 3 3 4 4 4")+pile("0 5 H")+pile("S S S"))
		}
	})
	t.Run("there are 37 Stress cards, and the 48 Heat cards are enough", func(t *testing.T) {
		want.Equal(t, "Stress", int(r.StressSupply)+6*3, 37)
		want.AtLeast(t, "Heat in play is at most 48", 48, 6*(int(r.Seats[0].Engine)+r.rules.Dealt.Count(Heat)))
	})
	t.Run("six Heat lie in the engine, the gear is first, and each draws seven", func(t *testing.T) {
		for _, s := range r.Seats[:r.CarCount] {
			want.Equal(t, "engine, gear and hand", []any{s.Engine, s.Gear, s.Hand.Size()}, []int{6, 1, 7})
		}
	})
	t.Run("the grid is drawn at random", func(t *testing.T) {
		spots := map[string]bool{}
		for seed := range uint64(100) {
			s := reset(t, r, engine.Setup{Cars: 6, Seed: seed}).Seats[0]
			spots[fmt.Sprint(s.Distance, s.Lane)] = true
		}
		want.Equal(t, "spots of one seat", spots, map[string]bool{"-1 0": true, "-1 1": true, "-2 0": true, "-2 1": true, "-3 0": true, "-3 1": true})
	})
}

func TestSummaryRound(t *testing.T) {
	t.Run("all choose before any moves, and then go in order of position", func(t *testing.T) {
		s := scene{preset: "summary", actors: []actor{{at: 14, hand: "1 2"}, {at: 22, lane: 1, hand: "1 3"}, {at: 22, hand: "4 4"}}}.start(t)
		want.Equal(t, "events after two choices", len(s.do("play 1 2", "play 1 3").events), 0)
		played := s.finish("play 4 4").told(Played)
		want.Equal(t, "order", []string{played[0].Cards, played[1].Cards, played[2].Cards}, []string{"4 4", "1 3", "1 2"})
	})
	t.Run("a shift of one is free and of two costs Heat", func(t *testing.T) {
		for play, engine := range map[string]int{"play 1": 6, "play 1 1": 6, "play 1 1 1": 6, "play 1 1 1 1": 5} {
			want.Equal(t, play, summary(t, actor{at: 14, gear: 2, hand: "1 1 1 1"}).finish(play).Engine, engine)
		}
		want.Equal(t, "gears from first", summary(t, actor{gear: 1, hand: "1 1 1 1"}).gears(), []int{1, 2, 3})
	})
	t.Run("as many cards are played as the gear, and their sum is the move", func(t *testing.T) {
		for gear, play := range []string{"play 2", "play 2 3", "play 2 3 4", "play 1 2 3 4"} {
			s := summary(t, actor{at: 14, gear: 2, hand: "1 2 3 4"}).finish(play)
			want.Equal(t, play, []any{s.Gear, s.Distance}, []int{gear + 1, 14 + []int{2, 5, 9, 10}[gear]})
		}
	})
	t.Run("adrenaline goes to the last car, or the last two of five or more", func(t *testing.T) {
		for cars, lucky := range map[int]int{2: 1, 4: 1, 5: 2, 6: 2} {
			r := reset(t, open(t, "", "summary", nil), engine.Setup{Cars: cars})
			for i, seat := range r.Order[:cars] {
				want.Equal(t, fmt.Sprint("car ", i+1, " of ", cars), r.Seats[seat].Adrenaline, i >= cars-lucky)
			}
		}
	})
	t.Run("it is one more space or one free cooldown", func(t *testing.T) {
		last := actor{at: 14, engine: empty, hand: "1 1 1", discard: "H H", adrenaline: true}
		summary(t, last).finish("play 1 1 1", "cool 1").ends(17, 1)
		s := summary(t, last).do("play 1 1 1", "adrenaline").ends(18, 0)
		want.Equal(t, "speed, and whether step 5 goes on", []any{s.speed(), s.Phase == Reacting}, []any{4, false})
	})
	t.Run("reacting cools Heat to the engine, or draws and plays a further card", func(t *testing.T) {
		summary(t, actor{at: 14, engine: 2, hand: "1", discard: "H"}).finish("play 1", "cool 1").ends(15, 3)
		summary(t, actor{at: 14, hand: "1 1 1", deck: "4"}).finish("play 1 1 1", "boost").ends(21, 5)
	})
	t.Run("a car beside or behind another goes two further, once", func(t *testing.T) {
		for _, rival := range []int{18, 19} {
			summary(t, actor{at: 14, hand: "4"}, rival, 21).finish("play 4").ends(20, 6)
		}
		summary(t, actor{at: 14, hand: "4"}, 17, 20).finish("play 4").ends(18, 6)
	})
	t.Run("the corner is checked after the slipstream", func(t *testing.T) {
		summary(t, actor{at: 27, hand: "4"}, 32).finish("play 4").ends(33, 5)
	})
	t.Run("any card but Heat may be discarded, or none", func(t *testing.T) {
		want.Equal(t, "the largest discard, and the choices", fmt.Sprint(discardable(t, scene{preset: "summary"})), fmt.Sprint(pile("0 2 5 S"), 16))
	})
	t.Run("the hand is refilled to seven", func(t *testing.T) {
		want.Equal(t, "hand", summary(t, actor{at: 14, gear: 2, hand: "2 2 3 3 4 4 5"}).finish("play 2 2", "discard 4 5").Hand, pile("3 3 4 1 1 1 1"))
	})
}

func TestSummaryHeatAndCorners(t *testing.T) {
	t.Run("spent Heat goes to the discards, then the deck, then takes a place in the hand", func(t *testing.T) {
		s := summary(t, actor{at: 31, gear: 1, hand: "5 1 1 1", deck: "2"}).do("play 5")
		s.until(Discarding)
		want.Equal(t, "discard pile", s.ends(36, 4).Discard, pile("H H"))
		want.Equal(t, "hand", s.finish().Hand, pile("1 1 1 2 5 H H"))
		want.Equal(t, "plays of a hand with Heat", summary(t, actor{gear: 1, hand: "3 H H"}).menu(), []string{"play 3"})
	})
	t.Run("cooling takes Heat from the discards: three in first gear, one in second", func(t *testing.T) {
		for gear, play := range []string{"play 1", "play 1 1", "play 1 1 1", "play 1 1 1 1"} {
			s := summary(t, actor{at: 14, gear: gear + 1, engine: 1, hand: "1 1 1 1 H", discard: "H H H H"}).do(play)
			most := slices.Max(slices.DeleteFunc(s.Legal(nil), func(a engine.Action) bool { return moves[a].Verb != Settle }))
			want.NoError(t, s.Step(most))
			cooled := []int{3, 1, 0, 0}[gear]
			want.Equal(t, play, []any{s.Engine, s.Discard.Count(Heat), s.Hand.Count(Heat)}, []int{1 + cooled, 4 - cooled, 1})
		}
	})
	t.Run("each circuit's corners have their own limits, and each point over costs one Heat", func(t *testing.T) {
		for circuit, c := range map[string]struct{ at, limit int }{"usa": {11, 7}, "france": {11, 5}, "great-britain": {29, 6}, "italy": {9, 5}} {
			scene{circuit: circuit, preset: "summary", actors: []actor{{at: c.at, hand: "3 4"}}}.start(t).finish("play 3 4").ends(c.at+7, 6-(7-c.limit))
		}
	})
	t.Run("without the Heat a car spins to the first free space, takes Stress by its gear, and drops to first", func(t *testing.T) {
		for hand, stress := range map[string]int{"5": 1, "2 3": 1, "1 2 2": 2, "1 1 1 2": 2} {
			s := summary(t, actor{at: 29, engine: 1, hand: hand}, 32, 32).finish("play "+hand).ends(31, 0)
			want.Equal(t, hand, []any{s.Hand.Count(Stress), s.Gear}, []int{stress, 1})
		}
	})
	t.Run("nobody can block the way, but a full space stops a car behind it", func(t *testing.T) {
		summary(t, actor{at: 14, hand: "4"}, 15, 15, 16, 16).finish("play 4").ends(18, 6)
		summary(t, actor{at: 14, hand: "4"}, 18, 18, 17, 17).finish("play 4").ends(16, 6)
	})
}

func TestSummaryFinish(t *testing.T) {
	t.Run("of cars that cross in one round, the nearest to the line is ahead", func(t *testing.T) {
		want.Equal(t, "places", photoFinish(t, scene{preset: "summary"}, actor{at: 136, hand: "5"}, actor{at: 135, hand: "4"}).places(), []int{1, 3, 2})
	})
	t.Run("the first over the line after the board's laps wins, and the rest race on until all are ranked", func(t *testing.T) {
		r, rng := reset(t, open(t, "italy", "summary", nil), engine.Setup{Cars: 6}), engine.RNG(1)
		for r.Status() == engine.Running {
			legal := r.Legal(nil)
			want.NoError(t, r.Step(legal[rng.IntN(len(legal))]))
		}
		var byPlace [6]engine.Standing
		for seat := range 6 {
			byPlace[r.Standing(seat).Place-1] = r.Standing(seat)
		}
		for i, s := range byPlace {
			want.Equal(t, fmt.Sprint("place ", i+1), s.Finished, true)
			want.AtLeast(t, fmt.Sprint("place ", i+1), s.Distance, 3*54)
			want.AtLeast(t, fmt.Sprint("place ", i+1), s.Rounds, byPlace[max(i-1, 0)].Rounds)
		}
	})
	t.Run("automatic drivers fill the grid", func(t *testing.T) {
		r := reset(t, open(t, "", "summary", nil), engine.Setup{Cars: 2, Pilots: engine.Pilots{{Legend: true}}})
		for r.Status() == engine.Running {
			want.Equal(t, "seat on turn", r.Seat(), 1)
			want.NoError(t, r.Step(r.Legal(nil)[1]))
		}
		want.Equal(t, "the Legend finished", r.Standing(0).Finished, true)
	})
}
