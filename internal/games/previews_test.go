package games_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

const previewRaces = 6

// eachPosition plays some races at random, and visits each decision with the action that is then played.
func eachPosition(t *testing.T, spec env.Spec, races uint64, visit func(*env.Series, engine.Race, engine.Action)) {
	t.Helper()
	series := want.Must(env.Open(spec))
	race, rng := series.Catalog().NewRaces(1)[0], engine.RNG(1)
	for n := range races {
		setup := series.Setup(7, n)
		setup.MaxRounds = 25
		want.NoError(t, race.Reset(setup))
		for race.Status() == engine.Running {
			legal := race.Legal(nil)
			a := legal[rng.IntN(len(legal))]
			visit(series, race, a)
			want.NoError(t, race.Step(a))
		}
	}
}

// A turn is what one seat's events told of the rest of its turn.
type turn struct {
	spun, held             bool
	to, paid, unpaid, laid int
}

// everyEnding plays an action, and visits each way in which the seat can then play its move out. The rivals choose at random.
func everyEnding(catalog engine.Catalog, race engine.Race, a engine.Action, seat, round int, so turn, visit func(turn)) {
	trial, rng := catalog.NewRaces(1)[0], engine.RNG(a)
	trial.CopyFrom(race)
	trial.Listen(func(event engine.Event) {
		if event.Seat != seat || event.Round != round {
			return
		}
		switch e := event.Detail.(heat.Event); {
		case e.Kind == heat.Spun:
			so.spun = true
		case e.Kind == heat.Dropped:
			so.unpaid++
		case e.Kind == heat.Paid && e.By != heat.ByGravel:
			so.paid += e.Heat
		case e.Kind == heat.Moved && so.laid == 0:
			so.laid, so.to, so.held = 1, e.To, e.Short > 0
			if e.By == heat.ByCards {
				so.to += e.Short
			}
		}
	})
	going := func() bool { return trial.Status() == engine.Running && trial.Standing(seat).Rounds < round }
	for _ = trial.Step(a); going() && trial.Seat() != seat; {
		legal := trial.Legal(nil)
		_ = trial.Step(legal[rng.IntN(len(legal))])
	}
	if phase := trial.View(seat).(*heat.View).Phase(); !going() || phase == heat.Discarding || phase == heat.Refreshing {
		visit(so)
		return
	}
	for _, next := range trial.Legal(nil) {
		if verb := heat.Meaning(next).Verb; verb != heat.Salvage && verb != heat.ReduceStress {
			everyEnding(catalog, trial, next, seat, round, so, visit)
		}
	}
}

func TestHeatsPreviewsComeTrue(t *testing.T) {
	for name, spec := range map[string]env.Spec{
		"plain":      {Cars: []int{6, 2, 9, 1}},
		"summary":    {Rules: []string{"summary"}},
		"modules":    {Circuits: []string{"japan", "south-africa", "spain"}, Garage: []string{"advanced"}, Weather: []bool{true}, Expansions: []string{"all"}, Cars: []int{4, 9}},
		"season":     {Season: "1966"},
		"everything": {Rules: []string{"summary"}, Garage: []string{"mixed"}, Weather: []bool{true}, Expansions: []string{"all"}, Cars: []int{3}},
	} {
		t.Run(name, func(t *testing.T) {
			seen := map[string]int{}
			eachPosition(t, spec, previewRaces, func(series *env.Series, race engine.Race, a engine.Action) {
				seat := race.Seat()
				p := race.View(seat).Preview(a).(*heat.Preview)
				if !p.Drives() {
					return
				}
				var endings []turn
				everyEnding(series.Catalog(), race, a, seat, race.Standing(seat).Rounds+1, turn{}, func(end turn) { endings = append(endings, end) })
				fail := func(what string) {
					t.Fatalf("%s: %q gave %q %+v, and then %+v\n%+v", what, race.Describe(a), p, *p, endings, race.View(seat).Scene())
				}
				escapes := slices.ContainsFunc(endings, func(end turn) bool { return !end.spun })
				switch held := slices.ContainsFunc(endings, func(end turn) bool { return end.held }); {
				case p.Spin == "" && !escapes:
					fail("a spin without a warning")
				case p.Spin == engine.Certain && escapes && (!held || !p.UnlessHeld):
					fail("a certain spin that could be avoided")
				case p.Unpaid == 0 && (p.Verb == "play" || p.Verb == "pay_for") && slices.ContainsFunc(endings, func(end turn) bool { return end.unpaid > 0 }):
					fail("a card dropped without a warning")
				case slices.Contains([]string{"play", "boost", "adrenaline", "slipstream", "direct_play"}, p.Verb) && (endings[0].to < p.To[0] || endings[0].to > p.To[1]):
					fail("another landing")
				case (p.Verb == "stay_out" || p.Verb == "slipstream") && p.Spin == "" && len(endings) == 1 && (endings[0].paid > p.Heat[0] || endings[0].paid < p.Heat[0]-1):
					fail("another price") // gravel may add one
				}
				if seen[string(p.Spin)]++; p.MustCool > 0 && p.Spin == "" {
					seen["saved by cooling"]++
				}
			})
			t.Log(seen)
			for _, kind := range []string{"", "possible", "certain", "saved by cooling"} {
				if seen[kind] == 0 {
					t.Errorf("no preview was %q: %v", kind, seen)
				}
			}
		})
	}
}

func TestFormulasPreviewsComeTrue(t *testing.T) {
	var positions, spins int
	var expected, variance float64
	spec := env.Spec{Game: "formula", Circuits: []string{"classic", "oval", "wild:1-20"}, Rules: []string{"published", "summary"}}
	eachPosition(t, spec, 4*previewRaces, func(series *env.Series, race engine.Race, a engine.Action) {
		seat, trial := race.Seat(), series.Catalog().NewRaces(1)[0]
		p := race.View(seat).Preview(a).(*formula.Preview)
		if p.Verb == "steer" || p.Verb == "step" || p.Verb == "free_corner" {
			return // the move is yet to be chosen
		}
		trial.CopyFrom(race)
		spun, threw, to, wear := false, false, "", formula.Wear{}
		going := func() bool { return trial.Standing(seat).Rounds == race.Standing(seat).Rounds }
		trial.Listen(func(event engine.Event) {
			switch e := event.Detail.(formula.Event); {
			case event.Seat != seat || !going():
			case e.Kind == formula.Drove, e.Kind == formula.Advanced:
				to = e.To
			case e.Kind == formula.Wore && !threw:
				wear = formula.Wear{Brakes: int8(e.Brakes), Tyres: int8(e.Tyres)}
			default:
				spun, threw = spun || e.Kind == formula.Spun, threw || e.Kind == formula.Threw
			}
		})
		if want.NoError(t, trial.Step(a)); going() {
			want.NoError(t, trial.Step(want.Must(engine.Find(trial, "no card"))))
		}
		what := fmt.Sprintf("%q with %+v", race.Describe(a), *p)
		if want.Equal(t, "the dice and the braking of "+what, []any{threw, wear}, []any{p.Throws, p.Wear}); to != "" && p.Where == "track" {
			want.Equal(t, "the end of "+what, to, fmt.Sprint(p.Distance, "/", p.Lane))
		}
		if positions++; p.Spin != engine.Possible {
			want.Equal(t, "the spin of "+what, spun, p.Spin == engine.Certain)
		} else if expected, variance = expected+p.SpinChance, variance+p.SpinChance*(1-p.SpinChance); spun {
			spins++
		}
	})
	t.Log(positions, "positions;", spins, "spins by the dice, against", expected)
	if math.Abs(float64(spins)-expected) > 3*math.Sqrt(variance) || spins < 20 {
		t.Errorf("the dice gave %d spins, and the previews %.1f", spins, expected)
	}
}
