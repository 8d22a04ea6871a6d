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
	return env.Entrant{Name: name, NewDriver: func() env.Driver { return NewAdviser(series, weights) }}
}

// An Adviser runs a network on one view at a time. As a driver it plays the likeliest action.
type Adviser struct {
	observer *env.Observer
	actor    *nn.Actor
	legal    []engine.Action
	tags     []encoding.Tags
}

// NewAdviser returns one for weights made for the series' encoding.
func NewAdviser(series *env.Series, weights *nn.Weights) *Adviser {
	most := series.Catalog().MaxLegal()
	return &Adviser{series.NewObserver(), nn.NewActor(simd.Best(), weights, 1, most), make([]engine.Action, most), make([]encoding.Tags, most)}
}

// Advice is what a network makes of a decision. Its slices hold until the next.
type Advice struct {
	Legal   []engine.Action
	Chances []float32 // of each of those
	Win     float32   // the chance of winning the race
}

// Advise runs the network on the view of the seat on turn.
func (a *Adviser) Advise(view engine.View) (Advice, error) {
	count := a.observer.Observe(view, a.actor.Features, a.legal, a.tags)
	a.actor.SetTags(0, a.tags[:count])
	if err := a.actor.Run(); err != nil {
		return Advice{}, err
	}
	chances, _ := a.actor.Result(0)
	return Advice{a.legal[:count], chances, a.actor.Win(0)}, nil
}

// Choose implements [env.Driver].
func (a *Adviser) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	advice, err := a.Advise(view)
	if err != nil {
		return 0, err
	}
	return advice.Legal[nn.Likeliest(advice.Chances)], nil
}
