package heat

import (
	"math/bits"

	"github.com/pitwall-rl/pitwall/engine"
)

const (
	// jointSlots are the upgrades that a play names together with its plain cards.
	// Any other special card is first added to the play by an action of its own.
	jointSlots Slots = 0b111
	// jointPlays counts each set of those with each set of plain cards that fits
	// beside it, and the play of no further card.
	jointPlays = 1 + 3*(1+7+28+84) + 3*(1+7+28) + (1 + 7)
	plainKinds = 8
	// maxExtraSlip is the most spaces that cards and road can add to a slipstream.
	maxExtraSlip = 31
)

// The actions that modules add after those of the plain game.
const (
	firstJoint = Actions
	firstAdd   = firstJoint + jointPlays

	firstPayFor = firstAdd + slotCount
	firstSpeed  = firstPayFor + slotCount

	coolFirst           = firstSpeed + MaxGear*maxSpecialSpeed + 1
	scrap               = coolFirst + 1
	reduceStress        = scrap + 1
	accelerate          = reduceStress + 1
	firstDirect         = accelerate + 1
	firstSalvage        = firstDirect + slotCount
	firstSalvageSpecial = firstSalvage + plainKinds

	firstLongSlip = firstSalvageSpecial + slotCount

	firstDiscardSpecial = firstLongSlip + maxExtraSlip
	noRefresh           = firstDiscardSpecial + slotCount
	firstRefresh        = noRefresh + 1

	firstDraft   = firstRefresh + MaxUpgrades
	keepUpgrades = firstDraft + maxUpgradeKinds
	firstSwap    = keepUpgrades + 1

	// ModuleActions is the size of the action space with the modules of the base box.
	ModuleActions = firstSwap + MaxUpgrades*maxSpare
	// maxModuleLegal bounds the actions open at once.
	maxModuleLegal = maxLegal + jointPlays + slotCount
)

// The actions that the expansions and the options add after those.
const (
	firstSuperCool = ModuleActions
	firstDraftMove = firstSuperCool + maxSymbol
	discardHeat    = firstDraftMove + slotCount
	tuneDown       = discardHeat + 1
	tuneUp         = tuneDown + 1
	noMulligan     = tuneUp + 1
	mulligan       = noMulligan + 1
	firstGiveUp    = mulligan + 1

	// AllActions is the size of the action space that serves every ruleset.
	AllActions = firstGiveUp + snakeRounds*snakePicks
)

// setsUpTo counts the sets of at most so many plain cards, but for the empty one.
var setsUpTo = [MaxGear + 1]int{0, 7, 7 + 28, 7 + 28 + 84, cardSets}

// firstJointWith is, for each set of the joint slots, the play of it with no
// plain card. Those with plain cards follow, in the order of the plain plays.
var firstJointWith = func() (first [jointSlots + 1]int) {
	first[0], first[1] = firstJoint, firstJoint+1
	for slots := Slots(1); slots < jointSlots; slots++ {
		first[slots+1] = first[slots] + 1 + setsUpTo[MaxGear-slots.Size()]
	}
	return first
}()

func listExtraMoves(all *[AllActions]Move) {
	all[firstJoint].Verb = Play
	for slots := Slots(1); slots <= jointSlots; slots++ {
		first := firstJointWith[slots]
		all[first] = Move{Verb: Play, Slots: slots, Gear: int8(slots.Size())}
		for i, m := range all[firstPlay:][:setsUpTo[MaxGear-slots.Size()]] {
			all[first+1+i] = Move{Verb: Play, Slots: slots, Cards: m.Cards, Gear: m.Gear + int8(slots.Size())}
		}
	}
	bySlot := func(verb Verb, first, slots int) {
		for slot := range slots {
			all[first+slot] = Move{Verb: verb, Slots: 1 << slot}
		}
	}
	byNumber := func(verb Verb, first, low, high int) {
		for n := low; n <= high; n++ {
			all[first+n-low] = Move{Verb: verb, Number: int8(n)}
		}
	}
	bySlot(Add, firstAdd, slotCount)
	bySlot(PayFor, firstPayFor, slotCount)
	byNumber(PickSpeed, firstSpeed, 0, MaxGear*maxSpecialSpeed)
	all[coolFirst] = Move{Verb: CoolFirst, Cool: 1}
	all[scrap].Verb, all[accelerate].Verb = Scrap, Accelerate
	all[reduceStress] = Move{Verb: ReduceStress, Cards: Stress.Pile(1)}
	bySlot(DirectPlay, firstDirect, slotCount)
	for c := range Heat + 1 {
		all[firstSalvage+int(c)] = Move{Verb: Salvage, Cards: c.Pile(1)}
	}
	bySlot(Salvage, firstSalvageSpecial, slotCount)
	byNumber(Slipstream, firstLongSlip, 1, maxExtraSlip)
	bySlot(Discard, firstDiscardSpecial, slotCount)
	all[noRefresh].Verb = Refresh
	bySlot(Refresh, firstRefresh, MaxUpgrades)
	byNumber(Draft, firstDraft, 0, maxUpgradeKinds-1)
	all[keepUpgrades].Verb = Swap
	for i := range MaxUpgrades * maxSpare {
		all[firstSwap+i] = Move{Verb: Swap, Slots: 1 << (i / maxSpare), Number: int8(i % maxSpare)}
	}
	byNumber(SuperCool, firstSuperCool, 1, maxSymbol)
	bySlot(DraftMove, firstDraftMove, slotCount)
	all[discardHeat] = Move{Verb: Discard, Cards: Heat.Pile(1)}
	all[tuneDown], all[tuneUp] = Move{Verb: Tune, Number: -1}, Move{Verb: Tune, Number: 1}
	byNumber(Mulligan, noMulligan, 0, 1)
	bySlot(GiveUp, firstGiveUp, snakeRounds*snakePicks)
}

// An extraMenu is a set of the actions that modules add.
type extraMenu [(AllActions - Actions + 63) / 64]uint64

func (m *extraMenu) add(a int) { m[(a-Actions)/64] |= 1 << ((a - Actions) % 64) }

func (m *extraMenu) has(a int) bool {
	i := uint(a - Actions)
	return i < 64*uint(len(m)) && m[i/64]>>(i%64)&1 != 0
}

// addEach adds the action of a block for each of some cards.
func (m *extraMenu) addEach(first int, cards Slots) {
	for card := range cards.Each() {
		m.add(first + card.First())
	}
}

func (m *extraMenu) list(dst []engine.Action) []engine.Action { return listBits(dst, m[:], Actions) }

// listBits appends an action for each bit of some words, the lowest being first.
func listBits(dst []engine.Action, words []uint64, first int) []engine.Action {
	for w, word := range words {
		for ; word != 0; word &= word - 1 {
			dst = append(dst, engine.Action(first+64*w+bits.TrailingZeros64(word)))
		}
	}
	return dst
}
