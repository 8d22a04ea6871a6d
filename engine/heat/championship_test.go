package heat

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func inSeason(race int, f Fixture) func(*Rules) {
	return func(r *Rules) { r.Modules.Garage, r.Championship = "mixed", Championship{race, f} }
}

func (s *stage) sponsors() int { return (s.Kits[0].Hand & SponsorSlots).Size() }

// pastTheDraft takes the first choice at each step of a race's draft.
func pastTheDraft(t *testing.T, r *race) *race {
	t.Helper()
	for r.Phase == Drafting || r.Phase == Swapping {
		want.NoError(t, r.Step(r.Legal(nil)[0]))
	}
	return r
}

func TestCase42PressCorner(t *testing.T) {
	first := inSeason(1, Fixture{Sponsors: 2, Press: []int{4}, Heat: 1})
	r := pastTheDraft(t, reset(t, open(t, "italy", "", first), engine.Setup{Cars: 2}))
	hand, _, _ := pileSizes(&r.views[0], 0)
	want.Equal(t, "engine, sponsor cards and hand", []any{r.Seats[0].Engine, (r.Kits[0].Hand & SponsorSlots).Size(), hand}, []int{7, 2, 7})
	want.Equal(t, "the press stands at the corner at 19", r.Road.Press, 1<<1)

	for _, c := range []struct {
		what     string
		a        actor
		actions  []string
		sponsors int
	}{
		{"speed 4", actor{at: 17, hand: "4"}, []string{"play 4"}, 1},
		{"a slipstream", actor{at: 17, hand: "1"}, []string{"play 1", "slipstream"}, 1},
		{"both", actor{at: 14, hand: "4"}, []string{"play 4", "slipstream"}, 1},
		{"speed 3", actor{at: 17, hand: "3"}, []string{"play 3"}, 0},
		{"a slipstream after the line", actor{at: 17, hand: "2"}, []string{"play 2", "slipstream"}, 0},
		{"a spin", actor{at: 17, engine: 1, hand: "4"}, []string{"play 4"}, 0},
	} {
		s := scene{circuit: "italy", change: first, road: r.Road, actors: []actor{c.a}, parked: []int{19}}.start(t)
		want.Equal(t, c.what, s.finish(c.actions...).sponsors(), c.sponsors)
	}
}

func event(t *testing.T, name string, actors []actor, parked ...int) *stage {
	t.Helper()
	return scene{change: inSeason(1, Fixture{Event: name}), actors: actors, parked: parked}.start(t)
}

func TestEventFirstThreeOverLapOne(t *testing.T) {
	s := event(t, firstThreeEvent, []actor{{at: 65, hand: "5"}, {at: 66, hand: "3"}, {at: 67, hand: "4"}, {at: 68, legend: true}}).finish("play 5")
	var earned []int
	for _, k := range s.Kits[:3] {
		earned = append(earned, (k.Hand & SponsorSlots).Size())
	}
	want.Equal(t, "the Legend was first, so the last gets none", earned, []int{0, 1, 1})
}

func TestEventSpeed15(t *testing.T) {
	for hand, sponsors := range map[string]int{"3 4 4 4": 1, "3 3 4 4": 0} {
		want.Equal(t, hand, event(t, speedEvent, []actor{{at: 14, hand: hand}}).finish("play "+hand).sponsors(), sponsors)
	}
}

func TestEventPassingThreeCars(t *testing.T) {
	for hand, sponsors := range map[string]int{"4": 1, "3": 0} {
		want.Equal(t, hand, event(t, passingEvent, []actor{{at: 14, hand: hand}}, 15, 16, 17).finish("play "+hand).sponsors(), sponsors)
	}
}

func TestEventSpinEliminates(t *testing.T) {
	s := event(t, eliminationEvent, []actor{{at: 31, engine: 1, hand: "5"}, {at: 14, hand: "1"}}).finish("play 5")
	want.Equal(t, "place, retired, points", []any{s.Standing(0).Place, s.Standing(0).Retired, s.Points(0)}, []any{2, true, 0})
	want.Equal(t, "the other car moved and scores", []any{s.Seats[1].Distance, s.Points(1)}, []int{15, 9})
}

func TestEventsChangeLapsCardsAndPoints(t *testing.T) {
	r := pastTheDraft(t, reset(t, open(t, "france", "", inSeason(1, Fixture{Laps: 1, Heat: -2, Stress: -1, Hand: 6, ExtraPoints: []int{2, 1}})), engine.Setup{Cars: 3}))
	s := &r.Seats[0]
	hand, _, _ := pileSizes(&r.views[0], 0)
	want.Equal(t, "length, engine, Stress, hand", []any{r.Length(), s.Engine, (s.Hand + s.Deck).Count(Stress), hand}, []int{180, 4, 2, 6})
	r.Seats[0].Place, r.Seats[1].Place, r.Seats[2].Place = 1, 2, 3
	want.Equal(t, "points", []int{r.Points(0), r.Points(1), r.Points(2)}, []int{11, 7, 4})
}

func TestASponsorCardLeavesOncePlayedButMayBeDiscarded(t *testing.T) {
	s := event(t, "", []actor{{at: 14, gear: 1, hand: "sponsor_6 sponsor_4 1"}})
	s.finish("add sponsor_6", "play sponsor_6", "discard sponsor_4").ends(20, 6)
	want.Equal(t, "kept", s.Kept(0), "[sponsor_4]")
}

func TestASeasonDraftsOnceFromTheBackAndTheFirstToPickMaySwap(t *testing.T) {
	r := reset(t, open(t, "", "", inSeason(3, Fixture{})), engine.Setup{Cars: 3, Handover: &engine.Handover{
		Grid: []int{1, 2, 0}, Cards: [][]string{{"wings_6", "rpm_1", "sponsor_6"}, {"rpm_2", "rpm_2"}, {"body_1", "body_3"}},
	}})
	var pickers []int
	for ; r.Phase == Drafting; pickers = append(pickers, r.Seat()) {
		want.NoError(t, r.Step(r.Legal(nil)[0]))
	}
	want.Equal(t, "the seats on turn after each pick", pickers, []int{2, 1, 0})
	want.Equal(t, "the phase, and the seat on pole", []any{r.Phase, r.Order[0]}, []any{Swapping, 1})
	swap := r.Legal(nil)[1]
	taken := r.views[0].Taken(Meaning(swap)).Name
	want.NoError(t, r.Step(swap))
	kept := r.Kept(0)
	want.Equal(t, "cards after the swap", []any{len(kept), kept[0], kept[1], slices.Contains(kept, "sponsor_6")}, []any{4, taken, "rpm_1", true})
	want.NoError(t, r.Check())

	want.Error(t, r.Reset(engine.Setup{Cars: 1, Handover: &engine.Handover{Grid: []int{0}, Cards: [][]string{{"jet"}}}}), `cannot bring the card "jet"`)
}
