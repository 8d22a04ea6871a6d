package search

import (
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestThirtySixWorldsShowEveryThrowOfTheSeatsDice(t *testing.T) {
	d, race := openDriver(t, env.Spec{Game: "formula", Cars: []int{1}})
	world, throws := d.series.Catalog().NewRaces(1)[0], map[[2]int]int{}
	for number := range faces * faces {
		race.View(0).Imagine(world, evenSeed(5, 0, number))
		thrown := false
		world.Listen(func(event engine.Event) {
			if e := event.Detail.(formula.Event); e.Kind == formula.Threw && !thrown {
				throws[e.Dice]++
				thrown = true
			}
		})
		for !thrown {
			want.NoError(t, world.Step(want.Must(d.prior.Choose(world.View(0), nil))))
		}
	}
	want.Equal(t, "different first throws", len(throws), faces*faces)
}
