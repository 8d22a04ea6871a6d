package deckfit

import (
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// mostWait keeps a fitted car as near a corner as a Legend waits.
const mostWait = 3

// Habits gathers a driver's turns. The zero value is ready.
type Habits struct {
	turns          []turn
	corners, spins int
}

type turn struct {
	last, moved int
	road        engine.Approach
	waited      bool // the next turn took the corner
}

// Add counts a car by its distance on the grid and after each round, and how often it spun.
func (h *Habits) Add(c *Course, distances []int, spins int) {
	last := 0
	for i, at := range distances[:len(distances)-1] {
		t := turn{last: last, moved: distances[i+1] - at, road: c.Road(at)}
		t.waited = t.moved < t.road.Corner && i+2 < len(distances) && distances[i+2]-at >= t.road.Corner
		h.turns, last = append(h.turns, t), t.moved
		if t.moved >= t.road.Corner {
			h.corners++
		}
	}
	h.spins += spins
}

// quantiles returns a figure for each card, rising, from the turns that have one.
func (h *Habits) quantiles(low, high int, figure func(turn) (int, bool)) (cards [engine.MaxAutomaCards]int8, ok bool) {
	var all []int
	for _, t := range h.turns {
		if n, ok := figure(t); ok {
			all = append(all, min(max(n, low), high))
		}
	}
	slices.Sort(all)
	for i := range cards {
		if cards[i] = int8(max(low, 0)); len(all) > 0 {
			cards[i] = int8(all[(2*i+1)*len(all)/(2*len(cards))])
		}
	}
	return cards, len(all) > 0
}

// Draft returns a full deck whose figures are spread as the driver's are.
func (h *Habits) Draft() *engine.Automa {
	const mostSpins = 6
	moves, _ := h.quantiles(1, engine.MaxAutomaSpeed, func(t turn) (int, bool) { return t.moved, true })
	slow := min(moves[len(moves)/6], engine.MaxAutomaSpeed-1)
	deck := &engine.Automa{Counter: engine.Counter{SlowUpTo: slow, FastFrom: max(moves[len(moves)*3/5], slow+2)}}
	var open [engine.Fast + 1][engine.MaxAutomaCards]int8
	for pace := range open {
		figures, ok := h.quantiles(1, engine.MaxAutomaSpeed, func(t turn) (int, bool) {
			return t.moved, deck.Counter.After(t.last) == engine.Pace(pace) && t.road.Corner > int(moves[len(moves)-2])
		})
		if open[pace] = figures; !ok {
			open[pace] = moves
		}
	}
	corner, _ := h.quantiles(-engine.MaxAutomaCorner, engine.MaxAutomaCorner, func(t turn) (int, bool) { return t.moved - t.road.Limit, t.moved >= t.road.Corner })
	wait, _ := h.quantiles(0, mostWait, func(t turn) (int, bool) {
		return t.road.Corner - 1 - t.moved, t.waited && t.road.Corner <= int(moves[len(moves)/2])
	})
	for i := range engine.MaxAutomaCards {
		// The strides part a card's figures, so that a fast card is not bold and exact as well.
		card := engine.AutomaCard{Slow: open[0][i], Steady: max(open[0][i], open[1][i]), Corner: corner[i*7%len(corner)], Wait: wait[i*5%len(wait)]}
		card.Fast = max(card.Steady, open[2][i])
		deck.Cards = append(deck.Cards, card)
	}
	AddSpins(deck, min(mostSpins, int(math.Round(float64(h.spins*len(deck.Cards))/float64(max(h.corners, 1))))))
	return deck
}

// scattered is the nth card of a full deck, in an order that spreads over its figures.
func scattered(deck *engine.Automa, n int) *engine.AutomaCard {
	return &deck.Cards[(n*11+8)%len(deck.Cards)]
}

// AddSpins makes so many more cards of a full deck spin.
func AddSpins(deck *engine.Automa, spins int) {
	for n := 0; spins > 0; n++ {
		if card := scattered(deck, n); !card.Spin {
			card.Spin, spins = true, spins-1
		}
	}
}

// SetOvertakes makes so many cards of a full deck overtake.
func SetOvertakes(deck *engine.Automa, overtakes int) {
	for n := range deck.Cards {
		scattered(deck, len(deck.Cards)-1-n).Overtake = n < overtakes
	}
}
