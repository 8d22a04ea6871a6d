package heat_test

import (
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// configs imports this game, so the tests within its package are handed the loaders.
func init() { heat.LoadCircuit, heat.LoadRules = configs.Circuit, configs.Rules }
