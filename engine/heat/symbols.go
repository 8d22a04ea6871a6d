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
	// SuperCools and Drafts are the cards whose symbol of that name is unspent. Drafting
	// is those spent on a draft that they do not cover yet (X10, X11).
	SuperCools Slots `json:"super_cools,omitempty"`
	Drafts     Slots `json:"drafts,omitempty"`
	Drafting   Slots `json:"drafting,omitempty"`
	Reacted    bool  `json:"reacted,omitempty"` // a symbol was used, which matters only to X36

	ExtraSlipstreams int16 `json:"extra_slipstreams,omitempty"` // left to use (X13)

	StartLane int8  `json:"start_lane"`
	Slipped   int16 `json:"slipped"` // spaces gained in step 6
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

// driveSpecials moves the car, with the revealed special cards worth a speed,
// and makes their symbols ready for step 5 (H30).
func (r *race) driveSpecials(s *seat, speed int) {
	e, by := &r.Effects, ByCards
	shown := r.symbols(r.kit(), e.Revealed)
	e.Limit, e.Cooling, e.Slipstreams = e.Limit+shown.Limit, e.Cooling+shown.Cooldown, e.Slipstreams.plus(shown.Slipstreams)
	e.Scrap, e.ReduceStress, e.Salvage, e.Accelerate = e.Scrap+shown.Scrap, e.ReduceStress+shown.ReduceStress, e.Salvage+shown.Salvage, e.Accelerate+shown.Accelerate
	if e.ExtraSlipstreams += shown.ExtraSlipstream; shown.SuperCool+shown.Draft > 0 {
		e.SuperCools |= r.those(r.kit(), e.Revealed, func(c *Special) bool { return c.SuperCool > 0 })
		e.Drafts |= r.those(r.kit(), e.Revealed, func(c *Special) bool { return c.Draft > 0 })
	}
	if e.Direct {
		by = ByDirectPlay
	}
	r.accelerate(s, int(e.Speed)+speed, by)
	e.Revealed, e.Speed, e.Direct, r.Phase = 0, 0, false, Reacting
}

// useSymbol plays one of the actions that modules add to step 5 (H31, H32, X10, X11).
func (r *race) useSymbol(s *seat, m *Move) {
	e, k := &r.Effects, r.kit()
	tell := func(kind EventKind, c cards) {
		if r.listener != nil {
			r.tell(r.OnTurn, Event{Kind: kind, Cards: r.spell(c)})
		}
	}
	e.Reacted = r.rules.AdrenalineFirst
	switch m.Verb {
	case SuperCool:
		r.superCool(s, m.Number)
	case DraftMove:
		r.draftWith(s, m.Slots)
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
		s.recover(m.Cards)
		s.Deck += m.Cards
		k.Discard, k.Unshown, k.Deck = k.Discard&^m.Slots, k.Unshown&^m.Slots, k.Deck|m.Slots|k.onTop()
		k.Top, k.Tops = [MaxUpgrades]int8{}, 0
		tell(Salvaged, cards{m.Cards, m.Slots})
	}
}

// superCool spends the weakest card that can return so much Heat, since a stronger one can do all that it can (X10).
func (r *race) superCool(s *seat, heat int8) {
	var spent Slots
	least := int16(maxSymbol + 1)
	for card := range r.Effects.SuperCools.Each() {
		if value := r.special(r.kit(), card).SuperCool; value >= int16(heat) && value < least {
			spent, least = card, value
		}
	}
	r.Effects.SuperCools &^= spent
	s.recover(Heat.Pile(int(heat)))
	if s.Engine += heat; r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: SuperCooled, Heat: int(heat)})
	}
}

// draftGap is the empty spaces between a distance and the nearest car ahead of it, or 0 if there is no such car (X11).
func (r *race) draftGap(from int, self *seat) int {
	nearest := r.track.Spaces
	for i := range r.CarCount {
		if s := &r.Seats[i]; s.Racing && s != self {
			if ahead := r.track.Space(int(s.Space) - from); ahead > 0 {
				nearest = min(nearest, ahead)
			}
		}
	}
	if nearest == r.track.Spaces {
		return 0
	}
	return nearest - 1
}

// draftWith spends a card on a draft, and moves the car once the gap is covered (X11, X12).
func (r *race) draftWith(s *seat, card Slots) {
	e := &r.Effects
	e.Drafts, e.Drafting = e.Drafts&^card, e.Drafting|card
	if gap := r.draftGap(int(s.Distance), s); int(r.symbols(r.kit(), e.Drafting).Draft) >= gap {
		e.Drafting = 0
		r.move(s, gap, ByDraft)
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
