package bots

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/games/memo"
)

// Racer returns the maker of drivers that look through the present turn, with
// the true odds of their flips, and value what follows by a table.
func Racer(ctx context.Context) func() adapter.Driver {
	tables := memo.New(newTable)
	return func() adapter.Driver { return &racer{ctx: ctx, tables: tables.NewCache()} }
}

type racer struct {
	ctx    context.Context
	tables *memo.Cache[tableKey, *table]
	legal  []engine.Action
	flips  odds
	plays  playMemo
	memos  memoShelf
	outlook
}

func (r *racer) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	v := view.(*heat.View)
	t, err := r.tables.Get(r.ctx, v.Car(0), tableKey{v.Track(), v.Figures()}, 0)
	if err != nil {
		return 0, err
	}
	start := int(v.Car(v.Seat()).Distance)
	phase := v.Phase()
	if phase == heat.Reacting || phase == heat.Slipping || phase == heat.Choosing {
		start = int(v.Turn().Start)
	}
	shift := t.shift(start, v.Length())
	r.legal, r.flips = v.Legal(r.legal[:0]), newOdds(t.rules, v.Flippable())
	r.outlook = outlook{table: t, from: start + shift, flips: &r.flips, heatPrice: heatPrice(t.rules, v.Length()-start), view: v, shift: shift}
	if t.rules.Modular {
		r.road = v.Road()
		if a, ok := r.chooseWithModules(v); ok {
			return a, nil
		}
	}

	switch phase {
	case heat.Playing:
		return r.play(v), nil
	case heat.Discarding:
		return r.discard(v), nil
	default:
		return cheapest(r.legal, func(a engine.Action) float32 { return r.reaction(v, heat.Meaning(a)) }), nil
	}
}

// cheapest returns the action that costs least, the last of equals.
func cheapest(legal []engine.Action, cost func(engine.Action) float32) (best engine.Action) {
	var least float32
	for i, a := range legal {
		if c := cost(a); i == 0 || c <= least {
			best, least = a, c
		}
	}
	return best
}

// coolable is the Heat that cooling can reach now.
func coolable(v *heat.View) int {
	hand, _, discard := v.Piles()
	if v.Figures().CoolFromDiscard {
		return discard.Count(heat.Heat)
	}
	return hand.Count(heat.Heat)
}

// engineIn is the Heat that the car has for the corners if it shifts to a gear and cools all it can.
func engineIn(v *heat.View, gear int) int {
	car, rules := v.Car(v.Seat()), v.Figures()
	cost := v.ShiftCost(gear)
	cooling, reach := rules.Cooldown[gear], coolable(v)
	if v.HasAdrenaline() && !rules.AdrenalineEither {
		cooling++
	}
	if rules.CoolFromDiscard {
		reach += cost
	}
	return int(car.Engine) - cost + min(cooling, reach)
}

func (r *racer) play(v *heat.View) engine.Action {
	r.view = nil // the rivals will have moved by the time the cards are turned
	r.plays.known, r.plays.canPush = [heat.MaxGear][heat.MaxGear + 1]uint64{}, v.HasAdrenaline()
	car, rules := v.Car(v.Seat()), v.Figures()
	// The first flip has the true odds. Later ones may find the deck shuffled.
	first := r.flips
	if _, deck, discard := v.Piles(); v.Flippable().Size() < heat.MaxGear {
		r.flips = newOdds(rules, (deck+discard)&rules.SpeedCards)
	}
	r.memos.clear()
	return cheapest(r.legal, func(a engine.Action) float32 {
		m := heat.Meaning(a)
		gear := int(m.Gear)
		if m.Verb == heat.Clutter {
			return r.roundsFrom(r.from, 1, int(car.Engine)-v.ShiftCost(gear))
		}
		if rules.Modular {
			return playCost(v, m, func(plain heat.Pile, special heat.Slots) float32 { return r.specialPlay(v, &first, plain, special) })
		}
		p, engine := play{gear, rules.PlaySpeed(a), m.Cards.Count(heat.Stress)}, engineIn(v, gear)
		return r.plays.afterFlip(&r.outlook, &first, p, engine) + r.keptBurden(v, m.Cards, p, engine)
	})
}

// bareRoad has no tokens.
var bareRoad heat.Road

// keptBurden is what the cards left in hand after a play are likely to cost the next round.
func (r *racer) keptBurden(v *heat.View, played heat.Pile, p play, engine int) (sum float32) {
	t, speed := r.table, p.speed+5*p.stress/2
	to := r.from + speed
	if to >= t.finish {
		return 0
	}
	next := t.at(to, p.gear, max(0, engine-bareRoad.Toll(t.track, r.from, to, speed, 0)))
	hand, _, _ := v.Piles()
	kept, fresh := hand-played, freshBurden(v, next)
	for c := range heat.Heat {
		burden := next.burden[c] - fresh
		if t.rules.Discardable.Count(c) > 0 {
			burden = min(burden, 0)
		} else {
			burden += stuckCost
		}
		sum += float32(float32(kept.Count(c)) * burden)
	}
	return float32(keptShare * sum)
}

func (e *entry) burdenOf(p heat.Pile) (sum float32) {
	for c, burden := range e.burden {
		sum += float32(float32(p.Count(heat.Card(c))) * burden)
	}
	return sum
}

// freshBurden is the mean burden of a card drawn now.
func freshBurden(v *heat.View, next *entry) float32 {
	_, deck, discards := v.Piles()
	if deck.Size() < heat.MaxGear {
		deck += discards
	}
	return next.burdenOf(deck) / float32(max(1, deck.Size()))
}

// reaction values a move of step 5 or 6.
func (r *racer) reaction(v *heat.View, m heat.Move) float32 {
	car, turn, rules := v.Car(v.Seat()), v.Turn(), v.Figures()
	s := stage{at: int(car.Distance) + r.shift, speed: int(turn.Speed), gear: int(car.Gear), engine: int(car.Engine)}
	allowance := v.CoolingLeft()
	if rules.Modular {
		s.limit, s.extraSlips = int(v.Effects().Limit), int8(min(v.Effects().ExtraSlipstreams, 1))
	}
	if endsStep := m.Verb == heat.Settle || m.Verb == heat.StayOut || m.Verb == heat.Slipstream; !endsStep {
		s.canBoost, s.canPush = !turn.Boosted, v.HasAdrenaline() && !turn.Pushed
		if rules.AdrenalineFirst && m.Verb != heat.Adrenaline && m.Verb != heat.PickSpeed {
			s.canPush = false
		}
		if s.canPush && rules.AdrenalineEither {
			allowance--
		}
	}
	switch m.Verb {
	case heat.Boost:
		reach := coolable(v)
		if rules.CoolFromDiscard {
			reach += v.BoostCost()
		}
		s.engine += max(int(m.Cool), min(allowance, reach))
		return r.boost(s)
	case heat.Adrenaline:
		s.engine += min(allowance, coolable(v))
		return r.push(s)
	case heat.Settle:
		s.engine += int(m.Cool)
		// Cooling also clears the hand, which the table does not see.
		return r.settle(s) - float32(coolingWorth*float32(m.Cool))
	case heat.Slipstream:
		return r.slipstream(s, int(m.Number))
	case heat.StayOut:
		return r.stop(s, s.at)
	default:
		return r.symbolMove(v, m, s, allowance)
	}
}

// discard lets go of the cards that the next round needs less than those it would draw.
func (r *racer) discard(v *heat.View) engine.Action {
	car := v.Car(v.Seat())
	next := r.table.at(r.from, int(car.Gear), int(car.Engine))
	fresh := freshBurden(v, next) - cyclingWorth
	return cheapest(r.legal, func(a engine.Action) float32 {
		cards := heat.Meaning(a).Cards
		if heat.Meaning(a).Slots != 0 {
			return never // those worth discarding have gone already
		}
		return float32(fresh*float32(cards.Size())) - next.burdenOf(cards)
	})
}
