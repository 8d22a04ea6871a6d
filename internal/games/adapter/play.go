package adapter

import (
	"cmp"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// Play has the hooks for races in which people take part. Each may be left out.
type Play struct {
	// NewNarrator returns one for a single race, which gives speeds in mph if asked to.
	NewNarrator func(inMiles bool) Narrator
	// Explain says what a choice sets out to do, given the seat's own events from there to the end of one imagined turn.
	Explain func(before engine.View, choice *display.Choice, events []engine.Event) []Remark
	// Spread is how uncertain a lead is: with n spaces to go, one of Spread × √n spaces gives odds of e to 1.
	Spread float64
	// Questions asks people at a table what they have drawn for a catalog's one race, such as the weather.
	Questions func(engine.Catalog) []Question
	// Answered returns the catalog's ruleset with an option's value for each of those questions.
	Answered func(catalog engine.Catalog, answers []string) engine.Document
	// Points is what a place scores under a ruleset.
	Points func(rules engine.Document, place int) int
	// Upgrades lists the cards of which each driver gains one before a catalog's race, if that is one of a season.
	Upgrades func(engine.Catalog) []display.Card
	// CardTitle is the name for people of a card that [engine.Race.Kept] lists.
	CardTitle func(catalog engine.Catalog, name string) string
}

// A Narrator tells each event of a race as it happens, in the words of the board. The view is any seat's.
type Narrator func(view engine.View, e engine.Event) Line

// A Line reads on from a driver's name. It is empty for an event that needs no telling.
type Line struct {
	Text string
	Spin bool
}

// A Remark is part of a reason, as in "cools 3 before the hairpin". Remarks on one topic are variants of each other.
type Remark struct{ Topic, Text string }

// A Question has one answer among its options.
type Question struct {
	Label   string   `json:"label"`
	Options []Option `json:"options"`
}

// An Option is a value with its name for people.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

func (p *Play) fillIn() {
	orElse(&p.NewNarrator, func(bool) Narrator {
		return func(_ engine.View, e engine.Event) Line { return Line{Text: e.Detail.String()} }
	})
	orElse(&p.Explain, func(engine.View, *display.Choice, []engine.Event) []Remark { return nil })
	orElse(&p.Questions, func(engine.Catalog) []Question { return nil })
	orElse(&p.Points, func(engine.Document, int) int { return 0 })
	orElse(&p.Upgrades, func(engine.Catalog) []display.Card { return nil })
	orElse(&p.CardTitle, func(_ engine.Catalog, name string) string { return name })
	p.Spread = cmp.Or(p.Spread, 0.5)
}
