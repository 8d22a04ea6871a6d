package bots

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
)

// routine makes the modules' decisions that both scripts make alike, if this is one.
func routine(v *heat.View, legal []engine.Action) (engine.Action, bool) {
	if phase := v.Phase(); phase == heat.Drafting || phase == heat.Swapping || phase == heat.Paying || phase == heat.GivingUp {
		return cheapest(legal, func(a engine.Action) float32 { return -float32(gain(v, heat.Meaning(a))) }), true
	}
	// Cooling, super cooling, shedding Stress and scrapping come first, in that order, since scrapping may shuffle Heat away.
	for _, verb := range [...]heat.Verb{heat.CoolFirst, heat.SuperCool, heat.ReduceStress, heat.Scrap} {
		for i := len(legal) - 1; i >= 0 && legal[i] >= heat.Actions; i-- {
			if heat.Meaning(legal[i]).Verb == verb {
				return legal[i], true
			}
		}
	}
	return 0, false
}

// orAdrenaline returns a routine action, or else adrenaline's extra space if that costs less and cannot wait (X36).
func orAdrenaline(v *heat.View, legal []engine.Action, routine engine.Action, cost func(engine.Action) float32) engine.Action {
	if v.Figures().AdrenalineFirst {
		for _, a := range legal {
			if heat.Meaning(a).Verb == heat.Adrenaline && cost(a) <= cost(routine) {
				return a
			}
		}
	}
	return routine
}

func gain(v *heat.View, m heat.Move) int {
	switch {
	case m.Verb == heat.Draft:
		return draftWorth(v.Taken(m))
	case m.Verb == heat.PayFor:
		return draftWorth(v.Special(m.Slots))
	case m.Verb == heat.GiveUp:
		return -draftWorth(v.Special(m.Slots))
	case m.Slots != 0:
		return draftWorth(v.Taken(m)) - draftWorth(v.Special(m.Slots))
	}
	return 0
}

// playCost is the cost of a Play with the cards already added or, for an Add,
// that of the cheapest Play that it opens.
func playCost(v *heat.View, m heat.Move, cost func(heat.Pile, heat.Slots) float32) float32 {
	added := v.Added() | m.Slots
	if m.Verb == heat.Play {
		return cost(m.Cards, added)
	}
	hand, _, _ := v.Piles()
	_, special, _, _ := v.Specials()
	least := float32(never)
	for _, rest := range allPlays {
		if gear := int(rest.Gear) + added.Size(); rest.Slots&^special == 0 && gear <= heat.MaxGear && v.CanShift(gear) && hand.Holds(rest.Cards) {
			least = min(least, cost(rest.Cards, added|rest.Slots))
		}
	}
	return least
}

var allPlays = func() (plays []heat.Move) {
	for a := range engine.Action(heat.ModuleActions) {
		if m := heat.Meaning(a); m.Verb == heat.Play {
			plays = append(plays, m)
		}
	}
	return plays
}()
