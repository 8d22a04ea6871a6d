package heat

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestEveryDiscardIsReachableInExactlyOneWay(t *testing.T) {
	s := scene{change: func(r *Rules) { r.Deck.Hand, r.DiscardStress = 10, true }, actors: []actor{{at: 14, gear: 1, hand: "0 1 1 2 3 3 3 4 5 S", deck: "1 1 1 1 1 1 1 1 1 1"}}}.start(t)
	s.do("play 0").until(Discarding)
	ways := map[Pile]int{}
	var explore func()
	explore = func() {
		if s.Phase != Discarding {
			ways[s.Discard]++
			return
		}
		before := *s.state
		for _, a := range s.Legal(nil) {
			want.NoError(t, s.Step(a))
			explore()
			*s.state = before
		}
	}
	explore()
	want.Equal(t, "different discards", len(ways), 3*2*4*2*2*2)
	for cards, n := range ways {
		want.Equal(t, "ways to discard "+spell(cards, &s.rules.Speeds), n, 1)
	}
}

func TestPlaysAreExactlyTheSetsThatTheHandHolds(t *testing.T) {
	rng := engine.RNG(1)
	s := solo(t, actor{at: 14, hand: "1"})
	for range 500 {
		s.Hand, s.Gear, s.Engine = 0, int8(1+rng.IntN(4)), int8(rng.IntN(2))
		for range 4 + rng.IntN(11) {
			s.Hand += Card(rng.IntN(8)).Pile(1)
		}
		var plays []engine.Action
		for a, m := range moves[:Actions] {
			if by := max(m.Gear-s.Gear, s.Gear-m.Gear); m.Verb == Play && s.Hand.Holds(m.Cards) && by <= 1+s.Engine {
				plays = append(plays, engine.Action(a))
			}
		}
		s.offer()
		want.Equal(t, spell(s.Hand, &s.rules.Speeds), slices.DeleteFunc(s.Legal(nil), func(a engine.Action) bool { return moves[a].Verb == Clutter }), plays)
	}
}

func TestAMoveOfZeroKeepsTheSpotAndMayStillSlipstream(t *testing.T) {
	s := solo(t, actor{at: 20, lane: 1, hand: "0"}, 21).do("play 0").ends(20, 6)
	want.Equal(t, "lane", s.Lane, 1)
	s.finish("slipstream").ends(22, 6)
}

func TestALapLineIsNoObstacle(t *testing.T) {
	solo(t, actor{at: 67, hand: "3"}, 1, 1, 0).do("play 3").ends(69, 6)
	solo(t, actor{at: 66, hand: "2"}, 0).finish("play 2", "slipstream").ends(70, 6)
}

func TestARivalsChoiceStaysHiddenUntilItsTurn(t *testing.T) {
	s := scene{actors: []actor{{at: 14, gear: 1, hand: "1 2 3"}, {at: 20, gear: 1, hand: "1 2"}}}.start(t)
	rival := &s.views[1]
	s.do("play 1 2 3", "play 2")
	hand, _, discard := pileSizes(rival, 0)
	want.Equal(t, "gear, engine, hand and discards", []any{rival.Car(0).Gear, rival.Car(0).Engine, hand, discard}, []int{1, 6, 3, 0})
	s.finish().ends(20, 5)
}

func TestDeterminizeKeepsWhatWasShown(t *testing.T) {
	s := scene{actors: []actor{{at: 28, gear: 2, engine: 1, hand: "3 4 0 5 2", deck: "1 1 2 2 H 3"}, {at: 5, hand: "1 2"}}}.start(t)
	s.do("play 3 4", "play 1", "discard 0")
	before, hands := *s.state, map[Pile]bool{}
	for seed := range uint64(200) {
		*s.state = before
		s.Determinize(1, seed)
		hands[s.Hand] = true
		want.Equal(t, "the Stress from the spin is in hand", s.Hand.Count(Stress), 1)
		want.Equal(t, "the cards played and the Heat paid are discarded", s.Discard.Holds(pile("3 4 H")), true)
		want.Equal(t, "the cards played and the Heat paid are discarded", s.Discard.Count(Heat), 1)
	}
	want.Above(t, "the hand varies", len(hands), 10)
}

func TestReopenedSeatsChooseAgainBeforeTheirCardsShow(t *testing.T) {
	actors := []actor{{at: 14, hand: "1 2", gear: 1}, {at: 20, hand: "3 4", gear: 1}, {at: 2, hand: "1 4", gear: 1}}
	s := scene{actors: actors}.start(t).do("play 1")
	s.Reopen(1)
	want.Equal(t, "the seat asked after the second", s.do("play 3").Seat(), 0)
	want.Equal(t, "and after that", s.do("play 2").Seat(), 2)

	s.do("play 1").Reopen(1) // The second has moved, and is reacting.
	s.finish("play 1 2", "play 4")
	want.Equal(t, "distances", []int32{s.Seats[0].Distance, s.Seats[1].Distance, s.Seats[2].Distance}, []int{17, 23, 6})
}
