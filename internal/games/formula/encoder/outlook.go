package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

// outlookFeatures are the pace map's times for the rest of the race. Rows alone
// do not say how long a new board takes, what wear buys on it, or who leads.
type outlookFeatures struct {
	// The time to go, less that at usualRows a turn: whole turns, and the sixteenths left over.
	TurnsOver     int8 `per:"8"`
	TurnsOverPart int8 `per:"32"`
	// Stretch is the sixteenths of a turn by which the time to go exceeds that at the board's mean pace.
	Stretch int8 `per:"16"`
	lapFeatures
	// StyleCostToGo is the turns that those styles lose to spending by the finish.
	StyleCostToGo [2]int8 `per:"8" of:"coasting worn"`

	layout.Leads // in eighths of a turn
}

// lapFeatures depend only on the board and the rules.
type lapFeatures struct {
	// LapPace is the sixteenths of a turn that usualRows take, over one turn.
	LapPace int8 `per:"4"`
	// StyleCost is the quarter turns that those styles lose to spending in ten times usualRows.
	StyleCost [2]int8 `per:"8" of:"coasting worn"`
}

const usualRows = 6

func describeLap(lap turns, rows int) (f lapFeatures) {
	f.LapPace = layout.Clip(usualRows*int(lap.spending)/rows/(turnTime/16)-16, 64)
	for i, style := range [...]int32{lap.coasting, lap.worn} {
		f.StyleCost[i] = layout.Clip(10*usualRows*int(style-lap.spending)/rows/(turnTime/4), 64)
	}
	return f
}

// toGo is the time from a car's position to its finish.
func (m *paceMap) toGo(car *formula.Car) turns {
	if car.Distance >= car.Finish {
		return turns{}
	}
	here, laps := m.find(car)
	return m.turnsOf(here).plus(m.lap.times(laps))
}

// describeOutlook leaves out the leads, and returns the time to go.
func (p *position) describeOutlook(f *outlookFeatures) int {
	var (
		lap, rows = p.pace.lap, len(p.roads)
		mine      = p.pace.toGo(p.car)
		time      = int(mine.spending)
		toGo      = max(0, int(p.car.Finish-p.car.Distance))
		over      = (time - toGo*turnTime/usualRows) / sixteenth
	)
	f.TurnsOver, f.TurnsOverPart = layout.Clip(over>>4, 127), int8(over&15)
	f.Stretch = layout.Clip((time-toGo*int(lap.spending)/rows)/sixteenth, 64)
	f.lapFeatures = p.pace.lapFeatures
	for i, style := range [...]int32{mine.coasting, mine.worn} {
		f.StyleCostToGo[i] = layout.Clip((int(style)-time)/turnTime, 64)
	}
	return time
}
