package formula

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env/spec"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

var study = adapter.Study{
	Step: "rows", Cost: "wear", OnSpins: " They may choose to, since a spin sheds speed without wear.",
	OnGrid: " Cars move in number order all race, so the low numbers have the pick of the road at every corner.",
	Table:  adapter.TablePace{SetUpMinutes: 5, TurnSeconds: 15},
	Course: course, Slot: carAndSquare, Note: note, NoteDeal: noteTactics, Idle: idleFigures, Deals: deals, Knobs: knobs,
	Mechanics: []adapter.Mechanic{{ID: "pit", Label: "pit stops", Uses: entersPit}, {ID: "tactic_cards", Label: "playing tactic cards", Uses: playsTactic}},
}

func course(catalog engine.Catalog, circuit int) adapter.Course {
	t := catalog.(*formula.Catalog).Track(circuit)
	return adapter.Course{Name: cmp.Or(t.Name, t.ID), Lap: len(t.Rows), Corners: slices.Compact(slices.Sorted(slices.Values(t.SpinPoints)))}
}

// carAndSquare names both, since a car's number decides its square, its pit and its place in the order (F1).
func carAndSquare(catalog engine.Catalog, slot int) string {
	lanes := lists.Map(catalog.Circuits(), func(d engine.Document) int { return d.(*formula.Board).Grid[slot] })
	if len(slices.Compact(lanes)) > 1 {
		return fmt.Sprint("car ", slot+1)
	}
	return fmt.Sprintf("car %d (grid lane %d)", slot+1, lanes[0])
}

func note(n *adapter.Notes, race engine.Race, event engine.Event) {
	e := event.Detail.(formula.Event)
	here := func() int { return race.Standing(event.Seat).Distance }
	corner := func() int {
		if n.Overshot >= 0 {
			return n.Overshot
		}
		return n.Course.Nearest(here())
	}
	switch e.Kind {
	case formula.Gridded:
		n.Slots[event.Seat] = e.Number - 1
	case formula.Drove:
		if n.Overshot = -1; e.Blocked {
			n.Corners[corner()].Blocked++
			n.At(here()).Blocked++
		}
	case formula.Overshot:
		n.Overshot = n.Course.Nearest(e.At)
	case formula.Wore:
		at := here()
		if n.Overshot >= 0 {
			at = n.Course.Corners[n.Overshot]
		}
		n.Corners[corner()].Paid += e.Brakes + e.Tyres
		n.At(at).Paid += e.Brakes + e.Tyres
	case formula.Spun:
		n.Spin(corner())
	case formula.Pitted:
		n.Cards = append(n.Cards, adapter.Holding{Kind: adapter.PitCard, Name: e.Card, Seat: event.Seat})
	}
}

func noteTactics(n *adapter.Notes, race engine.Race) {
	for seat := range race.Cars() {
		v := race.View(seat).(*formula.View)
		for i, card := range v.Figures().TacticCards {
			n.Cards = append(n.Cards, slices.Repeat([]adapter.Holding{{Kind: adapter.Tactic, Name: card.ID, Seat: seat}}, int(v.Hand()[i]))...)
		}
	}
}

func optionOf(view engine.View, a engine.Action) *formula.Option {
	options := view.(*formula.View).Options()
	return &options[slices.IndexFunc(options, func(o formula.Option) bool { return o.Action == a })]
}

func entersPit(view engine.View, a engine.Action) bool {
	o := optionOf(view, a)
	return o.Route.End.Where == formula.InPit && !o.Blocked && (o.Verb == formula.Drive || o.Verb == formula.StepToPit)
}

func playsTactic(view engine.View, a engine.Action) bool {
	verb := optionOf(view, a).Verb
	return verb == formula.FreeCorner || view.(*formula.View).Phase() == formula.Following && verb != formula.NoCard
}

// deals has every car stop whenever it can in half the races, since good drivers draw few pit cards.
func deals(spec.Spec, engine.Document) []adapter.Deal {
	return []adapter.Deal{{Purpose: "cards", Kinds: []string{adapter.Tactic}}, {Purpose: "pit cards", Kinds: []string{adapter.PitCard}, Forced: entersPit}}
}

func idleFigures(d *adapter.Design) []adapter.IdleFigure {
	r, idle := d.Rules.(*formula.Rules), []adapter.IdleFigure{{Path: "points", Why: adapter.PointsAreIdle}}
	for chart := range r.Charts {
		if chart != r.Penalties {
			idle = append(idle, adapter.IdleFigure{Path: "charts." + chart, Why: "the chart in force is " + r.Penalties + ": choose another with penalties"})
		}
	}
	if len(r.TacticsByCar) > 0 {
		idle = append(idle, adapter.IdleFigure{Path: "tactics_dealt", Why: "tactics_by_car takes its place"})
	} else if r.TacticsDealt == 0 {
		idle = append(idle, adapter.IdleFigure{Path: "tactic_cards", Why: "tactics_dealt is 0"})
	}
	return idle
}
