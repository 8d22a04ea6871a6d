package games_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
)

// Dash is a third game, as small as can be. In turn each car rolls on, or gambles on a die. The first home wins.
type dash struct{}

type dashCircuit struct {
	ID     string `json:"id"`
	Spaces int    `json:"spaces"`
}

type dashRules struct {
	ID   string `json:"id"`
	Roll int    `json:"roll"`
	Die  int    `json:"die"`
}

func (c *dashCircuit) Label() string { return c.ID }
func (*dashCircuit) Validate() error { return nil }
func (r *dashRules) Label() string   { return r.ID }
func (*dashRules) Validate() error   { return nil }

func (dash) Name() string                { return "dash" }
func (dash) MostCars() int               { return engine.MaxCars }
func (dash) NewCircuit() engine.Document { return new(dashCircuit) }
func (dash) NewRules() engine.Document   { return new(dashRules) }

func (dash) Open(circuits, rules []engine.Document) (engine.Catalog, error) {
	return &dashCatalog{circuits, rules}, nil
}

type dashCatalog struct{ circuits, rules []engine.Document }

func (*dashCatalog) Game() engine.Game             { return dash{} }
func (c *dashCatalog) Circuits() []engine.Document { return c.circuits }
func (c *dashCatalog) Rules() []engine.Document    { return c.rules }
func (*dashCatalog) Actions() int                  { return len(dashActions) }
func (*dashCatalog) MaxLegal() int                 { return len(dashActions) }

func (c *dashCatalog) NewRaces(n int) (races []engine.Race) {
	for range n {
		races = append(races, &dashRace{catalog: c})
	}
	return races
}

const roll, gamble engine.Action = 0, 1

var dashActions = []string{"roll", "gamble"}

type moved int

func (m moved) String() string { return fmt.Sprint("moves ", int(m)) }

type dashState struct {
	Setup engine.Setup
	RNG   engine.RNG
	Turns int
	At    [engine.MaxCars]int
}

type dashRace struct {
	dashState
	catalog  *dashCatalog
	listener func(engine.Event)
}

func (r *dashRace) Reset(s engine.Setup) error {
	r.dashState = dashState{Setup: s, RNG: engine.RNG(s.Seed)}
	return s.Validate(r.catalog)
}

func (r *dashRace) Status() engine.Status {
	if slices.Max(r.At[:]) >= r.Length() {
		return engine.Ended
	}
	return engine.Running
}

func (r *dashRace) Standing(seat int) engine.Standing {
	s := engine.Standing{Rounds: (r.Turns + r.Cars() - 1 - seat) / r.Cars(), Distance: r.At[seat], Finished: r.At[seat] >= r.Length()}
	for other := range r.Cars() {
		if r.Status() == engine.Ended && cmp.Or(r.At[other]-r.At[seat], seat-other) >= 0 {
			s.Place++
		}
	}
	return s
}

func (r *dashRace) Step(a engine.Action) error {
	if !r.Allows(a) {
		return engine.Illegal(r, a)
	}
	rules, seat := r.catalog.rules[r.Setup.Rules].(*dashRules), r.Seat()
	move := rules.Roll
	if a == gamble {
		move = 1 + r.RNG.IntN(rules.Die)
	}
	if r.At[seat] += move; r.listener != nil {
		r.listener(engine.Event{Round: 1 + r.Turns/r.Cars(), Seat: seat, Detail: moved(move)})
	}
	r.Turns++
	return nil
}

func (r *dashRace) Legal(dst []engine.Action) []engine.Action {
	if r.Status() == engine.Running {
		return append(dst, roll, gamble)
	}
	return dst
}

func (r *dashRace) Allows(a engine.Action) bool    { return slices.Contains(r.Legal(nil), a) }
func (r *dashRace) Length() int                    { return r.catalog.circuits[r.Setup.Circuit].(*dashCircuit).Spaces }
func (r *dashRace) Listen(f func(engine.Event))    { r.listener = f }
func (r *dashRace) Cars() int                      { return r.Setup.Cars }
func (r *dashRace) RoundCap() int                  { return r.Length() }
func (r *dashRace) Pilot(seat int) engine.Pilot    { return r.Setup.Pilots[seat] }
func (*dashRace) Points(int) int                   { return 0 }
func (*dashRace) Kept(int) []string                { return nil }
func (r *dashRace) Seat() int                      { return r.Turns % r.Cars() }
func (r *dashRace) View(seat int) engine.View      { return dashView{r, seat} }
func (*dashRace) Describe(a engine.Action) string  { return dashActions[a] }
func (*dashRace) Place(engine.Spot) error          { return errors.ErrUnsupported }
func (*dashRace) Forfeit() error                   { return errors.ErrUnsupported }
func (*dashRace) Stage([]byte) error               { return errors.ErrUnsupported }
func (*dashRace) Check() error                     { return nil }
func (r *dashRace) CopyFrom(other engine.Race)     { r.dashState = other.(*dashRace).dashState }
func (r *dashRace) Determinize(_ int, seed uint64) { r.RNG = engine.RNG(seed) }
func (r *dashRace) Save() ([]byte, error)          { return json.Marshal(r.dashState) }
func (r *dashRace) Load(data []byte) error         { return json.Unmarshal(data, &r.dashState) }

type dashView struct {
	*dashRace
	seat int
}

func (v dashView) Seat() int                        { return v.seat }
func (v dashView) Indexes() (circuit, rules int)    { return v.Setup.Circuit, v.Setup.Rules }
func (v dashView) Scene() any                       { return v.At }
func (dashView) Preview(engine.Action) fmt.Stringer { return new(strings.Builder) }

func (v dashView) Imagine(dst engine.Race, seed uint64) {
	dst.CopyFrom(v.dashRace)
	dst.Determinize(v.seat, seed)
}
