package heat

import "github.com/pitwall-rl/pitwall/engine"

func (r *race) Determinize(viewer int, seed uint64) {
	r.RNG = engine.RNG(engine.Derive(seed, "table", 0))
	if r.modular {
		r.redrawSponsors(viewer)
	}
	for i := range int(r.CarCount) {
		s, k := &r.Seats[i], &r.Kits[i]
		s.RNG = engine.RNG(engine.Derive(seed, "seat", uint64(i)))
		if i == viewer || s.Legend {
			continue
		}
		r.redeal(s, k)
		if r.Phase == GivingUp && k.Leaving != 0 {
			k.Leaving = 1 << s.RNG.IntN(k.Owned.Size())
		}
		if k.Added = 0; s.Chosen {
			r.chooseAtRandom(s, k)
		}
	}
	if int(r.OnTurn) == viewer {
		return
	}
	if r.DiscardFrom = 0; r.Phase == Discarding {
		r.Effects.Settled = 0
	}
	r.offer()
}

// Reopen implements [engine.Simultaneous].
func (r *race) Reopen(except int) {
	for i := range int(r.CarCount) {
		if s := &r.Seats[i]; s.Chosen && i != except {
			s.Choice, s.Chosen, r.Kits[i].Added, r.Reopened = 0, false, 0, true
		}
	}
}

// redrawSponsors changes the rivals' sponsor cards that are not face up for any from the box.
func (r *race) redrawSponsors(viewer int) {
	var hidden [engine.MaxCars]Slots
	for i := range r.Kits {
		if k := &r.Kits[i]; i != viewer {
			hidden[i] = k.Owned & SponsorSlots &^ (k.Discard &^ k.Unshown)
			if i == int(r.OnTurn) {
				hidden[i] &^= r.Effects.InPlay
			}
			for card := range hidden[i].Each() {
				r.Box[k.Kinds[card.First()]]++
			}
		}
	}
	for i, slots := range hidden {
		for card := range slots.Each() {
			r.Kits[i].Kinds[card.First()], _ = r.drawSponsor() // as many went back
		}
	}
}

// redeal shuffles together the cards of a rival that were not shown, and deals
// them back to the piles that they may lie in (H6).
func (r *race) redeal(s *seat, k *kit) {
	held, unshown := cards{s.Hand - s.Shown, k.Hand &^ k.Shown}, cards{s.Unshown, k.Unshown}
	pool := cards{s.Deck, k.Deck}
	pool.add(held)
	pool.add(unshown)

	var discarded cards
	for discardable := (cards{pool.plain & r.rules.Discardable, pool.special}); discarded.size() < unshown.size(); {
		discarded.add(discardable.take(&s.RNG))
	}
	pool = cards{pool.plain - discarded.plain, pool.special &^ discarded.special}
	hand := cards{s.Shown, k.Shown}
	for range held.size() {
		hand.add(pool.take(&s.RNG))
	}
	s.Hand, s.Deck, s.Discard, s.Unshown = hand.plain, pool.plain, s.Discard-s.Unshown+discarded.plain, discarded.plain
	k.Hand, k.Deck, k.Discard, k.Unshown = hand.special, pool.special, k.Discard&^k.Unshown|discarded.special, discarded.special
}

// openPlays appends the actions open to a driver in step 2, whoever is on turn.
func (r *race) openPlays(dst []engine.Action, s *seat, k *kit) []engine.Action {
	var (
		plain menu
		extra extraMenu
	)
	r.offerSpecialPlays(&plain, &extra, s, k)
	return extra.list(listBits(dst, plain[:], firstPlay))
}

// chooseAtRandom replaces a rival's face-down cards by any legal play.
func (r *race) chooseAtRandom(s *seat, k *kit) {
	var room [maxModuleLegal]engine.Action
	for {
		open := r.openPlays(room[:0], s, k)
		if s.Choice = open[s.RNG.IntN(len(open))]; moves[s.Choice].Verb != Add {
			return
		}
		k.Added |= moves[s.Choice].Slots
	}
}
