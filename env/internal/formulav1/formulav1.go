// Package formulav1 is the encoding formula-v1, and formula-planned-v1, which extends it. docs/encodings.md explains them.
package formulav1

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/env/internal/layout"
	"github.com/pitwall-rl/pitwall/internal/lonecar"
)

// Spec names the encoding's numbers.
func Spec() *encoding.Spec {
	spec := &encoding.Spec{Name: "formula-v1", Features: layout.Features[features](), Columns: vocabulary}
	for a := range engine.Action(formula.Actions) {
		spec.Actions = append(spec.Actions, formula.ActionName(a))
	}
	return spec
}

// An encoder has worked out beforehand all that depends only on the board and the rules.
type encoder struct {
	roads [][]road     // by board and row
	paces [][]*paceMap // by board and ruleset
	rules []ruleFeatures
}

// New returns the encoder for a catalog of Formula.
func New(c engine.Catalog) encoding.Encoder { return newEncoder(c.(*formula.Catalog)) }

func newEncoder(catalog *formula.Catalog) *encoder {
	e := new(encoder)
	for i := range catalog.Rules() {
		e.rules = append(e.rules, describeRules(catalog.Figures(i)))
	}
	for board := range catalog.Circuits() {
		track := catalog.Track(board)
		paces := make([]*paceMap, len(e.rules))
		for i := range paces {
			paces[i] = newPaceMap(track, catalog.Figures(i))
		}
		e.roads, e.paces = append(e.roads, newRoads(track)), append(e.paces, paces)
	}
	return e
}

// A position is a view with the tables that go with it.
type position struct {
	*formula.View
	car     *formula.Car
	roads   []road
	row     int
	pace    *paceMap
	traffic traffic
	// Only formula-planned-v1 has these.
	table *lonecar.Table
	judge *lonecar.Judge

	// While the options are tagged: the map's shift, whether a corner may be freed, and the best time if one is.
	shift     int32
	mayFree   bool
	bestFreed turns
}

func (e *encoder) Encode(view engine.View, _ []engine.Action, out []int8, tags []encoding.Tags) {
	var p position
	e.describe(&p, view.(*formula.View), layout.Over[features](out), tags)
}

func (e *encoder) describe(p *position, v *formula.View, f *features, tags []encoding.Tags) {
	board, rules := v.Indexes()
	p.View, p.car, p.roads, p.pace = v, v.Car(v.Seat()), e.roads[board], e.paces[board][rules]
	p.row = v.Track().Row(int(p.car.Distance))
	*f = features{roadFeatures: p.roads[p.row].features, ruleFeatures: e.rules[rules]}
	p.describeCar(f)
	p.describeRivals(f)
	p.describeOutlook(&f.outlookFeatures)
	p.tagOptions(tags)
}

// roadAhead returns the road so many rows on.
func (p *position) roadAhead(rows int) *road {
	for rows += p.row; rows >= len(p.roads); {
		rows -= len(p.roads)
	}
	return &p.roads[rows]
}
