// Package encoder is the encoding heat-v1, and heat-modules-v1, which extends it.
// docs/encodings.md explains them.
package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// Spec names the encoding's numbers.
func Spec() *encoding.Spec {
	return &encoding.Spec{Name: "heat-v1", Features: layout.Features[features](), Columns: vocabulary, Actions: actionNames(heat.Actions)}
}

func actionNames(count engine.Action) (names []string) {
	for a := range count {
		names = append(names, heat.Meaning(a).String())
	}
	return names
}

// Lacks says what in a catalog of Heat the encoding cannot express, if anything.
func Lacks(c engine.Catalog) (what string) {
	for i := range c.Rules() {
		switch f := c.(*heat.Catalog).Figures(i); {
		case f.Championship.Race > 0:
			return "a season's cards and events"
		case f.Modules.Garage != "none":
			return "Garage upgrades"
		case f.Modules.Weather:
			return "weather and road tokens"
		}
	}
	return ""
}

// An encoder has worked out beforehand all that depends only on the track or the rules.
type encoder struct {
	roads []roadMap
	rules []*ruleTables
}

// New returns the encoder for a catalog of Heat.
func New(c engine.Catalog) encoding.Encoder {
	catalog, e := c.(*heat.Catalog), new(encoder)
	for i := range c.Circuits() {
		e.roads = append(e.roads, newRoadMap(catalog.Track(i)))
	}
	for i := range c.Rules() {
		e.rules = append(e.rules, newRuleTables(catalog.Figures(i)))
	}
	return e
}

// A position is a view with the tables that go with it.
type position struct {
	*heat.View
	car   *heat.Car
	rules *ruleTables
	// here is the road from where the car stands, and start from where its turn began.
	here, start *road
	moved       int       // spaces between the two
	speed, owed int       // of the turn so far
	seen        *features // once describe has run
}

func (e *encoder) Encode(view engine.View, legal []engine.Action, out []int8, tags []encoding.Tags) {
	v := view.(*heat.View)
	circuit, rules := v.Indexes()
	roads, phase := &e.roads[circuit], v.Phase()
	p := position{View: v, car: v.Car(v.Seat()), rules: e.rules[rules]}
	toGo := v.Length() - int(p.car.Distance)
	p.here = roads.at(int(p.car.Space), toGo)
	p.start = p.here
	if phase == heat.Reacting || phase == heat.Slipping {
		turn := v.Turn()
		p.moved, p.speed = int(p.car.Distance-turn.Start), int(turn.Speed)
		p.start = roads.behind(int(p.car.Space), toGo, p.moved)
		p.owed = p.start.owed(p.moved, p.speed)
	}
	p.seen = layout.Over[features](out)
	p.describe(p.seen, phase, toGo)

	tags = tags[:len(legal)]
	switch phase {
	case heat.Playing:
		p.tagPlays(legal, tags)
	case heat.Reacting, heat.Slipping:
		p.tagReactions(legal, tags)
	default:
		p.tagDiscards(legal, tags)
	}
}
