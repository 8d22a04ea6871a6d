package formula

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// Each subtest is one statement that the Swedish summary makes about a race, in its order.

func summary(t *testing.T, actors ...actor) *stage {
	t.Helper()
	return scene{preset: "summary", actors: actors}.start(t)
}

func summaryRace(t *testing.T, setup engine.Setup) *stage {
	t.Helper()
	r := reset(t, open(nil, "summary", nil), setup)
	return &stage{race: r, seat: &r.Seats[r.OnTurn], t: t}
}

func TestSummaryInBrief(t *testing.T) {
	t.Run("two to six play, with 30 tactic cards and 16 pit cards", func(t *testing.T) {
		for cars := 2; cars <= 6; cars++ {
			s := summaryRace(t, engine.Setup{Cars: cars})
			want.Equal(t, "cards", []any{int(s.TacticCount) + 5*cars, s.PitCount}, []int{30, 16})
		}
		want.Error(t, open(nil, "summary", nil).Reset(engine.Setup{Cars: 7}), "1 to 6 cars")
	})
	t.Run("drivers choose speed and route, and dice serve only for corners", func(t *testing.T) {
		s := summary(t, actor{at: "30/3", speed: 4})
		want.Equal(t, "routes at speed 4", s.endsAt(4), []string{"34/2", "34/3", "34/4"})
		want.Equal(t, "luck used", s.do("speed 6 to 36/2").RNG, 0)
	})
	t.Run("the laps are agreed beforehand, and are usually five", func(t *testing.T) {
		want.Equal(t, "lengths", []int{summaryRace(t, engine.Setup{Cars: 2}).Length(), summaryRace(t, engine.Setup{Cars: 2, Laps: 3}).Length()}, []int{319, 191})
	})
	t.Run("the lap counter rises by one a lap and is never reset", func(t *testing.T) {
		want.Equal(t, "laps", summary(t, actor{at: "124/3", speed: 4}).do("speed 4 to 128/3").seat.Laps, 2)
		s := scene{preset: "summary", first: 5, actors: []actor{{at: "80/3", speed: 7}}}.start(t).drawing("quick_change").do("speed 7 to 87/3 by 83/3")
		want.Equal(t, "laps behind the line, and over it again", []int8{s.seat.Laps, s.do("speed 3 to 65/0").seat.Laps}, []int{1, 1})
	})
	t.Run("a square is 30 km/h, so 90 km/h moves three", func(t *testing.T) {
		want.Equal(t, "event", summary(t, actor{at: "30/3", speed: 3}).do("speed 3 to 33/3").events[0], "drives at 90 km/h to 33/3")
	})
	t.Run("speed may rise by 90 km/h and fall by 150", func(t *testing.T) {
		want.Equal(t, "from 2", summary(t, actor{at: "28/3", speed: 2}).speeds(), []int{1, 2, 3, 4, 5})
		want.Equal(t, "from 8", summary(t, actor{at: "28/3", speed: 8}).speeds(), []int{3, 4, 5, 6, 7, 8})
	})
	t.Run("up to 60 km/h over a corner's speed throws the dice, and more leaves the track", func(t *testing.T) {
		for speed, throws := range map[int]int{4: 0, 5: 1, 6: 1, 7: 0} {
			s := summary(t, actor{at: "16/3", speed: speed}).throwing(1, 1).do(fmt.Sprintf("speed %d to %d/3 by 19/3", speed, 16+speed))
			want.Equal(t, fmt.Sprint("throws and spins at ", speed), []int{s.count(Threw), s.count(Spun)}, []int{throws, speed / 7})
		}
	})
}

func TestSummarySetUp(t *testing.T) {
	t.Run("cars are drawn by lot, stand on their own squares and start in number order", func(t *testing.T) {
		firsts := map[int]bool{}
		for seed := range uint64(50) {
			s := summaryRace(t, engine.Setup{Cars: 6, Seed: seed})
			firsts[s.Seat()] = true
			for number := range 6 {
				car := s.Seats[s.OnTurn]
				want.Equal(t, "number, square, speed and wear", []any{car.Number, car.Position, car.Speed, car.Wear}, []any{number, fmt.Sprint("0/", 5-number), 0, Wear{}})
				for s.take(&s.options[0]); s.Phase == Following; {
					s.do("no card")
				}
			}
		}
		want.Equal(t, "seats that drew car 1", len(firsts), 6)
	})
	t.Run("both decks are shuffled, and each driver gets five tactic cards", func(t *testing.T) {
		a, b := summaryRace(t, engine.Setup{Cars: 2, Seed: 1}), summaryRace(t, engine.Setup{Cars: 2, Seed: 2})
		want.Differ(t, "two deals differ", a.PitCards, b.PitCards)
		want.Differ(t, "two deals differ", a.Tactics, b.Tactics)
		want.Equal(t, "hands, and the cards left over", []int8{a.Seats[0].Hand.size(), a.Seats[1].Hand.size(), a.TacticCount}, []int{5, 5, 20})
	})
}

func TestSummaryDriving(t *testing.T) {
	t.Run("the race begins at 90 km/h, and the next turn can be at 180", func(t *testing.T) {
		s := summaryRace(t, engine.Setup{Cars: 1})
		want.Equal(t, "first speeds", s.speeds(), []int{3})
		want.Equal(t, "the most next turn", slices.Max(s.do("speed 3 to 3/3", "no card").speeds()), 6)
	})
	t.Run("a car moves forwards or diagonally, never sideways", func(t *testing.T) {
		want.Equal(t, "steps", summary(t, actor{at: "60/2", speed: 1}).endsAt(1), []string{"61/1", "61/2", "61/3"})
	})
	t.Run("no two cars share a square, and none jumps another", func(t *testing.T) {
		want.Equal(t, "steps", summary(t, actor{at: "60/2", speed: 1}, parked("61/2", 1)).endsAt(1), []string{"61/1", "61/3"})
		want.Equal(t, "in a single lane", summary(t, actor{at: "24/4", speed: 3}, parked("26/4", 3)).endsAt(3), []string{"25/4"})
	})
	t.Run("over 60 km/h too fast ends in the pit, and less at the nearest marked square", func(t *testing.T) {
		summary(t, actor{at: "80/3", speed: 7, tyres: 3}).do("speed 7 to 87/3 by 83/3").is("66/pit speed 0 wear 0,0", 0)
		summary(t, actor{at: "43/1", speed: 3}).throwing(1, 2).do("speed 3 to 48/1 by 44/1").is("46/off speed 0 wear 0,0", 1)
	})
	t.Run("1 and 5, or 2 and 4, wear the tyres, or take a car with tyres at 4 off with no more wear", func(t *testing.T) {
		for _, dice := range [][]int{{1, 5}, {2, 4}} {
			summary(t, actor{at: "16/3", speed: 5, tyres: 3}).throwing(dice...).do(oneOver).is("21/3 speed 5 wear 0,5", 1)
			summary(t, actor{at: "16/3", speed: 5, tyres: 4}).throwing(dice...).do(oneOver).is("19/off speed 0 wear 0,4", 1)
		}
	})
	t.Run("two threes have a penalty of their own", func(t *testing.T) {
		summary(t, actor{at: "16/3", speed: 5, tyres: 4}).throwing(3, 3).do(oneOver).is("21/3 speed 5 wear 0,5", 1)
	})
	t.Run("slowing by 30 km/h is free, and more wears by the chart", func(t *testing.T) {
		for speed, wear := range map[int]Wear{7: {0, 0}, 6: {1, 0}, 5: {2, 1}, 4: {3, 2}, 3: {4, 3}} {
			want.Equal(t, "wear", summary(t, actor{at: "28/3", speed: 8}).do(fmt.Sprintf("speed %d to %d/3", speed, 28+speed)).Wear, wear)
		}
	})
	t.Run("a blocked car takes the blocker's speed and the wear for it: 120 km/h behind 90 becomes 90", func(t *testing.T) {
		for last, wear := range map[int8]string{4: "0,0", 5: "1,0"} {
			s := summary(t, actor{at: "24/4", speed: int(last)}, parked("27/4", 3))
			s.take(blockedAs(s, last))
			s.is("26/4 speed 3 wear "+wear, 0)
		}
	})
}

func TestSummaryPits(t *testing.T) {
	pits := func(s *stage) []string {
		return slices.DeleteFunc(s.menu(), func(name string) bool { return !strings.HasSuffix(name, "pit") })
	}
	t.Run("a car may stop after a lap, in its own pit only, at the one speed that fits", func(t *testing.T) {
		want.Equal(t, "car 1", pits(summary(t, actor{at: "60/0", speed: 4})), []string{"speed 6 to 66/pit"})
		want.Equal(t, "car 4", pits(scene{preset: "summary", first: 4, actors: []actor{{at: "124/0", speed: 4}}}.start(t)), []string{"speed 3 to 127/pit"})
		want.Equal(t, "from the grid", pits(summary(t, actor{at: "0/0", speed: 2})), []string{})
	})
	t.Run("a car that overshoots must go round again, never backwards or sideways", func(t *testing.T) {
		for _, at := range []string{"66/0", "67/0", "65/1"} {
			want.Equal(t, "from "+at, pits(summary(t, actor{at: at, speed: 1})), []string{})
		}
	})
	t.Run("a stop resets all but the laps, and the top pit card is followed and goes under the pile", func(t *testing.T) {
		s := summary(t, nearThePit).drawing("slow_start")
		order := s.PitCards
		s.do(intoThePit).is("66/pit speed 0 wear 0,0", 0)
		want.Equal(t, "laps and speeds", []any{s.seat.Laps, s.speeds()}, []any{1, []int{1, 2}})
		for draw := 1; draw <= 16; draw++ {
			s.pitStop(s.seat)
			want.Equal(t, fmt.Sprint("draw ", draw), s.events[len(s.events)-1].Card, s.rules.PitCards[order[draw%16]].ID)
		}
	})
	t.Run("a pit is not part of the track", func(t *testing.T) {
		s := summary(t, nearThePit, actor{at: "65/1", speed: 1}).do(intoThePit)
		want.Equal(t, "the next car's steps", s.endsAt(1), []string{"66/0", "66/1", "66/2"})
	})
}

func TestSummaryTacticCards(t *testing.T) {
	t.Run("a card may be played in any turn but the one after leaving the track, and is then laid aside", func(t *testing.T) {
		s := summary(t, actor{at: "80/3", speed: 7, cards: "gear_change"}).drawing("quick_change").do("speed 7 to 87/3 by 83/3", "no card")
		want.Differ(t, "a card after leaving the pit", s.do("speed 1 to 67/0").Phase, Following)
		s.do("speed 1 to 68/1", "gear_change to 70/1")
		want.Equal(t, "cards in hand and on the pile", []int8{s.Cards, s.TacticCount}, []int{0, 1})
	})
	t.Run("it comes after the move and before the dice", func(t *testing.T) {
		s := summary(t, actor{at: "16/3", speed: 5, cards: "gear_change"}).throwing(1, 1)
		want.Lacks(t, "a card before the move", strings.Join(s.menu(), ""), "gear_change")
		s.do(oneOver).is("21/3 speed 5 wear 0,0", 0).do("gear_change to 23/3").is("23/3 speed 5 wear 0,0", 1)
	})
	t.Run("superb driving comes before the move, and takes a corner at top speed without risk", func(t *testing.T) {
		a := actor{at: "13/3", speed: 8, cards: "superb_driving"}
		summary(t, a).do("superb_driving", "speed 8 to 21/3 by 19/3").is("21/3 speed 8 wear 0,0", 0)
		want.Equal(t, "after the move", summary(t, a).do("speed 8 to 21/3 by 19/3").menu(), []string{"no card"})
	})
	t.Run("only one is played in a turn", func(t *testing.T) {
		a := actor{at: "28/3", speed: 3, cards: "superb_driving superb_driving gear_change carburettor"}
		s := summary(t, a).do("superb_driving")
		want.NotIn(t, "a second before the move", s.menu(), "superb_driving")
		want.Equal(t, "turns after the move", s.do("speed 3 to 31/3").Turns, 1)
		want.Equal(t, "turns after a card", summary(t, a).do("speed 3 to 31/3", "gear_change to 33/3").Turns, 1)
	})
}

func TestSummaryFinish(t *testing.T) {
	t.Run("a car that reaches or passes the line after the last lap is done", func(t *testing.T) {
		for speed, finished := range map[int]bool{2: false, 3: true, 4: true} {
			s := summary(t, actor{at: "316/3", speed: 3}).do(fmt.Sprintf("speed %d to %d/3", speed, 316+speed))
			want.Equal(t, fmt.Sprint("finished at ", speed), s.Standing(0).Finished, finished)
		}
	})
	t.Run("all finish their present lap, and rank by laps and then by who is in front", func(t *testing.T) {
		want.Equal(t, "order", scene{preset: "summary", laps: 2, actors: fourNearTheEnd}.start(t).holdOn(), []string{"1 (127)", "3 (131)", "2 (127)", "4 (63)"})
	})
	t.Run("places score 10, 8, 6 and so on", func(t *testing.T) {
		want.Equal(t, "points", open(nil, "summary", nil).rules.Points, []int{10, 8, 6, 4, 2, 0})
	})
}
