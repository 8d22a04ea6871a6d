package encoder

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

const mostRivals = engine.MaxCars - 1

// rivalFeatures are what lies open on the table of each rival, in the order in which the plan
// expects them to finish. A Legend has no gear, engine or upgrades, and a missing car is far behind.
type rivalFeatures struct {
	RivalLead   [mostRivals]int8 `per:"16"` // in sixteenths of a round
	RivalGear   [mostRivals]int8 `per:"2"`
	RivalEngine [mostRivals]int8 `per:"4"`
	// Of its upgrades: the highest speed, and the total of their cooling and raised limits.
	RivalUpgradeSpeed [mostRivals]int8 `per:"6"`
	RivalUpgradeAid   [mostRivals]int8 `per:"4"`

	PlannedSooner int8 `per:"3"`  // rivals
	PlannedClose  int8 `per:"3"`  // rivals within half a round
	PlannedAhead  int8 `per:"16"` // the lead of the nearest rival ahead
	PlannedBehind int8 `per:"16"` // the lead over the nearest behind
}

const farthestLead = 64

// A planEntry stands for a rival in the plan. Its time is that to the finish, with any laps that the plan leaves out.
type planEntry struct {
	toGo, gear, inEngine int
	time                 int32
}

func (p *modulePosition) entryOf(rival *heat.Car) planEntry {
	at := planEntry{gear: max(1, int(rival.Gear)), inEngine: int(rival.Engine)}
	if rival.Legend {
		at.gear, at.inEngine = usualGear, p.plan.engines/2
	}
	at.toGo, at.time = p.plan.fold(p.Length() - int(rival.Distance))
	at.time += p.plan.time(at.toGo, at.gear, at.inEngine)
	return at
}

// describePlannedRivals takes the time that the car itself needs after this round.
func (p *modulePosition) describePlannedRivals(f *rivalFeatures, own int32) {
	var seats [mostRivals]int
	count, waiting := 0, p.WaitingSeats()
	for i := range f.RivalLead {
		f.RivalLead[i] = -farthestLead
	}
	f.PlannedAhead, f.PlannedBehind = farthestLead/2, farthestLead/2
	for seat := range p.Cars() {
		rival := p.Car(seat)
		if seat == p.Seat() || !rival.Racing && int(rival.Distance) < p.Length() {
			continue
		}
		lead := int8(farthestLead)
		if rival.Racing {
			time := p.entryOf(rival).time - roundTime*int32(waiting>>seat&1)
			lead = layout.Clip(int(own-time)/sixteenth, farthestLead)
		}
		if f.PlannedClose += layout.Flag(max(lead, -lead) <= 8); lead > 0 {
			f.PlannedSooner, f.PlannedAhead = f.PlannedSooner+1, min(f.PlannedAhead, lead)
		} else {
			f.PlannedBehind = min(f.PlannedBehind, -lead)
		}
		i := count
		for ; i > 0 && f.RivalLead[i-1] < lead; i-- {
			f.RivalLead[i], seats[i] = f.RivalLead[i-1], seats[i-1]
		}
		f.RivalLead[i], seats[i], count = lead, seat, count+1
	}
	for i, seat := range seats[:count] {
		if rival := p.Car(seat); !rival.Legend {
			f.RivalGear[i], f.RivalEngine[i] = rival.Gear, rival.Engine
			if !p.rules.Modular {
				continue
			}
			if upgrades, shown := p.Upgrades(seat); upgrades > 0 {
				f.RivalUpgradeSpeed[i], f.RivalUpgradeAid[i] = int8(max(0, shown.Speeds.Most())), layout.Clip(int(shown.Cooldown+shown.SuperCool+shown.Limit), 16)
			}
		}
	}
}
