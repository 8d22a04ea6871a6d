package heat

import (
	"math/bits"

	"github.com/pitwall-rl/pitwall/engine"
)

// MaxGear is the highest gear, and so the most cards in one action.
const MaxGear = 4

const (
	// cardSets counts the sets of one to four cards of the seven playable kinds.
	cardSets = 7 + 28 + 84 + 210
	// maxCooling is the most Heat that one action can cool.
	maxCooling = 10
)

// The plain game's action space: a block for each phase.
const (
	firstPlay    = 0
	firstClutter = firstPlay + cardSets

	firstSettle    = firstClutter + MaxGear
	firstBoost     = firstSettle + maxCooling + 1
	takeAdrenaline = firstBoost + maxCooling + 1

	stayOut    = takeAdrenaline + 1
	slipstream = stayOut + 1

	keepHand     = slipstream + 1
	firstDiscard = keepHand + 1

	// Actions is the size of the action space without modules.
	Actions = firstDiscard + cardSets
	// maxLegal bounds the actions open at once.
	maxLegal = cardSets + MaxGear
)

// A Verb is a kind of action.
type Verb uint8

// The verbs, in the order of the action space.
const (
	Play       Verb = iota // shift, and play Cards and Slots with any that were added (H7, H8)
	Clutter                // pick Gear without the cards for it (H9)
	Settle                 // cool, and end step 5 (H13)
	Boost                  // cool, then boost (H14)
	Adrenaline             // take the extra space (H12)
	StayOut                // decline a slipstream
	Slipstream             // with Number spaces added (H15, H33)
	Discard                // discard Cards, which may be none, or one Heat or one of Slots and go on (H20, X20)

	// The rest come with modules.

	Add          // set a special card aside for the play being chosen
	PayFor       // a revealed card, when the engine cannot pay for all (H31)
	PickSpeed    // make the revealed special cards worth Number (H30)
	CoolFirst    // cool one Heat, and go on with step 5
	Scrap        // H31
	ReduceStress // discard one Stress card (H32)
	Accelerate   // H32
	DirectPlay   // H32
	Salvage      // shuffle one card into the deck (H32)
	Refresh      // lay a card on the deck, or with none end the turn (H33)
	Draft        // take an upgrade of the kind Number (H29)
	Swap         // give an upgrade for the leftover Number, or with none keep all (H38)

	// The rest need [AllActions].

	SuperCool // move Number Heat cards from the discard pile to the engine (X10)
	DraftMove // spend a card's draft symbol, and move once those spent cover the gap (X11)
	Tune      // start with Number more Heat and Stress, which is 1 or -1 (X29)
	Mulligan  // with Number 1 buy a new first hand, and with 0 keep it (X31)
	GiveUp    // one upgrade, after the snake draft (X32)
)

// A Move is what an action means.
type Move struct {
	Cards  Pile
	Slots  Slots
	Verb   Verb
	Gear   int8 // of a play, the cards that it names
	Cool   int8 // Heat cards to cool first
	Number int8
}

// Meaning returns the move that an action stands for.
func Meaning(a engine.Action) Move { return moves[a] }

var moves = listMoves()

func listMoves() (all [AllActions]Move) {
	next := 0
	var extend func(set Pile, from Card, missing int)
	extend = func(set Pile, from Card, missing int) {
		if missing == 0 {
			all[firstPlay+next] = Move{Verb: Play, Cards: set, Gear: int8(set.Size())}
			all[firstDiscard+next] = Move{Verb: Discard, Cards: set}
			next++
			return
		}
		for c := from; c <= Stress; c++ {
			extend(set+c.Pile(1), c, missing-1)
		}
	}
	for gear := 1; gear <= MaxGear; gear++ {
		extend(0, 0, gear)
		all[firstClutter+gear-1] = Move{Verb: Clutter, Gear: int8(gear)}
	}
	for n := range maxCooling + 1 {
		all[firstSettle+n] = Move{Verb: Settle, Cool: int8(n)}
		all[firstBoost+n] = Move{Verb: Boost, Cool: int8(n)}
	}
	all[takeAdrenaline].Verb = Adrenaline
	all[stayOut].Verb = StayOut
	all[slipstream].Verb = Slipstream
	all[keepHand].Verb = Discard
	listExtraMoves(&all)
	return all
}

// A menu is a set of actions, counted from the first of one phase.
type menu [6]uint64

func (m *menu) add(i int)      { m[i/64] |= 1 << (i % 64) }
func (m *menu) has(i int) bool { return uint(i) < 64*uint(len(m)) && m[i/64]>>(i%64)&1 != 0 }

// tally counts the bits of some words up to two, and finds the bit if there is just one.
func tally(words []uint64) (count, entry int) {
	for w, word := range words {
		if word == 0 {
			continue
		}
		if count += bits.OnesCount64(word); count > 1 {
			return 2, 0
		}
		entry = 64*w + bits.TrailingZeros64(word)
	}
	return count, entry
}

// A setIndex finds the sets of cards that a hand holds, without trying each.
// Entry [c][n] is the menu of sets with at most n cards of kind c.
type setIndex [Stress + 1][MaxGear + 1]menu

var (
	plays    = indexSets(firstPlay, firstClutter)
	discards = indexSets(keepHand, Actions)
	// playsInGear is indexed by a bit set of gears, bit 0 being first gear.
	playsInGear = indexGears()
)

func indexSets(first, end int) (index setIndex) {
	for i, m := range moves[first:end] {
		for c := range Stress + 1 {
			for n := m.Cards.Count(c); n <= MaxGear; n++ {
				index[c][n].add(i)
			}
		}
	}
	return index
}

func indexGears() (index [1 << MaxGear]menu) {
	for gears := range index {
		for i, m := range moves[:firstClutter] {
			if gears>>(m.Gear-1)&1 != 0 {
				index[gears].add(i)
			}
		}
	}
	return index
}

// within writes to dst the sets of among that the hand holds.
func (x *setIndex) within(dst, among *menu, hand Pile) {
	w0, w1, w2, w3, w4, w5 := among[0], among[1], among[2], among[3], among[4], among[5]
	for c := range x {
		m := &x[c][min(uint8(hand), MaxGear)]
		w0, w1, w2, w3, w4, w5 = w0&m[0], w1&m[1], w2&m[2], w3&m[3], w4&m[4], w5&m[5]
		hand >>= 8
	}
	*dst = menu{w0, w1, w2, w3, w4, w5}
}
