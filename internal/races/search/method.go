package search

import (
	"cmp"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A horizon is where a rollout is valued. The first is least noisy and comes soonest, and each later one mends what that misjudges.
type horizon struct {
	// turns is those that the seat has finished. It is valued at its next decision or, if afterMove, at its last in the turn that follows.
	turns     int
	afterMove bool
	// share is how much of what it adds to a gain counts, and noise the typical noise of that.
	share, noise float64
}

const mostHorizons = 3

// A tuning suits a kind of game.
type tuning struct {
	horizons []horizon
	pull     float64 // what an action is expected to lose for each unit of log odds against it
}

// These were chosen for the most gain in a fixed time, as judged by other rollouts.
var (
	// Where seats choose in secret the noise grows fast. Stopping after the seat's next move spares the rivals behind it, which move later.
	secretTuning = tuning{[]horizon{{turns: 1, share: 1, noise: 0.05}, {turns: 1, afterMove: true, share: 0.6, noise: 0.08}}, 0.0035}
	openTuning   = tuning{[]horizon{{turns: 1, share: 1, noise: 0.05}, {turns: 2, share: 0.9, noise: 0.08}, {turns: 3, share: 0.6, noise: 0.1}}, 0.0015}
)

// A method is how rollouts are played and valued, for one game and network.
type method struct {
	adapter.Search
	tuning
	// reward is what the network's values are in: the default, for weights that were trained elsewhere.
	reward    env.Reward
	winWeight float64 // is 0 if it has not learned its chance of winning
}

func newMethod(catalog engine.Catalog) method {
	m := method{Search: games.Of(catalog.Game()).Search, tuning: openTuning}
	if _, secret := catalog.NewRaces(1)[0].(engine.Simultaneous); secret {
		m.tuning = secretTuning
	}
	return m
}

// methodFor reads what a network's estimates mean from its recipe.
func methodFor(catalog engine.Catalog, label, recipe string) (method, error) {
	m := newMethod(catalog)
	if recipe == "" {
		return m, nil
	}
	file, err := yamlfile.Parse("the recipe in "+label, []byte(recipe))
	if err == nil {
		err = cmp.Or(file.Take("reward", &m.reward), file.Take("win_weight", &m.winWeight))
	}
	return m, err
}

func (m *method) last() horizon { return m.horizons[len(m.horizons)-1] }

// worth is the return of a seat's race so far, given the network's value of the rest and its chance of winning.
func (m *method) worth(race engine.Race, seat int, value, win float32) float32 {
	const winShare, winWorth = 0.4, 1.2 // The reward pays for pace too, so part of the return is that chance alone.
	paid := float32(m.reward.Earned(race, seat)) + value
	if m.winWeight == 0 {
		return paid
	}
	return (1-winShare)*paid + winShare*winWorth*win
}
