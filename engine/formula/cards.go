package formula

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// pitStop mends the car and draws a pit card (F16 to F19).
func (r *race) pitStop(s *seat) {
	kind := r.PitCards[r.PitsDrawn%int32(r.PitCount)]
	card := r.rules.PitCards[kind]
	r.PitsDrawn++

	s.endEffect()
	s.Speed, s.Wear, s.Effect = 0, Wear{}, r.rules.pitEffects[kind]
	s.Miss, s.Start = int8(card.Miss), int8(r.rules.StartSpeed(card))
	if s.Effect > SpecialTyres {
		s.FaultLap = int8((int(s.Distance) - r.track.pitAfter(0, int(s.Number))) / len(r.track.rows))
	}
	if card.ExtraTacticCard && r.TacticCount > 0 {
		r.takeTactic(s)
	}
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Pitted, Card: card.ID})
	}
}

func (s *seat) endEffect() { s.Effect, s.FaultLap, s.FaultHolds = NoEffect, 0, false }

// takeTactic gives a driver the top card of the face-down pile.
func (r *race) takeTactic(s *seat) {
	r.TacticCount--
	card := r.Tactics[r.TacticCount]
	r.Tactics[r.TacticCount] = 0
	s.Hand[card]++
	s.Cards++
	if r.TacticCount < r.Undealt {
		r.Undealt--
	} else {
		s.Shown[card]++
	}
}

// playTactic puts a card on the face-down pile (F2, F20).
func (r *race) playTactic(s *seat, card int8) {
	s.Hand[card]--
	s.Cards--
	s.Shown[card] = max(0, s.Shown[card]-1)
	r.Tactics[r.TacticCount] = card
	r.TacticCount++
	r.Turn.NoCards = true
	if r.listener != nil {
		r.tell(r.OnTurn, Event{Kind: Played, Card: r.rules.TacticCards[card].ID})
	}
}

func (r *race) Determinize(viewer int, seed uint64) {
	rng := engine.RNG(engine.Derive(seed, "table", 0))
	redraw := func(cards []int8) {
		slices.Sort(cards) // so that nothing of the true order survives
		engine.Shuffle(&rng, cards)
	}
	redraw(r.PitCards[min(r.PitsDrawn, int32(r.PitCount)):r.PitCount])

	var room [maxDeck]int8
	pool := append(room[:0], r.Tactics[:r.Undealt]...)
	for i := range int(r.CarCount) {
		s := &r.Seats[i]
		s.RNG = engine.RNG(engine.Derive(seed, "seat", uint64(i)))
		for card := range s.Hand {
			for ; i != viewer && s.Hand[card] > s.Shown[card]; s.Hand[card]-- {
				pool = append(pool, int8(card))
			}
		}
	}
	redraw(pool)
	pool = pool[copy(r.Tactics[:r.Undealt], pool):]
	for i := range r.CarCount {
		s := &r.Seats[i]
		missing := s.Cards - s.Hand.size()
		for _, card := range pool[:missing] {
			s.Hand[card]++
		}
		pool = pool[missing:]
	}
	if int(r.OnTurn) != viewer {
		r.offer()
	}
}

func (h *Hand) size() (cards int8) {
	for _, n := range h {
		cards += n
	}
	return cards
}
