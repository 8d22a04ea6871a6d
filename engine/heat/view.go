package heat

import "github.com/pitwall-rl/pitwall/engine"

// A View is all that one seat can see of a race (H6). It implements [engine.View].
type View struct {
	r    *race
	seat int
	own  *seat
}

// Seat implements [engine.View].
func (v *View) Seat() int { return v.seat }

// Legal implements [engine.View].
func (v *View) Legal(dst []engine.Action) []engine.Action {
	if v.Phase() == Waiting {
		return dst
	}
	return v.r.Legal(dst)
}

// Describe implements [engine.View].
func (v *View) Describe(a engine.Action) string { return v.r.Describe(a) }

// Imagine implements [engine.View].
func (v *View) Imagine(dst engine.Race, seed uint64) {
	dst.CopyFrom(v.r)
	dst.Determinize(v.seat, seed)
}

// Phase is the decision that the seat faces.
func (v *View) Phase() Phase {
	if int(v.r.OnTurn) != v.seat {
		return Waiting
	}
	return v.r.Phase
}

// Track is the circuit being raced.
func (v *View) Track() *Track { return v.r.track }

// Figures is the ruleset in force.
func (v *View) Figures() *Figures { return v.r.rules }

// Indexes implements [engine.View].
func (v *View) Indexes() (circuit, rules int) { return int(v.r.Circuit), int(v.r.Ruleset) }

// Length is the distance at which a car finishes.
func (v *View) Length() int { return int(v.r.Finish) }

// Round counts from 1, and is 0 before the start.
func (v *View) Round() int { return int(v.r.Round) }

// Cars is the number of cars that started.
func (v *View) Cars() int { return int(v.r.CarCount) }

// Car returns a seat's car. Do not change it.
func (v *View) Car(seat int) *Car { return &v.r.Seats[seat].Car }

// YetToMove counts the cars whose turn in this round has not begun.
func (v *View) YetToMove() int { return int(v.r.Runners - v.r.Next) }

// WaitingSeats has a bit for the seat of each of those.
func (v *View) WaitingSeats() (seats uint) {
	for _, seat := range v.r.Order[v.r.Next:v.r.Runners] {
		seats |= 1 << seat
	}
	return seats
}

// Piles returns the seat's own plain cards.
func (v *View) Piles() (hand, deck, discard Pile) {
	s := v.own
	return s.Hand, s.Deck, s.Discard
}

// Flippable returns the Speed cards, all equally likely, of which the seat's next flip ends on one.
func (v *View) Flippable() Pile {
	s := v.own
	if cards := s.Deck & v.r.rules.SpeedCards; cards != 0 {
		return cards
	}
	return s.Discard & v.r.rules.SpeedCards
}

// HasAdrenaline reports whether the seat's car has adrenaline this round (H12).
func (v *View) HasAdrenaline() bool { return v.own.Adrenaline }

// Turn is the progress of the car that is moving, or that moved last. Do not change it.
func (v *View) Turn() *Turn { return &v.r.Turn }

// CoolingLeft is how much more the seat may cool while Reacting, given the Heat for it (H13).
func (v *View) CoolingLeft() int { return v.r.allowance(v.own) }

// Landing returns where the seat's car would stop if it aimed for a distance now (H11).
func (v *View) Landing(target int) int {
	to, _ := v.r.freeSpot(target, v.own)
	return max(to, int(v.own.Distance))
}

// SlipstreamTo returns where the shortest slipstream on offer from a distance would
// take the seat's car now, which is that same distance if there is none (H15).
func (v *View) SlipstreamTo(from int) int {
	lengths := v.Slipstreams(from)
	if lengths == 0 {
		return from
	}
	return v.Landing(from + v.SlipstreamLength() + lengths.Least())
}

// SlipstreamLength is the spaces of the seat's slipstream this round, before cards and road add to it.
func (v *View) SlipstreamLength() int {
	spaces, _ := v.r.slipLength(v.own)
	return spaces
}

// DraftGap is the spaces that a draft from a distance would take the seat's car now, given the symbols for it, or 0 (X11).
func (v *View) DraftGap(from int) int { return v.r.draftGap(from, v.own) }

// GravelCost is the Heat that the seat would owe if its car aimed for a distance now and ended the turn there (X14).
func (v *View) GravelCost(target int) int {
	if !v.r.track.hasGravel {
		return 0
	}
	to, lane := v.r.freeSpot(target, v.own)
	if to <= int(v.own.Distance) {
		to, lane = int(v.own.Distance), v.own.Lane
	}
	return v.r.rules.GravelCost * int(bit(v.r.track.OnGravel(v.r.track.Space(to), int(lane))))
}

// CanPush reports whether adrenaline's extra space is still to be had, while Reacting (H12, X36).
func (v *View) CanPush() bool { return v.r.canPush(v.own) }

// Slipstreams returns the slipstreams on offer from a distance, as spaces added to [View.SlipstreamLength].
func (v *View) Slipstreams(from int) Sums { return v.r.slipstreams(from, v.own) }

// LegendBonus is what a seat's Legend adds to its speeds (H28).
func (v *View) LegendBonus(seat int) int { return int(v.r.Seats[seat].Bonus) }

// LegendMoves appends the spaces that a seat's Legend or automa would move on a clear road,
// for each card that may be turned next (H25 to H27, H43). An outside car is taken for a Legend.
func (v *View) LegendMoves(dst []int, seat int) []int {
	if v.r.Decks[seat].Driven {
		for card := range Sums(v.r.Decks.Left(seat)).Each() {
			spaces, _ := v.r.automaMove(seat, card)
			dst = append(dst, spaces)
		}
		return dst
	}
	for card := range Sums(v.r.legendCardsLeft()).Each() {
		spaces, _, _ := v.r.legendMove(seat, card)
		dst = append(dst, spaces)
	}
	return dst
}

// ShiftCost is the Heat for a shift to a gear within reach (H7, H41).
func (v *View) ShiftCost(gear int) int { return v.r.shiftCost(v.own, gear) }

// CanShift reports whether a gear is within reach.
func (v *View) CanShift(gear int) bool { return v.r.gearsInReach(v.own)>>(gear-1)&1 != 0 }

// BoostCost is the Heat for a boost from where the car stands (H14, H36).
func (v *View) BoostCost() int { return v.r.boostCost(v.own) }

// Road is the race's tokens and press stands. Do not change it.
func (v *View) Road() *Road { return &v.r.Road }

// Effects is what the modules add to the [View.Turn]. Do not change it.
func (v *View) Effects() *Effects { return &v.r.Effects }

// Specials returns the seat's own special cards: all that it has, and those in each pile.
func (v *View) Specials() (owned, hand, deck, discard Slots) {
	k := &v.r.Kits[v.seat]
	return k.Owned, k.Hand, k.Deck | k.onTop(), k.Discard
}

// Added is the special cards that the seat has set aside for its play.
func (v *View) Added() Slots { return v.r.Kits[v.seat].Added }

// Special returns the kind of one of the seat's own cards.
func (v *View) Special(card Slots) *Special { return v.r.special(&v.r.Kits[v.seat], card) }

// Symbols totals some of the seat's own cards.
func (v *View) Symbols(cards Slots) Symbols { return v.r.symbols(&v.r.Kits[v.seat], cards) }

// Payable totals some of the seat's own cards as they would take effect with so
// much Heat in the engine, paid for in order. One that is not paid for is a flip (H31).
func (v *View) Payable(cards Slots, engine int) Symbols {
	total := Symbols{Speeds: 1, Slipstreams: 1}
	for card := range cards.Each() {
		if c := v.Special(card); int(total.Heat+c.Heat) <= engine {
			total.add(&c.Symbols)
		} else {
			total.Plus++
		}
	}
	return total
}

// PayableIn is [View.Payable] for cards about to be played in a gear, in step 2 or directly. It
// allows for the shift, and returns the Heat that would be cooled first to pay for them (X33).
func (v *View) PayableIn(gear int, cards Slots) (total Symbols, cooled int) {
	r, s, engine := v.r, v.own, int(v.own.Engine)
	if v.Phase() == Playing {
		engine -= v.ShiftCost(gear)
	}
	total = v.Payable(cards, engine)
	sector := r.sector(int(s.Distance))
	if !r.rules.CoolToPay || sector == NoCooldown || int(v.Symbols(cards).Heat) <= engine {
		return total, 0
	}
	allowance := r.allowance(s)
	if v.Phase() == Playing {
		allowance = r.rules.Cooldown[gear] + int(bit(s.Adrenaline)) + int(bit(sector == CooldownPlus1))
	}
	// A card that is not paid for gives no cooldown, which may leave another unpaid.
	for cooling := v.Symbols(cards).Cooldown; ; cooling = total.Cooldown {
		if total = v.Payable(cards, engine+min(r.coolable(s), allowance+int(cooling))); total.Cooldown >= cooling {
			return total, max(0, int(total.Heat)-engine)
		}
	}
}

// Upgrades totals the upgrades of any seat, which are face up (H29).
// Its Speeds has each speed that one of them shows.
func (v *View) Upgrades(seat int) (count int, total Symbols) {
	k := &v.r.Kits[seat]
	total = Symbols{Slipstreams: 1}
	for card := range (k.Owned & upgradeSlots).Each() {
		speeds, c := total.Speeds, v.r.special(k, card)
		total.add(&c.Symbols)
		total.Speeds = speeds | c.Speeds
	}
	return (k.Owned & upgradeSlots).Size(), total
}

// Likes returns the plain cards that play most like some of the seat's own.
func (v *View) Likes(cards Slots) (likes Pile) {
	for card := range cards.Each() {
		likes += v.Special(card).Like.Pile(1)
	}
	return likes
}

// Taken returns the upgrade that a [Draft] or a [Swap] of a card takes.
func (v *View) Taken(m Move) *Special {
	if m.Verb == Swap {
		return &v.r.rules.Specials[v.r.Draft.Market[m.Number]]
	}
	return &v.r.rules.Specials[m.Number]
}
