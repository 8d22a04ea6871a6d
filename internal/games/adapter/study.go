package adapter

import (
	"math"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/spec"
)

// Study is what the balance lab must know of a game. Step, Cost, Course and Note are required.
type Study struct {
	Step, Cost string // what a car moves by, and what it pays at corners
	OnSpins    string // follows a warning of many spins
	OnGrid     string // follows the finding that a place on the grid gains all through the race
	// EvenGrid says that the rules favour no slot, so that a grid which is far from even is its circuit's fault.
	EvenGrid bool
	Table    TablePace
	Course   func(catalog engine.Catalog, circuit int) Course
	// Slot names a place on the grid, counted from 0.
	Slot func(catalog engine.Catalog, slot int) string
	// Note enters an event of a race in its notes. NoteDeal, if set, enters the cards of a race that has just been reset.
	Note      func(*Notes, engine.Race, engine.Event)
	NoteDeal  func(*Notes, engine.Race)
	Mechanics []Mechanic
	// Knobs, if set, lists what a search may change. Some values may make a document invalid.
	Knobs func(circuit, rules engine.Document) []Knob
	// Idle lists the parts of a ruleset that none of a design's races can use.
	Idle func(*Design) []IdleFigure
	// Deals lists the races that measure a variant's cards. They share the budget equally.
	Deals func(races spec.Spec, rules engine.Document) []Deal
}

// A TablePace is how long people are assumed to take. The zero value gives no estimate.
type TablePace struct {
	SetUpMinutes float64
	// RoundSeconds is for what all players do at once in a round, and TurnSeconds for one car's turn.
	RoundSeconds, TurnSeconds float64
}

// A Course is a circuit as a study sees it.
type Course struct {
	Name    string
	Lap     int
	Corners []int // their spaces or rows
}

// Nearest returns the corner nearest to a distance, before or after it.
func (c Course) Nearest(distance int) (corner int) {
	least := math.MaxInt
	for i, at := range c.Corners {
		ahead := ((at-distance)%c.Lap + c.Lap) % c.Lap
		if gap := min(ahead, c.Lap-ahead); gap < least {
			corner, least = i, gap
		}
	}
	return corner
}

// Notes are what only the game can tell of one race.
type Notes struct {
	Course  Course
	Slots   [engine.MaxCars]int // each seat's place on the grid
	Cards   []Holding
	Corners []Counts
	// Spaces has the counts of each space or row. Its Paid is all that is spent there, for a corner or not.
	Spaces []Counts
	// Overshot is the corner that the car on turn has just taken too fast, or -1.
	Overshot int
}

// A Holding is a card that chance gave to a seat, or to [engine.NoSeat].
type Holding struct {
	Kind, Name string
	Seat       int
}

// The kinds of card.
const (
	Upgrade = "upgrade"
	Weather = "weather"
	Tactic  = "tactic"
	PitCard = "pit"
)

// Counts are what all cars met at one place.
type Counts struct{ Paid, Spins, Blocked, Passes int }

// At returns the counts of the space at a distance.
func (n *Notes) At(distance int) *Counts {
	return &n.Spaces[(distance%n.Course.Lap+n.Course.Lap)%n.Course.Lap]
}

// Spin notes one at a corner.
func (n *Notes) Spin(corner int) {
	n.Corners[corner].Spins++
	n.At(n.Course.Corners[corner]).Spins++
}

// A Mechanic is something that one seat can be forbidden.
type Mechanic struct {
	ID, Label string
	Uses      func(engine.View, engine.Action) bool
}

// A Design is a variant with what its study does to it.
type Design struct {
	Rules    engine.Document
	Circuits []engine.Document
	Cars     int
	// DealsCards and HasLegends say that the study measures cards, and that a Legend races in it.
	DealsCards, HasLegends bool
}

// An IdleFigure is a part of a ruleset that can have no effect, and why.
type IdleFigure struct{ Path, Why string }

// PointsAreIdle is why the points of a single race are.
const PointsAreIdle = "a study counts wins and places, not points"

// A Deal is a set of races in which some kinds of card are measured.
type Deal struct {
	Purpose string // seeds them
	Kinds   []string
	// Races is nil for the variant's own.
	Races *spec.Spec
	// ByChampion gives the races to the champion, since the variant's driver has not met these cards.
	ByChampion bool
	// Forced, if set, marks the actions that every driver must take when it can.
	Forced func(engine.View, engine.Action) bool
}
