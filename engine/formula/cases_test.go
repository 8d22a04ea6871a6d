package formula

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// The worked cases, on classic over five laps unless one says otherwise. Wear is brakes, then tyres.

func TestCase01FirstTurn(t *testing.T) {
	s := &stage{race: reset(t, open(nil, "", nil), engine.Setup{Cars: 1})}
	want.Equal(t, "speeds", s.speeds(), []int{1, 2, 3})
	want.Equal(t, "ends at speed 3", s.endsAt(3), []string{"3/2", "3/3", "3/4", "3/5"})
	s.race = reset(t, open(nil, "", func(r *Rules) { r.FirstTurn = "exact" }), engine.Setup{Cars: 1})
	want.Equal(t, "speeds with the switch", s.speeds(), []int{3})
}

func TestCase02WearLimitsBraking(t *testing.T) {
	for a, speeds := range map[actor][]int{
		{at: "28/3", speed: 8}:            {3, 4, 5, 6, 7, 8},
		{at: "28/3", speed: 8, brakes: 3}: {5, 6, 7, 8},
		{at: "28/3", speed: 8, brakes: 5}: {7, 8},
		{at: "28/3", speed: 6, tyres: 8}:  {4, 5, 6, 7, 8},
	} {
		want.Equal(t, "speeds", solo(t, a).speeds(), speeds)
	}
}

func TestCase03BrakingChart(t *testing.T) {
	solo(t, actor{at: "28/3", speed: 7}).do("speed 3 to 31/3").is("31/3 speed 3 wear 3,2", 0)
}

func TestCase04LongSquare(t *testing.T) {
	solo(t, actor{at: "9/1", speed: 1}).do("speed 1 to 12/1 by 10/1").is("12/1 speed 1 wear 0,0", 0)
	solo(t, actor{at: "9/1", speed: 2}).do("speed 2 to 13/2 by 10/1").is("13/2 speed 2 wear 0,0", 0)
	solo(t, actor{at: "9/3", speed: 2}).do("speed 2 to 11/3 by 11/3").is("11/3 speed 2 wear 0,0", 0)
}

const (
	oneOver  = "speed 5 to 21/3 by 19/3"
	twoOver  = "speed 6 to 22/3 by 19/3"
	spunAt19 = "19/off speed 0 wear 0,0"
)

func TestCase05OneOver(t *testing.T) {
	want.Equal(t, "outcomes", scene{actors: []actor{{at: "16/3", speed: 5}}}.overAllThrows(t, oneOver),
		map[string]int{spunAt19: 4, "21/3 speed 5 wear 0,1": 11, "21/3 speed 5 wear 0,0": 21})
	solo(t, actor{at: "16/3", speed: 5}).throwing(4, 4).do(oneOver).is("21/3 speed 5 wear 0,0", 1)
}

func TestCase06TwoOver(t *testing.T) {
	want.Equal(t, "outcomes", scene{actors: []actor{{at: "16/3", speed: 6}}}.overAllThrows(t, twoOver), map[string]int{
		spunAt19: 4, "22/3 speed 6 wear 0,1": 11, "22/3 speed 6 wear 1,1": 10, "22/3 speed 6 wear 0,2": 7, "22/3 speed 6 wear 0,0": 4,
	})
	solo(t, actor{at: "16/3", speed: 6, tyres: 4}).throwing(1, 5).do(twoOver).is("19/off speed 0 wear 0,4", 1)
}

func TestCase07SummaryChart(t *testing.T) {
	sc := scene{change: func(r *Rules) { r.Penalties = "summary" }, actors: []actor{{at: "16/3", speed: 5}}}
	want.Equal(t, "outcomes", sc.overAllThrows(t, oneOver),
		map[string]int{spunAt19: 4, "21/3 speed 5 wear 0,1": 12, "21/3 speed 5 wear 0,2": 4, "21/3 speed 5 wear 0,0": 16})
}

const twoCorners = "speed 6 to 46/4 by 41/4 46/4"

func TestCase08TwoCorners(t *testing.T) {
	a := actor{at: "40/4", speed: 6, tyres: 3}
	solo(t, a).throwing(1, 3, 4, 6).do(twoCorners).is("46/off speed 0 wear 0,4", 2)
	solo(t, a).throwing(1, 2).do(twoCorners).is("41/off speed 0 wear 0,3", 1)
}

func TestCase09GrossOverspeed(t *testing.T) {
	s := solo(t, actor{at: "16/3", speed: 7, brakes: 1, tyres: 2, cards: "superb_driving gear_change"})
	s.do("speed 7 to 23/3 by 19/3", "no card").is("19/off speed 0 wear 1,2", 0)
	want.Equal(t, "speeds", s.speeds(), []int{1, 2, 3})
	want.Equal(t, "first step", s.endsAt(1), []string{"20/4"})
	want.NotIn(t, "a card before the move", s.menu(), "superb_driving")
	want.Differ(t, "a card after the move", s.do("speed 1 to 20/4").Phase, Following)
}

func TestCase10GrossOverspeedToThePit(t *testing.T) {
	for _, c := range []struct {
		at, move  string
		car, laps int
		pit       string
	}{
		{"80/3", "speed 7 to 87/3 by 83/3", 1, 1, "66/pit"},
		{"80/3", "speed 7 to 87/3 by 83/3", 5, 1, "62/pit"},
		{"16/3", "speed 7 to 23/3 by 19/3", 1, 0, "2/pit"},
		{"16/3", "speed 7 to 23/3 by 19/3", 5, 0, "-2/pit"},
		{"54/2", "speed 8 to 63/2 by 55/2", 1, 0, "2/pit"},
	} {
		s := scene{change: func(r *Rules) { r.GrossOverspeed = "pit" }, first: c.car, actors: []actor{{at: c.at, speed: 7, brakes: 1, tyres: 2}}}.start(t)
		s.do(c.move).is(c.pit+" speed 0 wear 0,0", 0)
		want.Equal(t, "laps and pit cards", []any{s.seat.Laps, s.count(Pitted)}, []int{c.laps, 1})
	}
}

func TestCase11FullGauges(t *testing.T) {
	solo(t, actor{at: "16/3", speed: 6, brakes: 5, tyres: 7}).throwing(3, 4).do(twoOver).is("22/3 speed 6 wear 5,8", 1)
	solo(t, actor{at: "16/3", speed: 5, tyres: 8}).do(oneOver).is("19/off speed 0 wear 0,8", 0)
	solo(t, actor{at: "16/3", speed: 8, tyres: 7}).do(oneOver).is("19/off speed 0 wear 2,8", 0)
}

func TestCase12AFullRouteMustBeTaken(t *testing.T) {
	s := solo(t, actor{at: "8/2", speed: 5}, parked("9/3", 1))
	want.Equal(t, "ends", s.endsAt(5), []string{"15/2", "15/3", "15/4"})
	s.do("speed 5 to 15/2 by 10/1").is("11/off speed 0 wear 0,0", 0)
}

// blockedAs returns the action that stands for a speed: the lowest that ends in the same way.
func blockedAs(s *stage, chosen int8) *Option {
	s.t.Helper()
	last := &s.options[len(s.options)-1]
	speed, crashes := s.blocked(s.seat, last.Route.End, chosen)
	if !last.Blocked || last.Length > chosen || last.Crashes != crashes || !crashes && last.Speed != speed {
		s.t.Fatalf("no action ends as speed %d does: %q", chosen, s.menu())
	}
	return last
}

func TestCase13BlockedInACorner(t *testing.T) {
	for last, wear := range map[int]string{4: "0,0", 6: "2,1"} {
		s := solo(t, actor{at: "24/2", speed: last}, parked("27/2", 3))
		s.take(blockedAs(s, 4))
		s.is("26/2 speed 3 wear "+wear, 0)
	}
}

func TestCase14BlockedBeyondTheBrakes(t *testing.T) {
	s := solo(t, actor{at: "24/2", speed: 6, brakes: 4}, parked("27/2", 3))
	s.take(blockedAs(s, 6))
	want.Equal(t, "next step", s.is("26/off speed 0 wear 4,0", 0).endsAt(1), []string{"27/4"})
}

func TestCase15BlockedByTwo(t *testing.T) {
	s := solo(t, actor{at: "30/2", speed: 5}, parked("31/2", 2), parked("31/3", 4))
	s.take(blockedAs(s, 5))
	s.is("30/2 speed 4 wear 0,0", 0)
}

func TestCase16BlockedAtASpinPoint(t *testing.T) {
	s := solo(t, actor{at: "19/off"}, parked("20/4", 1)).do("speed 3 to 19/off").is("19/off speed 3 wear 0,0", 0)
	want.Equal(t, "speeds next turn", s.speeds(), []int{1, 2, 3, 4, 5, 6})
}

var nearThePit = actor{at: "62/1", speed: 4, brakes: 2, tyres: 5}

const intoThePit = "speed 4 to 66/pit"

func TestCase17EnteringThePit(t *testing.T) {
	s := solo(t, nearThePit)
	want.NotIn(t, "speed 5 reaches it", s.endsAt(5), "66/pit")
	s.do(intoThePit).is("66/pit speed 0 wear 0,0", 0)
	want.NotIn(t, "with 65/0 taken", solo(t, nearThePit, parked("65/0", 1)).menu(), intoThePit)
	for _, o := range solo(t, actor{at: "318/1", speed: 4}).options {
		want.Differ(t, "a pit on the last lap", o.Route.End.Where, InPit)
	}
}

func TestCase18PitCards(t *testing.T) {
	for card, c := range map[string]struct {
		speeds []int
		rounds int32
	}{
		"good_work": {[]int{1, 2, 3, 4}, 1}, "missed_gear": {[]int{1}, 1}, "ignition": {[]int{1, 2, 3}, 3},
		"quick_change": {[]int{1, 2, 3}, 1}, "slow_start": {[]int{1, 2}, 1}, "delay": {[]int{1, 2, 3}, 2},
	} {
		s := solo(t, nearThePit).drawing(card)
		stopped := s.Round
		s.do(intoThePit)
		want.Equal(t, card, []any{s.speeds(), s.Round - stopped, s.endsAt(1)}, []any{c.speeds, c.rounds, []string{"67/0"}})
	}
}

func TestCase19SpecialTyres(t *testing.T) {
	s := solo(t, actor{at: "40/4", speed: 6, effect: SpecialTyres}).throwing(1, 3).do(twoCorners).is("46/4 speed 6 wear 0,1", 1)
	want.Equal(t, "what is left of the card", s.Effect, NoEffect)
}

func TestCase20FaultyTyres(t *testing.T) {
	for at, mayPlay := range map[string]bool{"91/2": true, "92/2": false} {
		s := solo(t, actor{at: at, speed: 3, effect: FaultyTyres, cards: "superb_driving"})
		want.Equal(t, "a card from "+at, slices.Contains(s.menu(), "superb_driving"), mayPlay)
	}
	solo(t, actor{at: "102/4", speed: 6, effect: FaultyTyres}).do("speed 6 to 108/4 by 105/4").is("105/off speed 0 wear 0,0", 0)
}

func TestCase21BrakeFailure(t *testing.T) {
	s := solo(t, actor{at: "102/4", speed: 7, effect: BrakeFailure})
	want.Equal(t, "speeds", s.speeds(), []int{7, 8})
	want.Equal(t, "the fault after the spin", s.do("speed 7 to 109/4 by 105/4").is("105/off speed 0 wear 0,0", 0).Effect, NoEffect)
	solo(t, actor{at: "102/4", speed: 6, effect: BrakeFailure}).throwing(1, 3).do("speed 6 to 108/4 by 105/4").is("108/4 speed 6 wear 0,1", 1)
}

func TestCase22ExtraSquares(t *testing.T) {
	solo(t, actor{at: "13/3", speed: 5, cards: "gear_change"}).throwing(1, 3).
		do("speed 5 to 18/3", "gear_change to 20/3 by 19/3").is("20/3 speed 5 wear 0,1", 1)
}

func TestCase23Carburettor(t *testing.T) {
	solo(t, actor{at: "16/3", speed: 4, cards: "carburettor"}).do("speed 4 to 20/3 by 19/3", "carburettor to speed 6").is("20/3 speed 6 wear 0,0", 0)
}

func TestCase24SuperbDriving(t *testing.T) {
	solo(t, actor{at: "39/4", speed: 7, cards: "superb_driving"}).throwing(1, 1).
		do("superb_driving", "speed 7 to 46/4 by 41/4 46/4").is("46/4 speed 7 wear 0,0", 1)
}

func TestCase25ACornerBeforeTheFinish(t *testing.T) {
	const move = "speed 8 to 319/4 by 312/4"
	want.Equal(t, "finished", solo(t, actor{at: "311/4", speed: 8}).throwing(1, 1).do(move).Standing(0).Finished, true)
	s := solo(t, actor{at: "311/4", speed: 8}).throwing(5, 6).do(move).is("312/off speed 0 wear 0,0", 1)
	want.Equal(t, "finished after the spin", s.Standing(0).Finished, false)
}

func TestCase26TheRoundIsPlayedOut(t *testing.T) {
	for speed, order := range map[int][]string{6: {"2 (129)", "1 (127)"}, 4: {"1 (127)", "2 (127)"}} {
		want.Equal(t, "order", scene{laps: 2, actors: []actor{{at: "124/1", speed: 3}, {at: "123/1", speed: speed}}}.start(t).holdOn(), order)
	}
}

var fourNearTheEnd = []actor{{at: "124/1", speed: 3}, {at: "121/4", speed: 3}, {at: "121/2", speed: 5}, {at: "57/3", speed: 2}}

func TestCase27Endings(t *testing.T) {
	s := scene{laps: 2, actors: fourNearTheEnd}.start(t)
	want.Equal(t, "by round", []any{s.holdOn(), s.Standing(3).Rounds}, []any{[]string{"1 (127)", "3 (126)", "2 (124)", "4 (59)"}, 1})
	s = scene{laps: 2, actors: fourNearTheEnd, change: func(r *Rules) { r.Ending = "lap" }}.start(t)
	want.Equal(t, "by lap", []any{s.holdOn(), s.Standing(3).Rounds, s.Seats[3].Laps}, []any{[]string{"1 (127)", "3 (131)", "2 (127)", "4 (63)"}, 3, 1})
}

func TestCase28TournamentPoints(t *testing.T) {
	for preset, total := range map[string]int{"published": 11, "summary": 10} {
		r := reset(t, open(nil, preset, nil), engine.Setup{Cars: 6})
		r.Seats[0].Place, r.Seats[1].Place = 1, 6
		want.Equal(t, preset, []int{r.Points(0) + r.Points(1), r.Points(2)}, []int{total, 0})
	}
}

func TestNewInstructionsTakeTheTopTacticCard(t *testing.T) {
	want.Equal(t, "cards from an empty pile", solo(t, nearThePit).drawing("new_instructions").do(intoThePit).Cards, 0)
	s := solo(t, actor{at: "58/1", speed: 4, cards: "carburettor"}).drawing("new_instructions")
	s.do("speed 4 to 62/1", "carburettor to speed 5", intoThePit)
	want.Equal(t, "the card played comes back, and all know it", []any{s.Hand, s.Shown, s.count(Missed)}, []any{Hand{3: 1}, Hand{3: 1}, 1})
}

func TestAFaultBelongsToTheLapThatTheStopBegins(t *testing.T) {
	// Car 5's pit lies before the line, so it completes a lap before its fault can hold.
	s := scene{first: 5, actors: []actor{{at: "59/1", speed: 3}}}.start(t).drawing("faulty_tyres").do("speed 3 to 62/pit")
	want.Equal(t, "leaving the pit", []any{s.Effect, s.FaultHolds}, []any{FaultyTyres, false})
	want.Equal(t, "over the line", []any{s.do("speed 3 to 65/1").Effect, s.FaultHolds}, []any{FaultyTyres, false})
	s = solo(t, actor{at: "124/3", speed: 4, effect: FaultyTyres})
	want.Equal(t, "holds at the end of its lap", s.FaultHolds, true)
	want.Equal(t, "after the line", s.do("speed 4 to 128/3").Effect, NoEffect)
}

func TestAForcedDropWithoutBrakesIsASpin(t *testing.T) {
	s := solo(t, actor{at: "94/2", speed: 5, effect: BrakeFailure}, parked("95/2", 2), parked("95/3", 4))
	s.take(blockedAs(s, 5))
	want.Equal(t, "the fault", s.is("94/off speed 0 wear 0,0", 0).Effect, NoEffect)
}

func TestExtraSquaresNeedAClearRouteAndEnterNoPit(t *testing.T) {
	s := solo(t, actor{at: "23/2", speed: 1, cards: "gear_change"}, parked("27/2", 1)).do("speed 1 to 24/2")
	want.Equal(t, "behind a car", s.menu(), []string{"no card"})
	s = solo(t, actor{at: "63/0", speed: 1, cards: "gear_change"}).do("speed 1 to 64/0")
	want.Equal(t, "near the pit", s.menu(), []string{"no card", "gear_change to 66/0", "gear_change to 66/1", "gear_change to 66/2"})
}

func TestNothingBlocksOrBendsBeyondTheFinish(t *testing.T) {
	s := solo(t, actor{at: "318/3", speed: 8, cards: "quick_reactions"}, parked("5/2", 1), parked("5/3", 1), parked("5/4", 1), parked("5/1", 1))
	s.do("speed 8 to 326/3", "quick_reactions to 330/4")
	want.Equal(t, "finished, and spins", []any{s.Standing(0).Finished, s.count(Spun)}, []any{true, 0})
}
