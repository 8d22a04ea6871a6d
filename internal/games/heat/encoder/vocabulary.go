package encoder

import (
	"fmt"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// The columns of tags. There is one for each of three pairs of numbered cards.
const (
	verbColumn = iota
	cardsColumn
	_
	_
	landingColumn
	riskColumn
	engineColumn
	onwardColumn
)

const pairs = 3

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
	keptTags  = tagKeptCards()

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
	wasteTags   = [...]encoding.Tags{0, vocabulary.Tag(cardsColumn+1, "leaves 1 uncooled"), vocabulary.Tag(cardsColumn+1, "leaves more uncooled")}
	slipTags    = [...]encoding.Tags{0, vocabulary.Tag(cardsColumn+2, "slipstream of 1 follows"), vocabulary.Tag(cardsColumn+2, "longer slipstream follows")}
	heldBackTag = vocabulary.Tag(cardsColumn+2, "held back")
)

// tagMeanings gives each action the tags that no position changes.
func tagMeanings() (all [heat.Actions]encoding.Tags) {
	tag := func(column int, format string, args ...any) encoding.Tags {
		return vocabulary.Tag(column, fmt.Sprintf(format, args...))
	}
	for a := range engine.Action(heat.Actions) {
		m := heat.Meaning(a)
		switch stress := m.Cards.Count(heat.Stress); m.Verb {
		case heat.Play:
			all[a] = tag(verbColumn, "gear %d with %d Stress", m.Gear, stress)
			for pair := range heat.Card(pairs) {
				if low, high := m.Cards.Count(2*pair), m.Cards.Count(2*pair+1); low+high > 0 {
					all[a] |= tag(cardsColumn+int(pair), "plays %d and %d", low, high)
				}
			}
		case heat.Discard:
			all[a] = tag(verbColumn, "discard %d with %d Stress", m.Cards.Size(), stress)
		default:
			if m.Cool > 0 {
				all[a] = tag(cardsColumn, "cools %d", min(m.Cool, 4))
			}
			m.Cool = 0
			all[a] |= tag(verbColumn, "%s", m)
		}
	}
	return all
}

// tagKeptCards returns the tags of a hand after a discard: for each pair of
// kinds, by the count of the first plus sixteen times that of the second.
func tagKeptCards() (all [pairs][256]encoding.Tags) {
	for pair := range all {
		for counts := 1; counts < len(all[pair]); counts++ {
			all[pair][counts] = vocabulary.Tag(cardsColumn+pair, fmt.Sprintf("keeps %d and %d", min(counts%16, 3), min(counts/16, 3)))
		}
	}
	return all
}
