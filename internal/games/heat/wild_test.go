package heat_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// Recipes and benchmarks name these by seed, so they must never change.
func TestWildSeedsKeepTheirCircuitsAndRules(t *testing.T) {
	catalog := want.Must(env.Open(env.Spec{Circuits: []string{"wild:1-60"}, Rules: []string{"wild:1-60"}})).Catalog()
	h := sha256.New()
	for i, circuit := range catalog.Circuits() {
		r := catalog.Rules()[i].(*heat.Rules)
		h.Write(want.Must(json.Marshal(circuit)))
		fmt.Fprint(h, r.Deck, r.CooldownByGear, r.CooldownFrom, r.StartingUpgrades, r.Slipstream, r.SlipstreamByPlace, r.MustSlipstream, r.SlipstreamOverFinish,
			r.DoubleShiftCost, r.BoostCost, r.FloodCost, r.GravelCost, r.SpinStressByGear, r.DiscardStress, r.FinishOrder, r.Adrenaline, r.AdrenalineFirst, r.AdrenalineByCars)
	}
	want.Equal(t, "digest", fmt.Sprintf("%.8x", h.Sum(nil)), "2eac8ce4d7d4e161")
}

func TestWildCircuitsSpanTheirRanges(t *testing.T) {
	figures := map[string][]int{}
	for _, doc := range want.Must(env.Open(env.Spec{Circuits: []string{"wild:1-2000"}})).Catalog().Circuits() {
		c := doc.(*heat.Circuit)
		note := func(name string, n int) { figures[name] = append(figures[name], n) }
		note("spaces", c.Spaces)
		note("laps", c.Laps)
		note("heat", c.Heat)
		note("corners", len(c.Corners))
		note("surfaces", min(len(c.Flooded), 1)+min(len(c.Tunnels), 1)+min(len(c.Gravel.RaceLine), 1))
		for _, k := range c.Corners {
			note("limit", k.Limit)
			note("chevrons", k.Chevrons)
		}
	}
	for name, expected := range map[string][]int{
		"spaces": {30, 140}, "laps": {1, 4}, "heat": {3, 9}, "corners": {2, 12}, "limit": {1, 12}, "chevrons": {0, 4}, "surfaces": {0, 3},
	} {
		want.Equal(t, name, []int{slices.Min(figures[name]), slices.Max(figures[name])}, expected)
	}
}
