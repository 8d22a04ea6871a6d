package encoder_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func newFieldReader(spec env.Spec) *reader {
	spec.Encoding = "heat-v6"
	return newReader(spec)
}

func (r *reader) script(name string) env.Driver {
	return want.Must(agents.Open(r.Series, name))[0].NewDriver()
}

// quarry has gravel on the outside of every space but the grid's.
func quarry(t *testing.T) env.Spec {
	t.Helper()
	path := filepath.Join(t.TempDir(), "quarry.yaml")
	want.NoError(t, os.WriteFile(path, []byte(`game: heat
id: quarry
spaces: 50
laps: 2
heat: 6
stress: 3
corners: [{at: 14, limit: 2}, {at: 26, limit: 6}, {at: 40, limit: 3}]
gravel: {outside: [[4, 45]]}
`), 0o600))
	return env.Spec{Circuits: []string{path}}
}

func TestWithoutGravelV6OnlyAddsToV5(t *testing.T) {
	spec := env.Spec{Season: "1961", Laps: 1}
	r, older := newFieldReader(spec), newReader(spec)
	for n := range uint64(3) {
		r.race(t, n, r.script("random"), func(v *heat.View) {
			r.observe(v)
			older.observe(v)
			want.Equal(t, "features", r.features[:len(older.features)], older.features)
			for i := range r.legal {
				names := slices.DeleteFunc(strings.Split(r.tagNames(i), "; "), func(name string) bool {
					return strings.HasSuffix(name, " ahead") && !strings.Contains(name, encoding.Refines)
				})
				for j := range names {
					names[j], _, _ = strings.Cut(names[j], encoding.Refines)
				}
				want.Equal(t, "tags", strings.Join(names, "; "), older.tagNames(i))
			}
		})
	}
}

func TestAPlayPaysForTheGravelBesideARival(t *testing.T) {
	spec := quarry(t)
	r, blind := newFieldReader(spec), newReader(spec)
	var gap, plays [2]int // with no car ahead, and with some
	for n := range uint64(20) {
		r.race(t, n, r, func(v *heat.View) {
			if r.observe(v); v.Phase() == heat.Playing && v.Car(v.Seat()).Lane == 0 {
				blind.observe(v)
				follows := min(r.feature("rivals_ahead"), 1)
				gap[follows], plays[follows] = gap[follows]+blind.feature("planned_luck")-r.feature("planned_luck"), plays[follows]+1
			}
		})
	}
	want.Above(t, "the leader's plays", plays[0], 0)
	want.Equal(t, "what it costs the leader", gap[0], 0)
	want.Above(t, "the sixteenths of a round that it costs a follower", float64(gap[1])/float64(plays[1]), 0.05)
}

func TestTheGridSeesTheRoadFarAhead(t *testing.T) {
	spec := quarry(t)
	spec.Cars = []int{1}
	r := newFieldReader(spec)
	race := r.Catalog().NewRaces(1)[0]
	want.NoError(t, race.Reset(r.Setup(1, 0)))
	r.observe(race.View(0))
	// The pole is one space before space 0, so it sees up to space 8 of the second lap.
	for name, expected := range map[string]int{
		"far_corners": 3, "far_hairpins": 2, "far_surface_outside_gravel": 42 + 5, "far_surface_race_line_gravel": 0, "outside_gravel_ahead_near": 24 - 5,
	} {
		want.Equal(t, name, r.feature(name), expected)
	}
}

func TestTheFieldsFormShowsByMidRace(t *testing.T) {
	r := newFieldReader(env.Spec{Circuits: []string{"usa"}})
	rates := func(driver env.Driver) (all []int) {
		for n := range uint64(10) {
			r.race(t, n, driver, func(v *heat.View) {
				if v.Round() == 8 && v.Phase() == heat.Playing {
					r.observe(v)
					all = append(all, r.feature("field_loss_rate"))
				}
			})
		}
		return all
	}
	want.Below(t, "the worst field of planners, beside the best of cautious drivers", slices.Max(rates(r)), slices.Min(rates(r.script("cautious"))))
}

// The queue is a forecast, so the next round's order must bear it out.
func TestTheQueueIsBorneOut(t *testing.T) {
	r := newFieldReader(env.Spec{})
	var plays, ahead [2]float64 // with none forecast, and with four
	for n := range uint64(40) {
		forecast := map[int]int{}
		r.race(t, n, r, func(v *heat.View) {
			if v.Phase() != heat.Playing {
				return
			}
			if band, isForecast := forecast[v.Seat()]; isForecast {
				plays[band]++
				for seat := range v.Cars() {
					if gap := v.Car(seat).Distance - v.Car(v.Seat()).Distance; gap > 0 && gap <= 10 {
						ahead[band]++
					}
				}
			}
			delete(forecast, v.Seat())
			a := want.Must(r.Choose(v, nil))
			if names := r.tagNames(slices.Index(r.legal, a)); !strings.Contains(names, " ahead;") {
				forecast[v.Seat()] = 0
			} else if strings.Contains(names, "4 cars ahead") {
				forecast[v.Seat()] = 1
			}
		})
	}
	want.Below(t, "the cars ahead where none was forecast", ahead[0]/plays[0], 1)
	want.Above(t, "where four were", ahead[1]/plays[1], 3)
}
