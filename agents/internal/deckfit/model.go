package deckfit

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/engine"
)

// A model races lone cars by a deck, with the traffic that a driver met. Every deck meets
// the same shuffles and the same traffic, so that a small change shows.
type model struct {
	venue   *Venue
	clock   clock
	cards   []uint8 // shuffle after shuffle
	traffic []traffic
	// finishes and fronts are by car: its time, and the chance that one so ranked is the best of a field.
	finishes, fronts []float64
}

// traffic is what other cars give a car in one turn, and what they take from one that draws up before a corner.
type traffic struct{ towed, held int8 }

// A forecast is a model's times, with that of the best of the champion's rivals.
type forecast struct {
	times
	front float64
}

func newModel(s *Study, cars int) *model {
	const heldShare, perCar = 3, 64 // one turn in three finds the last space full
	m := &model{venue: s.venue, clock: s.clock, finishes: make([]float64, cars), fronts: make([]float64, cars)}
	rng := engine.RNG(engine.Derive(0, "deck model", uint64(cars)))
	tows := append(s.values(func(_ int, t *turn) (int, bool) { return t.towed, true }), 0)
	for len(m.cards) < cars*perCar*engine.DeckCards/8 {
		for card := range uint8(engine.DeckCards) {
			m.cards = append(m.cards, card)
		}
		engine.Shuffle(&rng, m.cards[len(m.cards)-engine.DeckCards:])
	}
	for range m.cards {
		m.traffic = append(m.traffic, traffic{int8(tows[rng.IntN(len(tows))]), int8(rng.IntN(heldShare) / (heldShare - 1))})
	}
	for i := range m.fronts {
		behind := func(rank int) float64 { return math.Pow(1-float64(rank)/float64(cars), fieldSize-1) }
		m.fronts[i] = behind(i) - behind(i+1)
	}
	return m
}

func (m *model) forecast(deck *engine.Deck) forecast {
	f := forecast{times: times{splits: make([]float64, len(m.venue.lines))}}
	for car := range m.finishes {
		m.finishes[car] = m.drive(deck, car, &f.times)
	}
	floats.Scale(1/float64(len(m.finishes)), f.splits)
	f.spins /= float64(len(m.finishes))
	f.finish, f.spread = stat.PopMeanStdDev(m.finishes, nil)
	slices.Sort(m.finishes)
	f.front = floats.Dot(m.finishes, m.fronts)
	return f
}

// drive returns one car's time, and adds its splits and spins to the sums.
func (m *model) drive(deck *engine.Deck, car int, sums *times) float64 {
	v, inPlay, lastLap := m.venue, deck.Circuit.InPlay(), m.venue.lastLap()
	s := engine.Situation{From: v.Grid[car%len(v.Grid)], Gauge: int(deck.Circuit.Gauge)}
	start := car * (len(m.cards) / len(m.finishes))
	for next, passed := start, 0; s.From < v.length && s.Round < 2*v.length; next++ {
		card := m.cards[next%len(m.cards)]
		if inPlay>>card&1 == 0 {
			continue
		}
		s.Round++
		s.LastLap = s.From >= lastLap
		drive, traffic := deck.Plan(deck.Moves[engine.MoveOn(int(card), car%engine.DeckRows)], v, s), m.traffic[(start+s.Round)%len(m.traffic)]
		spins := drive.Manner == engine.Spins
		switch {
		case spins:
			if sums.spins++; !v.game.Blocks {
				drive.To--
			}
		case drive.To == drive.Barrier-1:
			drive.To = max(s.From, drive.To-int(traffic.held))
		case drive.To+int(traffic.towed) < drive.Barrier:
			drive.To += int(traffic.towed)
		}
		if s.From, s.Gauge, s.OffTrack = drive.To, drive.Gauge, spins && v.game.Blocks; drive.To >= drive.Second {
			s.Gauge = max(0, s.Gauge-1)
		}
		for now := v.passed(s.From); passed < now; passed++ {
			sums.splits[passed] += float64(s.Round)
		}
	}
	return m.clock.read(s.Round, s.From)
}
