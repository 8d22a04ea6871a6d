package formula_test

import (
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine/formula"
)

// configs imports this game, so the tests within its package are handed the loaders.
func init() { formula.LoadCircuit, formula.LoadRules = configs.Circuit, configs.Rules }
