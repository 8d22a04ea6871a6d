package encoder

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// features is the layout of an observation.
type features struct {
	Hand    [8]int8 `per:"2" of:"0 1 2 3 4 5 stress heat"`
	Deck    [8]int8 `per:"3" of:"0 1 2 3 4 5 stress heat"`
	Discard [8]int8 `per:"3" of:"0 1 2 3 4 5 stress heat"`

	Phase [4]int8 `of:"play react slipstream discard"`
	Gear  [4]int8
	// Engine is net of the Heat that this turn's corners will charge.
	Engine       int8    `per:"3"`
	EngineAtMost [4]int8 `of:"0 1 2 4"`
	DeckSize     int8    `per:"8"`
	FlipSpeed    int8    `per:"16"` // the mean of a flip, less 2.5
	ToGo         int8    `per:"32"` // in pairs of spaces

	Adrenaline int8
	Speed      int8 `per:"6"`
	Owed       int8 `per:"3"`
	Room       int8 `per:"4"` // speed that the corners crossed would allow on top, for nothing
	Cooling    int8 `per:"2"`
	Boosted    int8

	roadFeatures

	RivalsAt    [8]int8 `of:"-2 -1 0 1 2 3 4 5"` // by spaces ahead, whatever their lap
	Rivals      int8    `per:"5"`
	RivalsAhead int8    `per:"3"`
	CarsToMove  int8    `per:"3"`
	GapToLeader int8    `per:"16"` // negative for the leader's own lead
	GapAhead    int8    `per:"12"`
	GapBehind   int8    `per:"12"`

	ruleFeatures
}

// roadFeatures describe the road from one space on. Corners past the finish are left out.
type roadFeatures struct {
	ToCorner     int8     `per:"12"`
	CornerWithin [10]int8 `of:"1 2 3 4 5 6 8 10 13 16"`
	Limit        [3]int8  `per:"4"`
	Gap          [2]int8  `per:"12"` // from each of those corners to the next
	NoCorner     [3]int8
	FinishNear   int8    `per:"16"` // 48 less the spaces to go
	FinishWithin [3]int8 `of:"6 12 20"`
}

// ruleFeatures are 0 under the published rules.
type ruleFeatures struct {
	RuleCoolFromDiscard  int8
	RuleAdrenalineEither int8
	RuleMustSlipstream   int8
	RuleDiscardStress    int8
	RuleNearestWins      int8
	RuleHand             int8    `per:"2"`
	RuleSlipstream       int8    `per:"2"`
	RuleShiftCost        int8    `per:"2"`
	RuleBoostCost        int8    `per:"2"`
	RuleCooldown         [4]int8 `per:"2"`
}

func describeRules(f *heat.Figures) ruleFeatures {
	return ruleFeatures{
		layout.Flag(f.CoolFromDiscard), layout.Flag(f.AdrenalineEither), layout.Flag(f.MustSlipstream),
		layout.Flag(f.DiscardStress), layout.Flag(f.NearestWins),
		int8(f.Deck.Hand - 7), int8(f.Slipstream - 2), int8(f.DoubleShiftCost - 1), int8(f.BoostCost - 1),
		[4]int8{int8(f.Cooldown[1] - 3), int8(f.Cooldown[2] - 1), int8(f.Cooldown[3]), int8(f.Cooldown[4])},
	}
}

// putBytes writes eight counts at once, the lowest byte first.
func putBytes(dst *[8]int8, counts uint64) {
	binary.LittleEndian.PutUint64((*[8]byte)(unsafe.Pointer(dst))[:], counts)
}

// rivalsBehind is how many spaces behind the car RivalsAt begins.
const rivalsBehind = 2

var (
	oneHot = [...][4]int8{{}, {1}, {1: 1}, {2: 1}, {3: 1}}
	atMost = [...][4]int8{{1, 1, 1, 1}, {0, 1, 1, 1}, {0, 0, 1, 1}, {3: 1}, {3: 1}, {}}
)

func (p *position) describe(f *features, phase heat.Phase, toGo int) {
	hand, deck, discard := p.Piles()
	putBytes(&f.Hand, uint64(hand))
	putBytes(&f.Deck, uint64(deck))
	putBytes(&f.Discard, uint64(discard))
	f.Phase = oneHot[phase]
	f.Gear = oneHot[p.car.Gear]

	left := int(p.car.Engine) - p.owed
	f.Engine = int8(max(left, -4))
	f.EngineAtMost = atMost[max(0, min(left, len(atMost)-1))]
	f.DeckSize = int8(deck.Size())
	f.FlipSpeed = p.rules.meanFlip(p.Flippable())
	f.ToGo = layout.Clip(toGo/2, 127)

	f.Adrenaline = layout.Flag(p.HasAdrenaline() && phase != heat.Discarding)
	f.Speed, f.Owed, f.Room, f.Cooling, f.Boosted = layout.Clip(p.speed, 40), layout.Clip(p.owed, 12), 0, 0, 0
	if phase == heat.Reacting {
		f.Room = layout.Clip(p.start.lowestLimit(p.moved)-p.speed, 8)
		f.Cooling, f.Boosted = int8(p.CoolingLeft()), layout.Flag(p.Turn().Boosted)
	}
	f.roadFeatures = p.here.features
	f.ruleFeatures = p.rules.features
	p.describeRivals(f)
}

// describeRivals uses only where the cars are, so that a policy can race
// Legends and people, whose cards and engines it does not know.
func (p *position) describeRivals(f *features) {
	const level = 15 // the bit of gaps for a rival at the same distance
	var (
		cars       [engine.MaxCars]*heat.Car
		gaps, near uint64
		ahead      uint32
	)
	count, spaces := p.Cars(), uint32(p.Track().Spaces)
	for seat := range count {
		cars[seat] = p.Car(seat)
	}
	cars[p.Seat()] = cars[count-1]
	for _, rival := range cars[:count-1] {
		gap := rival.Distance - p.car.Distance
		gaps |= 1 << (max(0, min(gap+level, 63)) & 63)
		ahead += uint32(-gap) >> 31
		// Of the offset, and the same a lap either way, the least that does not wrap round.
		offset := uint32(int32(rival.Space - p.car.Space + rivalsBehind))
		near += uint64(layout.Flag(rival.Racing)) << (8 * uint64(min(offset, offset+spaces, offset-spaces)))
	}
	putBytes(&f.RivalsAt, near)
	f.Rivals, f.RivalsAhead, f.CarsToMove = int8(count-1), int8(ahead), int8(p.YetToMove())
	f.GapToLeader = int8(bits.Len64(gaps|1) - 1 - level)
	f.GapAhead = int8(bits.TrailingZeros64(gaps>>level&^1 | 1<<24))
	f.GapBehind = int8(bits.LeadingZeros16(uint16(gaps) | 1))
}
