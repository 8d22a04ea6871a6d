package adapter

import "github.com/pitwall-rl/pitwall/engine"

// Automa is how a game is played by a deck of cards.
type Automa struct {
	// Course reads a race that has just been reset: the distances of the grid, and what lies ahead of each distance.
	Course func(engine.Race) (grid []int, ahead func(from int) engine.Approach)
	// IsSpin reports whether an event is a car's spin.
	IsSpin func(engine.Event) bool
	// SpinsBack says that a spin ends before the corner, not in it.
	SpinsBack bool
	// Blocks says that cars stand in each other's way, so that a card may let one overtake.
	Blocks bool
	// TimedAlone says that a race ends with the first car home, so that only a lone car has times for the whole distance.
	TimedAlone bool
	// Wording is what the printed sheets say for the circuits of a catalog.
	Wording func(engine.Catalog) Wording
}

// Wording is what a deck's sheets say differently for each game.
type Wording struct {
	Step, Limit         string // what a car moves by, and what a corner has
	SetUp, Corner, Spin string
	// Traffic is the rule for other cars, and ShortTraffic the same for the reference card.
	Traffic, ShortTraffic string
	// Boards lists the corners of each circuit whose board does not show them.
	Boards []string
}
