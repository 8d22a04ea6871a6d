package env_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

var testDeck = &engine.Automa{Counter: engine.Counter{SlowUpTo: 3, FastFrom: 7}, Cards: []engine.AutomaCard{
	{Slow: 3, Steady: 6, Fast: 9, Corner: 1}, {Slow: 5, Steady: 8, Fast: 14, Corner: 3, Wait: 2, Spin: true}, {Slow: 4, Steady: 4, Fast: 4, Overtake: true},
}}

func TestOutsideCarsAndForfeitsKeepTheInvariants(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		race, placed := engine.NewRecorder(s.Catalog()), 0
		for _, setup := range setups(s, 1) {
			setup.Pilots[1], setup.MaxRounds = engine.Pilot{Outside: true}, 60
			want.NoError(t, race.Reset(setup))
			rng, quitter := engine.RNG(setup.Seed), -1
			for race.Status() == engine.Running && !t.Failed() {
				before, seat := saved(race), race.Seat()
				spot := engine.Spot{Distance: race.Standing(seat).Distance + rng.IntN(9), Lane: rng.IntN(6) - 1, Speed: rng.IntN(2)}
				switch {
				case quitter < 0 && rng.IntN(200) == 0:
					quitter = seat
					want.NoError(t, race.Forfeit())
				case seat != 1:
					want.Is(t, "a driver's car is placed", race.Place(spot), engine.ErrIllegalAction)
					want.NoError(t, race.Step(randomAction(race, &rng)))
				case race.Place(spot) != nil:
					want.Equal(t, "the race after a refused spot", saved(race), before)
				default:
					placed++
				}
				want.NoError(t, race.Check())
			}
			if quitter >= 0 {
				want.Equal(t, "a forfeit retires the car, without points", []any{race.Standing(quitter).Retired, race.Points(quitter)}, []any{true, 0})
			}
			file := want.Must(race.Replay(slices.Repeat([]string{"d"}, setup.Cars)))
			want.Equal(t, "the standing in the replay", want.Must(readReplay(file)).Race.Standing(0), race.Standing(0))
		}
		want.Above(t, "cars were placed", placed, 0)
	})
}

func TestAStagedSceneIsTheSameDecision(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		opened := map[[2]int]*env.Series{} // by circuit and ruleset, since an encoder's tables are slow to build
		playRandomly(t, s, 1, 15, func(r engine.Race, _ *engine.RNG) {
			if r.Status() != engine.Running {
				return
			}
			view := r.View(r.Seat())
			circuit, rules := view.Indexes()
			alone := opened[[2]int{circuit, rules}]
			if alone == nil {
				alone = want.Must(env.Of(want.Must(s.Catalog().Game().Open(s.Catalog().Circuits()[circuit:][:1], s.Catalog().Rules()[rules:][:1]))))
				alone = want.Must(alone.WithEncoding(s.Encoding().Name))
				opened[[2]int{circuit, rules}] = alone
			}
			staged := newRace(alone)
			want.NoError(t, staged.Stage(want.Must(json.Marshal(view.Scene()))))
			want.Equal(t, "the legal actions", staged.Legal(nil), r.Legal(nil))
			if got, was := observe(alone, staged.View(r.Seat())), observe(s, view); !hasAutoma(view) && !reflect.DeepEqual(got, was) {
				t.Errorf("the scene %+v was seen as %v, and staged as %v", view.Scene(), was, got)
			}
		})
	})
}

// hasAutoma reports whether a scene leaves out a deck that the encoding reads.
func hasAutoma(view engine.View) bool {
	scene, ok := view.Scene().(*heat.Scene)
	return ok && slices.ContainsFunc(scene.Cars, func(c heat.SceneCar) bool { return c.Pilot == "automa" })
}

func TestPreviewsComeTrue(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		trial, compared := newRace(s), 0
		playRandomly(t, s, 1, 5, func(r engine.Race, rng *engine.RNG) {
			if r.Status() != engine.Running {
				return
			}
			seat, a, events := r.Seat(), randomAction(r, rng), []any{}
			trial.CopyFrom(r)
			trial.Listen(func(e engine.Event) {
				if e.Seat == seat && trial.Standing(seat).Rounds == r.Standing(seat).Rounds {
					events = append(events, e.Detail)
				}
			})
			want.NoError(t, trial.Step(a))
			switch p := r.View(seat).Preview(a).(type) {
			case *heat.Preview:
				compared += checkHeatPreview(t, p, events)
			case *formula.Preview:
				compared += checkFormulaPreview(t, p, events)
			}
		})
		want.Above(t, "previews were compared", compared, 10)
	})
}

func checkHeatPreview(t *testing.T, p *heat.Preview, events []any) (compared int) {
	t.Helper()
	for _, detail := range events {
		switch e := detail.(heat.Event); {
		case e.Kind == heat.Moved && compared == 0 && slices.Contains([]string{"play", "boost", "adrenaline", "slipstream"}, p.Verb):
			if compared++; p.Verb == "play" {
				e.To += e.Short
			}
			if e.To < p.To[0] || e.To > p.To[1] {
				t.Errorf("%+v, but then %+v", *p, e)
			}
		case e.Kind == heat.Spun && (p.Verb == "slipstream" || p.Verb == "stay_out"):
			want.Equal(t, "the risk of a spin that came", p.Spin, engine.Certain)
		}
	}
	return compared
}

func checkFormulaPreview(t *testing.T, p *formula.Preview, events []any) (compared int) {
	t.Helper()
	for _, detail := range events {
		switch e := detail.(formula.Event); {
		case p.Verb != "drive" && p.Verb != "no_card":
		case e.Kind == formula.Drove:
			compared++
			want.Equal(t, "the speed", e.Speed, p.Speed)
		case e.Kind == formula.Spun && p.Spin == "":
			t.Errorf("%+v, but then it spun", *p)
		}
	}
	return compared
}

func readReplay(file []byte) (*engine.Replay, error) {
	return engine.ReadReplay(bytes.NewReader(file), env.Games())
}
