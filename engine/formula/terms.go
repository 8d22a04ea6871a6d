package formula

import "github.com/pitwall-rl/pitwall/engine"

var _ engine.Terms = (*race)(nil)

func (r *race) RoundCap() int { return int(r.MaxRounds) }

func (r *race) Pilot(seat int) engine.Pilot {
	return engine.Pilot{Automa: r.Decks.Automa(seat), Outside: r.Seats[seat].Outside}
}
