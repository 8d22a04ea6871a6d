package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A game is what a study must know of one.
type game struct {
	step, cost string // what a car moves by, and what it pays at corners
	onSpins    string // follows a warning of many
	course     func(catalog engine.Catalog, circuit int) course
	slot       func(catalog engine.Catalog, slot int) string
	note       func(*watched, engine.Event)
	noteDeal   func(*watched)
	mechanics  []mechanic
	idle       func(*design, *Study) []idleFigure
	cardJobs   func(series *env.Series, driver env.Entrant, races int) ([]job, error)
}

// A mechanic is something that one seat can be forbidden.
type mechanic struct {
	id, label string
	ban       policy.Ban
}

func (m mechanic) count(t tally, w *watched, _ []int) {
	t["mechanic."+m.id+".races"]++
	t.add("mechanic."+m.id+".wins", w.winner() == 0)
}

// The kinds of card.
const (
	upgrade = "upgrade"
	weather = "weather"
	tactic  = "tactic"
	pitCard = "pit"
)

var games = map[string]*game{
	"heat": {
		step: "spaces", cost: "Heat", note: noteHeat, cardJobs: heatCardJobs, idle: idleInHeat,
		slot: func(_ engine.Catalog, slot int) string { return fmt.Sprint("grid slot ", slot+1) },
		course: func(catalog engine.Catalog, circuit int) course {
			t := catalog.(*heat.Catalog).Track(circuit)
			return course{cmp.Or(t.Name, t.ID), t.Spaces, lists.Map(t.Corners, func(k heat.Corner) int { return k.At })}
		},
		mechanics: []mechanic{
			{"boost", "boosting", func(_ engine.View, a engine.Action) bool { return heat.Meaning(a).Verb == heat.Boost }},
			{"slipstream", "slipstreaming", func(_ engine.View, a engine.Action) bool { return heat.Meaning(a).Verb == heat.Slipstream }},
			{"double_shift", "shifting two gears", shiftsTwice},
		},
	},
	"formula": {
		step: "rows", cost: "wear", onSpins: " They may choose to, since a spin sheds speed without wear.",
		note: noteFormula, noteDeal: noteTactics, cardJobs: formulaCardJobs, slot: carAndSquare, idle: idleInFormula,
		course: func(catalog engine.Catalog, circuit int) course {
			t := catalog.(*formula.Catalog).Track(circuit)
			return course{cmp.Or(t.Name, t.ID), len(t.Rows), slices.Compact(slices.Sorted(slices.Values(t.SpinPoints)))}
		},
		mechanics: []mechanic{{"pit", "pit stops", entersPit}, {"tactic_cards", "playing tactic cards", playsTactic}},
	},
}

func noteHeat(w *watched, event engine.Event) {
	switch e := event.Detail.(heat.Event); {
	case e.Kind == heat.Gridded:
		w.slots[event.Seat] = 2*(-1-e.To) + e.Lane
	case e.Kind == heat.Cornered:
		w.overshot = w.course.nearest(e.To)
	case e.Kind == heat.Paid && e.By == heat.ByCorner:
		w.corners[w.overshot].paid += e.Heat
	case e.Kind == heat.Spun && e.Count == 0 && w.overshot < 0: // an automa's
		w.corners[w.course.nearest(e.From)].spins++
	case e.Kind == heat.Spun:
		w.corners[w.overshot].spins++
	case e.Kind == heat.Moved:
		if w.overshot = -1; e.Short > 0 {
			w.corners[w.course.nearest(e.To+e.Short)].blocked++
		}
	case e.Kind == heat.WeatherTurned:
		w.cards = append(w.cards, holding{weather, e.Name, engine.NoSeat})
	case e.Kind == heat.Dealt:
		for name := range strings.FieldsSeq(e.Cards) {
			w.cards = append(w.cards, holding{upgrade, name, event.Seat})
		}
	}
}

func shiftsTwice(view engine.View, a engine.Action) bool {
	v, m := view.(*heat.View), heat.Meaning(a)
	shift := int(m.Gear - v.Car(v.Seat()).Gear)
	if m.Verb == heat.Play {
		shift += v.Added().Size()
	}
	return (m.Verb == heat.Play || m.Verb == heat.Clutter) && max(shift, -shift) > 1
}

// heatCardJobs deals the variant's modules or, if it has none, all of them to the champion that knows them.
func heatCardJobs(series *env.Series, driver env.Entrant, races int) ([]job, error) {
	spec, modules := series.Spec(), series.Catalog().Rules()[0].(*heat.Rules).Modules
	isPlain := modules.Garage == "none" && !modules.Weather
	if spec.Draft = []bool{false}; isPlain {
		spec.Garage, spec.Weather = []string{"mixed"}, []bool{true}
	}
	dealt, err := env.Open(spec)
	if err != nil {
		return nil, err
	}
	names := []string{driver.Name}
	if isPlain {
		names = []string{policy.Champion, defaultYardstick}
	}
	dealt = dealt.WithContext(series.Context())
	drivers, err := agents.Open(dealt, names...)
	if err != nil {
		return nil, err
	}
	jobs := []job{{"cards", races, dealt, drivers[:1], nil, countCards(upgrade, weather)}}
	if isPlain { // that champion was not trained on the variant
		jobs = append(jobs, checkJobs(cardCheck, races, dealt, drivers[0], drivers[1])...)
	}
	return jobs, nil
}

func noteFormula(w *watched, event engine.Event) {
	e := event.Detail.(formula.Event)
	corner := func() *cornerNotes {
		if w.overshot >= 0 {
			return &w.corners[w.overshot]
		}
		return &w.corners[w.course.nearest(w.Standing(event.Seat).Distance)]
	}
	switch e.Kind {
	case formula.Gridded:
		w.slots[event.Seat] = e.Number - 1
	case formula.Drove:
		if w.overshot = -1; e.Blocked {
			corner().blocked++
		}
	case formula.Overshot:
		w.overshot = w.course.nearest(e.At)
	case formula.Wore:
		corner().paid += e.Brakes + e.Tyres
	case formula.Spun:
		corner().spins++
	case formula.Pitted:
		w.cards = append(w.cards, holding{pitCard, e.Card, event.Seat})
	}
}

func noteTactics(w *watched) {
	for seat := range w.Cars() {
		v := w.View(seat).(*formula.View)
		for i, card := range v.Figures().TacticCards {
			w.cards = append(w.cards, slices.Repeat([]holding{{tactic, card.ID, seat}}, int(v.Hand()[i]))...)
		}
	}
}

// carAndSquare names both, since a car's number decides its square, its pit and its place in the order (F1).
func carAndSquare(catalog engine.Catalog, slot int) string {
	lanes := lists.Map(catalog.Circuits(), func(d engine.Document) int { return d.(*formula.Board).Grid[slot] })
	if len(slices.Compact(lanes)) > 1 {
		return fmt.Sprint("car ", slot+1)
	}
	return fmt.Sprintf("car %d (grid lane %d)", slot+1, lanes[0])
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

// formulaCardJobs has every car stop whenever it can in half the races, since good drivers draw few pit cards.
func formulaCardJobs(series *env.Series, driver env.Entrant, races int) ([]job, error) {
	stopper := policy.Banned(driver, func(view engine.View, a engine.Action) bool { return !entersPit(view, a) })
	return []job{
		{"cards", races / 2, series, []env.Entrant{driver}, nil, countCards(tactic)},
		{"pit cards", races - races/2, series, []env.Entrant{stopper}, nil, countCards(pitCard)},
	}, nil
}
