package heatbot

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
)

// Cautious returns the maker of drivers that go as far each turn as they can
// while sure to keep every limit, whatever they flip. They never boost, and
// spend Heat only to get out of trouble.
func Cautious() func() env.Driver { return func() env.Driver { return new(cautious) } }

type cautious struct{ legal []engine.Action }

// What a cautious driver minds, in spaces.
const (
	spinDread     = 1000
	heatDread     = 50
	highGearDread = 20
)

func (c *cautious) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	v := view.(*heat.View)
	c.legal = v.Legal(c.legal[:0])
	return cheapest(c.legal, func(a engine.Action) float32 { return float32(dread(v, a)) }), nil
}

func dread(v *heat.View, a engine.Action) int {
	car, turn, m := v.Car(v.Seat()), v.Turn(), heat.Meaning(a)
	at := int(car.Distance)
	ending := func(to, speed, engine int) int {
		return cornerDread(v, int(turn.Start), to, speed, engine) + gearDread(v, to, int(car.Gear)) - (to - at)
	}
	switch m.Verb {
	case heat.Play:
		return playDread(v, a)
	case heat.Settle:
		return ending(at, int(turn.Speed), int(car.Engine+m.Cool)) - int(m.Cool)
	case heat.Adrenaline:
		cooling := min(v.CoolingLeft(), coolable(v))
		return ending(v.Landing(at+1), int(turn.Speed)+1, int(car.Engine)+cooling) - cooling
	case heat.StayOut:
		return ending(at, int(turn.Speed), int(car.Engine))
	case heat.Slipstream:
		return ending(v.SlipstreamTo(at), int(turn.Speed), int(car.Engine))
	case heat.Discard:
		return m.Cards.Size()
	default:
		return spinDread * spinDread
	}
}

func playDread(v *heat.View, a engine.Action) int {
	car, rules, m := v.Car(v.Seat()), v.Figures(), heat.Meaning(a)
	from, gear, stress := int(car.Distance), int(m.Gear), m.Cards.Count(heat.Stress)
	flips := newOdds(rules, rules.Dealt&rules.SpeedCards)
	least, most := rules.PlaySpeed(a)+stress*flips.speeds[0], rules.PlaySpeed(a)+stress*flips.speeds[flips.count-1]
	shiftCost, _ := rules.ShiftCost(int(car.Gear), gear)
	return cornerDread(v, from, from+most, most, engineIn(v, gear)) + heatDread*shiftCost + gearDread(v, from+most, gear) - (least+most+1)/2
}

func cornerDread(v *heat.View, from, to, speed, engine int) int {
	owed := v.Track().Owed(from, to, speed, v.Length())
	if owed > engine {
		return spinDread + heatDread*owed
	}
	return heatDread * owed
}

// gearDread minds a gear so high that, one lower next turn, middling cards would break a limit.
func gearDread(v *heat.View, at, gear int) int {
	speed := 3 * (gear - 1)
	if gear > 2 && v.Track().Owed(at, at+speed, speed, v.Length()) > 0 {
		return highGearDread
	}
	return 0
}
