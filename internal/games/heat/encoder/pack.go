package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// The prices of a place on the road. They were tuned for the plan's own choices, among racers.
const (
	rivalsShare    = 170 // in 256, of the time that later movers gain by it
	adrenalineTime = 22
	// A car within followSpaces ahead may give a slipstream next round, which is worth most with a corner within cornerSpaces.
	followSpaces, cornerSpaces = 3, 8
	followTime, followInTime   = 6, 28
)

// A pack plays out the rivals' part of the round in every deal at once. Good drivers race nose to tail, where
// slipstreams and full spaces decide more than the cards do, and each car's move changes what the next one finds.
type pack struct {
	movers    []*mover // in the round's order
	room      [mostRivals]mover
	order     [mostRivals]*mover
	farBehind int // cars out of the crowd's sight

	// The crowd when the seat moves, and at the round's end if it stops out of the way, with the later movers' time then.
	before, after crowd
	laterTime     int32
	// Later movers meet a car only within these slots.
	firstMet, lastMet int

	known  uint64 // a bit for each slot
	prices [packSpaces]int32
}

// packFeatures are the cars that are expected at each space around the next corner or else the finish, as landing tags count it.
type packFeatures struct {
	PackBefore [16]int8 `per:"16" of:"-8 -7 -6 -5 -4 -3 -2 -1 0 1 2 3 4 5 6 7"` // when the seat moves
	PackAfter  [16]int8 `per:"16" of:"-8 -7 -6 -5 -4 -3 -2 -1 0 1 2 3 4 5 6 7"` // those that follow it
}

// gather plays the round for the rivals.
func (p *pacer) gather() {
	k := &p.pack
	k.movers, k.farBehind, k.before, k.known, k.firstMet, k.lastMet = k.order[:0], 0, crowd{}, 0, packSpaces, 0
	waiting := p.WaitingSeats()
	for seat := range p.Cars() {
		rival := p.Car(seat)
		slot := int(rival.Distance-p.car.Distance) + p.moved + packBehind
		switch {
		case seat == p.Seat() || !rival.Racing || slot > farthestSlot:
		case slot < 0:
			k.farBehind++
			// One that is about to be lapped moves last, so it stands where it is until then.
			if ahead := p.Track().Space(slot); ahead > packBehind && ahead <= farthestSlot {
				k.before.put(ahead, everyDeal)
			}
		default:
			p.enter(seat, slot, waiting>>seat&1 != 0)
		}
	}
	k.weigh(p.toGo)
	for _, m := range k.movers {
		if !m.later {
			m.drive(&k.before)
			continue
		}
		for i := range m.moves {
			k.firstMet, k.lastMet = min(k.firstMet, m.moves[i].slot-mostHeldBack), max(k.lastMet, m.moves[i].slot+m.slipstream)
		}
	}
	k.after = k.before
	k.laterTime = k.driveLater(&k.after)
}

// enter adds a rival to the movers. One that has had its turn stays where it is.
func (p *pacer) enter(seat, slot int, waits bool) {
	k, rival := &p.pack, p.Car(seat)
	m, nth := &k.room[len(k.movers)], len(k.movers)
	from := p.runUpOf(rival)
	m.order, m.start, m.slipstream, m.moves = 2*(packBehind-slot)+int(rival.Lane), slot, 0, m.room[:0]
	m.later, m.lead = waits && (p.midTurn || m.order > int(p.car.Lane)), from.time
	switch {
	case !waits:
		m.moves, m.lead = append(m.moves, likelyMove{deals: everyDeal, slot: slot}), m.lead+roundTime
	case rival.Legend: // All turn the same card, and so split the deals alike.
		var room [32]int
		moves := p.LegendMoves(room[:0], seat)
		for i, spaces := range moves {
			p.expect(m, &from, spaces, everyDeal<<(i*deals/len(moves))&^(everyDeal<<((i+1)*deals/len(moves))))
		}
	default:
		m.slipstream = min(p.rules.Slipstream, mostTowed)
		for i, spaces := range p.plan.detail(from.toGo, from.gear, from.inEngine).moves {
			p.expect(m, &from, int(spaces), eighths[nth][i])
		}
	}
	for k.movers = append(k.movers, m); nth > 0 && k.movers[nth-1].order > m.order; nth-- {
		k.movers[nth], k.movers[nth-1] = k.movers[nth-1], m
	}
}

// weigh gives most weight to the rivals that the plan expects to finish first, and the more so near the finish.
func (k *pack) weigh(toGo int) {
	least, total, halfAt := int32(forever), int32(0), int32(40+min(max(0, toGo), 240)/3)
	for _, m := range k.movers {
		least = min(least, m.lead)
	}
	for _, m := range k.movers {
		behind := min(m.lead-least, 8*roundTime)
		m.weight = 256 * halfAt * halfAt / (halfAt*halfAt + behind*behind)
		total += m.weight
	}
	for _, m := range k.movers {
		m.weight = 256 * m.weight / total
	}
}

// driveLater adds the later movers to a crowd, and returns their weighted time.
func (k *pack) driveLater(c *crowd) (time int32) {
	for _, m := range k.movers {
		if m.later {
			time += m.drive(c) / deals * m.weight
		}
	}
	return time / 256
}

// standing is the price of ending the turn so many spaces on: for the slipstreams that this gives to
// later movers, less the room that it takes from them, and for the seat's place in the next round's order.
func (p *pacer) standing(spaces int) int32 {
	k, slot := &p.pack, slotOf(spaces)
	if k.known>>slot&1 == 0 {
		k.known, k.prices[slot] = k.known|1<<slot, p.priceOf(slot, spaces)
	}
	return k.prices[slot]
}

func (p *pacer) priceOf(slot, spaces int) (price int32) {
	k := &p.pack
	after, passed := &k.after, dealSet(0) // passed has a later mover beside the seat
	if slot >= k.firstMet && slot <= k.lastMet {
		met := k.before
		met.put(slot, everyDeal)
		price, after = (k.laterTime-k.driveLater(&met))*rivalsShare/256, &met
		passed = met.two[slot] &^ k.before.one[slot]
	}
	if spaces >= p.toGo {
		return price
	}
	price -= adrenalineTime * after.fewerBehind(slot, passed, p.rules.AdrenalineCars[p.Cars()]-k.farBehind).size() / deals
	if p.rules.Slipstream == 0 {
		return price
	}
	follows := k.before.one[slot]
	for _, in := range after.one[slot+1 : min(slot+1+followSpaces, packSpaces)] {
		follows |= in
	}
	worth := int32(followTime)
	for _, line := range &p.start.lines {
		if toLine := int(line.after) - spaces; toLine > 0 && toLine <= cornerSpaces {
			worth = followInTime
		}
	}
	return price - worth*follows.size()/deals
}

// fewerBehind is the deals with fewer than so many cars behind a slot, counting those with one beside it.
func (c *crowd) fewerBehind(slot int, beside dealSet, cars int) dealSet {
	atLeast := [...]dealSet{everyDeal, beside, 0, 0}
	for i, one := range c.one[:slot] {
		if two := c.two[i]; one != 0 {
			atLeast[3] |= atLeast[2]&one | atLeast[1]&two
			atLeast[2] |= atLeast[1]&one | two
			atLeast[1] |= one
		}
	}
	return ^atLeast[min(max(0, cars), len(atLeast)-1)]
}

// inPack reports whether the seat has cards to choose or a move to end, and so needs the pack.
func (p *pacer) inPack() bool { return p.midTurn || p.Phase() == heat.Playing }

// describePack also gives the tags their chances of a slipstream, where rivals have yet to move first.
func (p *pacer) describePack(f *packFeatures) {
	if !p.inPack() {
		return
	}
	k := &p.pack
	first := int(min(p.start.lines[0].after, p.start.toFinish)) + packBehind - len(f.PackBefore)/2
	for i := range min(len(f.PackBefore), packSpaces-first) {
		before := k.before.cars(first + i)
		f.PackBefore[i], f.PackAfter[i] = layout.Clip(int(before)*16/deals, 32), layout.Clip(int(k.after.cars(first+i)-before)*16/deals, 32)
	}
	if p.Phase() == heat.Playing {
		p.tows.any = true
		for spaces := range p.tows.missed {
			p.tows.missed[spaces] = 1 - float32(k.before.tows(slotOf(spaces)).size())/deals
		}
	}
}
