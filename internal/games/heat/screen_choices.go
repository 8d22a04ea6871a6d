package heat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

var prompts = map[heat.Phase]string{
	heat.Playing:    "Pick your cards. Their number is your gear.",
	heat.Reacting:   "React, or end your move.",
	heat.Slipping:   "Slipstream?",
	heat.Discarding: "Pick any cards to discard.",
	heat.Drafting:   "Draft an upgrade.",
	heat.Swapping:   "Swap an upgrade for one that is left over?",
	heat.Paying:     "The engine cannot pay for all. Pick a card to pay for.",
	heat.Choosing:   "Choose your speed.",
	heat.Refreshing: "Lay a card back on your deck?",
	heat.GivingUp:   "Give up one of your upgrades.",
	heat.Tuning:     "Start with more Heat and Stress, or with less?",
	heat.Redrawing:  "Keep this hand, or pay for a new one?",
}

func (v *screen) Prompt() string { return prompts[v.Phase()] }

// After implements [display.Stepped].
func (v *screen) After(a engine.Action) display.Screen {
	view := v.View.After(a)
	if view == nil {
		return nil
	}
	next := newScreen(view).(*screen)
	if heat.Meaning(a).Verb == heat.Discard {
		next.discarded = slices.Concat(v.discarded, v.Preview(a).(*heat.Preview).Cards)
	}
	return next
}

func (v *screen) ShowChoice(c *display.Choice) {
	p, m := v.Preview(c.Action).(*heat.Preview), heat.Meaning(c.Action)
	c.Cards, c.Risk, c.ByCards = slices.Concat(v.discarded, p.Cards), p.Spin, m.Verb == heat.Play || m.Verb == heat.Discard
	if m.Verb == heat.Discard && len(c.Cards) > 0 {
		c.Text = "discard " + strings.Join(c.Cards, " ")
	}
	label, effect := v.meaning(m, p, c.Cards)
	if p.Unpaid > 0 {
		c.Risk = cmp.Or(c.Risk, engine.Possible)
		c.Note += fmt.Sprintf("; the engine cannot pay for %s: a flip takes the place of each", words.Counted(p.Unpaid, "card"))
	}
	c.Label, c.Note = cmp.Or(label, words.Capital(c.Text)), words.Joined(effect, c.Note)
	if m.Verb == heat.Settle && p.Spin != engine.Certain && v.Slipstreams(p.To[0]) != 0 {
		c.Note += map[bool]string{true: "; you must then slipstream", false: "; you may then slipstream"}[v.Figures().MustSlipstream]
	}
	for to := p.To[0]; to <= p.To[1] && p.Drives(); to++ {
		c.Lands = append(c.Lands, display.Place{Space: v.Track().Space(to), Spot: 0}, display.Place{Space: v.Track().Space(to), Spot: 1})
	}
}

// meaning returns a move's label, unless its own text will do, and what it does besides the preview's figures.
func (v *screen) meaning(m heat.Move, p *heat.Preview, cards []string) (label, effect string) {
	rules := v.Figures()
	named, onward := cardsText(rules, cards), words.Counted(p.To[0]-int(v.Car(v.Seat()).Distance), "space")+" on"
	switch m.Verb {
	case heat.Play:
		if effect = fmt.Sprint("gear ", p.Gear); v.ShiftCost(p.Gear) > 0 {
			effect += fmt.Sprintf(" (the shift takes %d Heat)", v.ShiftCost(p.Gear))
		}
		return "Play " + named, effect
	case heat.Clutter:
		return fmt.Sprintf("Stall in gear %d", m.Gear), v.clutterText(p)
	case heat.Settle:
		if m.Cool > 0 {
			return fmt.Sprintf("Cool %d and end the move", m.Cool), ""
		}
		return "End the move", ""
	case heat.Boost:
		return "", "flip a card and move on"
	case heat.Adrenaline:
		return "Use adrenaline", "one more speed"
	case heat.StayOut:
		return "Stay here", ""
	case heat.Slipstream:
		return "", onward + " at no added speed"
	case heat.Discard:
		if len(cards) == 0 {
			return "Keep the hand", fmt.Sprint("you draw up to ", rules.Deck.Hand)
		}
		return "Discard " + named, fmt.Sprintf("you draw %d more", len(cards))
	case heat.PayFor:
		return "Pay for " + named, ""
	case heat.CoolFirst:
		return "Cool 1 and go on", ""
	case heat.Scrap:
		return fmt.Sprint("Scrap ", v.Effects().Scrap), "so many cards go from your deck to your discards, which must happen before the move ends"
	case heat.ReduceStress:
		return "Shed a Stress card", "it goes from your hand to your discards"
	case heat.Accelerate:
		return "", "one more speed for each flip"
	case heat.DirectPlay:
		return "Play " + named + " now", v.card(cards[0]).Note
	case heat.Salvage:
		return "Salvage " + named, "it is shuffled from your discards into your deck"
	case heat.Refresh:
		if len(cards) == 0 {
			return "Let it be discarded", "you draw up as usual"
		}
		return "Lay " + named + " on the deck", "it is the next card that you draw"
	case heat.SuperCool:
		return "", fmt.Sprintf("%d Heat from your discards to the engine", m.Number)
	case heat.DraftMove:
		return "Draft with " + named, onward + " at no added speed"
	}
	return v.setUpMeaning(m, p, cards)
}

func (v *screen) clutterText(p *heat.Preview) string {
	playable := len(lists.Keep(v.scene.Hand, func(name string) bool { return name != "H" }))
	text := fmt.Sprintf("your hand is cluttered: the car stays put and drops to gear 1, and %d Heat go from your hand to your discards", p.Gear-playable)
	if playable > 0 {
		text += " with every other card"
	}
	if p.Heat[0] > 0 {
		text += fmt.Sprintf("; the shift takes %d Heat", p.Heat[0])
	}
	return text
}

// setUpMeaning is meaning for the choices before a race.
func (v *screen) setUpMeaning(m heat.Move, p *heat.Preview, cards []string) (label, effect string) {
	titles := titlesOf(v.Figures(), cards)
	if len(cards) > 0 {
		card := v.card(cards[len(cards)-1])
		if effect = card.Note; card.Face != "H" {
			effect = words.Joined("speed "+strings.ReplaceAll(cmp.Or(strings.TrimRight(card.Face, "+"), "0"), "/", " or "), card.Note)
		}
	}
	switch {
	case m.Verb == heat.Draft:
		return titles[0], effect
	case m.Verb == heat.GiveUp:
		return "Give up " + titles[0], effect
	case m.Verb == heat.Swap && len(cards) > 0:
		return "Swap " + titles[0] + " for " + titles[1], effect
	case m.Verb == heat.Swap:
		return "Keep my upgrades", ""
	case m.Verb == heat.Tune:
		return "", fmt.Sprintf("%+d Heat in the engine, and %+[1]d Stress in the deck", m.Number)
	case m.Verb == heat.Mulligan && m.Number > 0:
		return "Take a mulligan", fmt.Sprintf("pay %d Heat, shuffle this hand into the deck and draw another", p.Heat[0])
	case m.Verb == heat.Mulligan:
		return "Keep this hand", ""
	}
	return "", effect
}
