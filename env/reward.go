package env

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Reward says what a seat is paid. The zero value pays for the final place
// alone, in even steps from 1 for the first to -1 for the last.
type Reward struct {
	// Places is the pay from first to last. A field of another size is spread
	// evenly over the list, and a lone car gets nothing for its place.
	Places []float32 `json:"places"`
	// Round is paid for each of the car's turns, and so is 0 or negative. Unlike
	// Distance it changes what the best policy is: it trades places for pace.
	Round float32 `json:"round"`
	// Distance is paid for each space or row up to the finish. For a car that
	// finishes it sums to a constant, so it only brings the signal forward.
	Distance float32 `json:"distance"`
	// Beyond is paid for each of the first twelve past the finish.
	Beyond float32 `json:"beyond"`
	// Extra, if set, returns all that a seat has earned so far beyond these, and the seat is paid each change in it.
	// It is called from several goroutines, and must not change the race. No file holds it.
	Extra func(race engine.Race, seat int) float64 `json:"-"`
}

const mostBeyond = 12

// progress is all that a car has earned so far, but for its place.
func (r *Reward) progress(s engine.Standing, length int) float64 {
	beyond := max(0, min(s.Distance-length, mostBeyond))
	return float64(float64(r.Round)*float64(s.Rounds)) + float64(float64(r.Distance)*float64(min(s.Distance, length))) +
		float64(float64(r.Beyond)*float64(beyond))
}

// soFar is progress with the Extra.
func (r *Reward) soFar(race engine.Race, seat int) float64 {
	earned := r.progress(race.Standing(seat), race.Length())
	if r.Extra != nil {
		earned += r.Extra(race, seat)
	}
	return earned
}

// Earned is all that a seat has earned by now, but for a constant. It counts a place as soon as that is settled.
func (r *Reward) Earned(race engine.Race, seat int) float64 {
	s := race.Standing(seat)
	if s.Place == 0 {
		return r.soFar(race, seat)
	}
	return r.soFar(race, seat) + float64(r.forPlace(s.Place, race.Cars()))
}

// forQuitting is all that a disqualified car earns: no more than the worst that racing on could bring.
// Otherwise a slow driver would gain by quitting, since it saves the cost of the rounds to come.
func (r *Reward) forQuitting(s engine.Standing, race engine.Race) float64 {
	stalled := engine.Standing{Rounds: max(s.Rounds, race.RoundCap()), Distance: min(s.Distance, 0)}
	return min(r.progress(s, race.Length()), r.progress(stalled, race.Length())) + float64(slices.Min(r.places()))
}

var evenPlaces = []float32{1, -1}

func (r *Reward) places() []float32 {
	if len(r.Places) == 0 {
		return evenPlaces
	}
	return r.Places
}

func (r *Reward) shaped() bool {
	return r.Round != 0 || r.Distance != 0 || r.Beyond != 0 || r.Extra != nil
}

func (r *Reward) forPlace(place, cars int) float32 {
	if cars == 1 {
		return 0
	}
	places := r.places()
	steps := (place - 1) * (len(places) - 1)
	i, part := steps/(cars-1), float32(steps%(cars-1))/float32(cars-1)
	return places[i] + float32(part*(places[min(i+1, len(places)-1)]-places[i]))
}
