package formula

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

var search = adapter.Search{Outcomes: outcomes, Alike: alike}

// outcomes tells apart the routes of a speed, whose numbers are only their ranks.
func outcomes(view engine.View) uint64 {
	v := view.(*formula.View)
	car := v.Car(v.Seat())
	digest := uint64(car.Speed)<<16 | uint64(car.Wear.Tyres)<<8 | uint64(car.Wear.Brakes)
	for _, o := range v.Options() {
		digest = engine.Derive(digest, "", uint64(o.Route.End.Distance)<<16^uint64(o.Route.End.Lane)<<8^uint64(o.Speed))
	}
	return digest
}

func alike(view engine.View, a, b engine.Action) bool {
	options := view.(*formula.View).Options()
	move := func(action engine.Action) formula.Option {
		o := options[slices.IndexFunc(options, func(o formula.Option) bool { return o.Action == action })]
		end := formula.Position{Distance: o.Route.End.Distance, Where: o.Route.End.Where}
		return formula.Option{Verb: o.Verb, Speed: o.Speed, Card: o.Card, Route: formula.Route{End: end, Safe: o.Route.Safe}}
	}
	return move(a) == move(b)
}
