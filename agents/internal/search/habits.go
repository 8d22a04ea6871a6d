package search

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// habits are what rivals have chosen in the rollouts of one world. A rival's choices seldom depend on the action
// on trial, unless that changes what is open to it. So with the same choice to make it repeats itself, and the network is spared.
type habits []habit

type habit struct {
	situation
	action engine.Action // undecided until the network has answered
}

type situation struct {
	seat, rounds, distance int
	menu                   uint64 // a digest of the legal actions, and what they lead to
}

func (m *method) situationIn(race engine.Race, room []engine.Action) situation {
	seat := race.Seat()
	standing := race.Standing(seat)
	s := situation{seat: seat, rounds: standing.Rounds, distance: standing.Distance, menu: m.Outcomes(race.View(seat))}
	for _, a := range race.Legal(room[:0]) {
		s.menu = (s.menu + uint64(a) + 1) * 0x9e3779b97f4a7c15
	}
	return s
}

// recall returns the index of a situation. The first rollout to meet one must ask the network, and any other waits for that.
func (h *habits) recall(s situation) (index int, isNew bool) {
	if i := slices.IndexFunc(*h, func(known habit) bool { return known.situation == s }); i >= 0 {
		return i, false
	}
	*h = append(*h, habit{s, undecided})
	return len(*h) - 1, true
}
