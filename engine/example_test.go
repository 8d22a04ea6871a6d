package engine_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// A race is played at random, written down, and played back.
func Example() {
	programme, err := configs.Open(heat.Game{}, configs.Selection{Circuits: []string{"usa"}, Rules: []string{"published"}})
	if err != nil {
		log.Fatal(err)
	}
	race, rng := engine.NewRecorder(programme.Catalog), engine.RNG(1)
	for err = race.Reset(engine.Setup{Cars: 2, Laps: 1, Seed: 1}); err == nil && race.Status() == engine.Running; {
		legal := race.Legal(nil)
		err = race.Step(legal[rng.IntN(len(legal))])
	}
	if err != nil {
		log.Fatal(err)
	}
	file, err := race.Replay([]string{"red", "blue"})
	if err != nil {
		log.Fatal(err)
	}
	replay, err := engine.ReadReplay(bytes.NewReader(file), []engine.Game{heat.Game{}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(replay.Drivers, replay.Race.Standing(0) == race.Standing(0))
	// Output: [red blue] true
}
