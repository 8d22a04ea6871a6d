package heat

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// pile reads the plain cards among some, as in "2 2 S H".
func pile(faces string) (p Pile) {
	for _, face := range strings.Fields(faces) {
		if len(face) == 1 {
			p += Card(strings.Index("012345SH", face)).Pile(1)
		}
	}
	return p
}

// An actor is a car placed for a test.
type actor struct {
	at, lane int
	gear     int // 0 for the number of cards in hand that are not Heat
	engine   int // 0 for 6, and empty for none
	// The deck is drawn in the order given, and is eight 1s if none is.
	hand, deck, discard string
	adrenaline          bool
	legend              bool
	bonus               int
}

const empty = -1

// A scene is one round, in which only the actors move.
type scene struct {
	circuit, preset string
	change          func(*Rules)
	actors          []actor
	// parked are the distances of cars that stand still; a second at one distance is outside.
	parked []int
	road   Road // with modules, in place of what the race drew
}

// A stage is a scene being played. Its seat is the first actor's.
type stage struct {
	*race
	*seat
	t      *testing.T
	events []Event
}

func open(t *testing.T, circuit, preset string, change func(*Rules)) *race {
	t.Helper()
	c := want.Must(LoadCircuit(Game{}, cmp.Or(circuit, "usa")))
	rules := want.Must(LoadRules(Game{}, cmp.Or(preset, "published")))
	if change != nil {
		change(rules.(*Rules))
	}
	catalog := want.Must(Game{}.Open([]engine.Document{c}, []engine.Document{rules}))
	return catalog.NewRaces(1)[0].(*race)
}

func reset(t *testing.T, r *race, setup engine.Setup) *race {
	t.Helper()
	want.NoError(t, r.Reset(setup))
	return r
}

func (sc scene) start(t *testing.T) *stage {
	t.Helper()
	r := reset(t, open(t, sc.circuit, sc.preset, sc.change), engine.Setup{Cars: len(sc.actors) + len(sc.parked), MaxRounds: 1})
	s := &stage{race: r, seat: &r.Seats[0], t: t}
	r.Listen(func(e engine.Event) { s.events = append(s.events, e.Detail.(Event)) })
	r.Seats, r.Runners, r.Round = [engine.MaxCars]seat{}, int8(len(sc.actors)), 0
	r.moduleState = moduleState{Road: sc.road, Box: r.rules.box}
	for i, a := range sc.actors {
		car := &r.Seats[i]
		r.put(car, a.at, int8(a.lane))
		r.Order[i], car.Racing, car.Legend, car.Bonus = int8(i), true, a.legend, int8(a.bonus)
		car.Hand, car.Deck, car.Discard = pile(a.hand), pile(cmp.Or(a.deck, "1 1 1 1 1 1 1 1")), pile(a.discard)
		k := &r.Kits[i]
		k.Hand, k.Deck, k.Discard = r.own(k, a.hand), r.own(k, a.deck), r.own(k, a.discard)
		car.Gear, car.Engine = int8(cmp.Or(a.gear, (car.Hand&^Heat.every()).Size()+k.Hand.Size())), int8(max(0, cmp.Or(a.engine, 6)))
		r.stack(car, k, a.deck)
	}
	for i, at := range sc.parked {
		car := &r.Seats[len(sc.actors)+i]
		_, lane := r.freeSpot(at, car)
		r.put(car, at, lane)
		car.Racing, car.Legend = true, true
	}
	r.openRound()
	for i, a := range sc.actors {
		r.Seats[i].Adrenaline = a.adrenaline
	}
	r.offer()
	return s
}

// own gives a driver the special cards among some, as in "2 wings_6".
func (r *race) own(k *kit, faces string) (slots Slots) {
	for _, face := range strings.Fields(faces) {
		kind := slices.IndexFunc(r.rules.Specials, func(s Special) bool { return s.Name == face })
		switch {
		case kind >= r.rules.firstSponsor:
			slots |= k.gain(int8(kind), SponsorSlots)
		case len(face) > 1:
			slots |= k.gain(int8(r.rules.Specials[kind].Index), upgradeSlots)
		}
	}
	return slots
}

// stack finds the luck with which a deck is drawn in an order.
func (r *race) stack(s *seat, k *kit, order string) {
	for ; ; s.RNG++ {
		trial, trialKit := *s, *k
		if !slices.ContainsFunc(strings.Fields(order), func(face string) bool {
			card := trialKit.draw(&trial)
			return card.plain != pile(face) || card.special != 0 && r.special(k, card.special).Name != face
		}) {
			return
		}
	}
}

// solo is the commonest scene: one actor among parked cars.
func solo(t *testing.T, a actor, parked ...int) *stage {
	t.Helper()
	return scene{actors: []actor{a}, parked: parked}.start(t)
}

func (s *stage) menu() (names []string) {
	for _, a := range s.Legal(nil) {
		names = append(names, s.Describe(a))
	}
	return names
}

func (s *stage) try(names ...string) bool {
	for _, a := range s.Legal(nil) {
		if slices.Contains(names, s.Describe(a)) {
			return s.Step(a) == nil
		}
	}
	return false
}

func (s *stage) decline() bool { return s.try("done", "no slipstream", "keep hand", "no refresh") }

// do takes actions, and declines every option on the way to each.
func (s *stage) do(names ...string) *stage {
	s.t.Helper()
	for _, name := range names {
		for !s.try(name) {
			if !s.decline() {
				s.t.Fatalf("%q was never offered; the menu is now %q", name, s.menu())
			}
		}
	}
	return s
}

// finish takes actions, and then declines all else in the round.
func (s *stage) finish(names ...string) *stage {
	s.t.Helper()
	for s.do(names...); s.Status() == engine.Running; {
		if !s.decline() {
			s.t.Fatalf("the round cannot go on without one of %q", s.menu())
		}
	}
	return s
}

// until declines every option before a phase, and reports whether it came.
func (s *stage) until(phase Phase) bool {
	for s.Phase != phase {
		if !s.decline() {
			return false
		}
	}
	return true
}

func (s *stage) gears() (gears []int) {
	for _, a := range s.Legal(nil) {
		gears = append(gears, int(moves[a].Gear))
	}
	slices.Sort(gears)
	return slices.Compact(gears)
}

func (s *stage) told(kind EventKind) []Event {
	return slices.DeleteFunc(slices.Clone(s.events), func(e Event) bool { return e.Kind != kind })
}

func (s *stage) payments() (heat []int) {
	for _, e := range s.told(Paid) {
		heat = append(heat, e.Heat)
	}
	return heat
}

func (s *stage) speed() int { return int(s.Turn.Speed) }

// ends wants the first actor at a distance with so much Heat in its engine.
func (s *stage) ends(at, engine int) *stage {
	s.t.Helper()
	if int(s.Distance) != at || int(s.Engine) != engine {
		s.t.Errorf("at %d with engine %d, want at %d with engine %d", s.Distance, s.Engine, at, engine)
	}
	return s
}

func (s *stage) places() (places []int) {
	for seat := range s.Cars() {
		places = append(places, s.Standing(seat).Place)
	}
	return places
}

// Set by configs_test.go.
var LoadCircuit, LoadRules func(engine.Game, string) (engine.Document, error)

func pileSizes(v *View, seat int) (hand, deck, discard int) {
	car := v.Scene().(*Scene).Cars[seat]
	return car.Hand, car.Deck, car.Discard
}
