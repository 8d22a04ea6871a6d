package heat

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func faultPath(err error) string {
	if field := new(engine.FieldError); errors.As(err, &field) {
		return field.Path
	}
	return ""
}

func published() *Rules { return want.Must(LoadRules(Game{}, "published")).(*Rules) }

func TestCircuitLint(t *testing.T) {
	for _, c := range []struct {
		path   string
		change func(*Circuit)
	}{
		{"corners.1.chicane", func(c *Circuit) { c.Corners[1].Chicane = true }},
		{"corners.0.chicane", func(c *Circuit) { c.Corners[0].Chicane = true }},
		{"", func(c *Circuit) { c.Corners[3].Chicane = true }},
		{"", func(c *Circuit) { c.Corners[0].At, c.Corners[0].Chicane, c.Corners[3].At = 1, true, 67 }},
		{"flooded.1", func(c *Circuit) { c.Flooded = [][]int{{3, 9}, {4, 9}} }},
		{"", func(c *Circuit) { c.Tunnels = [][]int{{3, 9}, {9, 12}} }},
	} {
		circuit := want.Must(LoadCircuit(Game{}, "usa")).(*Circuit)
		c.change(circuit)
		want.NoError(t, circuit.Validate())
		want.Equal(t, fmt.Sprint(circuit.Corners), faultPath(circuit.Lint()), c.path)
	}
	for seed := range 300 {
		want.NoError(t, want.Must(LoadCircuit(Game{}, fmt.Sprint("random:", seed))).(*Circuit).Lint())
	}
}

func TestRulesLint(t *testing.T) {
	for path, change := range map[string]func(*Rules){
		"":                            func(r *Rules) { r.Championship = Championship{1, Fixture{Press: []int{0, 1}}} },
		"championship.race":           func(r *Rules) { r.Championship.Sponsors = 2 },
		"championship.press.1":        func(r *Rules) { r.Championship = Championship{1, Fixture{Press: []int{2, 2}}} },
		"championship.extra_points":   func(r *Rules) { r.Championship = Championship{1, Fixture{ExtraPoints: []int{0}}} },
		"garage.basic.body_3.speed.1": func(r *Rules) { r.Garage.Basic["body_3"] = Face{Speed: []int{3, 3}} },
	} {
		rules := published()
		change(rules)
		want.NoError(t, rules.Validate())
		want.Equal(t, "the fault", faultPath(rules.Lint()), path)
	}
}

func TestUnusedSettings(t *testing.T) {
	nitro := func(r *Rules) { r.Garage.Advanced["nitro"] = Face{Speed: []int{9}} }
	for i, c := range []struct {
		garage, paths string
		change        func(*Rules)
	}{
		{"none", "", func(*Rules) {}},
		{"none", "garage.advanced.nitro", nitro},
		{"basic", "garage.advanced.nitro", nitro},
		{"mixed", "", nitro},
		{"mixed", "garage.basic.body_3", func(r *Rules) { r.Garage.Basic["body_3"], r.Without = Face{Speed: []int{4}}, []string{"body_3"} }},
		{"mixed", "without.2 without.1", func(r *Rules) { r.Without = []string{"body_3", "fog", "sponsor_6"} }},
		{"mixed", "garage.spare", func(r *Rules) { r.Garage.Spare, r.Garage.Dealt = 1, 4 }},
		{"mixed", "garage.dealt", func(r *Rules) { r.Garage.Spare, r.Garage.Dealt, r.Championship.Race = 1, 4, 1 }},
		{"mixed", "starting_upgrades", func(r *Rules) { r.StartingUpgrades = false }},
		{"none", "deck.starting_upgrades", func(r *Rules) { r.StartingUpgrades, r.Deck.StartingUpgrades = false, []string{"6"} }},
		{"none", "sponsors.copies road_tokens.overheat", func(r *Rules) { r.Sponsors.Copies, r.RoadTokens["overheat"] = 3, 5 }},
		{"none", "must_slipstream", func(r *Rules) { r.MustSlipstream, r.Slipstream = true, 0 }},
		{"none", "discard_stress", func(r *Rules) { r.DiscardStress, r.Supply.Stress = true, 0 }},
		{"none", "legends.diamond_by_speed.25", func(r *Rules) { r.Legends.DiamondBySpeed[25] = 4 }},
	} {
		rules := published()
		rules.Modules.Garage = c.garage
		c.change(rules)
		var paths []string
		for _, fault := range rules.Unused(published()) {
			paths = append(paths, fault.Path)
		}
		want.Equal(t, fmt.Sprint("case ", i), strings.Join(paths, " "), c.paths)
	}
}
