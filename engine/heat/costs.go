package heat

// settleCosts pays for the revealed cards (H31, X33). If the driver can pay for
// some but not for all, it picks them one by one.
func (r *race) settleCosts(s *seat) {
	e, k := &r.Effects, r.kit()
	for e.Unpaid != 0 {
		budget := r.budget(s, e.Revealed)
		dropped := r.those(k, e.Unpaid, func(c *Special) bool { return int(c.Heat) > budget })
		if cost := int(r.symbols(k, e.Unpaid).Heat); cost <= budget {
			r.payCooling(s, cost)
			e.Unpaid = 0
			break
		}
		if dropped == 0 && r.affordable(s) != 0 {
			r.Phase = Paying
			return
		}
		if dropped == 0 { // Each needs the cooldown of another.
			dropped = e.Unpaid
		}
		e.Unpaid, e.Revealed, e.InPlay, k.Discard = e.Unpaid&^dropped, e.Revealed&^dropped, e.InPlay&^dropped, k.Discard|dropped
		if e.FlipsDue += int16(dropped.Size()); r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Dropped, Cards: r.spell(cards{special: dropped})})
		}
	}
	for range e.FlipsDue + r.symbols(k, e.Revealed).Plus {
		e.Speed += int16(r.flip(s))
	}
	e.FlipsDue, r.Phase = 0, Choosing
}

// budget is the Heat that the driver on turn can pay now, if the cooldown of some more of its cards counts (X33).
func (r *race) budget(s *seat, cooling Slots) int {
	if !r.rules.CoolToPay || r.sector(int(s.Distance)) == NoCooldown {
		return int(s.Engine)
	}
	return int(s.Engine) + max(0, min(r.coolable(s), r.allowance(s)+int(r.symbols(r.kit(), cooling).Cooldown)))
}

// affordable is the unpaid cards that can each be paid for, whatever becomes of the others.
func (r *race) affordable(s *seat) (cards Slots) {
	e := &r.Effects
	for card := range e.Unpaid.Each() {
		if int(r.special(r.kit(), card).Heat) <= r.budget(s, e.Revealed&^e.Unpaid|card) {
			cards |= card
		}
	}
	return cards
}

func (r *race) payFor(s *seat, card Slots) {
	r.payCooling(s, int(r.special(r.kit(), card).Heat))
	r.Effects.Unpaid &^= card
	r.settleCosts(s)
}

// payCooling pays for cards, after cooling what the engine lacks (X33).
func (r *race) payCooling(s *seat, cost int) {
	r.cool(s, int8(cost)-s.Engine)
	r.pay(s, cost, ByCards)
}
