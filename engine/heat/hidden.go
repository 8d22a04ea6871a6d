package heat

import (
	"math/bits"

	"github.com/pitwall-rl/pitwall/engine"
)

func (r *race) Determinize(viewer int, seed uint64) {
	r.RNG = engine.RNG(engine.Derive(seed, "table", 0))
	for i := range int(r.CarCount) {
		s := &r.Seats[i]
		s.RNG = engine.RNG(engine.Derive(seed, "seat", uint64(i)))
		if i == viewer || s.Legend {
			continue
		}
		r.redeal(s)
		if s.Chosen {
			r.chooseAtRandom(s)
		}
	}
	if int(r.OnTurn) != viewer {
		r.DiscardFrom = 0
		r.offer()
	}
}

// redeal shuffles together the cards of a rival that were not shown, and deals
// them back to the piles that they may lie in (H6).
func (r *race) redeal(s *seat) {
	inHand, discarded := (s.Hand - s.Shown).Size(), s.Unshown.Size()
	pool := s.Deck + s.Hand - s.Shown + s.Unshown
	s.Hand, s.Discard, s.Unshown = s.Shown, s.Discard-s.Unshown, 0

	for discardable := pool & r.rules.Discardable; discarded > 0; discarded-- {
		s.Unshown += take(&discardable, &s.RNG).Pile(1)
	}
	pool -= s.Unshown
	s.Discard += s.Unshown
	for range inHand {
		s.Hand += take(&pool, &s.RNG).Pile(1)
	}
	s.Deck = pool
}

// chooseAtRandom replaces a rival's face-down cards by any legal play.
func (r *race) chooseAtRandom(s *seat) {
	var open menu
	r.offerPlays(&open, s)
	seen := 0
	for w, word := range open {
		for ; word != 0; word &= word - 1 {
			if seen++; s.RNG.IntN(seen) == 0 {
				s.Choice = engine.Action(firstPlay + 64*w + bits.TrailingZeros64(word))
			}
		}
	}
}
