package automa

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// Levels run from 1, for a beginner's rival, to the champion's equal. A character that is given none has the UsualLevel.
const (
	Levels     = 5
	UsualLevel = 3
)

// ChampionWins is what a level means: the share of races that the champion wins in one seat against five of it.
func ChampionWins(level int) float64 { return [Levels]float64{0.90, 0.72, 0.54, 0.35, 0.17}[level-1] }

// A Design is an [engine.Deck] for any circuit, with the cards that have been worked out for some.
type Design struct {
	Level    int               `json:"level" file:"required"`
	Reserve  int8              `json:"reserve,omitempty"`
	Style    Style             `json:"style,omitzero"`
	Moves    []engine.DeckMove `json:"moves" file:"required"`
	Circuits []Card            `json:"circuits,omitempty"`
}

// A Style is how a driver's races differ from the champion's. Circuit cards are worked out to keep it.
type Style struct {
	// Surge is the percentage by which its last lap gains more on its earlier ones.
	Surge int `json:"surge,omitempty"`
	// Spins is how many more it has in 1,000 corners.
	Spins int `json:"spins,omitempty"`
}

// A Card is an [engine.CircuitCard] with all that printing it needs to know of its races.
type Card struct {
	Circuit string `json:"circuit"`
	Rules   string `json:"rules,omitempty"` // empty for the published ones
	Laps    int    `json:"laps"`
	// Key stands for the contents of the circuit and the rules, and the race's length. The card serves the races that have it.
	Key string `json:"key" file:"required"`
	engine.CircuitFigures
	Corners []Corner `json:"corners" file:"required"`
}

// A Corner is a row of a [Card], with its place on the board. A row for all corners has no limit.
type Corner struct {
	At    int `json:"at"`
	Limit int `json:"limit"`
	engine.CornerRow
}

// CircuitCard returns the part of the card that a race needs.
func (c *Card) CircuitCard() engine.CircuitCard {
	return engine.CircuitCard{CircuitFigures: c.CircuitFigures, Corners: lists.Map(c.Corners, func(k Corner) engine.CornerRow { return k.CornerRow })}
}

// Deck returns the design with a circuit card.
func (d *Design) Deck(card engine.CircuitCard) *engine.Deck {
	return &engine.Deck{Moves: d.Moves, Reserve: d.Reserve, Circuit: card}
}

// Card returns the design's card for the races with a key, or nil.
func (d *Design) Card(key string) *Card {
	if i := slices.IndexFunc(d.Circuits, func(c Card) bool { return c.Key == key && int(c.Level) == d.Level }); i >= 0 {
		return &d.Circuits[i]
	}
	return nil
}

// SetLevel changes the level, and drops the cards of the others.
func (d *Design) SetLevel(level int) {
	d.Level, d.Circuits = level, lists.Keep(d.Circuits, func(c Card) bool { return int(c.Level) == level })
}

func (d *Design) validate() error {
	const mostSurge, mostSpins = 50, 1000
	within := func(path string, value, low, high int) error {
		if value < low || value > high {
			return &engine.FieldError{Path: path, Cause: fmt.Sprintf("%d is out of range: use %d to %d", value, low, high)}
		}
		return nil
	}
	faults := []error{
		within("level", d.Level, 1, Levels), within("style.surge", d.Style.Surge, -mostSurge, mostSurge),
		within("style.spins", d.Style.Spins, -mostSpins, mostSpins), d.Deck(engine.CircuitCard{}).ValidateMoves(),
	}
	for i := range d.Circuits {
		card, path := d.Circuits[i].CircuitCard(), fmt.Sprint("circuits.", i, ".")
		if fault := new(engine.FieldError); errors.As(card.Validate(), &fault) {
			faults = append(faults, &engine.FieldError{Path: path + fault.Path, Cause: fault.Cause})
		}
		faults = append(faults, within(path+"level", int(card.Level), 1, Levels))
	}
	return cmp.Or(faults...)
}
