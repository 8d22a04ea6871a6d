package pyhost

import "github.com/pitwall-rl/pitwall/env"

// shapedRewards are by game. They define the -v2 environments, so they stay as they are when a default recipe changes.
var shapedRewards = map[string]env.Reward{
	"heat":    {Places: []float32{0.9, 0.2, 0, -0.15, -0.25, -0.35}, Round: -1, Distance: 0.125, Beyond: 0.05},
	"formula": {Places: []float32{1, 0.3, 0, -0.25, -0.45, -0.6}, Round: -1, Distance: 0.165, Beyond: 0.04},
}
