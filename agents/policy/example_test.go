package policy_test

import (
	"fmt"
	"log"

	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
)

// A race of two champions, with what they thought of it. The path of a checkpoint or a run folder loads in the same way.
func Example() {
	series, err := env.Open(env.Spec{Circuits: []string{"oval"}, Cars: []int{2}})
	if err != nil {
		log.Fatal(err)
	}
	champion, err := policy.Load(series, policy.Champion)
	if err != nil {
		log.Fatal(err)
	}
	evaluator, race := champion.NewEvaluator(), series.Catalog().NewRaces(1)[0]
	var lastChance [2]float32
	for err = race.Reset(series.Setup(1, 0)); err == nil && race.Status() == engine.Running; {
		var advice policy.Advice
		if advice, err = evaluator.Advise(race.View(race.Seat())); err == nil {
			lastChance[race.Seat()] = advice.Win
			err = race.Step(advice.Best())
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	favourite := 0
	if lastChance[1] > lastChance[0] {
		favourite = 1
	}
	fmt.Println("the favourite at the last turn came in place", race.Standing(favourite).Place)
	// Output: the favourite at the last turn came in place 1
}
