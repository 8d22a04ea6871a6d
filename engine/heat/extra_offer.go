package heat

import "github.com/pitwall-rl/pitwall/engine"

// offerExtras adds to the plain game's menu what the modules allow, and takes
// from it what they forbid.
func (r *race) offerExtras(s *seat) {
	e, k := &r.Effects, r.kit()
	r.Extra = extraMenu{}
	switch r.Phase {
	case Drafting, Swapping:
		r.offerDraft()
	case GivingUp:
		r.Extra.addEach(firstGiveUp, k.distinct(k.Owned))
	case Tuning:
		r.Extra.add(tuneDown)
		r.Extra.add(tuneUp)
	case Redrawing:
		if r.Extra.add(noMulligan); int(s.Engine) >= r.rules.MulliganCost {
			r.Extra.add(mulligan)
		}
	case Playing:
		r.offerSpecialPlays(&r.Menu, &r.Extra, s, k)
	case Paying:
		r.Extra.addEach(firstPayFor, k.distinct(r.affordable(s)))
	case Choosing:
		for speed := range r.symbols(k, e.Revealed).Speeds.Each() {
			r.Extra.add(firstSpeed + speed)
		}
	case Reacting:
		r.offerSymbols(s)
	case Slipping:
		lengths := r.slipstreams(int(s.Distance), s)
		if lengths&1 == 0 {
			r.Menu[0] &^= 1 << (slipstream - stayOut)
		}
		for extra := range (lengths &^ 1).Each() {
			r.Extra.add(firstLongSlip + extra - 1)
		}
	case Discarding:
		r.Extra.addEach(firstDiscardSpecial, k.distinct(k.Hand&^e.Settled))
		if r.DiscardFrom == 0 && (s.Hand&r.rules.Discardable).Count(Heat) > 0 {
			r.Extra.add(discardHeat)
		}
		if r.rules.event(oneDiscardEvent) {
			r.Menu = menu{r.Menu[0] & (2<<setsUpTo[1] - 1)}
		}
	case Refreshing:
		r.Extra.add(noRefresh)
		r.Extra.addEach(firstRefresh, k.distinct(r.refreshable()))
	}
}

// offerSpecialPlays lists the plays of a hand that may hold special cards (H8, H9).
func (r *race) offerSpecialPlays(m *menu, extra *extraMenu, s *seat, k *kit) {
	reach, added := r.gearsInReach(s), k.Added.Size()
	joint, addable := k.Hand&jointSlots, k.Hand&^jointSlots&k.Added.after()
	named := (s.Hand &^ Heat.every()).Size() + joint.Size() // the cards that a play can name
	r.offerSets(m, s.Hand, reach, added, named+addable.Size())
	if added > 0 && reach>>(added-1)&1 != 0 {
		extra.add(firstJoint)
	}
	for slots := joint; slots != 0; slots = (slots - 1) & joint {
		special := added + slots.Size()
		if special > MaxGear || k.skipsTwin(slots, joint) {
			continue
		}
		if reach>>(special-1)&1 != 0 {
			extra.add(firstJointWith[slots])
		}
		var sets menu
		var room [cardSets]engine.Action
		plays.within(&sets, &playsInGear[reach>>special], s.Hand)
		for _, set := range listBits(room[:0], sets[:], firstJointWith[slots]+1) {
			extra.add(int(set))
		}
	}
	for card := range k.distinct(addable).Each() {
		if most := added + 1 + named + (addable & card.after()).Size(); reach&gearsUpTo(most)&^gearsUpTo(added) != 0 {
			extra.add(firstAdd + card.First())
		}
	}
}

// skipsTwin reports whether some of a hand's cards take the second of two that are alike, and leave the first.
func (k *kit) skipsTwin(cards, hand Slots) bool {
	for card := range cards.Each() {
		for left := range (hand &^ cards & (card - 1)).Each() {
			if k.Kinds[left.First()] == k.Kinds[card.First()] {
				return true
			}
		}
	}
	return false
}

// offerSymbols adds the symbols to step 5, which cannot end before the scrapping is done (H31, H32, H42).
func (r *race) offerSymbols(s *seat) {
	e, k := &r.Effects, r.kit()
	if e.Drafts != 0 {
		r.Extra.addEach(firstDraftMove, k.distinct(r.draftable(s)))
	}
	if e.Drafting != 0 {
		r.Menu = menu{}
		return
	}
	direct := r.those(k, k.Hand, func(c *Special) bool { return c.DirectPlay > 0 })
	for card := range k.distinct(direct).Each() {
		if cost := int(r.special(k, card).Heat); cost == 0 || !r.rules.CoolToPay || cost <= r.budget(s, card) {
			r.Extra.add(firstDirect + card.First())
		}
	}
	for card := range e.SuperCools.Each() {
		for n := range min(int(r.special(k, card).SuperCool), s.Discard.Count(Heat)) {
			r.Extra.add(firstSuperCool + n)
		}
	}
	if e.Accelerate > 0 && e.Flips > 0 {
		r.Extra.add(accelerate)
	}
	if e.Scrap > 0 {
		r.Extra.add(scrap)
		r.Menu[0] &^= 1<<(firstBoost-firstSettle) - 1
	}
	if e.ReduceStress > 0 && s.Hand.Count(Stress) > 0 && !r.track.InTunnel(int(s.Space)) {
		r.Extra.add(reduceStress)
	}
	if e.Salvage > 0 {
		r.Extra.addEach(firstSalvageSpecial, k.distinct(k.Discard))
		for c := range Heat + 1 {
			if s.Discard.Count(c) > 0 {
				r.Extra.add(firstSalvage + int(c))
			}
		}
	}
	if r.coolingCannotWait(s, direct) {
		r.Extra.add(coolFirst)
	}
}

// draftable is the cards that can be spent next on a draft. They go in order, and only if the gap can then be covered (X11).
func (r *race) draftable(s *seat) (cards Slots) {
	e, gap := &r.Effects, r.draftGap(int(s.Distance), s)
	for rest := e.Drafts & e.Drafting.after(); rest != 0 && gap > 0; rest &= rest - 1 {
		if int(r.symbols(r.kit(), e.Drafting|rest).Draft) >= gap {
			cards |= rest & -rest
		}
	}
	return cards
}

// coolingCannotWait reports whether cooling now can end otherwise than cooling as the step ends.
func (r *race) coolingCannotWait(s *seat, direct Slots) bool {
	e, cooling := &r.Effects, min(r.allowance(s), r.coolable(s))
	if cooling <= 0 || cooling > maxCooling {
		return cooling > 0
	}
	if r.rules.CoolFromDiscard && (e.Scrap > 0 || direct != 0) || r.symbols(r.kit(), direct).Heat > int16(s.Engine) {
		return true
	}
	// A further move may leave a sector that cools, or enter one that does not.
	moves := direct != 0 || e.Accelerate > 0 && e.Flips > 0 || r.canPush(s) || !r.Turn.Boosted || e.Drafts != 0 && r.draftable(s) != 0
	if !moves || !r.rules.Modules.Weather {
		return false
	}
	if r.sector(int(s.Distance)) == CooldownPlus1 {
		return !e.RoadCooled && r.coolable(s) >= r.allowance(s)
	}
	reach := int(s.Distance) + 1 + r.farthestReaction(direct)
	for line := r.track.NextLine(int(s.Distance)); line.At <= reach; line = r.track.NextLine(line.At) {
		if r.Road.Tokens[line.Corner] == NoCooldown {
			return true
		}
	}
	return false
}

// farthestReaction bounds the spaces of any one move in step 5.
func (r *race) farthestReaction(direct Slots) int {
	most := max(r.rules.FastestFlip, int(r.Effects.Flips), int(r.symbols(r.kit(), r.Effects.Drafts).Draft))
	for card := range direct.Each() {
		c := r.special(r.kit(), card)
		most = max(most, c.Speeds.Most()+int(c.Plus)*r.rules.FastestFlip)
	}
	return most
}
