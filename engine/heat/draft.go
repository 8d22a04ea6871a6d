package heat

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A draft is the picking of upgrades before a race (H29, H38).
type draft struct {
	Market  [engine.MaxCars + maxSpare]int8 `json:"market"` // the kinds on offer, rising
	Offered int8                            `json:"offered"`
	Round   int8                            `json:"round"`
	Asked   int8                            `json:"asked"` // cars of the grid passed in this round
}

func (d *draft) market() []int8 { return d.Market[:d.Offered] }

// equip hands out the upgrades, or opens the draft for them. A race of a season
// that has nothing handed over deals the upgrades of the races before it.
func (r *race) equip(handedOver bool) {
	dealt, drafted := r.rules.upgradeRounds()
	if handedOver && r.rules.Championship.Race > 0 {
		dealt = 0
	}
	drivers := 0
	for i := range r.CarCount {
		if r.Seats[i].Legend {
			continue
		}
		drivers++
		r.OnTurn = i
		for range dealt {
			r.kit().gain(r.drawUpgrade(), upgradeSlots)
		}
		if r.listener != nil && dealt > 0 {
			r.tell(i, Event{Kind: Dealt, Cards: r.spell(cards{special: r.kit().Owned & upgradeSlots})})
		}
	}
	if drafted == 0 || drivers == 0 {
		r.start()
		return
	}
	r.openDraftRound(drivers)
}

func (r *race) openDraftRound(drivers int) {
	d := &r.Draft
	*d = draft{Offered: int8(drivers + r.rules.Garage.Spare), Round: d.Round + 1}
	for i := range d.market() {
		d.Market[i] = r.drawUpgrade()
	}
	slices.Sort(d.market())
	if r.listener != nil {
		names := ""
		for _, kind := range d.market() {
			names += " " + r.rules.Specials[kind].Name
		}
		r.tell(engine.Table, Event{Kind: Offered, Cards: names[1:]})
	}
	r.askNextPicker()
}

// askNextPicker goes through the grid: from the back in odd rounds, and from the front in even ones.
func (r *race) askNextPicker() {
	d, drivers, first := &r.Draft, 0, int8(-1)
	for i := range r.CarCount {
		seat := r.Order[i]
		if d.Round%2 == 1 {
			seat = r.Order[r.CarCount-1-i]
		}
		if r.Seats[seat].Legend {
			continue
		}
		if i >= d.Asked {
			r.Phase, r.OnTurn, d.Asked = Drafting, seat, i+1
			return
		}
		if drivers++; first < 0 {
			first = seat
		}
	}
	switch _, rounds := r.rules.upgradeRounds(); {
	case r.rules.Championship.Race > 0:
		r.Phase, r.OnTurn = Swapping, first
	case int(d.Round) < rounds:
		r.openDraftRound(drivers)
	default:
		r.start()
	}
}

func (r *race) pick(kind int8) {
	d := &r.Draft
	d.Offered = int8(len(slices.Delete(d.market(), slices.Index(d.market(), kind), slices.Index(d.market(), kind)+1)))
	r.kit().gain(kind, upgradeSlots)
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Drafted, Cards: r.rules.Specials[kind].Name})
	}
	r.askNextPicker()
}

// swap trades an upgrade for one that the draft left over (H38).
func (r *race) swap(card Slots, leftOver int8) {
	kind, taken := &r.kit().Kinds[card.First()], r.Draft.Market[leftOver]
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Swapped, Name: r.rules.Specials[*kind].Name, Cards: r.rules.Specials[taken].Name})
	}
	*kind = taken
}

func (r *race) offerDraft() {
	market, k := r.Draft.market(), r.kit()
	if r.Phase == Drafting {
		for _, kind := range market {
			r.Extra.add(firstDraft + int(kind))
		}
		return
	}
	r.Extra.add(keepUpgrades)
	for card := range k.distinct(k.Owned & upgradeSlots).Each() {
		for i, kind := range market {
			if kind != k.Kinds[card.First()] && (i == 0 || kind != market[i-1]) {
				r.Extra.add(firstSwap + card.First()*maxSpare + i)
			}
		}
	}
}
