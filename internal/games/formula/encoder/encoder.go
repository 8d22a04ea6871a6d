// Package encoder is the encoding formula-v1, and formula-planned-v1, which extends it. docs/encodings.md explains them.
package encoder

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lonecar"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
	"github.com/pitwall-rl/pitwall/internal/games/memo"
)

// Spec names the encoding's numbers.
func Spec() *encoding.Spec {
	spec := &encoding.Spec{Name: "formula-v1", Features: layout.Features[features](), Columns: vocabulary}
	for a := range engine.Action(formula.Actions) {
		spec.Actions = append(spec.Actions, formula.ActionName(a))
	}
	return spec
}

// An encoder works out all that depends only on a board and its rules at their first race.
type encoder struct {
	rules   []ruleFeatures
	shared  *memo.Map[lonecar.Key, *survey]
	surveys *memo.Cache[lonecar.Key, *survey]
}

// A survey is what an encoder knows of one board under one ruleset.
type survey struct {
	roads []road // by row
	pace  *paceMap
	table *lonecar.Table // only in formula-planned-v1
}

// Bytes implements [memo.Table].
func (s *survey) Bytes() int {
	const roadBytes, cellBytes = 64, 8
	bytes := len(s.roads)*roadBytes + len(s.pace.cells)*cellBytes
	if s.table != nil {
		bytes += s.table.Bytes()
	}
	return bytes
}

// New returns the encoder for a catalog of Formula.
func New(c engine.Catalog) encoding.Encoder { return newEncoder(c, false) }

func newEncoder(c engine.Catalog, isPlanned bool) *encoder {
	var rules []ruleFeatures
	for i := range c.Rules() {
		rules = append(rules, describeRules(c.(*formula.Catalog).Figures(i)))
	}
	surveys := memo.New(func(ctx context.Context, key lonecar.Key, _ int) (s *survey, err error) {
		s = &survey{roads: newRoads(key.Track)}
		if s.pace, err = newPaceMap(ctx, key.Track, key.Rules); err == nil && isPlanned {
			s.table, err = lonecar.NewTable(ctx, key)
		}
		return s, err
	})
	return &encoder{rules, surveys, surveys.NewCache()}
}

// Fork implements [encoding.Preparer].
func (e *encoder) Fork() encoding.Preparer { return e.fork() }

func (e *encoder) fork() *encoder { return &encoder{e.rules, e.shared, e.shared.NewCache()} }

func (e *encoder) survey(ctx context.Context, v *formula.View) (*survey, error) {
	return e.surveys.Get(ctx, v.Car(0), lonecar.Key{Track: v.Track(), Rules: v.Figures(), Car: lonecar.NoPit}, 0)
}

// Prepare implements [encoding.Preparer].
func (e *encoder) Prepare(ctx context.Context, view engine.View) error {
	_, err := e.survey(ctx, view.(*formula.View))
	return err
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
	s, _ := e.survey(context.Background(), v) // only a context that is done makes it fail
	_, rules := v.Indexes()
	p.View, p.car, p.roads, p.pace, p.table = v, v.Car(v.Seat()), s.roads, s.pace, s.table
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
