package encoder

import (
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/layout"
)

const (
	// roundTime is the time of one round. Whole numbers give the same features on every CPU.
	roundTime   = 256
	usualSpaces = 8
	paceLaps    = 3 // are mapped; further from the finish, each lap is like the first of them
)

// heatPrices are the times that a Heat is worth to a car with plenty, and to one with none.
var heatPrices = [...]int32{roundTime / 6, 100 * roundTime}

// A paceMap sums up a track's corners: the time that a lone car needs from each
// distance, at each price of Heat. It knows nothing of cards, gears or tokens.
type paceMap struct {
	spaces int
	byToGo [][len(heatPrices)]int32
}

func newPaceMap(t *heat.Track) paceMap {
	// Each round's hand allows a top speed in this range, all equally likely.
	const leastTop, mostTop = 6, 15
	m := paceMap{t.Spaces, make([][len(heatPrices)]int32, paceLaps*t.Spaces+1)}
	var (
		ahead road
		plain heat.Road
	)
	for toGo := 1; toGo < len(m.byToGo); toGo++ {
		ahead.survey(t, &plain, -toGo, 0)
		for style, price := range heatPrices {
			best, sum := int32(1<<30), int32(0)
			for speed := 1; speed <= mostTop; speed++ {
				after := m.byToGo[max(0, toGo-speed)][style] + min(price*int32(ahead.owed(speed, speed)), 2*roundTime)
				if best = min(best, after); speed >= leastTop {
					sum += best
				}
			}
			m.byToGo[toGo][style] = roundTime + sum/(mostTop-leastTop+1)
		}
	}
	return m
}

func (m *paceMap) lap(style int) int {
	last := len(m.byToGo) - 1
	return int(m.byToGo[last][style] - m.byToGo[last-m.spaces][style])
}

func (m *paceMap) time(toGo, style int) int {
	if beyond := toGo - len(m.byToGo); beyond >= 0 {
		laps := beyond/m.spaces + 1
		return int(m.byToGo[toGo-laps*m.spaces][style]) + laps*m.lap(style)
	}
	return int(m.byToGo[max(toGo, 0)][style])
}

// outlookFeatures are the pace map's times for the rest of the race. Spaces alone
// do not say how long a new circuit takes, what Heat buys on it, or who leads.
type outlookFeatures struct {
	// The time to go, less that at usualSpaces a round, in sixteenths of a round.
	RoundsOver int8 `per:"32"`
	LapPace    int8 `per:"4"` // the sixteenths of a round that usualSpaces take here, over one round
	// What a car without Heat loses, in eighths of a round: to the finish, and in the next 16 and 32 spaces.
	HeatWorth [3]int8 `per:"8" of:"to_go 16 32"`
	// The time gained by being so many spaces further on, in sixteenths of a round.
	Gain [8]int8 `per:"12" of:"1 2 4 6 8 10 13 16"`

	layout.Leads // in sixteenths of a round
}

func (p *modulePosition) describeOutlook(f *outlookFeatures, m *paceMap) {
	const sixteenth, eighth = roundTime / 16, roundTime / 8
	toGo := max(0, p.Length()-int(p.car.Distance))
	time := m.time(toGo, 0)
	worth := func(toGo int) int { return m.time(toGo, 1) - m.time(toGo, 0) }
	f.RoundsOver = layout.Clip((time-toGo*roundTime/usualSpaces)/sixteenth, 127)
	f.LapPace = layout.Clip(usualSpaces*m.lap(0)/m.spaces/sixteenth-16, 64)
	all := worth(toGo)
	for i, rest := range [...]int{0, worth(toGo - 16), worth(toGo - 32)} {
		f.HeatWorth[i] = layout.Clip((all-rest)/eighth, 64)
	}
	for i, spaces := range [...]int{1, 2, 4, 6, 8, 10, 13, 16} {
		f.Gain[i] = layout.Clip((time-m.time(toGo-spaces, 0))/sixteenth, 64)
	}

	phase := p.Phase()
	hasMoved := phase == heat.Reacting || phase == heat.Slipping || phase == heat.Discarding || phase == heat.Refreshing
	f.Leads = layout.NoLeads()
	for seat := range p.Cars() {
		rival := p.Car(seat)
		if seat == p.Seat() || !rival.Racing && int(rival.Distance) < p.Length() {
			continue
		}
		lead := time - m.time(p.Length()-int(rival.Distance), 0)
		if hasMoved && rival.Distance <= p.Turn().Start { // it has this round's move in hand
			lead += roundTime
		}
		f.Leads = f.With(lead / sixteenth)
	}
}
