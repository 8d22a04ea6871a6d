// Package engine holds what the games share: the contracts of a race, the
// random generator and replays. The rules themselves are in
// the packages below it.
//
// A [Game] turns circuits and rulesets into a [Catalog]. A catalog makes values
// of [Race], each a handle on a state that holds no pointers and names its
// circuit and ruleset by their index in the catalog. One seat decides at a
// time, and a decision with a single legal action is never asked.
package engine

import (
	"errors"
	"fmt"
)

// Limits that hold for every game.
const (
	// MaxCars is the length of every array by seat. [Game.MostCars] says how many a game can race.
	MaxCars = 9
	MaxLaps = 20
)

// DefaultCars is the size of a field that is given none.
const DefaultCars = 6

// An Action is an index into a game's fixed action space.
type Action int16

// ErrIllegalAction is wrapped by the error that [Race.Step] returns for an
// action that is not open.
var ErrIllegalAction = errors.New("illegal action")

// Status says whether a race goes on.
type Status uint8

// A race is Ended by its rules, or Truncated by the cap on rounds.
const (
	Running Status = iota
	Ended
	Truncated
)

// A Standing is one car's progress, and its result once that is settled.
type Standing struct {
	Place    int  `json:"place"`             // from 1; 0 until it is settled
	Rounds   int  `json:"rounds"`            // turns taken or missed
	Distance int  `json:"distance"`          // counted on over laps; may be negative
	Finished bool `json:"finished"`          // it has gone the full distance
	Retired  bool `json:"retired,omitempty"` // a rule has put it out of the race
}

// NoSeat is the Seat of an [Event] that is no driver's doing.
const NoSeat = -1

// An Event is something that every seat saw happen.
type Event struct {
	Round int `json:"round"`
	Seat  int `json:"seat"`
	// Detail is the game's own Event type. Its text reads on from a driver's name.
	Detail fmt.Stringer `json:"detail"`
}

// A Game is one set of rules, before any circuit or figure is chosen.
type Game interface {
	Name() string
	// MostCars is the largest field, at most [MaxCars].
	MostCars() int
	// NewCircuit and NewRules return empty documents for a decoder to fill.
	NewCircuit() Document
	NewRules() Document
	// Open checks documents of this game's own types and binds them. If a circuit
	// and a ruleset do not go together, the error wraps a [*FitError].
	Open(circuits, rules []Document) (Catalog, error)
}

// A Document is a circuit or a ruleset as a file states it.
type Document interface {
	// Label is the name by which users know it.
	Label() string
	// Validate returns a [*FieldError] if it cannot be raced.
	Validate() error
}

// A Catalog is a game with its circuits and rulesets. It never changes, and is
// safe for concurrent use.
type Catalog interface {
	Game() Game
	// Circuits and Rules return the documents that [Setup] indexes. Do not change them.
	Circuits() []Document
	Rules() []Document
	// Actions is the size of the action space, and MaxLegal the most that are open at once.
	Actions() int
	MaxLegal() int
	// NewRaces returns n races whose states lie in one slice. Reset each before use.
	NewRaces(n int) []Race
}

// A Race is a handle on the state of one race. It is not safe for concurrent
// use. Reset, Legal, Step, CopyFrom and Determinize allocate nothing while
// nobody listens.
type Race interface {
	// Reset starts a race, leaving nothing of the last one but the listener.
	Reset(Setup) error
	// Listen sends events to f from now on; nil stops them.
	Listen(f func(Event))

	Status() Status
	Cars() int
	// Length is the distance at which a car finishes.
	Length() int
	// RoundCap is the round after which the race is truncated.
	RoundCap() int
	// Pilot says who moves a seat's car.
	Pilot(seat int) Pilot
	Standing(seat int) Standing
	// Points is what a seat's place scores in a championship; 0 until it is settled.
	Points(seat int) int
	// Kept names the cards that a seat would take to the next race of a season.
	Kept(seat int) []string
	// Seat is the seat that decides next, while the race runs.
	Seat() int
	// View is what a seat can see. It follows the race as that moves on.
	View(seat int) View

	// Legal appends the actions open to the seat on turn to dst, in rising order.
	// There are at least two while the race runs, and none once it is over or
	// while it waits for an outside car.
	Legal(dst []Action) []Action
	// Allows reports whether Legal would list the action.
	Allows(Action) bool
	// Describe names a legal action in words that no other legal action has.
	Describe(Action) string
	// Step plays an action and all that follows without a choice. An illegal
	// action is an error and changes nothing.
	Step(Action) error
	// Place ends the turn of an outside car, wherever that took it. A spot that
	// does not exist or is taken is an error and changes nothing.
	Place(Spot) error
	// Forfeit takes the seat on turn out of the race by the end of the round, behind all that stay.
	Forfeit() error

	// CopyFrom makes this race a copy of another from the same catalog.
	CopyFrom(Race)
	// Determinize redraws all that a seat cannot see, future draws and dice included.
	// The result depends only on that seat's view and the seed. If a rival is on
	// turn, its new cards may leave it a single legal action.
	Determinize(seat int, seed uint64)
	// Save returns the state as versioned JSON, which Load takes back into any
	// race of an equal catalog. A Load that fails changes nothing.
	Save() ([]byte, error)
	Load([]byte) error
	// Stage is Load for the JSON of a [View.Scene], on the catalog's first circuit and
	// ruleset. What the seat cannot see is made up.
	Stage(scene []byte) error
	// Check reports a broken invariant, such as a lost card or a shared spot.
	Check() error
}

// Simultaneous is a [Race] in which seats choose in secret.
type Simultaneous interface {
	// Reopen takes back the hidden choices of all seats but one, which Determinize
	// draws at random. Those seats are asked again before their choices show.
	Reopen(except int)
}

// A View is all that one seat can see of a race. Each game's View type adds
// the details.
type View interface {
	Seat() int
	// Legal is [Race.Legal] for the seat on turn, and appends nothing for the others.
	Legal(dst []Action) []Action
	// Describe is [Race.Describe] for one of those actions.
	Describe(Action) string
	// Preview says where one of those leads and what it costs: a pointer to the game's Preview type.
	Preview(Action) fmt.Stringer
	// Indexes says where the catalog has the race's circuit and ruleset.
	Indexes() (circuit, rules int)
	// Scene is the view in readable form: a pointer to the game's Scene type.
	Scene() any
	// Imagine makes dst, a race of the same catalog, a determinized copy.
	Imagine(dst Race, seed uint64)
}

// A Risk says whether an action ends in a spin. It is empty if it cannot.
type Risk string

// The risks.
const (
	Possible Risk = "possible"
	Certain  Risk = "certain"
)

// Text is the risk in words.
func (r Risk) Text() string { return map[Risk]string{Possible: "may spin", Certain: "spins"}[r] }

// Illegal returns the error with which a race refuses an action.
func Illegal(r Race, a Action) error {
	if r.Status() != Running {
		return fmt.Errorf("%w %d: the race is over", ErrIllegalAction, a)
	}
	return fmt.Errorf("%w %d for seat %d", ErrIllegalAction, a, r.Seat())
}
