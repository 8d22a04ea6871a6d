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

// The champion depends on every number. If this fails, the change needs a new version, beside this one.
func TestV3KeepsItsMeaning(t *testing.T) {
	s := want.Must(env.Open(env.Spec{
		Game: "formula", Encoding: "formula-v3", Circuits: []string{"classic", "wild:1-4"}, Rules: []string{"summary", "wild:1-4"}, Cars: []int{6, 2, 1}, MaxRounds: 60,
	}))
	h, race, observer, most := sha256.New(), s.Catalog().NewRaces(1)[0], s.NewObserver(), s.Catalog().MaxLegal()
	features, legal, tags := make([]float32, len(s.Encoding().Features)), make([]engine.Action, most), make([]encoding.Tags, most)
	fmt.Fprint(h, *s.Encoding())
	for n := range uint64(12) {
		rng := engine.RNG(n)
		for want.NoError(t, race.Reset(s.Setup(1, n))); race.Status() == engine.Running; {
			observer.Observe(race.View(rng.IntN(race.Cars())), features, legal, tags) // a seat that waits has a view too
			fmt.Fprint(h, features)
			count := observer.Observe(race.View(race.Seat()), features, legal, tags)
			fmt.Fprint(h, features, tags[:count])
			want.NoError(t, race.Step(legal[max(rng.IntN(count), rng.IntN(count))]))
		}
	}
	want.Equal(t, "the digest", fmt.Sprintf("%.8x", h.Sum(nil)), "1942e0db2251ff3a")
}

func TestTheLanesOfAMoveSayHowFarFromTheMiddleTheyEnd(t *testing.T) {
	s := want.Must(env.Open(env.Spec{Game: "formula", Encoding: "formula-v3", Circuits: []string{"classic", "wild:1-3"}, Cars: []int{1}, Laps: 1}))
	race, observer, most, columns := s.Catalog().NewRaces(1)[0], s.NewObserver(), s.Catalog().MaxLegal(), s.Encoding().Columns
	features, legal, tags := make([]float32, len(s.Encoding().Features)), make([]engine.Action, most), make([]encoding.Tags, most)
	seen, width := map[int]bool{}, len(columns)-1
	for n := range uint64(4) {
		for want.NoError(t, race.Reset(s.Setup(1, n))); race.Status() == engine.Running; want.NoError(t, race.Step(legal[0])) {
			v := race.View(0).(*formula.View)
			observer.Observe(v, features, legal, tags)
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
