package main

import (
	"math"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

// A character is the champion with a taste for strain: so much is added to an action's logit for each unit that it spends.
type character struct {
	name, about    string
	early, lastLap float64
}

// characters are by their file's ending. The first is the champion as it is.
var characters = map[string]character{
	"":            {name: "Ace", about: "Races as the champion does."},
	"late-braker": {"Late Braker", "Dives into the corners, runs its car dry, and spins for it.", 7, 7},
	"closer":      {"Closer", "Hangs back and spares its car, then spends it all on the last lap.", -70, 0},
	"steady":      {"Steady", "Takes the corners gently, and hardly ever spins.", -25, -25},
}

func (c character) source() agents.Source {
	if c.early == 0 && c.lastLap == 0 {
		return agents.Named(policy.Champion)
	}
	return func(series *env.Series) (env.Entrant, error) {
		network, err := policy.Load(series, policy.Champion)
		if err != nil {
			return env.Entrant{}, err
		}
		game, race := games.Of(series.Catalog().Game()).Automa, series.Catalog().NewRaces(1)[0]
		return env.Entrant{Name: c.name, NewDriver: func() env.Driver { return &tuned{c, network.NewEvaluator(), game, race} }}, nil
	}
}

type tuned struct {
	character
	evaluator *policy.Evaluator
	game      *adapter.Automa
	copy      engine.Race
}

func (t *tuned) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	advice, err := t.evaluator.Advise(view)
	if err != nil {
		return 0, err
	}
	taste := t.early
	if view.Imagine(t.copy, 0); t.copy.Length()-t.copy.Standing(view.Seat()).Distance <= t.game.Course(t.copy).Lap {
		taste = t.lastLap
	}
	best, most := advice.Best(), math.Inf(-1)
	for i, a := range advice.Legal {
		if worth := math.Log(float64(advice.Chances[i])) + taste*t.game.Strain(view, a); worth > most {
			best, most = a, worth
		}
	}
	return best, nil
}
