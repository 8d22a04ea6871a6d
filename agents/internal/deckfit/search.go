package deckfit

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/pitwall-rl/pitwall/engine"
)

// An aim is what a circuit card should do in the model.
type aim struct {
	// front decides the level. The other times make the car race like the driver.
	front float64
	times
	// traffic is what real races add to the model's times, and spinRatio how they multiply its spins.
	traffic   times
	spinRatio float64
	// draft has the driver's own figures, from which a card should not stray without need.
	draft engine.CircuitCard
	// leeway widens the tolerances of all but the front.
	leeway float64
}

func square(x float64) float64 { return x * x }

// steep is about a square up to 1, and then rises faster, so that many small errors are preferred to a glaring one.
func steep(x float64) float64 { return square(x) + square(square(x))/4 }

// miss is the sum of squares of all that a card gets wrong, each over its tolerance.
func (a *aim) miss(card *engine.CircuitCard, f forecast, frontTolerance float64) float64 {
	slower := (f.finish + a.traffic.finish) / a.finish
	var splits float64
	for i, split := range f.splits {
		splits += steep((split+a.traffic.splits[i]-slower*a.splits[i])/(0.15*a.leeway)) / float64(len(f.splits))
	}
	spread := square((f.spread + a.traffic.spread - a.spread) / (0.1 * a.spread))
	spins := square((f.spins*a.spinRatio - a.spins) / (0.1*a.spins + 0.01))
	return square((f.front-a.front)/(frontTolerance*a.spread)) + 2*splits + spread/square(a.leeway) + min(spins, 4*math.Sqrt(spins))/a.leeway + a.strays(card, slower)
}

func (a *aim) strays(card *engine.CircuitCard, slower float64) float64 {
	pace := func(own, drafted int8) float64 { return steep((float64(own)*slower/float64(drafted) - 1) / 0.2) }
	sum := 4*pace(card.Sprint, a.draft.Sprint) + square(float64(card.Gauge-a.draft.Gauge)/2) + square(float64(card.Lift-a.draft.Lift)/1.5) + square(float64(card.Trim)/3)
	for i, row := range card.Corners {
		drafted := a.draft.Corners[i]
		sum += (pace(row.Pace, drafted.Pace)+pace(row.LastPace, drafted.LastPace))/2 + square(float64(row.Pace-row.LastPace-drafted.Pace+drafted.LastPace)/float64(drafted.Pace)/0.2)
		sum += steep(float64(row.Speed-drafted.Speed)/1.2) + square(float64(row.Zone-row.Speed-1)/1.5)
	}
	return sum
}

// A search anneals a circuit card in a model.
type search struct {
	model *model
	tries int
	// heat is the first temperature. With none the search only descends, and then each change must be worth something.
	heat float64
}

func (s search) run(ctx context.Context, deck engine.Deck, a *aim, rng *engine.RNG) engine.CircuitCard {
	const tight, loose, worth = 0.04, 0.3, 0.5
	now := s.model.forecast(&deck)
	for try := 0; try < s.tries && ctx.Err() == nil; try++ {
		// The front is held loosely at first, or every single change would be refused.
		left := max(0, 1-1.25*float64(try)/float64(s.tries))
		tolerance, allowed := tight, -worth
		if s.heat > 0 {
			tolerance, allowed = tight+(loose-tight)*left*left, -s.heat*left*math.Log(1-rand.New(rng).Float64())
		}
		trial := deck
		trial.Circuit = deck.Circuit.Clone()
		for range 1 + rng.IntN(2) {
			nudge(&trial.Circuit, rng)
		}
		if s.model.venue.link(&trial.Circuit); trial.Circuit.Validate() != nil || trial.Circuit.Lift > trial.Circuit.Gauge || trial.Circuit.Gauge < deck.Reserve+2 {
			continue
		}
		if then := s.model.forecast(&trial); a.miss(&trial.Circuit, then, tolerance)-a.miss(&deck.Circuit, now, tolerance) < allowed {
			deck, now = trial, then
		}
	}
	return deck.Circuit
}

// nudge moves a figure by one, or some that go together.
func nudge(card *engine.CircuitCard, rng *engine.RNG) {
	step, row := int8(2*rng.IntN(2)-1), &card.Corners[rng.IntN(len(card.Corners))]
	var figures []*int8
	switch rng.IntN(14) {
	case 0:
		figures = []*int8{&card.Gauge}
	case 1:
		figures = []*int8{&card.Lift}
	case 2:
		figures = []*int8{&card.Sprint}
	case 3, 4:
		figures = []*int8{&card.Trim}
	case 5, 6:
		figures = []*int8{&row.Zone}
	case 7:
		figures = []*int8{&row.Zone, &row.Speed}
	case 8:
		figures = []*int8{&row.Speed}
	case 9:
		figures = []*int8{&row.Pace}
	case 10:
		figures = []*int8{&row.LastPace}
	case 11, 12:
		figures = []*int8{&row.Pace, &row.LastPace}
	default:
		for i := range card.Corners {
			figures = append(figures, &card.Corners[i].Pace, &card.Corners[i].LastPace)
		}
	}
	for _, figure := range figures {
		*figure += step
	}
}
