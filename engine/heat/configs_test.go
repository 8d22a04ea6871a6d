package heat_test

import (
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine/heat"
	heatgame "github.com/pitwall-rl/pitwall/internal/games/heat"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// configs imports this game, so the tests within its package are handed the loaders.
func init() {
	heat.LoadCircuit, heat.LoadRules = configs.Circuit, configs.Rules
	heat.LoadSeasonRace = func(season string, n int) (string, heat.Fixture) {
		race := want.Must(configs.LoadSeason(heat.Game{}, season)).(*heatgame.Season).Races[n-1]
		return race.Circuit, race.Fixture
	}
}
