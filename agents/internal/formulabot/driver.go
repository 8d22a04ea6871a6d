package formulabot

import (
	"github.com/pitwall-rl/pitwall/agents/internal/memo"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env"
)

// Racer returns the maker of drivers that take the option with the fewest
// expected turns to go, as if the road beyond it were clear, and play a tactic
// card when it saves enough.
func Racer() func() env.Driver { return maker(false) }

// Cautious returns the maker of drivers that go as fast as they can without
// ever exceeding a safe speed, and use neither pit nor tactic cards.
func Cautious() func() env.Driver { return maker(true) }

func maker(careful bool) func() env.Driver {
	tables := new(memo.Map[tableKey, *table])
	return func() env.Driver { return &driver{careful: careful, tables: tables.NewCache(newTable)} }
}

type driver struct {
	careful bool
	tables  memo.Cache[tableKey, *table]
	passage passage
}

func (d *driver) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	v := view.(*formula.View)
	car, options := v.Car(v.Seat()), v.Options()
	key := tableKey{track: v.Track(), rules: v.Figures(), careful: d.careful}
	if !d.careful || key.rules.GrossToPit {
		key.car = int(car.Number)
	}
	t := d.tables.Get(key)

	best, least := options[0].Action, float32(2*never)
	last := &options[len(options)-1]
	for i := range options {
		o := &options[i]
		if o.Verb == formula.FreeCorner || o.Verb == formula.Steer {
			continue
		}
		turns := d.turnsAfter(t, v, o, v.Turn().FreeCorner)
		if o.Verb == formula.Extra || o.Verb == formula.SpeedUp {
			turns += d.cardPrice(v)
		}
		if turns < least {
			best, least = o.Action, turns
		}
		if last.Verb == formula.FreeCorner && o.Route.Safe < o.Speed {
			if turns = d.turnsAfter(t, v, o, true) + d.cardPrice(v); turns < least {
				best, least = last.Action, turns
			}
		}
	}
	return best, nil
}

// cardPrice is the turns that a card must save. It falls as the chances to play the cards in hand run out.
func (d *driver) cardPrice(v *formula.View) float32 {
	if d.careful {
		return never
	}
	const rowsAChance, most = 60, 0.8
	car := v.Car(v.Seat())
	return min(most, float32(max(0, car.Finish-car.Distance))/float32(rowsAChance*int32(car.Cards)))
}

// turnsAfter is the expected turns to go after an option.
func (d *driver) turnsAfter(t *table, v *formula.View, o *formula.Option, freed bool) float32 {
	car := v.Car(v.Seat())
	shift, end, wear := t.shift(car), o.Route.End, car.Wear
	end.Distance += shift
	if o.Crashes {
		return t.turns(formula.Position{Distance: end.Distance, Where: formula.OffTrack}, 0)[t.wearIndex(wear)]
	}
	p := &d.passage
	p.lead(t, end, int(o.Speed))
	switch {
	case end.Where == formula.InPit && o.Route.End == car.Position: // it cannot get out
		p.after = t.turns(end, int(o.Speed))
	case end.Where == formula.InPit && d.careful:
		return never
	}
	if o.Verb == formula.Drive {
		wear, _ = v.Figures().Brake(wear, int(car.Speed), int(o.Speed))
	} else {
		p.speed = int(v.Turn().CheckSpeed)
	}

	p.corners = v.Corners(p.corners, o)
	for i := range p.corners {
		p.corners[i].At += shift
	}
	if freed {
		p.freed = formula.Freed(p.corners, p.speed)
	}
	if car.Suffers(formula.FaultyTyres) {
		p.spinsFrom = 1
	} else if car.Suffers(formula.BrakeFailure) {
		p.spinsFrom = 2
	}
	return p.through(0, t.wearIndex(wear), car.Effect == formula.SpecialTyres)
}
