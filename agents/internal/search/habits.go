package search

import "github.com/pitwall-rl/pitwall/engine"

// habits are what rivals have chosen in the rollouts of one world. Where seats choose
// in secret, a rival's choices hardly depend on the action on trial. So a rival with the
// same choice to make in the same place repeats itself, and the network is spared.
type habits []habit

type habit struct {
	situation
	action engine.Action // undecided until the network has answered
	asker  *rollout
}

type situation struct {
	seat, rounds, distance int
	menu                   uint64 // a digest of the legal actions
}

func situationIn(race engine.Race, room []engine.Action) situation {
	seat := race.Seat()
	standing := race.Standing(seat)
	s := situation{seat: seat, rounds: standing.Rounds, distance: standing.Distance}
	for _, a := range race.Legal(room[:0]) {
		s.menu = (s.menu + uint64(a) + 1) * 0x9e3779b97f4a7c15
	}
	return s
}

// recall returns the action of a situation. The first rollout to meet one must ask the network, and any other waits for that.
func (h *habits) recall(s situation, r *rollout) (a engine.Action, asks bool) {
	for _, known := range *h {
		if known.situation == s {
			return known.action, false
		}
	}
	*h = append(*h, habit{s, undecided, r})
	return undecided, true
}

// form gives a rollout's question its answer.
func (h habits) form(r *rollout, a engine.Action) {
	for i := range h {
		if h[i].asker == r && h[i].action == undecided {
			h[i].action = a
		}
	}
}
