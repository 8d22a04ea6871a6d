package heat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/spec"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

var study = adapter.Study{
	Step: "spaces", Cost: "Heat", Course: course, Note: note, Idle: idleFigures, Deals: deals, Knobs: knobs, EvenGrid: true,
	Table: adapter.TablePace{SetUpMinutes: 10, RoundSeconds: 45, TurnSeconds: 20},
	Mechanics: []adapter.Mechanic{
		{ID: "boost", Label: "boosting", Uses: hasVerb(heat.Boost)},
		{ID: "slipstream", Label: "slipstreaming", Uses: hasVerb(heat.Slipstream)},
		{ID: "double_shift", Label: "shifting two gears", Uses: shiftsTwice},
	},
}

func course(catalog engine.Catalog, circuit int) adapter.Course {
	t := catalog.(*heat.Catalog).Track(circuit)
	return adapter.Course{Name: cmp.Or(t.Name, t.ID), Lap: t.Spaces, Corners: lists.Map(t.Corners, func(k heat.Corner) int { return k.At })}
}

func hasVerb(verb heat.Verb) func(engine.View, engine.Action) bool {
	return func(_ engine.View, a engine.Action) bool { return heat.Meaning(a).Verb == verb }
}

func shiftsTwice(view engine.View, a engine.Action) bool {
	v, m := view.(*heat.View), heat.Meaning(a)
	shift := int(m.Gear - v.Car(v.Seat()).Gear)
	if m.Verb == heat.Play {
		shift += v.Added().Size()
	}
	return (m.Verb == heat.Play || m.Verb == heat.Clutter) && max(shift, -shift) > 1
}

func note(n *adapter.Notes, race engine.Race, event engine.Event) {
	switch e := event.Detail.(heat.Event); {
	case e.Kind == heat.Gridded:
		n.Slots[event.Seat] = 2*(-1-e.To) + e.Lane
	case e.Kind == heat.Cornered:
		n.Overshot = n.Course.Nearest(e.To)
	case e.Kind == heat.Paid && e.By == heat.ByCorner:
		n.Corners[n.Overshot].Paid += e.Heat
		n.At(n.Course.Corners[n.Overshot]).Paid += e.Heat
	case e.Kind == heat.Paid:
		n.At(race.Standing(event.Seat).Distance).Paid += e.Heat
	case e.Kind == heat.Spun && e.Count == 0 && n.Overshot < 0: // an automa's
		n.Spin(n.Course.Nearest(e.From))
	case e.Kind == heat.Spun:
		n.Spin(n.Overshot)
	case e.Kind == heat.Moved:
		if n.Overshot = -1; e.Short > 0 {
			n.Corners[n.Course.Nearest(e.To+e.Short)].Blocked++
			n.At(e.To).Blocked++
		}
	case e.Kind == heat.WeatherTurned:
		n.Cards = append(n.Cards, adapter.Holding{Kind: adapter.Weather, Name: e.Name, Seat: engine.NoSeat})
	case e.Kind == heat.Dealt:
		for name := range strings.FieldsSeq(e.Cards) {
			n.Cards = append(n.Cards, adapter.Holding{Kind: adapter.Upgrade, Name: name, Seat: event.Seat})
		}
	}
}

// deals has the variant's modules dealt, even if it drafts them. If it has none, it gets them all.
func deals(races spec.Spec, rules engine.Document) []adapter.Deal {
	modules := rules.(*heat.Rules).Modules
	isPlain := modules.Garage == "none" && !modules.Weather
	if races.Draft = []bool{false}; isPlain {
		races.Garage, races.Weather = []string{"mixed"}, []bool{true}
	}
	return []adapter.Deal{{Purpose: "cards", Kinds: []string{adapter.Upgrade, adapter.Weather}, Races: &races, ByChampion: isPlain}}
}

func idleFigures(d *adapter.Design) (idle []adapter.IdleFigure) {
	note := func(isIdle bool, why string, paths ...string) {
		for _, path := range paths {
			if isIdle {
				idle = append(idle, adapter.IdleFigure{Path: path, Why: why})
			}
		}
	}
	r := d.Rules.(*heat.Rules)
	garage, weather, inSeason := r.Modules.Garage, r.Modules.Weather, r.Championship.Race > 0
	note(garage == "none", "the Garage is off: turn it on with garage: mixed, or --garage mixed", "modules.draft")
	if garage == "none" && !weather && d.DealsCards {
		garage, weather = "mixed", true // as in deals
	}
	note(garage == "none", "the Garage is off: turn it on with garage: mixed, or --garage mixed", "garage")
	note(garage == "basic", "the Garage has only its basic upgrades: use garage: mixed, or --garage mixed", "garage.advanced")
	note(garage == "advanced", "the Garage has only its advanced upgrades: use garage: mixed, or --garage mixed", "garage.basic")
	note(!r.Modules.Draft && !inSeason, "upgrades are not drafted: turn that on with draft: true, or --draft", "garage.spare")
	note(!weather, "the weather is off: turn it on with weather: true, or --weather", "weather", "road_tokens")
	note(garage == "none" && !weather && !inSeason, "the Garage and the weather are off", "without")
	note(!inSeason && r.Championship.Sponsors == 0, "sponsors belong to a season, and a study races none", "sponsors")
	note(!inSeason, adapter.PointsAreIdle, "points")
	note(!slices.ContainsFunc(d.Circuits, func(c engine.Document) bool { return len(c.(*heat.Circuit).Flooded) > 0 }), "no circuit is flooded", "flood_cost")
	note(!d.HasLegends, "no Legend races: name legend in the ladder", "legends")
	for cars := 1; cars <= engine.MaxCars; cars++ {
		note(cars != d.Cars, fmt.Sprintf("the races have %d cars", d.Cars), validate.Path("adrenaline_by_cars", cars))
	}
	return idle
}
