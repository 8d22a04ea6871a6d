package encoder

import "github.com/pitwall-rl/pitwall/engine/formula"

const (
	// turnTime is the time of one turn. Whole numbers give the same tags on every CPU.
	turnTime  = 256
	forbidden = 10000 * turnTime
	// wearPrice is the time that a point of wear is taken to be worth.
	wearPrice = turnTime * 3 / 16
)

// turns is a time, or another figure, for each of three styles of driving.
type turns struct {
	spending int32 // brakes and throws dice, and pays wearPrice for the wear
	coasting int32 // has no brakes left, and half its tyres
	worn     int32 // has nothing left: it slows by 1, and spins at any excess
}

var never = turns{forbidden, forbidden, forbidden}

func (t turns) plus(u turns) turns {
	return turns{t.spending + u.spending, t.coasting + u.coasting, t.worn + u.worn}
}

func (t turns) times(n int32) turns { return turns{n * t.spending, n * t.coasting, n * t.worn} }

func (t turns) least(u turns) turns {
	return turns{min(t.spending, u.spending), min(t.coasting, u.coasting), min(t.worn, u.worn)}
}

// brakingTime is what a drop in speed costs.
func brakingTime(rules *formula.Figures, drop int) turns {
	switch wear, fits := rules.Brake(formula.Wear{}, drop, 0); {
	case !fits:
		return never
	case wear == formula.Wear{}:
		return turns{}
	default:
		return turns{wearPrice * int32(wear.Brakes+wear.Tyres), forbidden, forbidden}
	}
}

// A gamble sums up the 36 throws for a corner square: how many spin, and the price of their wear.
type gamble struct{ spins, price turns }

func newGamble(rules *formula.Figures, excess int) (g gamble) {
	half := formula.Wear{Brakes: rules.Gauges.Brakes, Tyres: rules.Gauges.Tyres / 2}
	for throw := range 36 {
		add := func(before formula.Wear, spins, price *int32) {
			after, spun := rules.Throw(before, excess, throw/6+1, throw%6+1)
			if *price += wearPrice * int32(after.Brakes-before.Brakes+after.Tyres-before.Tyres); spun {
				*spins++
			}
		}
		add(formula.Wear{}, &g.spins.spending, &g.price.spending)
		add(half, &g.spins.coasting, &g.price.coasting)
	}
	return g
}

// mean is the expected time, given those after a spin and after holding the corner.
func (g *gamble) mean(spun, held turns) turns {
	return turns{
		held.spending + (g.spins.spending*(spun.spending-held.spending)+g.price.spending)/36,
		held.coasting + (g.spins.coasting*(spun.coasting-held.coasting)+g.price.coasting)/36,
		spun.worn,
	}
}
