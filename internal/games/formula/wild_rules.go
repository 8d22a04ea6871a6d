package formula

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
)

// houseRules each change the published rules in one way. The likeliest to be tried at a table come twice.
var houseRules = []func(r *formula.Rules, d *generate.Dice){
	changeRise, changeRise,
	func(r *formula.Rules, d *generate.Dice) { r.Speed.Top = generate.Pick(d, 6, 7, 7, 9, 9, 10) },
	func(r *formula.Rules, d *generate.Dice) { r.Speed.MaxDrop = generate.Pick(d, 2, 3, 4) },
	func(r *formula.Rules, d *generate.Dice) { r.Gauges.Tyres = generate.Pick[int8](d, 3, 5, 6, 10, 12) },
	func(r *formula.Rules, d *generate.Dice) { r.Gauges.Brakes = generate.Pick[int8](d, 2, 3, 4, 6, 8) },
	changeBraking,
	func(r *formula.Rules, _ *generate.Dice) { r.FirstTurn = "exact" },
	func(r *formula.Rules, _ *generate.Dice) { r.GrossOverspeed = "pit" },
	func(r *formula.Rules, _ *generate.Dice) { r.Ending = "lap" },
	changeChart,
	func(r *formula.Rules, d *generate.Dice) { r.Laps = generate.Pick(d, 1, 2, 3, 4, 6, 8) },
	func(r *formula.Rules, d *generate.Dice) {
		r.TacticsDealt = generate.Pick(d, 0, 1, 2, 3, 7, 8)
		for i := range r.TacticCards {
			r.TacticCards[i].Copies = max(r.TacticCards[i].Copies, r.TacticsDealt+2)
		}
	},
	changeCard,
	func(r *formula.Rules, d *generate.Dice) {
		by := generate.Pick(d, -1, -1, 1)
		for i := range r.PitCards {
			r.PitCards[i].Miss = max(0, r.PitCards[i].Miss+by)
		}
	},
}

// wildRules makes one to four changes to the published rules.
func wildRules(rules engine.Document, d *generate.Dice) {
	r, order := rules.(*formula.Rules), slices.Clone(houseRules)
	engine.Shuffle(&d.RNG, order)
	for _, change := range order[:generate.Pick(d, 1, 1, 2, 2, 3, 4)] {
		change(r, d)
	}
}

func changeRise(r *formula.Rules, d *generate.Dice) {
	r.Speed.MaxRise = generate.Pick(d, 1, 2, 2, 4, 4, 5)
}

// changeBraking moves the chart by a line, to make braking cheaper or dearer.
func changeBraking(r *formula.Rules, d *generate.Dice) {
	if d.OneIn(2) {
		r.Braking[5], r.Braking[4], r.Braking[3], r.Braking[2] = r.Braking[4], r.Braking[3], r.Braking[2], r.Braking[1]
	} else {
		r.Braking[2], r.Braking[3], r.Braking[4], r.Braking[5] = r.Braking[3], r.Braking[4], r.Braking[5], formula.Wear{Brakes: 5, Tyres: 4}
	}
}

func changeChart(r *formula.Rules, d *generate.Dice) {
	switch chart := r.Charts[r.Penalties]; d.IntN(3) {
	case 0:
		r.Penalties = "summary"
	case 1:
		chart["3"], chart["11"] = formula.Penalty{From: 2, Spin: true}, formula.Penalty{From: 2, Spin: true}
	default:
		chart["4"] = formula.Penalty{From: 1, Spin: true}
	}
}

func changeCard(r *formula.Rules, d *generate.Dice) {
	switch card := &r.TacticCards[d.IntN(len(r.TacticCards))]; {
	case card.SpeedUpTo > 0:
		card.SpeedUpTo = generate.Pick(d, 4, 5, 7, 8)
	case card.ExtraSquares > 0:
		card.ExtraSquares = generate.Pick(d, 1, 5, 6)
	default:
		card.Copies *= 2
	}
}
