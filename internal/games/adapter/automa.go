package adapter

import "github.com/pitwall-rl/pitwall/engine"

// Automa is how a game is played by a deck of cards.
type Automa struct {
	// Course reads a race that has just been reset.
	Course func(engine.Race) DeckCourse
	// Plain returns a ruleset without what has no bearing on a race of drivers and decks, so that such rulesets share circuit cards.
	Plain func(rules engine.Document) engine.Document
	// Note says what an event shows of a car's turn.
	Note func(engine.Event) TurnNote
	// Strain is how hard a legal action drives the car, in units of its gauge, or NaN for one that no character should pick.
	Strain func(engine.View, engine.Action) float64
	// Blocks says that cars stand in each other's way, and that a spin ends in the corner, not before it.
	Blocks bool
	// UsualPace is a good driver's move on a straight under the published rules.
	UsualPace int
	// Sheet is what the printed pages say of the game.
	Sheet DeckSheet
	// Wording is the same for a deck of the first design, on the circuits of a catalog.
	Wording func(engine.Catalog) Wording
}

// A DeckCourse is a race as a deck sees it, before any weather.
type DeckCourse struct {
	Name string
	// Grid has the distance of each slot, and Lap the length of one lap.
	Grid []int
	Lap  int
	// Corners are those of the first lap, in order.
	Corners []DeckCorner
	// Gauge is what a driver has to spend.
	Gauge int
	// Start and Second are the longest moves that the rules allow in rounds 1 and 2, or 0 if the cards decide.
	Start, Second int
}

// A DeckCorner is a corner of a [DeckCourse]. The second line of a chicane is one too.
type DeckCorner struct {
	At, Limit int
	Chicane   bool
}

// A TurnNote is part of a turn.
type TurnNote struct {
	Spent       int // of the gauge; negative for what is regained
	Towed       int // the distance that other cars gave it
	Slips, Spin bool
}

// A DeckSheet has the words of a deck's pages that differ from game to game.
type DeckSheet struct {
	// Step is what a car moves by, Gauge what it pays with, and Limit what a corner has.
	Step, Gauge, Limit string
	// Cars says what the deck's cars are to the players, Distance how to count the way to a corner, and Spin what a spin does.
	Cars, Distance, Spin string
	// Standstill is when a car starts from one.
	Standstill string
	// Traffic and Afterwards are the last two steps of a turn.
	Traffic, Afterwards TurnStep
	// Notes are further rules, each with a heading.
	Notes [][2]string
}

// A TurnStep is one of a turn's, as the rule sheet and the reference card give it.
type TurnStep struct{ Title, Full, Brief string }

// Wording is what the sheets of a deck of the first design say differently for each game.
type Wording struct {
	Step, Limit         string // what a car moves by, and what a corner has
	SetUp, Corner, Spin string
	// Traffic is the rule for other cars, and ShortTraffic the same for the reference card.
	Traffic, ShortTraffic string
	// Boards lists the corners of each circuit whose board does not show them.
	Boards []string
}
