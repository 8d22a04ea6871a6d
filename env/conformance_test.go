package env_test

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// moduleSpecs have every module of Heat on, between them.
var moduleSpecs = map[string]env.Spec{
	"garage":     {Circuits: []string{"usa"}, Rules: []string{"published", "summary"}, Garage: []string{"mixed"}, Laps: 1},
	"draft":      {Circuits: []string{"random:1-50"}, Rules: []string{"published", "summary"}, Garage: []string{"advanced"}, Draft: []bool{true}, Weather: []bool{true}, Laps: 1},
	"weather":    {Circuits: []string{"france", "random:51-99"}, Weather: []bool{true}, Laps: 1},
	"season":     {Season: "1963", Laps: 1},
	"odd season": {Season: "testdata/season-heat.yaml", Rules: []string{"testdata/garage-heat.yaml"}},
	"expansions": {Circuits: []string{"wild:1-3"}, Rules: []string{"../checkpoints/heat-options.yaml"}, Expansions: []string{"all"}, Weather: []bool{true}, Laps: 1},
	"1965":       {Season: "1965", Expansions: []string{"all"}, Laps: 1, Cars: []int{9}},
	"wild rules": {Circuits: []string{"testdata/tiny-heat.yaml"}, Rules: []string{"wild:1-6"}, Encoding: "heat-v5"},
	"heat-v6":    {Circuits: []string{"south-africa", "wild:1-3"}, Rules: []string{"published", "wild:1-2"}, Garage: []string{"mixed"}, Draft: []bool{true}, Expansions: []string{"all"}, Laps: 1, Encoding: "heat-v6"},
}

// eachSeries runs a test on every game under every preset, on all its circuits
// and with every number of cars, and on a game's odd files in testdata, and with its modules.
func eachSeries(t *testing.T, test func(t *testing.T, s *env.Series)) {
	for _, game := range env.Games() {
		name := game.Name()
		specs := map[string]env.Spec{
			"odd circuit": {Circuits: []string{"testdata/tiny-" + name + ".yaml"}, Rules: []string{"published", "testdata/house-" + name + ".yaml"}},
			"odd rules":   {Circuits: configs.Circuits(game)[:1], Rules: []string{"testdata/house-" + name + ".yaml"}, Laps: 2},
		}
		for _, preset := range configs.Presets(game) {
			specs[preset] = env.Spec{Circuits: configs.Circuits(game), Rules: []string{preset}, Laps: 2}
		}
		if len(configs.Seasons(game)) > 0 {
			maps.Copy(specs, moduleSpecs)
		}
		if name == "formula" {
			specs["planned"] = env.Spec{Circuits: specs["odd circuit"].Circuits, Rules: []string{"summary", "testdata/house-formula.yaml"}, Encoding: "formula-planned-v1"}
		}
		for label, spec := range specs {
			t.Run(name+"/"+label, func(t *testing.T) {
				t.Parallel()
				spec.Game, spec.Cars = name, lists.Or(spec.Cars, game.MostCars(), 1, 2, 3, 4, 6)
				test(t, want.Must(env.Open(spec)))
			})
		}
	}
}

// setups returns one race of each combination in a series, times some.
func setups(s *env.Series, times int) (all []engine.Setup) {
	spec := s.Spec()
	circuits := len(spec.Circuits)
	if season := s.Season(); season != nil {
		circuits = len(season.Circuits())
	}
	for n := range times * circuits * len(spec.Rules) * len(spec.Cars) {
		setup := s.Setup(1, uint64(n))
		if hasLegends := spec.Game == "heat"; hasLegends && n%5 == 4 {
			setup.Pilots[1].Legend, setup.Pilots[4].Legend = true, true
		}
		if n%3 == 2 {
			setup.Pilots[2].Automa, setup.Pilots[5].Automa = testDeck, testDeck
		}
		all = append(all, setup)
	}
	return all
}

func newRace(s *env.Series) engine.Race { return s.Catalog().NewRaces(1)[0] }

func randomAction(r engine.Race, rng *engine.RNG) engine.Action {
	legal := r.Legal(nil)
	return legal[rng.IntN(len(legal))]
}

// playRandomly plays races, and visits each at every so many decisions and at its end.
func playRandomly(t *testing.T, s *env.Series, times, every int, visit func(r engine.Race, rng *engine.RNG)) {
	t.Helper()
	race := newRace(s)
	for _, setup := range setups(s, times) {
		rng := engine.RNG(setup.Seed)
		want.NoError(t, race.Reset(setup))
		for step := 0; ; step++ {
			over := race.Status() != engine.Running
			if over || rng.IntN(every) == 0 {
				visit(race, &rng)
			}
			if t.Failed() {
				t.Fatalf("at step %d of the race %+v", step, setup)
			}
			if over {
				break
			}
			want.NoError(t, race.Step(randomAction(race, &rng)))
		}
	}
}

func saved(r engine.Race) string { return string(want.Must(r.Save())) }

func TestInvariantsHoldAndRacesEnd(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		playRandomly(t, s, 6, 1, func(r engine.Race, _ *engine.RNG) {
			if err := r.Check(); err != nil {
				t.Error(err)
			}
			legal := r.Legal(nil)
			if r.Status() == engine.Running {
				if len(legal) < 2 || len(legal) > s.Catalog().MaxLegal() || !slices.IsSorted(legal) {
					t.Errorf("a live race offers %v", legal)
				}
				return
			}
			var places []int
			for seat := range r.Cars() {
				places = append(places, r.Standing(seat).Place)
			}
			slices.Sort(places)
			want.Equal(t, "actions and places at the end", []any{len(legal), places}, []any{0, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}[:r.Cars()]})
			// The odd circuits are so harsh that random drivers may need the cap.
			if !slices.ContainsFunc(append(s.Spec().Circuits, s.Spec().Season), paths.IsFile) {
				want.Equal(t, "status", r.Status(), engine.Ended)
			}
		})
	})
}

func TestMaskIsTheSetOfActionsThatStepAccepts(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		e, trial := want.Must(env.New(s, env.Options{})), newRace(s)
		for n := range uint64(len(setups(s, 1))) {
			rng, step := engine.RNG(n), want.Must(e.Reset(1, n))
			for ; ; step = want.Must(e.Step(step.Legal[rng.IntN(len(step.Legal))])) {
				over := step.Terminated || step.Truncated
				if over || rng.IntN(25) == 0 {
					checkMask(t, e.Race(), trial, step.Mask)
				}
				if over {
					break
				}
			}
		}
	})
}

func checkMask(t *testing.T, race, trial engine.Race, mask []bool) {
	t.Helper()
	trial.CopyFrom(race)
	names := map[string]bool{}
	for a := engine.Action(-1); int(a) <= len(mask); a++ {
		open, err := a >= 0 && int(a) < len(mask) && mask[a], trial.Step(a)
		if open != (err == nil) || err != nil && !errors.Is(err, engine.ErrIllegalAction) {
			t.Fatalf("action %d: the mask says %v, and Step %v", a, open, err)
		}
		if open {
			want.Equal(t, "two actions are named "+race.Describe(a), names[race.Describe(a)], false)
			names[race.Describe(a)] = true
			trial.CopyFrom(race)
		}
	}
	want.Equal(t, "the race after the illegal actions", saved(trial), saved(race))
}

// playOn takes some random steps, and returns all that they showed.
func playOn(r engine.Race, rng engine.RNG, steps int) (log []any) {
	r.Listen(func(e engine.Event) { log = append(log, e) })
	defer r.Listen(nil)
	for ; steps > 0 && r.Status() == engine.Running; steps-- {
		log = append(log, r.Seat(), r.Legal(nil), r.Step(randomAction(r, &rng)))
	}
	return append(log, saved(r))
}

func TestCopiesAndSavesPlayOnAlike(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		original, copied, loaded := newRace(s), newRace(s), newRace(s)
		// Every decision of a race with six cars, and of one with fewer.
		for _, setup := range []engine.Setup{setups(s, 1)[0], setups(s, 1)[len(setups(s, 1))-2]} {
			setup.MaxRounds = 25
			want.NoError(t, original.Reset(setup))
			for rng := engine.RNG(1); original.Status() == engine.Running; rng++ {
				before := saved(original)
				copied.CopyFrom(original)
				want.NoError(t, loaded.Load([]byte(before)))
				next, ahead := playOn(copied, rng, 1), playOn(copied, rng, 12)
				if !reflect.DeepEqual(playOn(loaded, rng, 1), next) || !reflect.DeepEqual(playOn(loaded, rng, 12), ahead) {
					t.Fatalf("a loaded race and a copy part ways from %s", before)
				}
				want.Equal(t, "the original after its copy was played", saved(original), before)
				if !reflect.DeepEqual(playOn(original, rng, 1), next) {
					t.Fatalf("a copy parts ways with its original from %s", before)
				}
			}
		}
	})
}

type observation struct {
	features []float32
	legal    []engine.Action
	tags     []encoding.Tags
}

func observe(s *env.Series, view engine.View) observation {
	most := s.Catalog().MaxLegal()
	o := observation{make([]float32, len(s.Encoding().Features)), make([]engine.Action, most), make([]encoding.Tags, most)}
	count := s.NewObserver().Observe(view, o.features, o.legal, o.tags)
	o.legal, o.tags = o.legal[:count], o.tags[:count]
	return o
}

func everyDriver(s *env.Series) (drivers []env.Driver) {
	weights := nn.NewWeights(nn.ShapeFor(s.Encoding(), []int{32}))
	weights.Randomize(1)
	names := []string{"random", "cautious", "racer"}
	if s.Spec().Game == "formula" && len(s.Spec().Circuits) == 1 {
		names = append(names, "solver")
	}
	for _, e := range append(want.Must(agents.Open(s, names...)), trained.Entrant("policy", s, weights)) {
		drivers = append(drivers, e.NewDriver())
	}
	return drivers
}

func TestNothingHiddenShows(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		redrawn, again, drivers, changed := newRace(s), newRace(s), everyDriver(s), 0
		playRandomly(t, s, 1, 12, func(r engine.Race, rng *engine.RNG) {
			for _, seat := range []int{r.Seat(), rng.IntN(r.Cars())} {
				seed := rng.Uint64()
				r.View(seat).Imagine(redrawn, seed+1)
				want.NoError(t, redrawn.Check())
				if got, was := observe(s, redrawn.View(seat)), observe(s, r.View(seat)); !reflect.DeepEqual(got, was) {
					t.Errorf("seat %d saw %v, and after a redraw %v", seat, was, got)
				}
				for i, d := range drivers {
					if luck, same := engine.RNG(seed), engine.RNG(seed); seat == r.Seat() && r.Status() == engine.Running {
						want.Equal(t, fmt.Sprint("the choice of driver ", i), want.Must(d.Choose(redrawn.View(seat), &luck)), want.Must(d.Choose(r.View(seat), &same)))
					}
				}
				// Two races that look alike to the seat must be redrawn alike.
				before := saved(redrawn)
				redrawn.Determinize(seat, seed)
				r.View(seat).Imagine(again, seed)
				want.Equal(t, "a redraw of a redraw", saved(redrawn), saved(again))
				if saved(redrawn) != before {
					changed++
				}
			}
		})
		want.Above(t, "redraws change the state", changed, 0)
	})
}

func TestObservationsStayWithinTheirSpec(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		spec := s.Encoding()
		playRandomly(t, s, 2, 2, func(r engine.Race, _ *engine.RNG) {
			o := observe(s, r.View(r.Seat()))
			for i, v := range o.features {
				if !(v >= -8 && v <= 16) {
					t.Errorf("the feature %s is %v", spec.Features[i].Name, v)
				}
			}
			for i, tags := range o.tags {
				for c, column := range spec.Columns {
					if tags.At(c) > len(column.Values) || tags.At(0) == 0 {
						t.Errorf("%q has the tags %016x", r.Describe(o.legal[i]), tags)
					}
				}
			}
		})
	})
}

func TestScriptedDriversFinishEveryKindOfRace(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		names := slices.Repeat([]string{"racer", "cautious", "racer"}, 3)[:s.Seats()]
		field, race := want.Must(env.NewField(want.Must(agents.Open(s, names...)))), newRace(s)
		for _, setup := range setups(s, 2) {
			want.NoError(t, field.Race(race, setup))
			want.Equal(t, fmt.Sprintf("the status of %+v", setup), race.Status(), engine.Ended)
		}
	})
}

func TestAThousandGeneratedCircuitsOfEachGameRace(t *testing.T) {
	for _, spec := range []env.Spec{
		{Game: "heat", Rules: []string{"published", "summary"}, Garage: []string{"none", "mixed"}, Draft: []bool{false, true}, Weather: []bool{false, true}},
		{Game: "formula", Rules: []string{"published", "summary"}, Laps: 2},
	} {
		t.Run(spec.Game, func(t *testing.T) {
			t.Parallel()
			spec.Circuits, spec.Cars = []string{"random:1-1000"}, []int{6, 2, 4}
			s := want.Must(env.Open(spec))
			race, other := newRace(s), newRace(s)
			for n := range 1000 {
				setup := s.Setup(1, uint64(n))
				setup.Circuit = n
				want.NoError(t, race.Reset(setup))
				for rng := engine.RNG(n); race.Status() == engine.Running; {
					if rng.IntN(8) == 0 {
						want.NoError(t, race.Check())
					}
					if rng.IntN(400) == 0 {
						checkMask(t, race, other, maskOf(s, race))
						race.View(race.Seat()).Imagine(other, 1)
						want.NoError(t, other.Load([]byte(saved(other))))
					}
					want.NoError(t, race.Step(randomAction(race, &rng)))
				}
				// Under F12 a random driver is sent back to its pit so often that it may need the cap.
				if want.NoError(t, race.Check()); spec.Game != "formula" || setup.Rules == 0 {
					want.Equal(t, fmt.Sprint("the status on random:", n+1), race.Status(), engine.Ended)
				}
			}
		})
	}
}

func maskOf(s *env.Series, r engine.Race) []bool {
	mask := make([]bool, s.Catalog().Actions())
	for _, a := range r.Legal(nil) {
		mask[a] = true
	}
	return mask
}

func TestAUsedRaceResetsLikeANewOne(t *testing.T) {
	eachSeries(t, func(t *testing.T, s *env.Series) {
		used := newRace(s)
		for _, setup := range setups(s, 1) {
			fresh := newRace(s)
			want.NoError(t, errors.Join(used.Reset(setup), fresh.Reset(setup)))
			want.Equal(t, "the state", saved(used), saved(fresh))
			playOn(used, 1, 300)
		}
	})
}

func TestTheEngineAllocatesNothing(t *testing.T) {
	for _, spec := range []env.Spec{{Game: "heat"}, {Game: "formula"}, moduleSpecs["draft"], moduleSpecs["season"]} {
		s := want.Must(env.Open(spec))
		race, other, rng, legal := newRace(s), newRace(s), engine.RNG(1), make([]engine.Action, 0, s.Catalog().MaxLegal())
		want.Equal(t, fmt.Sprint("allocations in a race of ", spec), testing.AllocsPerRun(5, func() {
			for err := race.Reset(s.Setup(1, rng.Uint64())); err == nil && race.Status() == engine.Running; {
				race.View(race.Seat()).Imagine(other, 1)
				legal = race.Legal(legal[:0])
				err = race.Step(legal[rng.IntN(len(legal))])
			}
		}), 0)
	}
}

func TestAStateHoldsNoPointers(t *testing.T) {
	var check func(path string, typ reflect.Type)
	check = func(path string, typ reflect.Type) {
		switch kind := typ.Kind(); {
		case kind == reflect.Struct:
			for field := range typ.Fields() {
				check(path+"."+field.Name, field.Type)
			}
		case kind == reflect.Array:
			check(path, typ.Elem())
		case kind > reflect.Uint64:
			t.Errorf("%s is a %s", path, kind)
		}
	}
	for _, game := range env.Games() {
		state, _ := reflect.TypeOf(newRace(want.Must(env.Open(env.Spec{Game: game.Name()})))).Elem().FieldByName("state")
		check(game.Name(), state.Type.Elem())
	}
}

func TestLoadRefusesWhatIsNoSuchRace(t *testing.T) {
	heat, formula := want.Must(env.Open(env.Spec{})), want.Must(env.Open(env.Spec{Game: "formula"}))
	race, other := newRace(heat), newRace(formula)
	want.NoError(t, errors.Join(race.Reset(heat.Setup(1, 0)), other.Reset(formula.Setup(1, 0))))
	good := saved(race)
	for text, cause := range map[string]string{
		good[:len(good)/2]: "not a saved race",
		saved(other):       `"formula"`,
		replaceOnce(t, good, `"version":1`, `"version":2`): "format version 2",
		replaceOnce(t, good, `"engine":6`, `"engine":7`):   "gained or lost a card",
		replaceOnce(t, good, `"circuit":0`, `"circuit":9`): "the catalog lacks",
	} {
		want.Error(t, race.Load([]byte(text)), cause)
		want.Equal(t, "the race after a failed Load", saved(race), good)
	}
	want.Error(t, other.Load([]byte(replaceOnce(t, saved(other), `"lane":4`, `"lane":3`))), "shares 0/3")
}
