package heat

import (
	"errors"
	"fmt"
	"slices"
)

// kindOf returns the index of a special card, or -1 for any other name.
func (r *race) kindOf(name string) int {
	return slices.IndexFunc(r.rules.Specials, func(s Special) bool { return r.modular && s.Name == name })
}

// stageTable sets out what the modules show to all: upgrades, weather, press and the draft.
func (r *race) stageTable(scene *Scene) error {
	if !r.modular {
		return nil
	}
	for seat, car := range scene.Cars {
		k := &r.Kits[seat]
		for _, name := range car.Upgrades {
			if kind := r.kindOf(name); kind < 0 || kind >= r.rules.firstSponsor || k.gain(int8(kind), upgradeSlots) == 0 {
				return fmt.Errorf("seat %d cannot have the upgrade %q", seat, name)
			}
		}
		if car.Tuning < -1 || car.Tuning > 1 || car.HeatLost < 0 || car.HeatLost > maxEngine || car.Crossings < 0 || car.Crossings > 100 {
			return fmt.Errorf("the car of seat %d is impossible", seat)
		}
		k.Tuning, k.HeatLost, r.Crossings[seat] = int8(car.Tuning), int8(car.HeatLost), int8(car.Crossings)
		r.OverLapOne |= uint16(bit(car.OverLapOne)) << seat
	}
	for _, corner := range scene.Press {
		if corner < 0 || corner >= len(r.track.Corners) {
			return fmt.Errorf("press names the corner %d, but they count from 0 to %d", corner, len(r.track.Corners)-1)
		}
		r.Road.Press |= 1 << corner
	}
	if err := r.stageWeather(scene); err != nil {
		return err
	}
	return r.stageDraft(scene)
}

func (r *race) stageWeather(scene *Scene) error {
	r.WeatherDue = r.rules.Modules.Weather && scene.Weather == "" && (r.Phase == Drafting || r.Phase == Swapping) && r.rules.DraftBeforeWeather
	if !r.rules.Modules.Weather || r.WeatherDue {
		return nil
	}
	tile := slices.IndexFunc(r.rules.tiles, func(w weather) bool { return w.name == scene.Weather })
	if tile < 0 || len(scene.Tokens) != len(r.track.Corners) {
		return fmt.Errorf("these races need weather, with one of the rules' tiles and not %q, and %d tokens", scene.Weather, len(r.track.Corners))
	}
	r.Weather = int8(tile)
	for corner, name := range scene.Tokens {
		token := slices.Index(tokenNames[:], name)
		if token < 0 || Token(token) == weatherToken {
			return fmt.Errorf("%q is no token on the road: for the token weather, name its effect", name)
		}
		r.Road.Tokens[corner] = Token(token)
	}
	return nil
}

// stageDraft works out how far the draft has come from the upgrades that the seat has.
func (r *race) stageDraft(scene *Scene) error {
	dealt, drafted := r.rules.upgradeRounds()
	picked, d := len(scene.Cars[scene.Seat].Upgrades)-dealt, &r.Draft
	switch {
	case r.Phase != Drafting && r.Phase != Swapping:
		return nil
	case picked < 0 || r.Phase == Drafting && picked >= drafted || len(scene.Market) > len(d.Market) || len(scene.Order) != len(scene.Cars):
		return errors.New("these rules have no such draft")
	}
	for i, name := range scene.Market {
		if d.Market[i], d.Offered = int8(r.kindOf(name)), int8(i+1); d.Market[i] < 0 {
			return fmt.Errorf("these rules have no upgrade %q", name)
		}
	}
	slices.Sort(d.market())
	if d.Round, d.Asked = 1, r.CarCount; r.Phase == Swapping {
		return nil
	}
	pass, slot := picked%r.picks(), slices.Index(scene.Order, scene.Seat)
	if d.Round = int8(picked/r.picks() + 1); (int(d.Round)+pass)%2 == 1 {
		slot = len(scene.Order) - 1 - slot
	}
	d.Asked = int8(pass*len(scene.Order) + slot + 1)
	picksLeft := 0
	for seat, car := range scene.Cars {
		picksLeft += int(bit(!r.Seats[seat].Legend)) * (dealt + int(d.Round)*r.picks() - len(car.Upgrades))
	}
	if len(scene.Market) < picksLeft {
		return fmt.Errorf("the market has %d cards for %d picks", len(scene.Market), picksLeft)
	}
	return nil
}

// A slotFinder gives the special cards of a scene their slots: those that it states, or else any that fit.
type slotFinder struct {
	*race
	stated map[string][]int
	err    error
}

// find returns a card for each special one among some names, out of a set. It adds a sponsor card that the seat lacks.
func (f *slotFinder) find(key string, names []string, among Slots) (found []Slots, all Slots) {
	k := f.kit()
	for _, name := range names {
		kind, open := f.kindOf(name), among&^all
		if kind < 0 {
			continue
		}
		if stated := f.stated[key]; len(found) < len(stated) {
			open &= 1 << uint(stated[len(found)])
		}
		card := f.those(k, open&k.Owned, func(s *Special) bool { return s.Name == name })
		if card == 0 && kind >= f.rules.firstSponsor {
			card = k.gain(int8(kind), open&SponsorSlots)
		}
		if card == 0 {
			f.err = fmt.Errorf("%s has a card %q that the seat lacks, or has elsewhere", key, name)
			return nil, 0
		}
		found, all = append(found, card&-card), all|card&-card
	}
	return found, all
}

// stageSpecials gives the seat on turn its special cards, and the effects of those in play.
func (r *race) stageSpecials(scene *Scene) error {
	if !r.modular {
		return nil
	}
	k, e, f := r.kit(), &r.Effects, slotFinder{race: r, stated: scene.Slots}
	_, k.Hand = f.find("hand", scene.Hand, ^Slots(0))
	_, k.Deck = f.find("deck", scene.Deck, ^k.Hand)
	_, k.Discard = f.find("discard", scene.Discard, ^(k.Hand | k.Deck))
	if scene.Turn != nil {
		_, e.InPlay = f.find("in_play", scene.Turn.InPlay, ^(k.Hand | k.Deck | k.Discard))
	}
	tops, onTop := f.find("on_top", scene.OnTop, k.Deck&upgradeSlots)
	for i, card := range tops {
		k.Top[i], k.Tops = int8(card.First()), int8(i+1)
	}
	k.Deck &^= onTop
	for _, list := range r.markedCards(scene) {
		among := e.InPlay
		switch list.key {
		case "added":
			among = k.Hand
		case "settled":
			among = k.Owned
		}
		_, *list.cards = f.find(list.key, *list.names, among)
	}
	if e.Slipstreams = 1; f.err != nil || scene.Turn == nil {
		return f.err
	}
	return e.stage(scene.Turn, r.Phase)
}

func (e *Effects) stage(t *SceneTurn, phase Phase) error {
	const most = 100
	possible := t.StartLane&^1 == 0 && (e.Revealed != 0) == (phase == Paying || phase == Choosing)
	e.Direct, e.RoadCooled, e.Reacted, e.StartLane = t.Direct, t.RoadCooled, t.Reacted, int8(t.StartLane)
	for _, count := range e.counts(t) {
		possible = possible && *count.told <= most && (*count.told >= 0 || count.told == &t.Limit && t.Limit >= -most)
		*count.kept = int16(*count.told)
	}
	for _, spaces := range t.Slipstreams {
		possible = possible && spaces >= 0 && spaces <= maxExtraSlip
		e.Slipstreams |= 1 << uint(spaces)
	}
	if !possible {
		return errors.New("the turn in progress is impossible")
	}
	return nil
}

// stageBox leaves in the box every card that nobody is known to have.
func (r *race) stageBox() {
	for kind, out := range r.cardsOut() {
		r.Box[kind] = int8(bit(r.modular)) * max(0, r.rules.box[kind]-int8(out))
	}
}
