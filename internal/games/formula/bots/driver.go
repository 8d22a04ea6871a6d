// Package bots holds Formula's scripted drivers. Their play is a yardstick, and the same on every CPU.
package bots

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lonecar"
	"github.com/pitwall-rl/pitwall/internal/games/memo"
)

// Racer returns the maker of drivers that take the option with the fewest
// expected turns to go, as if the road beyond it were clear, and play a tactic
// card when it saves enough.
func Racer(ctx context.Context) func() adapter.Driver { return maker(ctx, false) }

// Cautious returns the maker of drivers that go as fast as they can without
// ever exceeding a safe speed, and use neither pit nor tactic cards.
func Cautious(ctx context.Context) func() adapter.Driver { return maker(ctx, true) }

func maker(ctx context.Context, careful bool) func() adapter.Driver {
	tables := memo.New(func(ctx context.Context, key lonecar.Key, car int) (*lonecar.Table, error) {
		key.Car = car
		return lonecar.NewTable(ctx, key)
	})
	return func() adapter.Driver { return &driver{ctx: ctx, careful: careful, tables: tables.NewCache()} }
}

type driver struct {
	ctx     context.Context
	careful bool
	tables  *memo.Cache[lonecar.Key, *lonecar.Table]
	judge   lonecar.Judge
}

func (d *driver) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	v := view.(*formula.View)
	car, options := v.Car(v.Seat()), v.Options()
	key, pit := lonecar.Key{Track: v.Track(), Rules: v.Figures(), Careful: d.careful}, 0
	if !d.careful || key.Rules.GrossToPit {
		pit = int(car.Number)
	}
	t, err := d.tables.Get(d.ctx, v.Car(0), key, pit)
	if err != nil {
		return 0, err
	}

	best, least := options[0].Action, float32(2*lonecar.Never)
	last := &options[len(options)-1]
	for i := range options {
		o := &options[i]
		if o.Verb == formula.FreeCorner || o.Verb == formula.Steer {
			continue
		}
		turns := d.judge.After(t, v, o, v.Turn().FreeCorner)
		if o.Verb == formula.Extra || o.Verb == formula.SpeedUp {
			turns += d.cardPrice(v)
		}
		if turns < least {
			best, least = o.Action, turns
		}
		if last.Verb == formula.FreeCorner && o.Route.Safe < o.Speed {
			if turns = d.judge.After(t, v, o, true) + d.cardPrice(v); turns < least {
				best, least = last.Action, turns
			}
		}
	}
	return best, nil
}

// cardPrice is the turns that a card must save. It falls as the chances to play the cards in hand run out.
func (d *driver) cardPrice(v *formula.View) float32 {
	if d.careful {
		return lonecar.Never
	}
	const rowsAChance, most = 60, 0.8
	car := v.Car(v.Seat())
	return min(most, float32(max(0, car.Finish-car.Distance))/float32(rowsAChance*int32(car.Cards)))
}
