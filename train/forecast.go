package train

import "github.com/pitwall-rl/pitwall/engine"

// The network's auxiliary outputs. Each is scaled to a spread of about 1.
const (
	finalPlace = iota
	roundsLost // to the winner
	roundsToGo
	forecasts
)

const (
	roundsAUnit    = 8
	mostRoundsLost = 4
)

// A forecast is a decision's auxiliary outputs, as the network gave them. Its tags are part of the saved run.
type forecast struct {
	Outputs [forecasts]float32 `json:"outputs"`
	Elapsed float32            `json:"elapsed"` // the rounds before it, in the units of roundsToGo
	targets [forecasts]float32
}

// settle sets the targets of a seat's last decision in a race.
func (f *forecast) settle(standings []engine.Standing, seat int) {
	own, cars, winners := standings[seat], 0, standings[seat].Rounds
	for _, s := range standings {
		if cars = max(cars, s.Place); s.Place == 1 {
			winners = s.Rounds
		}
	}
	lost := min(own.Rounds-winners, mostRoundsLost)
	if !own.Finished {
		lost = mostRoundsLost
	}
	f.targets = [...]float32{
		finalPlace: float32(cars+1-2*own.Place) / float32(max(cars-1, 1)),
		roundsLost: float32(lost) / 2,
		roundsToGo: float32(own.Rounds)/roundsAUnit - f.Elapsed,
	}
}

// follow sets the targets to λ-returns, from the seat's next decision.
func (f *forecast) follow(next *forecast) {
	for i, output := range next.Outputs {
		f.targets[i] = output + winLambda*(next.targets[i]-output)
	}
	f.targets[roundsToGo] += next.Elapsed - f.Elapsed
}
