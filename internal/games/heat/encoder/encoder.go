// Package encoder turns a view of Heat into numbers. There is one encoder, in four layers, and an
// encoding for each: heat-v1 is the plain game, heat-modules-v1 adds the modules, heat-v5 the expansions,
// the rivals' cars and a plan, and heat-v6 the field's form and the road far ahead. docs/encodings.md explains them.
package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
	"github.com/pitwall-rl/pitwall/internal/games/memo"
)

// Spec names the numbers of heat-v1.
func Spec() *encoding.Spec {
	return &encoding.Spec{Name: "heat-v1", Features: layout.Features[features](), Columns: vocabulary, Actions: actionNames(heat.Actions)}
}

// ModuleSpec names the numbers of heat-modules-v1. Those of heat-v1 come first.
func ModuleSpec() *encoding.Spec {
	return &encoding.Spec{
		Name: "heat-modules-v1", Features: layout.Features[moduleFeatures](), Columns: moduleTags.vocabulary, Actions: actionNames(heat.ModuleActions),
	}
}

// FullSpec names the numbers of heat-v5, which can express every race. Those of heat-modules-v1 come first.
func FullSpec() *encoding.Spec {
	return &encoding.Spec{Name: "heat-v5", Features: layout.Features[fullFeatures](), Columns: fullTags.vocabulary, Actions: actionNames(heat.AllActions)}
}

// FieldSpec names the numbers of heat-v6. Those of heat-v5 come first.
func FieldSpec() *encoding.Spec {
	spec := FullSpec()
	spec.Name, spec.Features = "heat-v6", layout.Features[fieldFeatures]()
	byQueue.Split((*layout.Vocabulary)(&spec.Columns))
	return spec
}

func actionNames(count engine.Action) (names []string) {
	for a := range count {
		names = append(names, heat.Meaning(a).String())
	}
	return names
}

// Lacks says what in a catalog of Heat heat-v1 cannot express, if anything.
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
	return ModulesLack(c)
}

// ModulesLack is [Lacks] for heat-modules-v1.
func ModulesLack(c engine.Catalog) (what string) {
	for i := range c.Rules() {
		switch f := c.(*heat.Catalog).Figures(i); {
		case f.Actions() <= heat.ModuleActions:
		case f.Mulligan:
			return "the mulligan"
		case f.SnakeDraft:
			return "the snake draft"
		default:
			return "the expansions' cards and events"
		}
	}
	return ""
}

// An encoder has worked out beforehand all that depends only on the track or the rules.
type encoder struct {
	rules []*ruleTables
	// A plain race's roads are known beforehand. With modules each race lays its own tokens.
	roads []roadMap
	paces []paceMap
}

func newEncoder(c engine.Catalog, plain bool) *encoder {
	catalog, e := c.(*heat.Catalog), new(encoder)
	for i := range c.Circuits() {
		if plain {
			e.roads = append(e.roads, newRoadMap(catalog.Track(i)))
		} else {
			e.paces = append(e.paces, newPaceMap(catalog.Track(i)))
		}
	}
	for i := range c.Rules() {
		e.rules = append(e.rules, newRuleTables(catalog.Figures(i)))
	}
	sharePlanRules(e.rules)
	return e
}

type (
	plainView  struct{ *encoder }
	moduleView struct{ *encoder }
)

// New returns the encoder's view in heat-v1, for a catalog of Heat.
func New(c engine.Catalog) encoding.Encoder { return plainView{newEncoder(c, true)} }

// NewForModules returns its view in heat-modules-v1.
func NewForModules(c engine.Catalog) encoding.Encoder { return moduleView{newEncoder(c, false)} }

// NewFull returns its view in heat-v5, which is an [encoding.Preparer].
func NewFull(c engine.Catalog) encoding.Encoder { return newFullView(c, false) }

// NewForField returns its view in heat-v6, which is one too.
func NewForField(c engine.Catalog) encoding.Encoder { return newFullView(c, true) }

func newFullView(c engine.Catalog, seesField bool) encoding.Encoder {
	return (&fullView{encoder: newEncoder(c, false), shared: memo.New(newSurvey), pacer: pacer{seesField: seesField, prospects: make([]prospect, c.MaxLegal())}}).Fork()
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

func (e plainView) Encode(view engine.View, legal []engine.Action, out []int8, tags []encoding.Tags) {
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
