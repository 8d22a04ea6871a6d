package encoder_test

import (
	"cmp"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// A reader observes a series by name.
type reader struct {
	*env.Series
	observer *env.Observer
	features []float32
	legal    []engine.Action
	tags     []encoding.Tags
}

func newReader(spec env.Spec) *reader {
	spec.Encoding = cmp.Or(spec.Encoding, "heat-v5")
	s := want.Must(env.Open(spec))
	most := s.Catalog().MaxLegal()
	return &reader{s, s.NewObserver(), make([]float32, len(s.Encoding().Features)), make([]engine.Action, most), make([]encoding.Tags, most)}
}

func (r *reader) observe(view engine.View) {
	count := r.observer.Observe(view, r.features, r.legal[:cap(r.legal)], r.tags[:cap(r.tags)])
	r.legal, r.tags = r.legal[:count], r.tags[:count]
}

func (r *reader) feature(name string) int {
	i := slices.IndexFunc(r.Encoding().Features, func(f encoding.Feature) bool { return f.Name == name })
	return int(math.Round(float64(r.features[i] / r.Encoding().Features[i].Scale)))
}

// tagNames lists the tags of the ith legal action.
func (r *reader) tagNames(i int) (names string) {
	for c, column := range r.Encoding().Columns {
		if tag := r.tags[i].At(c); tag > 0 {
			names += column.Values[tag-1] + "; "
		}
	}
	return names
}

// Choose plays the last action that loses no time or, if that one leaves Heat uncooled, cools it all.
func (r *reader) Choose(view engine.View, _ *engine.RNG) (best engine.Action, _ error) {
	r.observe(view)
	best = -1
	for i := range r.tags {
		if strings.Contains(r.tagNames(i), "loses up to 0/") {
			best = r.legal[i]
		}
	}
	for _, a := range slices.Backward(r.legal) {
		if best < 0 && heat.Meaning(a).Verb == heat.Settle {
			best = a
		}
	}
	if best < 0 { // a cluttered hand
		return r.legal[0], nil
	}
	return best, nil
}

func (r *reader) race(t *testing.T, n uint64, driver env.Driver, visit func(*heat.View)) engine.Race {
	race, rng := r.Catalog().NewRaces(1)[0], engine.RNG(n)
	for want.NoError(t, race.Reset(r.Setup(1, n))); race.Status() == engine.Running; {
		view := race.View(race.Seat())
		visit(view.(*heat.View))
		want.NoError(t, race.Step(want.Must(driver.Choose(view, &rng))))
	}
	return race
}

func TestThePaceAloneDrivesAsWellAsRacer(t *testing.T) {
	for _, circuit := range []string{"usa", "japan", "spain", "south-africa"} {
		const races = 200
		r := newReader(env.Spec{Circuits: []string{circuit}, Cars: []int{1}})
		rounds := func(driver env.Driver) (mean float64) {
			for n := range uint64(races) {
				mean += float64(r.race(t, n, driver, func(*heat.View) {}).Standing(0).Rounds) / races
			}
			return mean
		}
		if paced, racer := rounds(r), rounds(want.Must(agents.Open(r.Series, "racer"))[0].NewDriver()); paced > racer+0.25 {
			t.Errorf("%s: %.2f rounds by the pace, and %.2f by racer", circuit, paced, racer)
		}
	}
}

func TestThePaceAloneBeatsRacerInTraffic(t *testing.T) {
	const races = 300
	r := newReader(env.Spec{})
	entrants := want.Must(agents.Open(r.Series, slices.Repeat([]string{"racer"}, 6)...))
	entrants[0] = env.Entrant{Name: "pace", NewDriver: func() env.Driver { return r }}
	field, race, wins := want.Must(env.NewField(entrants)), r.Catalog().NewRaces(1)[0], 0.0
	for n := range uint64(races) {
		if want.NoError(t, field.Race(race, r.Setup(1, n))); race.Standing(0).Place == 1 {
			wins++
		}
	}
	want.Above(t, "its share of the wins among six", wins/races, 0.25)
}

// A car's chance of a slipstream is a forecast, so the offers that follow must bear it out.
func TestTheChanceOfASlipstreamIsBorneOut(t *testing.T) {
	r := newReader(env.Spec{})
	var plays, offers [4]float64
	for n := range uint64(40) {
		bands := map[int]int{}
		r.race(t, n, r, func(v *heat.View) {
			band, isForecast := bands[v.Seat()]
			delete(bands, v.Seat())
			if v.Phase() == heat.Reacting && isForecast {
				if plays[band]++; v.Slipstreams(int(v.Car(v.Seat()).Distance)) != 0 {
					offers[band]++
				}
			}
			if a := want.Must(r.Choose(v, nil)); heat.Meaning(a).Verb == heat.Play && heat.Meaning(a).Cards.Count(heat.Stress) == 0 {
				_, chance, _ := strings.Cut(r.tagNames(slices.Index(r.legal, a)), "slipstream chance ")
				bands[v.Seat()] = int((chance + "0")[0] - '0')
			}
		})
	}
	want.Above(t, "the share of offers at the highest chance", offers[3]/plays[3], 0.66)
	want.Above(t, "the share of no offer at the lowest", 1-offers[0]/plays[0], 0.9)
}

// discardNothing drives as a reader does, but keeps every card.
type discardNothing struct{ *reader }

func (d discardNothing) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	if view.(*heat.View).Phase() == heat.Discarding {
		return view.Legal(nil)[0], nil
	}
	return d.reader.Choose(view, rng)
}

func TestThePlansDiscardsGainTime(t *testing.T) {
	const races = 150
	r := newReader(env.Spec{Cars: []int{1}})
	rounds := func(driver env.Driver) (mean float64) {
		for n := range uint64(races) {
			mean += float64(r.race(t, n, driver, func(*heat.View) {}).Standing(0).Rounds) / races
		}
		return mean
	}
	want.Above(t, "the rounds lost without them", rounds(discardNothing{r})-rounds(r), 0.3)
}

func TestThePlanCopesWithTheLimitsOfTheRules(t *testing.T) {
	for _, rules := range []string{
		"deck: {hand: 10, copies: 12}\ncooldown_by_gear: {1: 9, 2: 9, 3: 9, 4: 9}",
		"deck: {hand: 4, copies: 4, speed_cards: [9], starting_upgrades: []}\nslipstream: 0",
	} {
		path := filepath.Join(t.TempDir(), "limits.yaml")
		want.NoError(t, os.WriteFile(path, []byte("game: heat\n"+rules), 0o600))
		r := newReader(env.Spec{Rules: []string{path}, Circuits: []string{"usa"}, Cars: []int{2}, Laps: 1, MaxRounds: 30})
		want.Above(t, "the spaces driven", r.race(t, 0, r, func(*heat.View) {}).Standing(0).Distance, 0)
	}
}

func TestEveryRivalShowsItsGearAndEngine(t *testing.T) {
	r := newReader(env.Spec{Cars: []int{9}, Laps: 1})
	r.race(t, 0, r, func(v *heat.View) {
		r.observe(v)
		var shown, onTable []int
		for seat := range v.Cars() {
			if car := v.Car(seat); seat != v.Seat() {
				rank := string(rune('1' + len(shown)))
				shown = append(shown, 100*r.feature("rival_gear_"+rank)+r.feature("rival_engine_"+rank))
				onTable = append(onTable, 100*int(car.Gear)+int(car.Engine))
			}
		}
		slices.Sort(shown)
		slices.Sort(onTable)
		want.Equal(t, "gears and engines", shown, onTable)
	})
}

func TestTheGridSeesTheSurfacesAhead(t *testing.T) {
	// The pole is one space before space 0, and nearness counts down from 24.
	for circuit, expected := range map[string][]int{
		"usa": {0, 0, 0, 0, 0, 0}, "japan": {24 - 6, 6, 0, 0, 0, 0}, "spain": {0, 0, 24 - 17, 8, 0, 0}, "south-africa": {0, 0, 0, 0, 24 - 14, 3},
	} {
		r := newReader(env.Spec{Circuits: []string{circuit}, Cars: []int{1}})
		race := r.Catalog().NewRaces(1)[0]
		want.NoError(t, race.Reset(r.Setup(1, 0)))
		r.observe(race.View(0))
		var seen []int
		for _, kind := range []string{"flood", "tunnel", "gravel"} {
			seen = append(seen, r.feature(kind+"_ahead_near"), r.feature(kind+"_ahead_length"))
		}
		want.Equal(t, circuit, seen, expected)
	}
}

func TestTheOlderEncodingsFeaturesComeFirst(t *testing.T) {
	r := newReader(env.Spec{Season: "1961", Laps: 1})
	older := want.Must(r.WithEncoding("heat-modules-v1"))
	observer, features := older.NewObserver(), make([]float32, len(older.Encoding().Features))
	for n := range uint64(3) {
		r.race(t, n, want.Must(agents.Open(r.Series, "random"))[0].NewDriver(), func(v *heat.View) {
			observer.Observe(v, features, r.legal[:cap(r.legal)], r.tags[:cap(r.tags)])
			r.observe(v)
			want.Equal(t, "features", r.features[:len(features)], features)
		})
	}
}

// The deals are worked out for hands of up to ten cards.
func TestTheRulesAllowNoLargerHandThanThePlanDoes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.yaml")
	want.NoError(t, os.WriteFile(path, []byte("game: heat\ndeck: {hand: 11, copies: 12}"), 0o600))
	_, err := env.Open(env.Spec{Rules: []string{path}})
	want.Equal(t, "it is refused", err != nil && strings.Contains(err.Error(), "deck.hand"), true)
}

func TestTheGaragesChoicesHaveAPace(t *testing.T) {
	r := newReader(env.Spec{Season: "1963", Laps: 1})
	random, seen := want.Must(agents.Open(r.Series, "random"))[0].NewDriver(), map[heat.Verb]bool{}
	for n := range uint64(60) {
		r.race(t, n, random, func(v *heat.View) {
			r.observe(v)
			paced := []heat.Verb{heat.Draft, heat.Swap, heat.Discard, heat.Refresh}
			if heat.Meaning(r.legal[0]).Verb == heat.Settle { // A salvage is timed beside a move.
				paced = append(paced, heat.Salvage)
			}
			for i, a := range r.legal {
				m := heat.Meaning(a)
				if !slices.Contains(paced, m.Verb) {
					continue
				}
				names := r.tagNames(i)
				if seen[m.Verb] = true; !strings.Contains(names, "loses") {
					t.Fatalf("%s has only the tags %s", v.Describe(a), names)
				}
			}
		})
	}
	want.Equal(t, "the verbs met", len(seen), 5)
}
