package env_test

import (
	"fmt"
	"log"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
)

// One learner in seat 0 against two Legends.
func ExampleEnv() {
	series, err := env.Open(env.Spec{Game: "heat", Circuits: []string{"usa"}, Cars: []int{3}})
	if err != nil {
		log.Fatal(err)
	}
	rivals, err := agents.Open(series, "legend", "legend")
	if err != nil {
		log.Fatal(err)
	}
	e, err := env.New(series, env.Options{Entrants: append([]env.Entrant{{}}, rivals...)})
	if err != nil {
		log.Fatal(err)
	}
	step, err := e.Reset(1, 0)
	for err == nil && !step.Terminated && !step.Truncated {
		step, err = e.Step(step.Legal[0]) // a policy would read step.Features and step.Tags
	}
	fmt.Println("place", e.Race().Standing(0).Place, "reward", step.Rewards[0], "error", err)
	// Output: place 3 reward -1 error <nil>
}

// Random self-play in 256 races at once.
func ExampleVec() {
	series, err := env.Open(env.Spec{Game: "formula", Laps: 1})
	if err != nil {
		log.Fatal(err)
	}
	const races = 256
	vec, err := env.NewVec(series, env.VecOptions{Races: races})
	if err != nil {
		log.Fatal(err)
	}
	defer vec.Close()

	out, actions, rng := series.NewBuffers(races), make([]engine.Action, races), engine.RNG(1)
	err = vec.Reset(1, out)
	for err == nil && !out.Terminated[0] {
		for row, count := range out.Counts {
			actions[row] = out.Legal[row*series.Catalog().MaxLegal()+rng.IntN(int(count))]
		}
		err = vec.Step(actions, out)
	}
	for seat, standing := range out.FinalStandings[:engine.MaxCars] {
		if standing.Place == 1 {
			fmt.Println("the winner of the first race got", out.Rewards[seat], "error", err)
		}
	}
	// Output: the winner of the first race got 1 error <nil>
}
