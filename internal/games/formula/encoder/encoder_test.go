package encoder_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// observing returns a function that observes a view. What that returns holds until its next call.
func observing(s *env.Series) func(engine.View) ([]float32, []engine.Action, []encoding.Tags) {
	observer, most := s.NewObserver(), s.Catalog().MaxLegal()
	features, legal, tags := make([]float32, len(s.Encoding().Features)), make([]engine.Action, most), make([]encoding.Tags, most)
	return func(v engine.View) ([]float32, []engine.Action, []encoding.Tags) {
		count := observer.Observe(v, features, legal, tags)
		return features, legal[:count], tags[:count]
	}
}

// Trained networks depend on every number. If this fails, the change needs a new version, beside these.
func TestTheEncodingsKeepTheirMeaning(t *testing.T) {
	want.Equal(t, "formula-v3's digest", digest(t, "formula-v3"), "1942e0db2251ff3a")
	want.Equal(t, "formula-v4's digest", digest(t, "formula-v4"), "d7ae99ea1a652350")
}

func digest(t *testing.T, name string) string {
	s := want.Must(env.Open(env.Spec{
		Game: "formula", Encoding: name, Circuits: []string{"classic", "wild:1-4"}, Rules: []string{"summary", "wild:1-4"}, Cars: []int{6, 2, 1}, MaxRounds: 60,
	}))
	h, race, observe := sha256.New(), s.Catalog().NewRaces(1)[0], observing(s)
	fmt.Fprint(h, *s.Encoding())
	for n := range uint64(12) {
		rng := engine.RNG(n)
		for want.NoError(t, race.Reset(s.Setup(1, n))); race.Status() == engine.Running; {
			features, _, _ := observe(race.View(rng.IntN(race.Cars()))) // a seat that waits has a view too
			fmt.Fprint(h, features)
			features, legal, tags := observe(race.View(race.Seat()))
			fmt.Fprint(h, features, tags)
			want.NoError(t, race.Step(legal[max(rng.IntN(len(legal)), rng.IntN(len(legal)))]))
		}
	}
	return fmt.Sprintf("%.8x", h.Sum(nil))
}

func TestMovesSayHowFarFromTheFavouriteTheyEnd(t *testing.T) {
	// Without cards a move ends where its route does, unless it spins.
	rules := filepath.Join(t.TempDir(), "rules.yaml")
	want.NoError(t, os.WriteFile(rules, []byte("game: formula\ntactics_dealt: 0\n"), 0o600))
	s := want.Must(env.Open(env.Spec{Game: "formula", Encoding: "formula-v4", Rules: []string{rules}, Laps: 1}))
	race, observe, spec := s.Catalog().NewRaces(1)[0], observing(s), s.Encoding()
	endRows := slices.IndexFunc(spec.Features, func(f encoding.Feature) bool { return f.Name == "end_rows" })
	levels, seen := []string{"3 rows short", "2 rows short", "1 row short", "", "1 row on", "2 rows on", "3 rows on"}, map[string]bool{}
	const braking, corners = 1, 2
	for want.NoError(t, race.Reset(s.Setup(1, 0))); race.Status() == engine.Running; {
		v := race.View(race.Seat()).(*formula.View)
		features, legal, tags := observe(v)
		favourite := int(v.Car(v.Seat()).Distance) + int(features[endRows]/spec.Features[endRows].Scale)
		for i, o := range v.Options() {
			if tags[i].At(corners) != 0 {
				continue
			}
			name := slices.Concat([]string{""}, spec.Columns[braking].Values)[tags[i].At(braking)]
			level := levels[3+max(-3, min(int(o.Route.End.Distance)-favourite, 3))]
			if seen[level] = true; !strings.HasSuffix(name, level) || level == "" && strings.Contains(name, " row") {
				t.Fatalf("%s is %q, where the favourite ends at %d", v.Describe(o.Action), name, favourite)
			}
		}
		want.NoError(t, race.Step(legal[len(legal)/2]))
	}
	want.Equal(t, "the levels met", len(seen), len(levels))
}

func TestTheLanesOfAMoveSayHowFarFromTheMiddleTheyEnd(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Game: "formula", Encoding: "formula-v3", Circuits: []string{"classic", "wild:1-3"}, Cars: []int{1}, Laps: 1}))
	race, observe, columns := s.Catalog().NewRaces(1)[0], observing(s), s.Encoding().Columns
	seen, width := map[int]bool{}, len(columns)-1
	for n := range uint64(4) {
		for want.NoError(t, race.Reset(s.Setup(1, n))); race.Status() == engine.Running; want.NoError(t, race.Step(race.Legal(nil)[0])) {
			v := race.View(0).(*formula.View)
			_, _, tags := observe(v)
			for i, o := range v.Options() {
				if tags[i].At(width) == 0 || o.Route.End.Where != formula.OnTrack {
					continue
				}
				row, name := v.Track().Rows[v.Track().Row(int(o.Route.End.Distance)+1)], columns[width].Values[tags[i].At(width)-1]
				isRoad := func(c rune) bool { return c != '#' }
				middle := float64(strings.IndexFunc(row, isRoad)+strings.LastIndexFunc(row, isRoad)) / 2
				off := strings.Count(name, "off the middle") + strings.Count(name, "further")
				want.Equal(t, name, off, min(int(math.Abs(float64(o.Route.End.Lane)-middle)), 2))
				seen[off] = true
			}
		}
	}
	want.Equal(t, "the distances met", len(seen), 3)
}
