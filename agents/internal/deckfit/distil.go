package deckfit

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/engine"
)

// A habit is one turn of a driver: how much further it went than is usual there, and what that cost it.
type habit struct{ figure, cost float64 }

// Distil makes a deck's moves, reserve and style from studies of a driver, each beside the champion's at the same venue.
func Distil(source, champion []*Study) (d automa.Design) {
	var straights, corners []habit
	var surge, spins, ownSpins, reserve float64
	share := 1 / float64(len(source))
	for i, s := range source {
		straight, corner := s.habits()
		straights, corners = append(straights, straight...), append(corners, corner...)
		perCorner := share / float64(max(1, len(s.splits)))
		spins, ownSpins = spins+perCorner*(s.spins-champion[i].spins), ownSpins+perCorner*s.spins
		surge += share * (s.surge() - champion[i].surge())
		reserve += share * (champion[i].spentEarly() - s.spentEarly())
	}
	d.Style = automa.Style{Surge: int(min(max(math.Round(100*surge), -50), 50)), Spins: int(min(max(math.Round(1000*spins), -1000), 1000))}
	if d.Style.Surge > 0 { // A driver that spares its car for nothing keeps no reserve.
		d.Reserve = whole(reserve, 0, 4)
	}
	d.Moves = deal(spread(straights), spread(corners))
	markRisks(d.Moves, ownSpins)
	return d
}

// habits measures a straight from the driver's mean move there, and a corner from its gentler ones, which cost it nothing.
func (s *Study) habits() (straights, corners []habit) {
	usual := map[stretch]float64{}
	for where, moves := range s.moves() {
		if usual[where] = stat.Mean(moves, nil); where.cornering {
			usual[where] = quantile(moves, gentleShare)
		}
	}
	s.values(func(round int, t *turn) (int, bool) {
		where, ok := s.venue.stretchOf(round, t)
		if h := (habit{float64(t.move()) - usual[where], float64(t.spent)}); ok && where.cornering {
			corners = append(corners, h)
		} else if ok {
			straights = append(straights, habit{h.figure * unplannedShare, h.cost})
		}
		return 0, false
	})
	return straights, corners
}

const (
	// gentleShare is the share of a driver's moves through a corner that are slower than the circuit card's speed.
	gentleShare = 0.3
	// unplannedShare is how much of the scatter in a driver's moves a deck may have. The
	// rest is planned: the driver makes up for a short move with a long one, and shuffled cards do not.
	unplannedShare = 0.6
)

// surge is the share by which the driver is quicker on its last lap than on the earlier ones.
func (s *Study) surge() float64 {
	v := s.venue
	last, early := s.paceWhere(func(t *turn) bool { return t.from >= v.lastLap() }), s.paceWhere(func(t *turn) bool { return t.from < v.lastLap() })
	if last <= 0 || early <= 0 {
		return 0
	}
	return 1 - early/last
}

func (s *Study) paceWhere(counts func(*turn) bool) float64 {
	moves := s.values(func(_ int, t *turn) (int, bool) { return t.to - t.from, counts(t) })
	return floats.Sum(moves) / float64(max(len(moves), 1))
}

// spentEarly is how much of its gauge the driver has used when the last lap begins.
func (s *Study) spentEarly() float64 {
	spent := s.values(func(_ int, t *turn) (int, bool) { return t.spent, t.from < s.venue.lastLap() })
	return floats.Sum(spent) / float64(len(s.runs))
}

// spread sorts habits by their figures, and returns the mean of an equal share of them for each card.
func spread(habits []habit) (cards [engine.DeckCards]habit) {
	slices.SortStableFunc(habits, func(a, b habit) int { return cmp.Compare(a.figure, b.figure) })
	for i := range cards {
		part := habits[i*len(habits)/len(cards) : (i+1)*len(habits)/len(cards)]
		for _, h := range part {
			cards[i].figure += h.figure / float64(len(part))
			cards[i].cost += h.cost / float64(len(part))
		}
	}
	return cards
}

// deal pairs the straights with the corners. The spare cards are slow, or quick, in both.
func deal(straights, corners [engine.DeckCards]habit) []engine.DeckMove {
	const middle, stride = engine.DeckCards - 2*engine.SpareCards, 7
	moves := make([]engine.DeckMove, engine.DeckCards)
	for i := range moves {
		other := i
		if n := i - engine.SpareCards; n >= 0 && n < middle {
			other = engine.SpareCards + (n*stride+stride)%middle
		}
		m := &moves[i]
		m.Straight, m.StraightCost = price(straights[i])
		m.Corner, m.CornerCost = price(corners[other])
	}
	return moves
}

// price rounds a habit so that a player can see the sense in it: only extra speed costs, and 2 or more always does.
func price(h habit) (figure, cost int8) {
	const most = 4
	switch figure = whole(h.figure, -engine.MaxDeckFigure, engine.MaxDeckFigure); {
	case figure >= 2:
		return figure, whole(h.cost, float64((min(figure, 5)+1)/2), min(float64(figure), most))
	case figure == 1:
		return figure, whole(h.cost, 0, 1)
	}
	return figure, whole(h.cost, -most, 0)
}

// markRisks marks the dearest corners, enough of them for so many spins at each corner.
func markRisks(moves []engine.DeckMove, spins float64) {
	const shortShare = 0.25 // of the dear pushes, about so many find the gauge too low
	var order []int         // of the cards that no circuit leaves out
	for i := engine.SpareCards; i < len(moves)-engine.SpareCards; i++ {
		order = append(order, i)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(moves[b].Corner, moves[a].Corner) })
	for _, i := range order[:whole(spins*engine.DeckCards/shortShare, 1, engine.DeckCards/3)] {
		moves[i].Risk, moves[i].CornerCost = true, max(moves[i].CornerCost, 1)
	}
}

func whole(x, least, most float64) int8 { return int8(math.Round(min(max(x, least), most))) }
