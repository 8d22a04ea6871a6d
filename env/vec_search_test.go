package env_test

import (
	"fmt"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestRolloutsDependOnlyOnTheView(t *testing.T) {
	for _, spec := range []env.Spec{{Cars: []int{9}}, {Garage: []string{"mixed"}, Expansions: []string{"all"}}, {Game: "formula"}} {
		series := want.Must(env.Open(spec))
		vec, seen := want.Must(env.NewVec(series, env.VecOptions{Races: 1})), series.NewBuffers(1)
		rollouts, out := want.Must(env.NewRollouts(series, env.RolloutOptions{Races: 3, Threads: 1})), series.NewBuffers(3)
		t.Cleanup(vec.Close)
		t.Cleanup(rollouts.Close)
		want.NoError(t, vec.Reset(1, seen))
		twin := series.Catalog().NewRaces(1)[0]
		for step := range 150 {
			race, seat := vec.Race(0), int(seen.Seats[0])
			race.View(seat).Imagine(twin, uint64(step))
			want.NoError(t, rollouts.Fill([]engine.View{race.View(seat), twin.View(seat), race.View(seat)}, []uint64{5, 5, 6}, out))
			state := func(row int) string { return string(want.Must(rollouts.Race(row).Save())) }
			want.Equal(t, fmt.Sprint("the copy of a race with other secrets, at step ", step), state(1), state(0))
			want.Equal(t, "what the seat sees of a copy", out.Rows(2, 3).Features, seen.Features)
			if state(2) == state(0) {
				t.Fatalf("step %d: two seeds gave the same redraw", step)
			}
			want.NoError(t, vec.Step(seen.Legal[step%int(seen.Counts[0]):][:1], seen))
		}
	}
}

func TestHeldOutRacesAreRefused(t *testing.T) {
	for _, game := range []string{"heat", "formula"} {
		open := func(circuit, rules string) *env.Series {
			return want.Must(env.Open(env.Spec{Game: game, Circuits: []string{circuit}, Rules: []string{rules}}))
		}
		want.NoError(t, open("wild:999999", "wild:999999").RefuseHeldOut())
		want.NoError(t, open("random:1000000", "published").RefuseHeldOut())
		want.Error(t, open("Wild: 999999-1000001", "published").RefuseHeldOut(), "wild:1000000", "held out")
		want.Error(t, open("wild:1", "wild:1000000").RefuseHeldOut(), "wild:1000000", "held out")
	}
}
