package heat

// Effects is what the modules add to the public progress of a [Turn].
type Effects struct {
	InPlay Slots `json:"in_play"`
	// Revealed is the part of InPlay that has yet to move the car, and Unpaid the
	// part of that whose Heat is owed. Flips are due for it, and Speed is known of it.
	Revealed Slots `json:"revealed"`
	Unpaid   Slots `json:"unpaid"`
	FlipsDue int16 `json:"flips_due"`
	Speed    int16 `json:"speed"`
	Direct   bool  `json:"direct"` // Revealed was played in step 5

	Flips       int16 `json:"flips"`
	Limit       int16 `json:"limit"`
	Cooling     int16 `json:"cooling"` // given by cards, and by the road once that is used
	RoadCooled  bool  `json:"road_cooled"`
	Slipstreams Sums  `json:"slipstreams,string"` // spaces that cards can add, 0 among them
	// What is left to do or to use in step 5.
	Scrap        int16 `json:"scrap"`
	ReduceStress int16 `json:"reduce_stress"`
	Salvage      int16 `json:"salvage"`
	Accelerate   int16 `json:"accelerate"`

	StartLane int8 `json:"start_lane"`
	Slipped   int8 `json:"slipped"` // spaces gained in step 6
	// Settled is the special cards that step 8 or 9 has passed over, since each takes them in order.
	Settled Slots `json:"settled"`
}

// playSpecials brings special cards from the hand into play, together with
// plain ones worth a speed and some flips.
func (r *race) playSpecials(s *seat, played Slots, speed, flips int) {
	e, k := &r.Effects, r.kit()
	e.InPlay, e.Revealed, e.Speed, e.FlipsDue = e.InPlay|played, played, int16(speed), int16(flips)
	e.Unpaid = r.those(k, played, func(c *Special) bool { return c.Heat > 0 })
	r.settleCosts(s)
}

// settleCosts pays for the revealed cards (H31). If the engine can pay for
// some but not for all, the driver picks them one by one.
func (r *race) settleCosts(s *seat) {
	e, k := &r.Effects, r.kit()
	dropped := e.Unpaid &^ r.affordable(s)
	if dropped != 0 {
		e.Unpaid, e.Revealed, e.InPlay, k.Discard = e.Unpaid&^dropped, e.Revealed&^dropped, e.InPlay&^dropped, k.Discard|dropped
		if e.FlipsDue += int16(dropped.Size()); r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: Dropped, Cards: r.spell(cards{special: dropped})})
		}
	}
	cost := int(r.symbols(k, e.Unpaid).Heat)
	if cost > int(s.Engine) {
		r.Phase = Paying
		return
	}
	r.pay(s, cost, ByCards)
	e.Unpaid = 0
	for range e.FlipsDue + r.symbols(k, e.Revealed).Plus {
		e.Speed += int16(r.flip(s))
	}
	e.FlipsDue, r.Phase = 0, Choosing
}

func (r *race) affordable(s *seat) Slots {
	return r.those(r.kit(), r.Effects.Unpaid, func(c *Special) bool { return c.Heat <= int16(s.Engine) })
}

func (r *race) payFor(s *seat, card Slots) {
	r.pay(s, int(r.special(r.kit(), card).Heat), ByCards)
	r.Effects.Unpaid &^= card
	r.settleCosts(s)
}

// driveSpecials moves the car, with the revealed special cards worth a speed,
// and makes their symbols ready for step 5 (H30).
func (r *race) driveSpecials(s *seat, speed int) {
	e, by := &r.Effects, ByCards
	shown := r.symbols(r.kit(), e.Revealed)
	e.Limit, e.Cooling, e.Slipstreams = e.Limit+shown.Limit, e.Cooling+shown.Cooldown, e.Slipstreams.plus(shown.Slipstreams)
	e.Scrap, e.ReduceStress, e.Salvage, e.Accelerate = e.Scrap+shown.Scrap, e.ReduceStress+shown.ReduceStress, e.Salvage+shown.Salvage, e.Accelerate+shown.Accelerate
	if e.Direct {
		by = ByDirectPlay
	}
	r.accelerate(s, int(e.Speed)+speed, by)
	e.Revealed, e.Speed, e.Direct, r.Phase = 0, 0, false, Reacting
}

// useSymbol plays one of the actions that modules add to step 5 (H31, H32).
func (r *race) useSymbol(s *seat, m *Move) {
	e, k := &r.Effects, r.kit()
	tell := func(kind EventKind, c cards) {
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: kind, Cards: r.spell(c)})
		}
	}
	switch m.Verb {
	case CoolFirst:
		r.cool(s, m.Cool)
	case DirectPlay:
		k.show(m.Slots)
		tell(PlayedDirectly, cards{special: m.Slots})
		e.Direct = true
		r.playSpecials(s, m.Slots, 0, 0)
	case Accelerate:
		e.Accelerate--
		r.accelerate(s, int(e.Flips), ByAccelerate)
	case Scrap:
		for ; e.Scrap > 0 && k.canDraw(s); e.Scrap-- {
			card := k.draw(s)
			s.Discard, k.Discard = s.Discard+card.plain, k.Discard|card.special
			tell(Scrapped, card)
		}
		e.Scrap = 0
	case ReduceStress:
		e.ReduceStress--
		s.show(m.Cards)
		s.Discard += m.Cards
		tell(Relieved, cards{plain: m.Cards})
	case Salvage:
		e.Salvage--
		if !(s.Discard - s.Unshown).Holds(m.Cards) {
			s.Unshown -= m.Cards
		}
		s.Discard, s.Deck = s.Discard-m.Cards, s.Deck+m.Cards
		k.Discard, k.Unshown, k.Deck = k.Discard&^m.Slots, k.Unshown&^m.Slots, k.Deck|m.Slots|k.onTop()
		k.Top, k.Tops = [MaxUpgrades]int8{}, 0
		tell(Salvaged, cards{m.Cards, m.Slots})
	}
}

func (r *race) refreshable() Slots {
	return r.those(r.kit(), r.Effects.InPlay&^r.Effects.Settled, func(c *Special) bool { return c.Refresh > 0 })
}

// refresh lays a card in play on top of the deck (H33).
func (r *race) refresh(s *seat, card Slots) {
	k := r.kit()
	// Cards that are all drawn at once can as well be laid in order.
	if s.Hand.Size()+k.Hand.Size()+int(k.Tops)+r.refreshable().Size() <= r.rules.Deck.Hand {
		r.Effects.Settled = ^card.after()
	}
	r.Effects.InPlay &^= card
	k.Top[k.Tops] = int8(card.First())
	if k.Tops++; r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Refreshed, Cards: r.spell(cards{special: card})})
	}
}

// clearSpecials discards the special cards in play. Sponsor cards leave the deck for good (H39).
func (r *race) clearSpecials() {
	e, k := &r.Effects, r.kit()
	for card := range (e.InPlay & SponsorSlots).Each() {
		k.Kinds[card.First()] = 0
	}
	k.Owned, k.Discard = k.Owned&^(e.InPlay&SponsorSlots), k.Discard|e.InPlay&upgradeSlots
	e.InPlay, e.Settled = 0, 0
}
