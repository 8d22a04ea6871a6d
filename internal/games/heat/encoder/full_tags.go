package encoder

import (
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// paceColumn takes the place of cards_2_3 for all but discards. The twos and threes
// of a play follow from its gear, its other cards and its landing.
const paceColumn = cardsColumn + 1

// lossBands has the most time that an action in each band but the last loses to the best one.
var lossBands = [...]int32{0, 2, 4, 6, 8, 10, 13, 19, 26, 34, 43, 54, 67, 82, 100, 122, 150, 185, 230, 290, 370, 480}

// lossTags has the tag of each loss of time. The last stands for all above.
type lossTags [482]encoding.Tags

func (t *lossTags) of(loss int32) encoding.Tags { return t[min(int(loss), len(t)-1)] }

// A fullVocabulary has the tags of heat-modules-v1, under the same numbers, and then those of heat-v5.
type fullVocabulary struct {
	vocabulary layout.Vocabulary

	plays, reactions, discards lossTags
	deckLeft, nextMove         layout.Range // after a discard

	superCool              layout.Range
	draftMove, discardHeat encoding.Tags
	giveUp                 encoding.Tags
	tune, mulligan         [2]encoding.Tags
	// What else one special card shows.
	cardSuperCool, cardDraft, cardExtraSlip encoding.Tags
	cardScrap                               layout.Range
}

var fullTags *fullVocabulary

func newFullVocabulary(modules layout.Vocabulary) *fullVocabulary {
	t := &fullVocabulary{vocabulary: modules.Clone()}
	v := &t.vocabulary
	v[paceColumn].Name = "pace"
	name := func(tags *lossTags, column int, what string) {
		for loss := range tags {
			band, _ := slices.BinarySearch(lossBands[:], int32(loss))
			if band == len(lossBands) {
				tags[loss] = v.Tag(column, what+" loses more")
			} else {
				tags[loss] = v.Tag(column, fmt.Sprintf("%s loses up to %d/%d of a round", what, lossBands[band], roundTime))
			}
		}
	}
	name(&t.plays, paceColumn, "play")
	name(&t.reactions, paceColumn, "reaction")
	name(&t.discards, landingColumn, "discard")

	t.superCool = v.Range(verbColumn, "super cool %d", 1, 3)
	t.draftMove, t.discardHeat, t.giveUp = v.Tag(verbColumn, "draft move"), v.Tag(verbColumn, "discard Heat"), v.Tag(verbColumn, "give up")
	t.tune = [...]encoding.Tags{v.Tag(verbColumn, "less Heat and Stress"), v.Tag(verbColumn, "more Heat and Stress")}
	t.mulligan = [...]encoding.Tags{v.Tag(verbColumn, "no mulligan"), v.Tag(verbColumn, "mulligan")}
	t.cardSuperCool, t.cardDraft = v.Tag(paceColumn, "a card with super cool"), v.Tag(paceColumn, "a card with draft")
	t.cardExtraSlip, t.cardScrap = v.Tag(paceColumn, "a card with an extra slipstream"), v.Range(paceColumn, "a card of scrap %d", 0, 6)
	t.deckLeft, t.nextMove = v.Range(riskColumn, "the refill leaves %d in the deck", -5, 7), v.Range(onwardColumn, "the next move is about %d", 1, 18)
	return t
}

func (t *fullVocabulary) card(c *heat.Special) encoding.Tags {
	switch {
	case c.SuperCool > 0:
		return t.cardSuperCool
	case c.Draft > 0:
		return t.cardDraft
	case c.ExtraSlipstream > 0:
		return t.cardExtraSlip
	}
	return t.cardScrap.Of(int(c.Scrap))
}

// paced turns the tags that heat-modules-v1 has for a move into those of heat-v5, given its pace and the best one's.
func (p *modulePosition) paced(tags encoding.Tags, m heat.Move, o *prospect, least int32) encoding.Tags {
	t, time, others := fullTags, o.time, tags&^(0xff<<(8*paceColumn))
	switch {
	case m.Verb == heat.Discard && m.Slots == 0:
		_, deck, _ := p.Piles()
		return tags | t.discards.of(time-least) | t.deckLeft.Of(deck.Size()+(p.hand-m.Cards).Size()-p.plan.hand) | t.nextMove.Of(o.spaces)
	case m.Verb == heat.Discard && time != unpaced:
		return others&^(0xff<<(8*landingColumn)) | t.discards.of(time-least) | t.card(p.Special(m.Slots))
	case m.Verb == heat.Settle && tags != others: // It leaves Heat uncooled, which the plan cannot judge.
		return tags
	case time != unpaced && p.midTurn:
		return others | t.reactions.of(time-least)
	case time != unpaced:
		return others | t.plays.of(time-least)
	case m.Slots != 0:
		return others | t.card(p.Special(m.Slots))
	}
	return others
}

// expansionTags describes the actions that only heat-v5 has.
func (p *modulePosition) expansionTags(m heat.Move, d dash) encoding.Tags {
	switch t := fullTags; m.Verb {
	case heat.SuperCool:
		return t.superCool.Of(int(m.Number))
	case heat.DraftMove:
		return t.draftMove | p.stopTags(p.DraftGap(int(p.car.Distance)), d.engine+max(0, min(d.cooling, d.reach)))
	case heat.Tune:
		return t.tune[layout.Flag(m.Number > 0)]
	case heat.Mulligan:
		return t.mulligan[m.Number]
	case heat.GiveUp:
		return t.giveUp | moduleTags.card(p.Special(m.Slots))
	default:
		return t.discardHeat
	}
}
