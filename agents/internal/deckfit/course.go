// Package deckfit makes an automa deck that keeps the times of another driver.
//
// It drafts the cards from that driver's own moves, and then anneals them in a
// model of one car on an empty track, which is a thousand times quicker than a race.
package deckfit

import (
	"math"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Course is a whole race on one circuit, as an automa reads it.
type Course struct {
	// Roads has what is read at each distance from First up to the finish.
	Roads []engine.Approach
	First int
	// Grid has the distances at which cars start.
	Grid []int
	// SpinsBack says that a spin leaves a car just before its corner, not in it.
	SpinsBack bool
}

// Road is what is read at a distance.
func (c *Course) Road(distance int) engine.Approach {
	return c.Roads[min(max(distance-c.First, 0), len(c.Roads)-1)]
}

// Times are the rounds that some cars took on a course.
type Times struct {
	Cars    int
	Corners []float64 // the mean round in which they reached each line
	Finish  float64   // the mean
	Spread  float64   // the standard deviation of that round
}

// A Stopwatch sums cars' races into Times.
type Stopwatch struct {
	course        *Course
	begun         []int32 // by distance, the turns begun with that as the furthest reached
	cars          int
	rounds, twice float64
}

// NewStopwatch returns one for a course.
func NewStopwatch(c *Course) *Stopwatch {
	return &Stopwatch{course: c, begun: make([]int32, len(c.Roads))}
}

// Add counts a car by its distance on the grid and after each round, and the rounds that its race took.
func (s *Stopwatch) Add(distances []int, rounds float64) {
	furthest := s.course.First
	for _, d := range distances {
		if furthest = max(furthest, d); furthest-s.course.First < len(s.begun) {
			s.begun[furthest-s.course.First]++
		}
	}
	s.finish(rounds)
}

func (s *Stopwatch) finish(rounds float64) {
	s.cars, s.rounds, s.twice = s.cars+1, s.rounds+rounds, s.twice+rounds*rounds
}

// Read returns the times so far.
func (s *Stopwatch) Read() Times {
	n := float64(max(s.cars, 1))
	t, turns := Times{Cars: s.cars, Finish: s.rounds / n}, int32(0)
	t.Spread = math.Sqrt(max(0, s.twice/n-t.Finish*t.Finish))
	for i, road := range s.course.Roads {
		if turns += s.begun[i]; road.Corner == 1 {
			t.Corners = append(t.Corners, float64(turns)/n)
		}
	}
	return t
}

// Gaps returns the mean and the greatest difference in rounds at the corners.
func (t Times) Gaps(other Times) (mean, worst float64) {
	for i, round := range t.Corners {
		gap := math.Abs(round - other.Corners[i])
		mean, worst = mean+gap/float64(len(t.Corners)), max(worst, gap)
	}
	return mean, worst
}

// A draws is an endless run of cards from a full deck, shuffled each time that it runs out.
type draws []uint8

func newDraws(rng *engine.RNG) (d draws) {
	const shuffles = 4096
	var deck [engine.MaxAutomaCards]uint8
	for i := range deck {
		deck[i] = uint8(i)
	}
	for range shuffles {
		engine.Shuffle(rng, deck[:])
		d = append(d, deck[:]...)
	}
	return d
}

// drive times so many cars with a full deck, each alone on the course.
func (c *Course) drive(deck *engine.Automa, cars int, cards draws) Times {
	const stride = 7 * engine.MaxAutomaCards
	watch := NewStopwatch(c)
	for car := range cars {
		at, pace, next, rounds := c.Grid[car%len(c.Grid)]-c.First, engine.Slow, car*stride%len(cards), 0
		for ; at < len(c.Roads); rounds++ {
			watch.begun[at]++
			spaces, spins := deck.Cards[cards[next]].Move(pace, c.Roads[at])
			if at, pace = at+spaces, deck.Counter.After(spaces); spins {
				if pace = engine.Slow; c.SpinsBack {
					at--
				}
			}
			if next++; next == len(cards) {
				next = 0
			}
		}
		watch.finish(float64(rounds))
	}
	return watch.Read()
}
