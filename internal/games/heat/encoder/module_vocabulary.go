package encoder

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// A moduleVocabulary has the tags of heat-v1, under the same numbers, and then those of the modules.
type moduleVocabulary struct {
	vocabulary layout.Vocabulary

	verbs [heat.Swap + 1]encoding.Tags
	// none is for a Refresh or Swap of no card.
	none     [heat.Swap + 1]encoding.Tags
	gears    [heat.MaxGear + 1][heat.MaxGear + 1]encoding.Tags // by gear and flips
	slips    layout.Range
	swapFor  [heat.Heat + 1]encoding.Tags // by the plain card most like the one given up
	salvages [heat.Heat + 1]encoding.Tags

	// towed is the Heat left, by the band of the chance that a slipstream follows.
	towed [towBands]layout.Range

	// Special cards that are played count as the plain ones most like them, and
	// add their traits to the columns for the slowest and the fastest cards.
	slow   [4][16]encoding.Tags
	middle [heat.MaxGear + 1][heat.MaxGear + 1]encoding.Tags
	fast   [3][2][8]encoding.Tags

	// One special card, as in a draft, has its figures in the other columns.
	speed, limit, cooling, cost layout.Range
}

var moduleTags *moduleVocabulary

// init runs once every tag of heat-v1 has its number.
func init() {
	m := &moduleVocabulary{vocabulary: vocabulary.Clone()}
	m.nameVerbs()
	m.nameCards()
	moduleTags, fullTags = m, newFullVocabulary(m.vocabulary)
}

func (m *moduleVocabulary) tag(column int, format string, args ...any) encoding.Tags {
	return m.vocabulary.Tag(column, fmt.Sprintf(format, args...))
}

func (m *moduleVocabulary) nameVerbs() {
	for verb, name := range [...]string{
		heat.Discard: "discard a special card", heat.Add: "add", heat.PayFor: "pay for", heat.PickSpeed: "pick a speed",
		heat.CoolFirst: "cool first", heat.Scrap: "scrap", heat.ReduceStress: "reduce Stress", heat.Accelerate: "accelerate",
		heat.DirectPlay: "direct play", heat.Salvage: "salvage a special card", heat.Refresh: "refresh", heat.Draft: "draft",
	} {
		if name != "" {
			m.verbs[verb] = m.tag(verbColumn, "%s", name)
		}
	}
	m.none[heat.Refresh], m.none[heat.Swap] = m.tag(verbColumn, "no refresh"), m.tag(verbColumn, "no swap")
	for gear := 1; gear <= heat.MaxGear; gear++ {
		for flips := range m.gears[gear] {
			m.gears[gear][flips] = m.tag(verbColumn, "gear %d with %d Stress", gear, flips)
		}
	}
	m.slips = m.vocabulary.Range(verbColumn, "slipstream %+d", 1, 4)
	for c, face := range strings.Fields("0 1 2 3 4 5 Stress Heat") {
		m.swapFor[c], m.salvages[c] = m.tag(verbColumn, "swap away one like %s", face), m.tag(verbColumn, "salvage %s", face)
	}
}

func (m *moduleVocabulary) nameCards() {
	traits := func(bits int, names ...string) string {
		var have []string
		for i, name := range names {
			if bits>>i&1 != 0 {
				have = append(have, name)
			}
		}
		return cmp.Or(strings.Join(have, " and "), "no trait")
	}
	for count := range m.slow {
		for bits := range m.slow[count] {
			m.slow[count][bits] = m.tag(cardsColumn, "%d up to speed 1, with %s", count, traits(bits, "cooldown", "limit", "choice", "tidy"))
		}
	}
	for twos := range m.middle {
		for threes := range m.middle[twos][:len(m.middle)-twos] {
			if twos+threes > 0 {
				m.middle[twos][threes] = m.tag(cardsColumn+1, "plays %d and %d", twos, threes)
			}
		}
	}
	for fours := range m.fast {
		for fives := range m.fast[fours] {
			for bits := range m.fast[fours][fives] {
				m.fast[fours][fives][bits] = m.tag(cardsColumn+2, "%d of 4 and %d faster, with %s", fours, fives, traits(bits, "slipstream", "refresh", "late move"))
			}
		}
	}
	m.towed[0] = engineTags
	for band := 1; band < towBands; band++ {
		m.towed[band] = m.vocabulary.Range(engineColumn, fmt.Sprintf("%%d left, slipstream chance %d of %d", band, towBands-1), 0, 8)
	}
	m.speed = m.vocabulary.Range(landingColumn, "a card of speed %d", 0, 8)
	m.limit = m.vocabulary.Range(riskColumn, "a card of limit %+d", -1, 3)
	m.cooling = m.vocabulary.Range(engineColumn, "a card of cooldown %d", 0, 3)
	m.cost = m.vocabulary.Range(onwardColumn, "a card whose Heat times 4, plus its flips, is %d", -1, 11)
}

// cards tags the cards of a play, special ones among them.
func (m *moduleVocabulary) cards(likes heat.Pile, s *heat.Symbols) encoding.Tags {
	flag := layout.Flag
	slow := flag(s.Cooldown+s.SuperCool > 0) | flag(s.Limit > 0)<<1 | flag(s.HasChoice())<<2 | flag(s.ReduceStress+s.Salvage > 0)<<3
	fast := flag(s.Slipstreams > 1 || s.ExtraSlipstream > 0) | flag(s.Refresh > 0)<<1 | flag(s.DirectPlay+s.Accelerate+s.Draft > 0)<<2
	return m.slow[min(likes.Count(0)+likes.Count(1), 3)][slow] | m.middle[likes.Count(2)][likes.Count(3)] |
		m.fast[min(likes.Count(4), 2)][min(likes.Count(5), 1)][fast]
}

// card tags one special card, in every column but the verb's.
func (m *moduleVocabulary) card(c *heat.Special) encoding.Tags {
	if c.IsHeat {
		return m.cost.Of(-1)
	}
	return m.cards(c.Like.Pile(1), &c.Symbols) | m.speed.Of(c.Speeds.Most()) | m.limit.Of(int(c.Limit)) |
		m.cooling.Of(int(c.Cooldown)) | m.cost.Of(int(4*c.Heat+min(c.Plus, 3)))
}
