package train_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/train"
)

// briefRecipe is Heat's default, cut short.
func briefRecipe() train.Recipe {
	recipe, err := train.DefaultRecipe("heat")
	if err != nil {
		log.Fatal(err)
	}
	recipe.Steps, recipe.Threads = 8192, 1
	recipe.Score.Races, recipe.Score.FinalRaces = 0, 0
	return recipe
}

// runInScratch trains in a new folder, which remove takes away.
func runInScratch(recipe train.Recipe) (result train.Result, remove func()) {
	dir, err := os.MkdirTemp("", "run")
	if err == nil {
		result, err = train.Run(context.Background(), recipe, train.Options{Dir: dir})
	}
	if err != nil {
		log.Fatal(err)
	}
	return result, func() { _ = os.RemoveAll(dir) }
}

func ExampleRun() {
	recipe, err := train.DefaultRecipe("heat")
	if err != nil {
		log.Fatal(err)
	}
	recipe.Time, recipe.Steps, recipe.Threads = 0, 16384, 1
	recipe.Score.Races, recipe.Score.FinalRaces = 6, 0

	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	result, err := train.Run(context.Background(), recipe, train.Options{Dir: dir})
	fmt.Println(result.Steps, filepath.Base(result.Checkpoint), err, os.RemoveAll(dir))
	// Output: 16384 latest.safetensors <nil> <nil>
}

// A reward of your own says what a seat has earned so far. This one pays for being near the leader.
func ExampleRun_reward() {
	recipe := briefRecipe()
	recipe.Reward.Extra = func(race engine.Race, seat int) float64 {
		leader := 0
		for other := range race.Cars() {
			leader = max(leader, race.Standing(other).Distance)
		}
		return 0.05 * float64(race.Standing(seat).Distance-leader)
	}
	result, remove := runInScratch(recipe)
	defer remove()
	fmt.Println(result.Finished)
	// Output: true
}

// Features of your own make a new encoding.
func ExampleRun_features() {
	err := env.Extend(env.Extension{
		Name: "heat-hand-v1", Base: "heat-v1",
		Features: []encoding.Feature{{Name: "cards in hand that cannot be discarded", Scale: 1. / 7}},
		Encode: func(view engine.View, features []int8) {
			hand, _, _ := view.(*heat.View).Piles()
			features[0] = int8(hand.Count(heat.Heat) + hand.Count(heat.Stress))
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	recipe := briefRecipe()
	recipe.Encoding = "heat-hand-v1"
	result, remove := runInScratch(recipe)
	defer remove()

	series, err := env.Open(env.Spec{Game: "heat"})
	if err != nil {
		log.Panic(err)
	}
	learned, err := policy.Load(series, result.Checkpoint)
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(learned.Encoding)
	// Output: heat-hand-v1
}

// firstChoice is a driver that takes the first legal action.
type firstChoice struct{ legal []engine.Action }

func (d *firstChoice) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	d.legal = view.Legal(d.legal[:0])
	return d.legal[0], nil
}

// A driver of your own can fill seats in a league, and be scored against.
func ExampleRun_league() {
	recipe := briefRecipe()
	recipe.Drivers = map[string]train.Opener{"mine": func(*env.Series) (env.Entrant, error) {
		return env.Entrant{Name: "mine", NewDriver: func() env.Driver { return new(firstChoice) }}, nil
	}}
	recipe.League = []train.Field{{Share: 3}, {Against: []string{"mine", "racer"}}}
	recipe.Score.FinalAgainst, recipe.Score.FinalRaces = []string{"mine"}, 12
	result, remove := runInScratch(recipe)
	defer remove()
	fmt.Println(result.Scores[0].Races, "races against", result.Scores[0].Against)
	// Output: 12 races against mine
}
