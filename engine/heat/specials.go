package heat

import (
	"iter"
	"math/bits"
)

// Slots is a set of one driver's upgrades and sponsor cards, its special cards.
// Each keeps one slot for the whole race: upgrades the first [MaxUpgrades], and
// sponsor cards the rest.
type Slots uint32

const (
	slotCount          = 32
	upgradeSlots Slots = 1<<MaxUpgrades - 1
	// SponsorSlots are those that sponsor cards take.
	SponsorSlots = ^upgradeSlots
)

// Size is the number of cards.
func (s Slots) Size() int { return bits.OnesCount32(uint32(s)) }

// First is the lowest slot of a set that has one.
func (s Slots) First() int { return bits.TrailingZeros32(uint32(s)) }

// Each yields every slot as a set of one, rising.
func (s Slots) Each() iter.Seq[Slots] {
	return func(yield func(Slots) bool) {
		for ; s != 0 && yield(s&-s); s &= s - 1 {
		}
	}
}

// after returns the slots above the highest of s: all, if s is empty.
func (s Slots) after() Slots { return ^Slots(0) << bits.Len32(uint32(s)) }

// Sums is a set of small numbers, with a bit for each.
type Sums uint64

// Least is the lowest number of a set that has one.
func (s Sums) Least() int { return bits.TrailingZeros64(uint64(s)) }

// Most is the highest number of a set that has one.
func (s Sums) Most() int { return bits.Len64(uint64(s)) - 1 }

// Each yields the numbers, rising.
func (s Sums) Each() iter.Seq[int] {
	return func(yield func(int) bool) {
		for ; s != 0 && yield(s.Least()); s &= s - 1 {
		}
	}
}

// plus returns every sum of a number from each set.
func (s Sums) plus(other Sums) (sums Sums) {
	for n := range other.Each() {
		sums |= s << n
	}
	return sums
}

// Symbols is the total of what some special cards show (H30 to H33, X10 to X13).
type Symbols struct {
	Speeds      Sums // that the cards can add up to
	Slipstreams Sums // the spaces that they can add to a slipstream, 0 among them

	Plus, Heat, Scrap, Limit, Cooldown, ReduceStress, Salvage int16
	DirectPlay, Accelerate, Refresh                           int16 // counts of cards

	SuperCool, Draft int16 // X10, X11
	ExtraSlipstream  int16 // a count of cards (X13)
}

func (f Face) symbols() Symbols {
	count := func(shown bool) int16 {
		if shown {
			return 1
		}
		return 0
	}
	s := Symbols{
		Slipstreams: 1 | 1<<max(f.Slipstream, 0),
		Plus:        int16(f.Plus), Heat: int16(f.Heat), Scrap: int16(f.Scrap), Limit: int16(f.Limit),
		Cooldown: int16(f.Cooldown), ReduceStress: int16(f.ReduceStress), Salvage: int16(f.Salvage),
		DirectPlay: count(f.DirectPlay), Accelerate: count(f.Accelerate), Refresh: count(f.Refresh),
		SuperCool: int16(f.SuperCool), Draft: int16(f.Draft), ExtraSlipstream: count(f.ExtraSlipstream),
	}
	for _, speed := range f.Speed {
		s.Speeds |= 1 << speed
	}
	return s
}

// HasChoice reports whether the driver picks among speeds.
func (s *Symbols) HasChoice() bool { return s.Speeds&(s.Speeds-1) != 0 }

func (s *Symbols) add(o *Symbols) {
	s.Speeds, s.Slipstreams = s.Speeds.plus(o.Speeds), s.Slipstreams.plus(o.Slipstreams)
	s.Plus, s.Heat, s.Scrap, s.Limit = s.Plus+o.Plus, s.Heat+o.Heat, s.Scrap+o.Scrap, s.Limit+o.Limit
	s.Cooldown, s.ReduceStress, s.Salvage = s.Cooldown+o.Cooldown, s.ReduceStress+o.ReduceStress, s.Salvage+o.Salvage
	s.DirectPlay, s.Accelerate, s.Refresh = s.DirectPlay+o.DirectPlay, s.Accelerate+o.Accelerate, s.Refresh+o.Refresh
	s.SuperCool, s.Draft, s.ExtraSlipstream = s.SuperCool+o.SuperCool, s.Draft+o.Draft, s.ExtraSlipstream+o.ExtraSlipstream
}

// A Special is a kind of upgrade or sponsor card, made ready for racing.
type Special struct {
	Name  string
	Index int // in the Specials of its Figures
	// IsHeat marks an upgrade that goes into the deck as one more Heat card.
	IsHeat bool
	// Like is the plain card that plays most like it.
	Like Card
	Symbols
}
