package env_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// Checkpoints depend on every number of their encoding. If this fails, the
// change needs a new version of the encoding, beside the old one.
func TestEncodingsKeepTheirMeaning(t *testing.T) {
	// Random play must meet the same positions as when the digests were taken, which was before these corrections.
	uncorrected := func(base string) string {
		path := filepath.Join(t.TempDir(), base+".yaml")
		want.NoError(t, os.WriteFile(path, []byte("game: heat\nbase: "+base+`
press_counts_chicane_once: false
draft_before_weather: false
cool_to_pay: false
late_legend_card: false
slipstream_over_finish: false
adrenaline_first: false
`), 0o600))
		return path
	}
	for digest, spec := range map[string]env.Spec{
		"heat-v1 455b0a93c37cf62c": {}, "formula-v1 67bcb28bf30c7291": {Game: "formula"}, "heat-modules-v1 8165ec3ba020aed1": {Season: "1963"},
		"heat-v5 054c61213b7045fc":            {Season: "1965", Expansions: []string{"all"}},
		"heat-v6 ab9e2c0d7e80af49":            {Circuits: []string{"south-africa", "wild:1-3"}, Garage: []string{"mixed"}, Encoding: "heat-v6"},
		"formula-planned-v1 1cbc5638c944585d": {Game: "formula", Encoding: "formula-planned-v1"},
	} {
		t.Run(digest, func(t *testing.T) {
			spec.Rules, spec.Cars, spec.Laps = []string{"published", "summary"}, []int{6, 2}, 2
			if spec.Game == "" {
				spec.Rules = []string{uncorrected("published"), uncorrected("summary")}
			}
			s := want.Must(env.Open(spec))
			h := sha256.New()
			fmt.Fprint(h, *s.Encoding())
			race := newRace(s)
			for n := range uint64(16) {
				setup, rng := s.Setup(1, n), engine.RNG(n)
				setup.Pilots[1].Legend = spec.Game == "" && n%5 == 4
				for want.NoError(t, race.Reset(setup)); race.Status() == engine.Running; want.NoError(t, race.Step(randomAction(race, &rng))) {
					if rng.IntN(4) == 0 {
						fmt.Fprint(h, observe(s, race.View(race.Seat())))
					}
				}
			}
			want.Equal(t, "name and digest", fmt.Sprintf("%s %.8x", s.Encoding().Name, h.Sum(nil)), digest)
		})
	}
}

func TestEveryFeatureAndActionHasItsOwnName(t *testing.T) {
	for _, spec := range []env.Spec{{Game: "heat"}, {Game: "formula"}, {Season: "1961"}, {Season: "1966", Encoding: "heat-v6"}, {Game: "formula", Encoding: "formula-planned-v1"}} {
		s := want.Must(env.Open(spec))
		names := slices.Clone(s.Encoding().Actions)
		want.Equal(t, "named actions", len(names), s.Catalog().Actions())
		for _, f := range s.Encoding().Features {
			names = append(names, "feature "+f.Name)
		}
		slices.Sort(names)
		want.Equal(t, "different names", len(slices.Compact(slices.Clone(names))), len(names))
	}
}

// tagsOf names the tags of the legal action with a description.
func tagsOf(s *env.Series, r engine.Race, action string) (names []string) {
	o := observe(s, r.View(r.Seat()))
	tags := o.tags[slices.IndexFunc(o.legal, func(a engine.Action) bool { return r.Describe(a) == action })]
	for c, column := range s.Encoding().Columns {
		if tag := tags.At(c); tag > 0 {
			names = append(names, column.Name+": "+column.Values[tag-1])
		}
	}
	return names
}

func TestTagsSayWhatAnActionLeadsTo(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Circuits: []string{"italy"}, Cars: []int{1}}))
	race := newRace(s)
	offers := func(name string) bool {
		return slices.ContainsFunc(race.Legal(nil), func(a engine.Action) bool { return race.Describe(a) == name })
	}
	for n := uint64(0); !offers("play 3 4 5") || observe(s, race.View(0)).features[7] > 0; n++ { // no Heat in hand
		want.NoError(t, race.Reset(s.Setup(1, n)))
	}
	// From -1 to 11, over the line before 10 at 7 too fast, with 5 Heat left after the shift.
	want.Equal(t, "heat", tagsOf(s, race, "play 3 4 5"), []string{
		"verb: gear 3 with 0 Stress", "cards_2_3: plays 0 and 1", "cards_4_5: plays 1 and 1", "landing: +1 from the corner",
		"risk: spin chance 5 of 5", "engine: 0 left", "onward: gear 3, 8 to the next corner",
	})

	s = want.Must(env.Open(env.Spec{Game: "formula", Cars: []int{1}}))
	race = newRace(s)
	want.NoError(t, race.Reset(s.Setup(1, 0)))
	for _, name := range []string{"speed 3 to 3/3", "no card", "speed 4 to 7/3", "no card"} {
		for _, a := range race.Legal(nil) {
			if race.Describe(a) == name {
				want.NoError(t, race.Step(a))
				break
			}
		}
	}
	want.Equal(t, "two over", tagsOf(s, race, "speed 6 to 13/4 by 11/4")[:2], []string{"verb: speed 6", "corners: 0 at 1 over and 1 at 2 over"})
	want.Equal(t, "three over", tagsOf(s, race, "speed 6 to 13/4 by 11/3")[:2], []string{"verb: speed 6", "corners: leaves the track"})
	want.Equal(t, "braking", tagsOf(s, race, "speed 1 to 8/3")[:2], []string{"verb: speed 1", "braking: drop of 3"})
}

func TestModuleTagsAllowForSymbols(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Circuits: []string{"italy"}, Garage: []string{"advanced"}, Cars: []int{1}}))
	race, n := newRace(s), uint64(0)
	for ; !slices.ContainsFunc(race.Legal(nil), func(a engine.Action) bool { return race.Describe(a) == "play 2 3 wings_6" }); n++ {
		want.NoError(t, race.Reset(s.Setup(1, n)))
	}
	// From -1 to 10, where the wings raise the limit of 5 to 8. Shift, wings and corner take all six Heat.
	want.Equal(t, "tags", tagsOf(s, race, "play 2 3 wings_6")[:7], []string{
		"verb: gear 3 with 0 Stress", "cards_0_1: 0 up to speed 1, with limit", "cards_2_3: plays 1 and 1", "cards_4_5: 0 of 4 and 1 faster, with no trait",
		"landing: +0 from the corner", "risk: owes 3", "engine: 0 left",
	})
}

func TestASeriesTakesThePlainestEncodingThatCanExpressIt(t *testing.T) {
	plain, wet := want.Must(env.Open(env.Spec{})), want.Must(env.Open(env.Spec{Weather: []bool{false, true}}))
	want.Equal(t, "encodings", []string{plain.Encoding().Name, wet.Encoding().Name}, "[heat-v1 heat-modules-v1]")
	_, err := wet.WithEncoding("heat-v1")
	want.Error(t, err, "heat-v1 cannot express weather")

	// The larger encoding sees the plain game as the smaller one does.
	wide, shared := want.Must(plain.WithEncoding("heat-modules-v1")), len(plain.Encoding().Features)
	playRandomly(t, plain, 1, 3, func(r engine.Race, _ *engine.RNG) {
		want.Equal(t, "features", observe(wide, r.View(r.Seat())).features[:shared], observe(plain, r.View(r.Seat())).features)
	})
}

func TestPlannedTimesLeadALoneCarAlongTheBestLine(t *testing.T) {
	rules := filepath.Join(t.TempDir(), "no-cards.yaml")
	want.NoError(t, os.WriteFile(rules, []byte("game: formula\ntactics_dealt: 0\n"), 0o600))
	plain := want.Must(env.Open(env.Spec{Game: "formula", Rules: []string{rules}, Cars: []int{1}}))
	const (
		races, paceColumn = 200, 3
		optimum           = 53.38 // of classic without pit stops
	)
	// following is the mean turns of a driver that takes the fastest of the moves that lose least.
	following := func(s *env.Series) (turns float64) {
		race := newRace(s)
		for n := range uint64(races) {
			for want.NoError(t, race.Reset(s.Setup(1, n))); race.Status() == engine.Running; {
				o, best := observe(s, race.View(0)), 0
				for i, tags := range o.tags {
					if tags.At(paceColumn) <= o.tags[best].At(paceColumn) {
						best = i
					}
				}
				want.NoError(t, race.Step(o.legal[best]))
			}
			turns += float64(race.Standing(0).Rounds) / races
		}
		return turns
	}
	planned, priced := following(want.Must(plain.WithEncoding("formula-planned-v1"))), following(plain)
	t.Logf("%.2f turns by the plan, and %.2f by a fixed price", planned, priced)
	want.Below(t, "the plan is near the optimum, and beats a fixed price", planned, optimum+0.25)
	want.Below(t, "the plan is near the optimum, and beats a fixed price", planned, priced)
}
