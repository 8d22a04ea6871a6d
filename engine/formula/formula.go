// Package formula holds the rules of Waddingtons' Formula. Comments cite them
// by their numbers in docs/formula.md. Speeds are in squares a turn.
//
// A turn is one decision for speed and route together and, if the driver holds
// a tactic card that it could play after the move, a second one for that.
package formula

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/internal/shelf"
)

// Game is Formula. Its documents are [*Board] and [*Rules].
type Game struct{}

// Name implements [engine.Game].
func (Game) Name() string { return "formula" }

// mostCars is the cars in the box. A board has a grid square and a pit for each.
const mostCars = 6

// MostCars implements [engine.Game].
func (Game) MostCars() int { return mostCars }

// NewCircuit implements [engine.Game].
func (Game) NewCircuit() engine.Document { return new(Board) }

// NewRules implements [engine.Game].
func (Game) NewRules() engine.Document { return new(Rules) }

// Open implements [engine.Game]. The result is a [*Catalog].
func (Game) Open(boards, rules []engine.Document) (engine.Catalog, error) {
	tracks, err := shelf.Compile("board", boards, newTrack)
	if err != nil {
		return nil, err
	}
	figures, err := shelf.Compile("ruleset", rules, newFigures)
	if err != nil {
		return nil, err
	}
	return &Catalog{shelf.New(boards, rules), tracks, figures}, nil
}

// A Catalog is Formula with its boards and rulesets.
type Catalog struct {
	shelf.Shelf
	tracks  []*Track
	figures []*Figures
}

// Game implements [engine.Catalog].
func (*Catalog) Game() engine.Game { return Game{} }

// Actions implements [engine.Catalog].
func (*Catalog) Actions() int { return Actions }

// MaxLegal implements [engine.Catalog].
func (*Catalog) MaxLegal() int { return MaxLegal }

// Track returns the working form of a board.
func (c *Catalog) Track(index int) *Track { return c.tracks[index] }

// Figures returns the working form of a ruleset.
func (c *Catalog) Figures(index int) *Figures { return c.figures[index] }

// NewRaces implements [engine.Catalog].
func (c *Catalog) NewRaces(n int) []engine.Race {
	states, handles, races := make([]state, n), make([]race, n), make([]engine.Race, n)
	for i := range handles {
		r := &handles[i]
		r.state, r.catalog = &states[i], c
		r.state.Status = engine.Ended
		r.options = r.optionRoom[:0]
		for seat := range r.views {
			r.views[seat] = View{r, seat}
		}
		r.bind()
		races[i] = r
	}
	return races
}
