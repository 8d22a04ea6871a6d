package formula

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// An actor is a car placed for a test.
type actor struct {
	at            string // as in "16/3" or "19/off"
	speed         int
	brakes, tyres int
	cards         string // tactic cards by id
	effect        Effect // from a stop as this lap began
	parked        bool   // it misses every turn
}

func parked(at string, speed int) actor { return actor{at: at, speed: speed, parked: true} }

// A scene is some cars in mid-race. Seat i has car i+1, unless first gives seat 0 another.
type scene struct {
	board       *Board
	preset      string
	change      func(*Rules)
	laps, first int
	actors      []actor
}

// A stage is a scene being played. Its seat is the first actor's.
type stage struct {
	*race
	*seat
	t      *testing.T
	events []Event
}

func board(name string) *Board { return want.Must(LoadCircuit(Game{}, name)).(*Board) }

func open(b *Board, preset string, change func(*Rules)) *race {
	rules := want.Must(LoadRules(Game{}, cmp.Or(preset, "published")))
	if change != nil {
		change(rules.(*Rules))
	}
	if b == nil {
		b = board("classic")
	}
	return want.Must(Game{}.Open([]engine.Document{b}, []engine.Document{rules})).NewRaces(1)[0].(*race)
}

func reset(t *testing.T, r *race, setup engine.Setup) *race {
	t.Helper()
	want.NoError(t, r.Reset(setup))
	return r
}

func position(text string) (p Position) {
	var place string
	want.Must(fmt.Sscanf(text, "%d/%s", &p.Distance, &place))
	switch place {
	case "off":
		p.Where = OffTrack
	default:
		p.Lane = int8(place[0] - '0')
	}
	return p
}

func (sc scene) start(t *testing.T) *stage {
	t.Helper()
	r := reset(t, open(sc.board, sc.preset, sc.change), engine.Setup{Cars: len(sc.actors), Laps: sc.laps})
	s := &stage{race: r, seat: &r.Seats[0], t: t}
	r.Listen(func(e engine.Event) { s.events = append(s.events, e.Detail.(Event)) })
	r.Round, r.Next, r.TacticCount, r.Undealt = 10, 0, 0, 0
	for i, a := range sc.actors {
		car := &r.Seats[i]
		*car = seat{Car: Car{Number: int8(i), Speed: int8(a.speed), Wear: Wear{int8(a.brakes), int8(a.tyres)}, Finish: car.Finish, Effect: a.effect}}
		r.put(car, position(a.at))
		r.Order[i], car.Laps, car.Stranded = int8(i), int8(r.track.lapsAt(int(car.Distance))), car.Where == OffTrack
		if car.FaultLap = car.Laps; a.parked {
			car.Miss = 100
		}
		for _, id := range strings.Fields(a.cards) {
			car.Hand[slices.IndexFunc(r.rules.TacticCards, func(c TacticCard) bool { return c.ID == id })]++
			car.Cards++
		}
	}
	r.Round++
	s.Number = int8(cmp.Or(sc.first, 1) - 1)
	r.nextCar()
	r.offer()
	return s
}

// solo is the commonest scene: classic under the published rules.
func solo(t *testing.T, actors ...actor) *stage {
	t.Helper()
	return scene{actors: actors}.start(t)
}

// diceFor finds the luck that throws some dice, in order.
func diceFor(dice ...int) (rng engine.RNG) {
	for ; ; rng++ {
		trial := rng
		if !slices.ContainsFunc(dice, func(die int) bool { return trial.IntN(6)+1 != die }) {
			return rng
		}
	}
}

func (s *stage) throwing(dice ...int) *stage {
	s.RNG = diceFor(dice...)
	return s
}

// drawing puts a pit card on top of the pile.
func (s *stage) drawing(id string) *stage {
	s.PitCards[s.PitsDrawn] = int8(slices.IndexFunc(s.rules.PitCards, func(c PitCard) bool { return c.ID == id }))
	return s
}

func (s *stage) menu() (names []string) {
	for _, a := range s.Legal(nil) {
		names = append(names, s.Describe(a))
	}
	return names
}

// do takes actions by name. It plays on only to the next decision, even one with a single option.
func (s *stage) do(names ...string) *stage {
	s.t.Helper()
	for _, name := range names {
		i := slices.Index(s.menu(), name)
		if i < 0 {
			s.t.Fatalf("%q is not among %q", name, s.menu())
		}
		s.take(&s.options[i])
	}
	return s
}

func (s *stage) take(o *Option) {
	for s.apply(o); s.Phase == carChanging && s.Status() == engine.Running; {
		s.nextCar()
	}
	s.offer()
}

// speeds lists those that can be chosen.
func (s *stage) speeds() (speeds []int8) {
	for _, o := range s.options {
		if o.Verb == Drive {
			speeds = append(speeds, o.Length)
		}
	}
	return slices.Compact(speeds)
}

// endsAt lists where the routes of one speed end.
func (s *stage) endsAt(speed int8) (ends []string) {
	for _, o := range s.options {
		if o.Verb == Drive && o.Length == speed {
			ends = append(ends, o.Route.End.String())
		}
	}
	return ends
}

func (s *stage) count(kind EventKind) (n int) {
	for _, e := range s.events {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

func (s *stage) summary() string {
	return fmt.Sprintf("%s speed %d wear %d,%d", s.Position, s.Speed, s.Wear.Brakes, s.Wear.Tyres)
}

// is wants the first actor as in "21/3 speed 5 wear 0,1", after so many throws.
func (s *stage) is(state string, throws int) *stage {
	s.t.Helper()
	want.Equal(s.t, "car", s.summary(), state)
	want.Equal(s.t, "throws", s.count(Threw), throws)
	return s
}

// overAllThrows counts how an action leaves the first actor over the 36 throws.
func (sc scene) overAllThrows(t *testing.T, action string) map[string]int {
	t.Helper()
	outcomes := map[string]int{}
	for throw := range 36 {
		outcomes[sc.start(t).throwing(throw/6+1, throw%6+1).do(action).summary()]++
	}
	return outcomes
}

// holdOn has every car keep its speed and, where it can, its lane until the race is over.
func (s *stage) holdOn() (standings []string) {
	for s.Status() == engine.Running {
		car := &s.Seats[s.OnTurn]
		i := slices.IndexFunc(s.options, func(o Option) bool { return o.Length == car.Speed && o.Route.End.Lane == car.Lane })
		if i < 0 {
			i = slices.IndexFunc(s.options, func(o Option) bool { return o.Length == car.Speed })
		}
		s.take(&s.options[i])
	}
	standings = make([]string, s.Cars())
	for seat := range standings {
		standing := s.Standing(seat)
		standings[standing.Place-1] = fmt.Sprintf("%d (%d)", seat+1, standing.Distance)
	}
	return standings
}

// Set by configs_test.go.
var LoadCircuit, LoadRules func(engine.Game, string) (engine.Document, error)
