// Command automa fits the decks that ship, or measures them against their targets.
// Run it in the repository's root. On two cores each takes a few minutes.
//
//	go run ./scripts/automa fit [GAME]
//	go run ./scripts/automa measure [GAME]
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"slices"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

func main() {
	log.SetFlags(0)
	jobs := map[string]func(engine.Game) error{"fit": fit, "measure": measure}
	if len(os.Args) < 2 || jobs[os.Args[1]] == nil {
		log.Fatal("usage: automa fit|measure [GAME]")
	}
	var failures []error
	for _, game := range env.Games() {
		if len(os.Args) == 2 || slices.Contains(os.Args[2:], game.Name()) {
			failures = append(failures, jobs[os.Args[1]](game))
		}
	}
	if err := errors.Join(failures...); err != nil {
		log.Fatal(err)
	}
}

func fitting(game engine.Game, circuits ...string) (agents.Fitting, error) {
	series, err := env.Open(env.Spec{Game: game.Name(), Circuits: circuits})
	if err != nil {
		return agents.Fitting{}, err
	}
	champion, err := agents.Open(series, "champion")
	if err != nil {
		return agents.Fitting{}, err
	}
	return agents.Fitting{Series: series, Source: champion[0], Seed: 1}, nil
}

func fit(game engine.Game) error {
	f, err := fitting(game, automa.Circuits(game)...)
	if err != nil {
		return err
	}
	decks, err := f.Fit(context.Background(), 1, 2, 3, 4, 5)
	for i := 0; i < len(decks) && err == nil; i++ {
		var text []byte
		if text, err = automa.Fitted(game.Name(), "champion", i+1, decks[i]).YAML(); err == nil {
			err = safefile.Write(fmt.Sprintf("checkpoints/automa/%s-%d.yaml", game.Name(), i+1), text)
		}
	}
	return err
}

func measure(game engine.Game) error {
	top, err := automa.Load(game.Name(), "5")
	if err != nil {
		return err
	}
	var missed []error
	hold := func(ok bool, what string) {
		if !ok {
			missed = append(missed, fmt.Errorf("%s misses its target: %s", game.Name(), what))
		}
	}
	for _, set := range []struct {
		circuits []string
		within   float64
	}{{configs.Circuits(game), 0.02}, {[]string{"random:5001-5020"}, 0.04}} {
		f, err := fitting(game, set.circuits...)
		if err != nil {
			return err
		}
		f.Races, f.Seed = 4000, 1000
		l, err := f.Compare(context.Background(), &top.Automa)
		if err != nil {
			return err
		}
		for _, c := range l.Circuits {
			off := c.Rounds/c.SourceRounds - 1
			fmt.Printf("%-8s %-14s rounds %.2f to %.2f (%+.1f%%), spread %.2f to %.2f, corners %.2f apart, at most %.2f\n",
				game.Name(), c.Circuit, c.Rounds, c.SourceRounds, 100*off, c.Spread, c.SourceSpread, c.CornerGap, c.WorstCornerGap)
			if hold(math.Abs(off) <= set.within, "rounds on "+c.Circuit); len(set.circuits) > 1 {
				hold(c.CornerGap <= 0.5, "corners on "+c.Circuit)
				hold(math.Abs(c.Spread/c.SourceSpread-1) <= 1.0/3, "spread on "+c.Circuit)
			}
		}
		fmt.Printf("%-8s wins %.1f%% on %v\n", game.Name(), 100*l.WinRate, set.circuits)
		hold(len(set.circuits) == 1 || l.WinRate >= 0.12 && l.WinRate <= 0.22, "wins")
	}
	ratings, err := rateLevels(game)
	if err != nil {
		return err
	}
	for level, rating := range ratings[1:] {
		fmt.Printf("%-8s level %d is %.0f above level %d\n", game.Name(), level+2, rating-ratings[level], level+1)
		hold(rating > ratings[level], "the order of the levels")
	}
	return errors.Join(missed...)
}

// rateLevels returns each level's rating in races of all five, from level 1 up.
func rateLevels(game engine.Game) ([]float64, error) {
	series, err := env.Open(env.Spec{Game: game.Name(), Cars: []int{automa.Levels}})
	if err != nil {
		return nil, err
	}
	names := []string{"automa:1", "automa:2", "automa:3", "automa:4", "automa:5"}
	decks, err := agents.Open(series, names...)
	if err != nil {
		return nil, err
	}
	found, _, err := agents.Ladder{Series: series, Drivers: decks, Races: 10_000, Seed: 1000}.Play(context.Background())
	ratings := make([]float64, len(names))
	for _, r := range found {
		ratings[slices.Index(names, r.Driver)] = r.Rating
	}
	return ratings, err
}
