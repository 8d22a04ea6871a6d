package bots

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

// Cautious returns the maker of drivers that go as far each turn as they can
// while sure to keep every limit, whatever they flip. They never boost, and
// spend Heat only to get out of trouble.
func Cautious(context.Context) func() adapter.Driver {
	return func() adapter.Driver { return new(cautious) }
}

type cautious struct{ legal []engine.Action }

// What a cautious driver minds, in spaces.
const (
	spinDread     = 1000
	heatDread     = 50
	highGearDread = 20
	gravelDread   = 2
)

func (c *cautious) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	v := view.(*heat.View)
	c.legal = v.Legal(c.legal[:0])
	cost := func(a engine.Action) float32 { return float32(dread(v, a)) }
	if a, ok := routine(v, c.legal); ok {
		return orAdrenaline(v, c.legal, a, cost), nil
	}
	return cheapest(c.legal, cost), nil
}

func dread(v *heat.View, a engine.Action) int {
	car, turn, m := v.Car(v.Seat()), v.Turn(), heat.Meaning(a)
	at, limit := int(car.Distance), int(v.Effects().Limit)
	ending := func(to, speed, engine int) int {
		return cornerDread(v, int(turn.Start), to, speed, engine, limit) + gearDread(v, to, int(car.Gear)) + gravelDread*v.GravelCost(to) - (to - at)
	}
	further := func(spaces int) int {
		cooling := min(v.CoolingLeft(), coolable(v))
		return ending(v.Landing(at+spaces), int(turn.Speed)+spaces, int(car.Engine)+cooling) - cooling
	}
	switch m.Verb {
	case heat.Play, heat.Add:
		return int(playCost(v, m, func(plain heat.Pile, special heat.Slots) float32 { return float32(playDread(v, plain, special)) }))
	case heat.PickSpeed:
		more := int(v.Effects().Speed) + int(m.Number)
		limit += int(v.Symbols(v.Effects().Revealed).Limit)
		return ending(v.Landing(at+more), int(turn.Speed)+more, int(car.Engine))
	case heat.Accelerate:
		return further(int(v.Effects().Flips))
	case heat.DirectPlay:
		if card := v.Special(m.Slots); card.Heat == 0 && card.Plus == 0 && card.Limit >= 0 {
			return further(card.Speeds.Least())
		}
	case heat.Settle:
		return ending(at, int(turn.Speed), int(car.Engine+m.Cool)) - int(m.Cool)
	case heat.Adrenaline:
		return further(1)
	case heat.CoolFirst, heat.SuperCool, heat.ReduceStress, heat.Scrap:
		return further(0)
	case heat.DraftMove:
		cooling := min(v.CoolingLeft(), coolable(v))
		return ending(at+v.DraftGap(at), int(turn.Speed), int(car.Engine)+cooling) - cooling
	case heat.Tune, heat.Mulligan: // less Stress, and no Heat spent
		return int(m.Number)
	case heat.StayOut:
		return ending(at, int(turn.Speed), int(car.Engine))
	case heat.Slipstream:
		return ending(v.Landing(at+v.SlipstreamLength()+int(m.Number)), int(turn.Speed), int(car.Engine))
	case heat.Discard, heat.Refresh:
		return m.Cards.Size() + m.Slots.Size()
	}
	return spinDread * spinDread
}

func playDread(v *heat.View, plain heat.Pile, special heat.Slots) int {
	car, rules := v.Car(v.Seat()), v.Figures()
	from, gear := int(car.Distance), plain.Size()+special.Size()
	shown, cooledFirst := v.PayableIn(gear, special)
	odds, speed, flips := newOdds(rules, rules.Dealt&rules.SpeedCards), rules.PileSpeed(plain)+shown.Speeds.Least(), plain.Count(heat.Stress)+int(shown.Plus)
	least, most := speed+flips*odds.speeds[0], speed+flips*odds.speeds[odds.count-1]
	engine := max(engineIn(v, gear), int(car.Engine)-v.ShiftCost(gear)+cooledFirst) - int(shown.Heat)
	return cornerDread(v, from, from+most, most, engine, int(shown.Limit)) + gravelDread*raceLineGravel(v.Track(), rules, from+most) +
		heatDread*(v.ShiftCost(gear)+int(shown.Heat)) + gearDread(v, from+most, gear) - (least+most+1)/2
}

func toll(v *heat.View, from, to, speed, limit int) int {
	return v.Road().Toll(v.Track(), from, min(to, v.Length()), speed, limit)
}

func cornerDread(v *heat.View, from, to, speed, engine, limit int) int {
	owed := toll(v, from, to, speed, limit)
	if owed > engine {
		return spinDread + heatDread*owed
	}
	return heatDread * owed
}

// gearDread minds a gear so high that, one lower next turn, middling cards would break a limit.
func gearDread(v *heat.View, at, gear int) int {
	speed := 3 * (gear - 1)
	if gear > 2 && toll(v, at, at+speed, speed, 0) > 0 {
		return highGearDread
	}
	return 0
}
