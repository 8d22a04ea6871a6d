package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// pace returns what the plan expects after each legal action, and the least of those times.
// Outside steps 1 to 6 the times only compare with each other.
func (p *pacer) pace(legal []engine.Action) (prospects []prospect, least int32) {
	prospects = p.prospects[:len(legal)]
	switch phase := p.Phase(); {
	case phase == heat.Playing:
		p.pacePlays(legal, prospects)
	case phase == heat.Discarding || phase == heat.Refreshing:
		p.paceHands(legal, prospects)
	case p.midTurn:
		p.paceReactions(legal, prospects)
	default:
		for i, a := range legal {
			prospects[i] = prospect{time: p.upgrading(heat.Meaning(a))}
		}
	}
	return prospects, quickest(prospects).time
}

func quickest(prospects []prospect) prospect {
	best := prospect{time: unpaced}
	for i := range prospects {
		if prospects[i].time < best.time {
			best = prospects[i]
		}
	}
	return best
}

// drawAhead works out the next draws.
func (p *pacer) drawAhead() {
	_, deck, discard := p.Piles()
	_, _, specialDeck, specialDiscard := p.Specials()
	if p.Phase() != heat.Playing {
		discard += p.Turn().InPlay
		specialDiscard |= p.Effects().InPlay &^ heat.SponsorSlots
	}
	p.drawings.draw(deck+p.Likes(specialDeck), discard+p.Likes(specialDiscard), p.plan.hand)
}

func (p *pacer) pacePlays(legal []engine.Action, prospects []prospect) {
	p.drawAhead()
	for i, a := range legal {
		o := &prospects[i]
		switch m := heat.Meaning(a); m.Verb {
		case heat.Play:
			*o = p.play(m.Cards, m.Slots|p.Added(), p.rules.PlaySpeed(a))
		case heat.Add:
			*o = p.adding(m.Slots, legal)
		default:
			*o = prospect{time: unpaced}
		}
	}
	// A plan is too large for the cache. In a loop of their own its entries are fetched side by side, and their plays in good time.
	roughLeast := int32(unpaced)
	for i := range prospects {
		if o := &prospects[i]; o.next != nil {
			roughLeast = min(roughLeast, o.roughly())
			simd.Prefetch(p.plan.ranked(o.next))
		}
	}
	for i := range prospects {
		if o := &prospects[i]; o.next != nil && o.roughly() <= roughLeast+closePlays {
			o.time = p.closely(o)
		} else if o.next != nil {
			o.time = o.roughly() - int32(o.next.usualKept)/2 // A play leaves about half of a hand.
		}
	}
}

// paceHands judges discards and refreshes by the hand that they leave.
func (p *pacer) paceHands(legal []engine.Action, prospects []prospect) {
	at := p.plan.detail(p.toGo, int(p.car.Gear), int(p.car.Engine))
	simd.Prefetch(p.plan.ranked(at))
	p.drawAhead()
	_, special, _, _ := p.Specials()
	plain, _, _ := p.Piles()
	hand := plain + p.likesAt(at, special)
	keeping := func(kept heat.Pile) prospect {
		time, spaces := p.plan.handTime(at, kept, &p.drawings, laterAfterDiscard)
		return prospect{time: time + fading(discardTime*int32(hand.Size()-kept.Size()), p.toGo), kept: kept, spaces: spaces}
	}
	for i, a := range legal {
		switch m := heat.Meaning(a); {
		case m.Verb == heat.Refresh:
			prospects[i] = keeping(hand + p.likesAt(at, m.Slots))
		case m.Verb == heat.Discard && m.Slots == 0:
			prospects[i] = keeping(hand - m.Cards)
		default:
			prospects[i] = prospect{time: unpaced}
		}
	}
	if special == 0 {
		return
	}
	best := quickest(prospects) // A special card goes first, and plain ones may follow it.
	for i, a := range legal {
		if m := heat.Meaning(a); m.Verb == heat.Discard && m.Slots != 0 && best.kept.Holds(p.likesAt(at, m.Slots)) {
			prospects[i] = keeping(best.kept - p.likesAt(at, m.Slots))
			prospects[i].time += sponsorTime * int32((m.Slots & heat.SponsorSlots).Size()) / 2
		}
	}
}

// likesAt is [heat.View.Likes], but a card with a choice of speeds counts as the one that suits an entry best.
func (p *pacer) likesAt(at *planDetail, cards heat.Slots) (likes heat.Pile) {
	for card := range cards.Each() {
		c := p.Special(card)
		like := c.Like
		if c.HasChoice() && c.Heat == 0 {
			least := int8(127)
			for kind, speed := range p.plan.speeds {
				if c.Speeds>>speed&1 != 0 && p.plan.deck.Count(heat.Card(kind)) > 0 && at.burden[kind] < least {
					like, least = heat.Card(kind), at.burden[kind]
				}
			}
		}
		likes += like.Pile(1)
	}
	return likes
}

func (p *pacer) paceReactions(legal []engine.Action, prospects []prospect) {
	for i, a := range legal {
		prospects[i] = prospect{time: p.reaction(heat.Meaning(a))}
	}
	if p.effects.Salvage == 0 {
		return
	}
	// A salvaged card is about as likely as not to come in one of the next two draws.
	at, least := p.plan.detail(p.toGo-p.moved, int(p.car.Gear), int(p.car.Engine)), quickest(prospects).time
	for i, a := range legal {
		if m := heat.Meaning(a); m.Verb == heat.Salvage && least != unpaced {
			card := m.Cards + p.likesAt(at, m.Slots)
			prospects[i].time = least + (at.burden.of(card)+at.later.of(card))/3
		}
	}
}

// upgrading is the pace of a choice among upgrades.
func (p *pacer) upgrading(m heat.Move) int32 {
	switch {
	case m.Verb == heat.Draft:
		return -worth(p.Taken(m))
	case m.Verb == heat.GiveUp:
		return worth(p.Special(m.Slots))
	case m.Verb == heat.Swap && m.Slots != 0:
		return worth(p.Special(m.Slots)) - worth(p.Taken(m))
	case m.Verb == heat.Swap:
		return 0
	}
	return unpaced
}
