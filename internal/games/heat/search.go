package heat

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
)

var search = adapter.Search{KeepsHand: keepsHand, Outcomes: outcomes}

var keepHand = func() (a engine.Action) {
	for heat.Meaning(a) != (heat.Move{Verb: heat.Discard}) {
		a++
	}
	return a
}()

func keepsHand(v engine.View) (engine.Action, bool) {
	return keepHand, v.(*heat.View).Phase() == heat.Discarding
}

// outcomes tells apart the turns that reach one space, by what the next corner will cost them and where a slipstream ends.
func outcomes(view engine.View) uint64 {
	v := view.(*heat.View)
	car := v.Car(v.Seat())
	digest := uint64(car.Gear)<<8 | uint64(car.Engine)
	if v.Phase() == heat.Playing {
		return digest
	}
	return digest<<48 ^ uint64(v.Turn().Speed)<<32 ^ uint64(v.SlipstreamTo(int(car.Distance)))
}
