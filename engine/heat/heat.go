// Package heat holds the rules of Heat: Pedal to the Metal. Comments cite them
// by their numbers in docs/heat.md.
//
// A round asks each driver for its cards, seat by seat and in secret, and then
// takes the cars in race order through up to three more decisions: how to
// react, whether to slipstream, and what to discard. The modules, which are the
// Garage, the weather, the Championship and the mulligan, add decisions of their own.
package heat

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/internal/shelf"
)

// Game is Heat. Its documents are [*Circuit] and [*Rules].
type Game struct{}

// Name implements [engine.Game].
func (Game) Name() string { return "heat" }

// boxCars is the cars in the base box, which its supplies and its Legends' cards are made for.
const boxCars = 6

// MostCars implements [engine.Game].
func (Game) MostCars() int { return engine.MaxCars }

// NewCircuit implements [engine.Game].
func (Game) NewCircuit() engine.Document { return new(Circuit) }

// NewRules implements [engine.Game].
func (Game) NewRules() engine.Document { return new(Rules) }

// Open implements [engine.Game]. The result is a [*Catalog]. An expansion that
// one of the circuits belongs to is in play in all of the catalog's rulesets (X1).
func (Game) Open(circuits, rules []engine.Document) (engine.Catalog, error) {
	tracks, err := shelf.Compile("circuit", circuits, newTrack)
	if err != nil {
		return nil, err
	}
	rules = withExpansionsOf(tracks, rules)
	figures, err := shelf.Compile("ruleset", rules, newFigures)
	if err != nil {
		return nil, err
	}
	c := &Catalog{Shelf: shelf.New(circuits, rules), tracks: tracks, figures: figures, actions: Actions}
	for j, f := range figures {
		c.actions = max(c.actions, f.Actions())
		for i, t := range tracks {
			if misfit := f.fit(t); misfit != nil {
				misfit.Circuit, misfit.Rules = i, j
				return nil, fmt.Errorf("rules %q on circuit %q: %w", f.Label(), t.Label(), misfit)
			}
		}
	}
	return c, nil
}

// A Catalog is Heat with its circuits and rulesets.
type Catalog struct {
	shelf.Shelf
	tracks  []*Track
	figures []*Figures
	actions int
}

// Game implements [engine.Catalog].
func (*Catalog) Game() engine.Game { return Game{} }

// Actions implements [engine.Catalog].
func (c *Catalog) Actions() int { return c.actions }

// MaxLegal implements [engine.Catalog].
func (c *Catalog) MaxLegal() int {
	if c.actions > Actions {
		return maxModuleLegal
	}
	return maxLegal
}

// Track returns the working form of a circuit.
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
		for seat := range r.views {
			r.views[seat] = View{r, seat, &r.Seats[seat]}
		}
		r.bind()
		races[i] = r
	}
	return races
}
