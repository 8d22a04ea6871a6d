package heat

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// The snake draft's rounds, and each driver's picks in one (X32).
const (
	snakeRounds = 2
	snakePicks  = 2
)

// A draft is the picking of upgrades before a race (H29, H38, X32).
type draft struct {
	Market  [snakePicks*engine.MaxCars + maxSpare]int8 `json:"market"` // the kinds on offer, rising
	Offered int8                                       `json:"offered"`
	Round   int8                                       `json:"round"`
	Asked   int8                                       `json:"asked"` // cars of the grid passed in this round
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
		if drivers += int(bit(r.drafts(i))); r.Seats[i].Legend {
			continue
		}
		r.OnTurn = i
		for range dealt {
			kind, _ := r.drawUpgrade() // Reset has refused a Garage with too few
			r.kit().gain(kind, upgradeSlots)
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

// drafts reports whether a seat takes part in the draft.
func (r *race) drafts(seat int8) bool { return !r.Seats[seat].Legend || r.Drafters>>seat&1 != 0 }

// picks is the cards that each driver takes in a round of the draft.
func (r *race) picks() int {
	if r.rules.snakes() {
		return snakePicks
	}
	return 1
}

func (r *race) openDraftRound(drivers int) {
	d := &r.Draft
	*d = draft{Round: d.Round + 1}
	for range drivers*r.picks() + r.rules.Garage.Spare {
		if kind, ok := r.drawUpgrade(); ok {
			d.Market[d.Offered] = kind
			d.Offered++
		}
	}
	slices.Sort(d.market())
	if r.listener != nil {
		names := ""
		for _, kind := range d.market() {
			names += " " + r.rules.Specials[kind].Name
		}
		r.tell(engine.NoSeat, Event{Kind: Offered, Cards: names[1:]})
	}
	r.askNextPicker()
}

// askNextPicker goes through the grid: from the back in odd rounds, and from the front in even ones.
// The snake draft then comes back.
func (r *race) askNextPicker() {
	d, drivers, first := &r.Draft, 0, int8(-1)
	for i := range r.CarCount * int8(r.picks()) {
		seat := r.Order[i%r.CarCount]
		if (d.Round+i/r.CarCount)%2 == 1 {
			seat = r.Order[r.CarCount-1-i%r.CarCount]
		}
		if !r.drafts(seat) {
			continue
		}
		if i >= d.Asked {
			r.Phase, r.OnTurn, d.Asked = Drafting, seat, i+1
			return
		}
		if drivers += int(bit(i < r.CarCount)); first < 0 {
			first = seat
		}
	}
	switch _, drafted := r.rules.upgradeRounds(); {
	case r.rules.Championship.Race > 0:
		r.Phase, r.OnTurn = Swapping, first
	case int(d.Round)*r.picks() < drafted:
		r.openDraftRound(drivers)
	case r.rules.snakes():
		*d = draft{}
		r.askGrid(GivingUp, 0)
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

// giveUp notes the upgrade that a driver lets go. When the last has, all those leave the game (X32).
func (r *race) giveUp(card Slots) {
	if r.kit().Leaving = card; r.askBehind() {
		return
	}
	for _, seat := range r.Order[:r.CarCount] {
		k := &r.Kits[seat]
		if k.Leaving == 0 {
			continue
		}
		if r.listener != nil {
			r.tell(seat, Event{Kind: GaveUp, Cards: r.special(k, k.Leaving).Name})
		}
		// The last card fills the gap, so that those kept have the slots that a play can name.
		last := Slots(1) << (snakeRounds*snakePicks - 1)
		k.Kinds[k.Leaving.First()] = k.Kinds[last.First()]
		k.Kinds[last.First()], k.Owned, k.Leaving = 0, k.Owned&^last, 0
	}
	r.start()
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
