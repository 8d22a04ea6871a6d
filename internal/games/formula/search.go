package formula

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

var search = adapter.Search{Outcomes: outcomes, Move: move}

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

func move(view engine.View, action engine.Action) uint64 {
	options := view.(*formula.View).Options()
	o := &options[slices.IndexFunc(options, func(o formula.Option) bool { return o.Action == action })]
	key := uint64(o.Route.End.Distance)
	for _, figure := range [...]int8{int8(o.Verb), o.Speed, o.Card, int8(o.Route.End.Where), o.Route.Safe} {
		key = key<<8 | uint64(uint8(figure))
	}
	return key
}
