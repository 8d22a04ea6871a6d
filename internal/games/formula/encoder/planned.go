package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// plannedFeatures add what the car's own gauges do to its time.
type plannedFeatures struct {
	features

	// PlannedOver is the eighths of a turn by which the planned time exceeds the pace map's.
	PlannedOver int8 `per:"16"`
	// WearCost is the eighths of a turn that clean gauges would save.
	WearCost int8 `per:"16"`
	// PointCost is the sixteenths of a turn that the next point of wear would cost.
	PointCost [2]int8 `per:"8" of:"tyres brakes"`
}

func planned(turns float32) int32 { return int32(min(turns, forbidden/turnTime) * turnTime) }

func (p *position) describePlan(f *plannedFeatures) {
	const eighth = turnTime / 8
	with := func(wear formula.Wear) int {
		return int(planned(p.table.ToGo(p.car, p.car.Position, p.car.Speed, wear)))
	}
	wear, gauges := p.car.Wear, p.Figures().Gauges
	time := with(wear)
	f.PlannedOver = layout.Clip((time-int(p.pace.toGo(p.car).spending))/eighth, 127)
	f.WearCost = layout.Clip((time-with(formula.Wear{}))/eighth, 127)
	f.PointCost = [2]int8{
		layout.Clip((with(formula.Wear{Tyres: min(wear.Tyres+1, gauges.Tyres), Brakes: wear.Brakes})-time)/sixteenth, 48),
		layout.Clip((with(formula.Wear{Tyres: wear.Tyres, Brakes: min(wear.Brakes+1, gauges.Brakes)})-time)/sixteenth, 48),
	}
}

// plan puts the table's times in place of the spending style's. A fixed price for wear
// is wrong on most boards, and a policy cannot mend that on one that it has never met.
func (p *position) plan(options []formula.Option, times []turns) {
	p.bestFreed.spending = forbidden
	for i := range options {
		o := &options[i]
		switch {
		case o.Verb == formula.Steer:
		case o.Route.End.Where == formula.InPit && !o.Crashes:
			// The table has no pits, so a stop is taken to miss one turn.
			times[i].spending = planned(1 + p.table.ToGo(p.car, o.Route.End, 0, formula.Wear{}))
		default:
			times[i].spending = planned(p.judge.After(p.table, p.View, o, p.Turn().FreeCorner))
			if p.mayFree && o.Route.Safe < o.Speed {
				p.bestFreed.spending = min(p.bestFreed.spending, planned(p.judge.After(p.table, p.View, o, true)))
			}
		}
	}
}
