package heat

import (
	"cmp"
	"maps"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

func knobs(circuit, rules engine.Document) []adapter.Knob {
	r := rules.(*heat.Rules)
	return slices.Concat(circuitKnobs(circuit.(*heat.Circuit), r), upgradeKnobs(r), []adapter.Knob{
		adapter.Around("slipstream", r.Slipstream, 2, 0, 2),
		adapter.Around("boost_cost", r.BoostCost, 1, 0, 2),
		adapter.Around("double_shift_cost", r.DoubleShiftCost, 1, 0, 2),
		adapter.Around("deck.hand", r.Deck.Hand, 2, heat.MaxGear, 2),
		adapter.Around("cooldown_by_gear.1", r.CooldownByGear[1], 1, 1, 2),
		adapter.Around("cooldown_by_gear.2", r.CooldownByGear[2], 1, 0, 2),
	})
}

func circuitKnobs(c *heat.Circuit, r *heat.Rules) (all []adapter.Knob) {
	for i, k := range c.Corners {
		place := adapter.Around(validate.Path("circuit.corners", i, "at"), k.At, 8, 0, 0.4)
		place.Set = func(doc engine.Document, at int) {
			c := doc.(*heat.Circuit)
			if press := slices.Index(c.PressCorners, k.At); press >= 0 {
				c.PressCorners[press] = at
			}
			c.Corners[i].At = at
		}
		all = append(all, adapter.Around(validate.Path("circuit.corners", i, "limit"), k.Limit, 4, 1, 1), place)
	}
	spaces := adapter.Around("circuit.spaces", c.Spaces, 8, 0, 0.4)
	spaces.Set = func(doc engine.Document, n int) {
		c := doc.(*heat.Circuit)
		c.Spaces, c.Outline = n, drawing.Resampled(c.Outline, n)
	}
	all = append(all, spaces, adapter.Around("circuit.heat", c.Heat, 3, 1, 1), adapter.Around("circuit.stress", c.Stress, 2, 0, 1))
	if r.Laps == 0 {
		all = append(all, adapter.Around("circuit.laps", c.Laps, 2, 1, 4))
	}
	return all
}

// upgradeKnobs has each card's speed, its cost in Heat, and the numbers on its symbols.
func upgradeKnobs(r *heat.Rules) (all []adapter.Knob) {
	for i, faces := range []map[string]heat.Face{r.Garage.Basic, r.Garage.Advanced} {
		set := []string{"basic", "advanced"}[i]
		for _, name := range slices.Sorted(maps.Keys(faces)) {
			f := faces[name]
			add := func(isThere bool, key string, now, least int) {
				if isThere && !f.IsHeat && (r.Modules.Garage == set || r.Modules.Garage == "mixed") {
					k := adapter.Around(validate.Path("garage", set, name, key), now, 2, least, 1)
					k.For = adapter.Upgrade + "." + name
					all = append(all, k)
				}
			}
			add(len(f.Speed) == 1, "speed.0", cmp.Or(f.Speed...), 0)
			add(true, "heat", f.Heat, 0)
			add(f.Plus > 0, "plus", f.Plus, 1)
			add(f.Cooldown > 0, "cooldown", f.Cooldown, 0)
			add(f.Limit > 0, "limit", f.Limit, 0)
			add(f.Slipstream > 0, "slipstream", f.Slipstream, 0)
		}
	}
	return all
}
