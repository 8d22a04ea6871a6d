package heat

import (
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
)

// wildRules makes one to four changes, of the kind that tables try, to a copy of the published rules.
func wildRules(published engine.Document, d *generate.Dice) {
	r := published.(*heat.Rules)
	byGear := func(figures [heat.MaxGear]int) map[int]int {
		return map[int]int{1: figures[0], 2: figures[1], 3: figures[2], 4: figures[3]}
	}
	// A car that cannot cool passes a slow corner only with a slow card, so the cards and the cooling are one choice.
	cardsOrCooling := func() {
		switch d.IntN(5) {
		case 0, 1:
			wildCards(r, d)
		case 2, 3:
			r.CooldownByGear = byGear(generate.Pick(d, [4]int{}, [4]int{}, [4]int{1}, [4]int{2, 1}, [4]int{3}, [4]int{2, 2}, [4]int{4, 2}, [4]int{3, 2, 1}, [4]int{1, 1, 1, 1}, [4]int{5, 3, 1}))
		default:
			r.CooldownFrom = "discard"
		}
	}
	changes := []func(){
		func() { r.Deck.Hand = generate.Pick(d, 5, 6, 6, 8, 8, 9) },
		func() { r.Deck.Copies = generate.Pick(d, 2, 4, 5) },
		func() { r.StartingUpgrades = false },
		func() { r.Slipstream = generate.Pick(d, 0, 1, 3, 4) },
		func() {
			r.SlipstreamByPlace = generate.Pick(d, map[int]int{1: 0}, map[int]int{1: 0, 2: 1}, map[int]int{1: 1, 5: 3, 6: 3})
		},
		func() { r.MustSlipstream = true },
		func() { r.SlipstreamOverFinish = true },
		func() { r.DoubleShiftCost = generate.Pick(d, 0, 2, 3) },
		func() { r.BoostCost = generate.Pick(d, 0, 2, 3) },
		func() { r.FloodCost, r.GravelCost = d.Between(0, 2), generate.Pick(d, 0, 2) },
		func() {
			r.SpinStressByGear = byGear(generate.Pick(d, [4]int{}, [4]int{1, 1, 1, 1}, [4]int{2, 2, 3, 3}, [4]int{1, 2, 3, 4}))
		},
		func() { r.DiscardStress = true },
		func() { r.FinishOrder = "nearest" },
		func() { r.Adrenaline, r.AdrenalineFirst = "either", d.OneIn(2) },
		func() {
			cars := generate.Pick(d, 0, 1, 3)
			r.AdrenalineByCars = map[int]int{1: min(cars, 1), 2: min(cars, 1), 3: min(cars, 2), 4: min(cars, 2), 5: cars, 6: cars}
		},
	}
	count := generate.Pick(d, 1, 1, 2, 2, 3, 4)
	if d.OneIn(2) {
		cardsOrCooling()
		count--
	}
	engine.Shuffle(&d.RNG, changes)
	for _, change := range changes[:count] {
		change()
	}
	for len(r.Deck.SpeedCards)*r.Deck.Copies < r.Deck.Hand {
		r.Deck.Copies++
	}
}

// wildCards changes the numbers on the cards.
func wildCards(r *heat.Rules, d *generate.Dice) {
	r.Deck.SpeedCards = generate.Pick(d, []int{2, 3, 4, 5}, []int{2, 3, 4, 5}, []int{3, 4, 5, 6}, []int{3, 4, 5, 6}, []int{1, 2, 3}, []int{1, 2, 3, 4, 5}, []int{1, 2, 4, 5}, []int{2, 3, 4}, []int{1, 3, 5})
	slowest, fastest := r.Deck.SpeedCards[0], r.Deck.SpeedCards[len(r.Deck.SpeedCards)-1]
	r.Deck.StartingUpgrades = []string{"heat", strconv.Itoa(d.IntN(slowest))}
	if len(r.Deck.SpeedCards)+1 < int(heat.Stress) {
		r.Deck.StartingUpgrades = append(r.Deck.StartingUpgrades, strconv.Itoa(fastest+d.Between(1, 2)))
	}
}
