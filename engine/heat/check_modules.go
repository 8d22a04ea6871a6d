package heat

import (
	"errors"
	"slices"
)

// checkModuleIndexes is checkIndexes for the state of the modules.
func (r *race) checkModuleIndexes(f *Figures) error {
	if !f.Modular {
		if r.moduleState != (moduleState{}) || r.Phase > Discarding && r.Phase != Placing {
			return errors.New("the race uses a module that its rules lack")
		}
		return nil
	}
	outside := func(n, end int) bool { return n < 0 || n >= end }
	d := &r.Draft
	if outside(int(r.Weather), max(len(f.tiles), 1)) || slices.Max(r.Road.Tokens[:]) > CooldownPlus1 {
		return errors.New("the race has weather that its rules lack")
	}
	if r.WeatherDue && !f.Modules.Weather || r.Phase == GivingUp && !f.snakes() {
		return errors.New("the race uses a module that its rules lack")
	}
	if outside(int(d.Offered), len(d.Market)+1) || r.Phase == Swapping && d.Offered > maxSpare ||
		slices.ContainsFunc(d.market(), func(kind int8) bool { return outside(int(kind), f.firstSponsor) }) {
		return errors.New("the draft offers cards that the rules lack")
	}
	for _, k := range r.Kits {
		for card := range k.Owned.Each() {
			if kind := int(k.Kinds[card.First()]); outside(kind, len(f.Specials)) || (kind >= f.firstSponsor) != (card&SponsorSlots != 0) {
				return errors.New("a driver has a special card that the rules lack")
			}
		}
		if r.Phase == GivingUp && k.Owned != 0 && k.Owned != 1<<(snakeRounds*snakePicks)-1 || k.Leaving&^k.Owned != 0 ||
			k.Leaving.Size() > 1 || k.Tuning < -1 || k.Tuning > 1 || k.HeatLost < 0 {
			return errors.New("a driver has made a choice that cannot be")
		}
		if outside(int(k.Tops), len(k.Top)+1) || slices.Min(k.Top[:]) < 0 || slices.Max(k.Top[:]) >= MaxUpgrades {
			return errors.New("a deck has refreshed cards that cannot be")
		}
	}
	return nil
}

// checkKit wants each of a driver's special cards in exactly one place.
func (r *race) checkKit(seat int8) error {
	k, e := &r.Kits[seat], &r.Effects
	places := [...]Slots{k.Hand, k.Deck, k.Discard, k.onTop(), r.heatUpgrades(k), 0}
	if seat == r.OnTurn {
		places[len(places)-1] = e.InPlay
	}
	all, count := Slots(0), 0
	for _, cards := range places {
		all, count = all|cards, count+cards.Size()
	}
	switch {
	case all != k.Owned || count != all.Size() || k.onTop().Size() != int(k.Tops):
		return errors.New("has gained or lost a special card")
	case (k.Shown|k.Added)&^k.Hand != 0 || k.Unshown&^k.Discard != 0 || k.Added.Size() > MaxGear:
		return errors.New("is thought to hold a special card that it lacks")
	case e.Revealed&^e.InPlay != 0 || e.Unpaid&^e.Revealed != 0 || e.Revealed.Size() > MaxGear:
		return errors.New("owes for a card that is not in play")
	case (e.SuperCools|e.Drafts|e.Drafting)&^e.InPlay != 0:
		return errors.New("has the symbol of a card that is not in play")
	}
	return nil
}

// checkBox wants no more copies of a special card than the rules have.
func (r *race) checkBox() error {
	counts := r.cardsOut()
	for kind, left := range r.Box {
		if left < 0 || counts[kind]+int(left) > int(r.rules.box[kind]) {
			return errors.New("there are too many copies of a special card")
		}
	}
	return nil
}
