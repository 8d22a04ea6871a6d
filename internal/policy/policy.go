// Package policy makes a driver of a network.
package policy

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/simd"
)

// Entrant returns a driver that plays the likeliest action of weights made for
// the series' encoding. The weights must not change while it races.
func Entrant(name string, series *env.Series, weights *nn.Weights) env.Entrant {
	most := series.Catalog().MaxLegal()
	return env.Entrant{Name: name, NewDriver: func() env.Driver {
		return &driver{series.NewObserver(), nn.NewActor(simd.Best(), weights, 1, most), make([]engine.Action, most), make([]encoding.Tags, most)}
	}}
}

type driver struct {
	observer *env.Observer
	actor    *nn.Actor
	legal    []engine.Action
	tags     []encoding.Tags
}

func (d *driver) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	count := d.observer.Observe(view, d.actor.Features, d.legal, d.tags)
	d.actor.SetTags(0, d.tags[:count])
	if err := d.actor.Run(); err != nil {
		return 0, err
	}
	chances, _ := d.actor.Result(0)
	return d.legal[nn.Likeliest(chances)], nil
}
