package heat

import "github.com/pitwall-rl/pitwall/engine"

var _ engine.Terms = (*race)(nil)

func (r *race) RoundCap() int { return int(r.MaxRounds) }

func (r *race) Pilot(seat int) engine.Pilot {
	s, deck := &r.Seats[seat], r.Decks.Automa(seat)
	return engine.Pilot{Legend: s.Legend && deck == nil && !s.Outside, Bonus: int(s.Bonus), Automa: deck, Outside: s.Outside}
}
