package heatv1

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/env/internal/layout"
)

// The columns of tags. The three for cards follow verbColumn.
const (
	verbColumn = iota
	_
	_
	_
	landingColumn
	riskColumn
	engineColumn
	onwardColumn
)

// approach is the most spaces before a corner that have tags of their own.
const approach = 16

var vocabulary = layout.Vocabulary{
	{Name: "verb"}, {Name: "cards_0_1"}, {Name: "cards_2_3"}, {Name: "cards_4_5"},
	{Name: "landing"}, {Name: "risk"}, {Name: "engine"}, {Name: "onward"},
}

// Package variables that depend on none but vocabulary are set in the order
// written, which fixes the tags' numbers.
var (
	fixedTags = tagMeanings()

	fromCornerTags = [...]layout.Range{
		vocabulary.Range(landingColumn, "%+d from the corner", -20, 11),
		vocabulary.Range(landingColumn, "about %+d from the corner", -20, 11),
	}
	fromFinishTags = vocabulary.Range(landingColumn, "%+d from the finish", -14, 8)

	owedTags = vocabulary.Range(riskColumn, "owes %d", 0, 7)
	spinTags = vocabulary.Range(riskColumn, "spin chance %d of 5", 1, certainSpin)

	engineTags = vocabulary.Range(engineColumn, "%d left", 0, 8)

	// What lies ahead of the landing: a corner, to be approached in a gear, or else open road.
	approachTags = [...]layout.Range{
		vocabulary.Range(onwardColumn, "gear 1, %d to the next corner", 1, approach),
		vocabulary.Range(onwardColumn, "gear 2, %d to the next corner", 1, approach),
		vocabulary.Range(onwardColumn, "gear 3, %d to the next corner", 1, approach),
		vocabulary.Range(onwardColumn, "gear 4, %d to the next corner", 1, approach),
	}
	openRoadTags = vocabulary.Range(onwardColumn, "open road after %d spaces", 0, 18)

	// Reactions hold no cards, so these take the columns for cards.
	wasteTags   = [...]encoding.Tags{0, vocabulary.Tag(2, "leaves 1 uncooled"), vocabulary.Tag(2, "leaves more uncooled")}
	slipTags    = [...]encoding.Tags{0, vocabulary.Tag(3, "slipstream of 1 follows"), vocabulary.Tag(3, "longer slipstream follows")}
	heldBackTag = vocabulary.Tag(3, "held back")
)

// tagMeanings gives each action the tags that no position changes.
func tagMeanings() (all [heat.Actions]encoding.Tags) {
	known := map[string]encoding.Tags{}
	tag := func(column int, format string, args ...any) encoding.Tags {
		name := fmt.Sprintf(format, args...)
		if known[name] == 0 {
			known[name] = vocabulary.Tag(column, name)
		}
		return known[name]
	}
	for a := range engine.Action(heat.Actions) {
		m := heat.Meaning(a)
		verb := "play"
		switch stress := m.Cards.Count(heat.Stress); m.Verb {
		case heat.Play:
			all[a] = tag(verbColumn, "gear %d with %d Stress", m.Gear, stress)
		case heat.Discard:
			verb = "discard"
			all[a] = tag(verbColumn, "discard %d with %d Stress", m.Cards.Size(), stress)
		default:
			if m.Cool > 0 {
				all[a] = tag(verbColumn+1, "cools %d", min(m.Cool, 4))
			}
			m.Cool = 0
			all[a] |= tag(verbColumn, "%s", m)
		}
		for pair := range heat.Card(3) {
			if low, high := m.Cards.Count(2*pair), m.Cards.Count(2*pair+1); low+high > 0 {
				all[a] |= tag(verbColumn+1+int(pair), "%s %d of card %d and %d of card %d", verb, low, 2*pair, high, 2*pair+1)
			}
		}
	}
	return all
}
