// Package encoder is Formula's encoding formula-v4, and formula-v1, formula-planned-v1 and formula-v3, which show less of the same.
// docs/encodings.md explains them.
package encoder

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lonecar"
	"github.com/pitwall-rl/pitwall/internal/games/formula/lookahead"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
	"github.com/pitwall-rl/pitwall/internal/games/memo"
)

// A Version is one of the encodings. Each has the features and tags of the one before, and times the options more closely.
type Version uint8

// The versions.
const (
	V1      Version = iota // by a map of the board alone
	Planned                // for the wear that the car has
	V3                     // with the rivals' likely moves and with tactic cards; it also sees lanes
	V4                     // with several guesses at those moves; it also sees the pack row by row
)

// Spec names the encoding's numbers.
func (v Version) Spec() *encoding.Spec {
	spec := &encoding.Spec{Name: "formula-v1", Features: layout.Features[features](), Columns: vocabulary}
	if v >= Planned {
		spec.Name, spec.Features = "formula-planned-v1", layout.Features[plannedFeatures]()
		spec.Columns[spendingColumn].Name = "pace_planned"
	}
	if v >= V3 {
		spec.Name, spec.Features = "formula-v3", layout.Features[aheadFeatures]()
		spec.Columns[spendingColumn].Name, spec.Columns[coastingColumn].Name = "pace_in_traffic", "pace_with_cards"
		spec.Columns[widthColumn].Values = widthsByLane()
	}
	if v >= V4 {
		spec.Name, spec.Features = "formula-v4", layout.Features[packFeatures]()
		for _, r := range refinements {
			r.Split((*layout.Vocabulary)(&spec.Columns))
		}
	}
	for a := range engine.Action(formula.Actions) {
		spec.Actions = append(spec.Actions, formula.ActionName(a))
	}
	return spec
}

// An encoder works out all that depends only on a board and its rules at their first race.
type encoder struct {
	version Version
	rules   []describedRules
	shared  *memo.Map[lonecar.Key, *survey]
	surveys *memo.Cache[lonecar.Key, *survey]
	judge   *lonecar.Judge     // only in Planned
	planner *lookahead.Planner // from V3 on
}

type describedRules struct {
	ruleFeatures
	figureFeatures
}

// A survey is what an encoder knows of one board under one ruleset.
type survey struct {
	roads []road // by row
	pace  *paceMap
	table *lonecar.Table  // from Planned on
	plan  *lookahead.Plan // from V3 on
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
func (v Version) New(c engine.Catalog) encoding.Encoder {
	e := &encoder{version: v, shared: memo.New(v.newSurvey)}
	for i := range c.Rules() {
		figures := c.(*formula.Catalog).Figures(i)
		e.rules = append(e.rules, describedRules{describeRules(figures), describeFigures(figures)})
	}
	return e.Fork()
}

func (v Version) newSurvey(ctx context.Context, key lonecar.Key, _ int) (s *survey, err error) {
	s = &survey{roads: newRoads(key.Track)}
	switch s.pace, err = newPaceMap(ctx, key.Track, key.Rules); {
	case err != nil:
	case v == Planned:
		s.table, err = lonecar.NewTable(ctx, key)
	case v >= V3:
		if s.plan, err = lookahead.NewPlan(ctx, key.Track, key.Rules); err == nil {
			s.table = s.plan.Table
		}
	}
	return s, err
}

// Fork implements [encoding.Preparer].
func (e *encoder) Fork() encoding.Preparer {
	fork := &encoder{version: e.version, rules: e.rules, shared: e.shared, surveys: e.shared.NewCache()}
	switch e.version {
	case Planned:
		fork.judge = new(lonecar.Judge)
	case V3, V4:
		fork.planner = &lookahead.Planner{Hedges: e.version == V4}
	default:
	}
	return fork
}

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
	// Later versions add these.
	table   *lonecar.Table
	judge   *lonecar.Judge
	planner *lookahead.Planner

	// While the options are tagged: the map's shift, whether a corner may be freed, and the best time if one is.
	shift     int32
	mayFree   bool
	bestFreed turns
}

func (e *encoder) Encode(view engine.View, _ []engine.Action, out []int8, tags []encoding.Tags) {
	v, f := view.(*formula.View), layout.Over[features](out)
	s, _ := e.survey(context.Background(), v) // only a context that is done makes it fail
	_, rules := v.Indexes()
	var p position
	p.View, p.car, p.roads, p.pace, p.table, p.judge, p.planner = v, v.Car(v.Seat()), s.roads, s.pace, s.table, e.judge, e.planner
	p.row = v.Track().Row(int(p.car.Distance))
	*f = features{roadFeatures: p.roads[p.row].features, ruleFeatures: e.rules[rules].ruleFeatures}
	p.describeCar(f)
	p.describeRivals(f, p.describeOutlook(&f.outlookFeatures))
	if e.version >= Planned {
		p.describePlan(layout.Over[plannedFeatures](out))
	}
	if e.version >= V3 {
		p.planner.Weigh(s.plan, v)
		p.describeAhead(layout.Over[aheadFeatures](out), e.rules[rules].figureFeatures)
	}
	if p.tagOptions(tags); e.version >= V4 {
		p.describePack(layout.Over[packFeatures](out), tags)
	}
}

// roadAhead returns the road so many rows on.
func (p *position) roadAhead(rows int) *road {
	for rows += p.row; rows >= len(p.roads); {
		rows -= len(p.roads)
	}
	return &p.roads[rows]
}
