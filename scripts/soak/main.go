// Command soak races every preset, module and expansion with every size of field, and checks the invariants after each step.
//
//	go run ./scripts/soak [-steps 100000000] [-game heat]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
)

func specs(game engine.Game) (all []env.Spec) {
	both, cars := []bool{false, true}, []int{}
	for n := game.MostCars(); n > 0; n-- {
		cars = append(cars, n)
	}
	plain := env.Spec{Game: game.Name(), Circuits: append(configs.Circuits(game), "random:1-12", "wild:1-24"), Rules: configs.Presets(game), Cars: cars}
	house := plain
	house.Circuits, house.Rules = []string{"wild:25-64"}, []string{"wild:1-40"}
	if all = append(all, plain, house); game.Name() == "heat" {
		weather, garage, options := plain, plain, plain
		weather.Weather = []bool{true}
		garage.Garage, garage.Draft, garage.Weather = heat.Garages()[1:], both, both
		options.Rules, options.Weather = []string{"checkpoints/heat-options.yaml"}, both
		all = append(all, weather, garage, options)
	}
	for _, season := range configs.Seasons(game) {
		all = append(all, env.Spec{Game: game.Name(), Season: season, Rules: plain.Rules, Expansions: []string{"all"}, Draft: both, Cars: cars})
	}
	return all
}

func main() {
	steps, seed := flag.Int("steps", 1e8, "steps in all"), flag.Uint64("seed", 1, "decides the races")
	only := flag.String("game", "", "the one game to race")
	flag.Parse()
	var all []env.Spec
	for _, game := range env.Games() {
		if *only == "" || *only == game.Name() {
			all = append(all, specs(game)...)
		}
	}
	if len(all) == 0 {
		log.Fatalf("there is no game %q", *only)
	}
	workers, ctx := errgroup.WithContext(context.Background())
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, spec := range all {
		workers.Go(func() error { return soak(ctx, spec, engine.Derive(*seed, "soak", uint64(i)), *steps/len(all)) })
	}
	if err := workers.Wait(); err != nil {
		log.Fatal(err)
	}
	fmt.Println("No invariant broke in", *steps, "steps.")
}

func soak(ctx context.Context, spec env.Spec, seed uint64, steps int) error {
	// Observing costs several times what a step does, so it is sampled.
	const observeEvery = 16
	series, err := env.Open(spec)
	if err == nil {
		encodings := env.Encodings(series.Catalog().Game())
		series, err = series.WithEncoding(encodings[len(encodings)-1].Name)
	}
	if err != nil {
		return err
	}
	// Random play finds the odd corners of the rules, and careful play the end of the race.
	drivers, err := agents.Open(series, "random", "cautious", "automa:3")
	if err != nil {
		return err
	}
	var (
		race, rng = series.Catalog().NewRaces(1)[0], engine.RNG(seed)
		observer  = series.NewObserver()
		features  = make([]float32, len(series.Encoding().Features))
		legal     = make([]engine.Action, series.Catalog().MaxLegal())
		tags      = make([]encoding.Tags, len(legal))
		players   = []env.Driver{drivers[0].NewDriver(), drivers[1].NewDriver()}
		pilots    = []engine.Pilot{{}, {}, drivers[2].Pilot, {Legend: spec.Game == "heat"}}
	)
	for n := uint64(0); steps > 0 && ctx.Err() == nil; n++ {
		setup, care := series.Setup(seed, n), rng.IntN(5)
		if setup.Cars > 1 {
			setup.Pilots[setup.Cars-1] = pilots[rng.IntN(len(pilots))]
		}
		for err = race.Reset(setup); err == nil && race.Status() == engine.Running; steps-- {
			view, player := race.View(race.Seat()), players[min(1, care/(1+rng.IntN(4)))]
			a, failure := player.Choose(view, &rng)
			if steps%observeEvery == 0 {
				observer.Observe(view, features, legal, tags)
			}
			if len(view.Legal(legal[:0])) < 2 {
				failure = errors.New("a seat was asked without a choice")
			}
			err = errors.Join(failure, race.Step(a), race.Check())
		}
		if err != nil {
			return fmt.Errorf("race %d of %+v with seed %d: %w", n, spec, seed, err)
		}
	}
	return nil
}
