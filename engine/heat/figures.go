package heat

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
)

// Figures is a ruleset made ready for racing. Do not change it.
type Figures struct {
	Rules
	CoolFromDiscard  bool
	AdrenalineEither bool
	NearestWins      bool

	Speeds      [Stress]int // the number on each numbered card
	Dealt       Pile        // a deck before the circuit's Stress is added
	SpeedCards  Pile        // a mask: pile&SpeedCards are the cards that end a flip
	Discardable Pile        // a mask of the cards that step 8 may discard
	Cooldown    [MaxGear + 1]int
	SpinStress  [MaxGear + 1]int

	adrenalineCars [engine.MaxCars + 1]int
	diamonds       [maxLegendSpeed + 1]int
	playSpeeds     [cardSets]int8
}

func newFigures(r *Rules) *Figures {
	f := &Figures{
		Rules:            *r,
		CoolFromDiscard:  r.CooldownFrom == "discard",
		AdrenalineEither: r.Adrenaline == "either",
		NearestWins:      r.FinishOrder == "nearest",
		Discardable:      Stress.Pile(1) - 1,
	}
	if r.DiscardStress {
		f.Discardable |= Stress.every()
	}
	f.buildDeck()
	for gear := range f.Cooldown {
		f.Cooldown[gear], f.SpinStress[gear] = r.CooldownByGear[gear], r.SpinStressByGear[gear]
	}
	for cars := range f.adrenalineCars {
		f.adrenalineCars[cars] = r.AdrenalineByCars[cars]
	}
	for speed := range f.diamonds {
		f.diamonds[speed] = r.Legends.DiamondBySpeed[speed]
	}
	for i := range f.playSpeeds {
		for c, speed := range f.Speeds {
			f.playSpeeds[i] += int8(speed * moves[firstPlay+i].Cards.Count(Card(c)))
		}
	}
	return f
}

func (f *Figures) buildDeck() {
	numbers := f.cardNumbers()
	copy(f.Speeds[:], numbers)
	for _, speed := range f.Deck.SpeedCards {
		c := Card(slices.Index(numbers, speed))
		f.Dealt += c.Pile(f.Deck.Copies)
		f.SpeedCards |= c.every()
	}
	if !f.StartingUpgrades {
		return
	}
	for _, face := range f.Deck.StartingUpgrades {
		c := Heat
		if speed, err := strconv.Atoi(face); err == nil {
			c = Card(slices.Index(numbers, speed))
		}
		f.Dealt += c.Pile(1)
	}
}

// PlaySpeed is the sum of the numbers on the cards of a [Play] action.
func (f *Figures) PlaySpeed(a engine.Action) int { return int(f.playSpeeds[a-firstPlay]) }

// ShiftCost is the Heat that a change of gear costs, if it is within reach (H7).
func (f *Figures) ShiftCost(from, to int) (cost int, ok bool) {
	switch max(from-to, to-from) {
	case 0, 1:
		return 0, true
	case 2:
		return f.DoubleShiftCost, true
	}
	return 0, false
}

// fit reports why these rules cannot be raced on a track.
func (f *Figures) fit(t *Track) error {
	deck, cause := f.Dealt.Size()+t.Stress, ""
	switch {
	case deck < f.Deck.Hand:
		cause = fmt.Sprintf("a deck of %d cards is too small for a hand of %d", deck, f.Deck.Hand)
	case deck+t.Heat > maxDeck:
		cause = fmt.Sprintf("a driver has %d cards, Heat included, and the most is %d", deck+t.Heat, maxDeck)
	case t.Stress*engine.MaxCars > f.Supply.Stress:
		cause = fmt.Sprintf("six decks need %d Stress cards, and the supply has %d", t.Stress*engine.MaxCars, f.Supply.Stress)
	default:
		return nil
	}
	return fmt.Errorf("rules %q on circuit %q: %s", f.Label(), t.Label(), cause)
}
