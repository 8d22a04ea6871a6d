package search

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// habits are what has been chosen in the rollouts of one world, where no value was needed. A rival's choices seldom depend on the action
// on trial, unless that changes what is open to it. So with the same choice to make it repeats itself, and the network is spared.
type habits []habit

type habit struct {
	situation
	action engine.Action // undecided until the network has answered
}

type situation struct {
	seat, rounds, distance int
	candidate              int    // for the seat that searches, whose cards depend on it
	menu                   uint64 // a digest of the legal actions, and what they lead to
}

func (r *rollout) situation() situation {
	seat := r.race.Seat()
	standing := r.race.Standing(seat)
	s := situation{seat: seat, rounds: standing.Rounds, distance: standing.Distance, menu: r.Outcomes(r.race.View(seat))}
	if seat == r.view.Seat() {
		s.candidate = r.candidate
	}
	for _, a := range r.race.Legal(r.legal[:0]) {
		s.menu = (s.menu + uint64(a) + 1) * 0x9e3779b97f4a7c15
	}
	return s
}

// recall returns the index of a situation. Unless it has a custom, the first rollout to meet it must ask the network, and any other waits for that.
func (h *habits) recall(s situation, known customs) (index int, isNew bool) {
	if i := slices.IndexFunc(*h, func(formed habit) bool { return formed.situation == s }); i >= 0 {
		return i, false
	}
	*h = append(*h, habit{s, known.of(s)})
	return len(*h) - 1, true
}
