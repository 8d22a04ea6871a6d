package encoder_test

import (
	"crypto/sha256"
	"fmt"
	"math"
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

// The champion depends on every number. If this fails, the change needs a new version, beside this one.
func TestV3KeepsItsMeaning(t *testing.T) {
	s := want.Must(env.Open(env.Spec{
		Game: "formula", Encoding: "formula-v3", Circuits: []string{"classic", "wild:1-4"}, Rules: []string{"summary", "wild:1-4"}, Cars: []int{6, 2, 1}, MaxRounds: 60,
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
	want.Equal(t, "the digest", fmt.Sprintf("%.8x", h.Sum(nil)), "1942e0db2251ff3a")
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
