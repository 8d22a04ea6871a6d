package search

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/races/runner"
)

// A world is one redraw of all that the seat cannot see, with a rollout for each candidate.
type world struct {
	*decision
	number   int
	began    int // the turns that the seat had finished
	rollouts [mostCandidates]rollout
	waiting  int // rollouts in the queue
	habits   habits
}

type rollout struct {
	*world
	race      engine.Race
	legal     []engine.Action
	candidate int
	next      engine.Action // to play, or undecided
	habit     int           // the one that it asks for
	valued    int           // horizons
}

const undecided engine.Action = -1

func newWorld(d *decision, catalog engine.Catalog) *world {
	w := &world{decision: d}
	for i, race := range catalog.NewRaces(mostCandidates) {
		w.rollouts[i] = rollout{world: w, race: race, legal: make([]engine.Action, catalog.MaxLegal())}
	}
	return w
}

func (w *world) redraw(number int) {
	w.number, w.waiting, w.habits = number, 0, w.habits[:0]
	first := w.rollouts[0].race
	runner.Imagine(first, w.view, engine.Derive(w.seed, "redraw", uint64(number)))
	w.began = first.Standing(w.view.Seat()).Rounds
	for i := range w.candidates {
		r := &w.rollouts[i]
		if i > 0 {
			r.race.CopyFrom(first)
		}
		// Rivals form their habits against the first rollout, to its cost. So the candidates take that place in turn.
		r.candidate = (i + number) % len(w.candidates)
		r.next, r.valued = w.candidates[r.candidate].action, 0
	}
}

// ask plays each rollout as far as it goes without the network, and queues those that need it.
func (w *world) ask(queue []*rollout) ([]*rollout, error) {
	for i := range w.candidates {
		r := &w.rollouts[i]
		asks, err := r.playOn()
		if err != nil {
			return queue, err
		}
		if asks {
			queue = append(queue, r)
			w.waiting++
		}
	}
	return queue, nil
}

// playOn reports whether the rollout has stopped for the network. Otherwise it is over, or waits for a habit that another is forming.
func (r *rollout) playOn() (asks bool, err error) {
	for seat := r.view.Seat(); r.valued < horizons; r.next = undecided {
		switch onTurn := r.race.Seat(); {
		case r.next != undecided:
		case r.race.Standing(seat).Place > 0:
			r.record(0, horizons)
			return false, nil
		case !r.secret || onTurn == seat:
			return true, nil
		default:
			if r.next = r.standIn(onTurn); r.next != undecided {
				break
			}
			r.habit, asks = r.habits.recall(situationIn(r.race, r.legal))
			if r.next = r.habits[r.habit].action; r.next == undecided {
				return asks, nil
			}
		}
		if err := r.race.Step(r.next); err != nil {
			return false, err
		}
	}
	return false, nil
}

// standIn returns an action for a rival whose secret choice will not show before the last horizon, and otherwise undecided.
func (r *rollout) standIn(rival int) engine.Action {
	switch turnsLeft := r.began + horizons - r.race.Standing(rival).Rounds; {
	case turnsLeft <= 0:
		return r.race.Legal(r.legal[:0])[0]
	case turnsLeft == 1:
		if keep, isDiscard := r.keepsHand(r.race.View(rival)); isDiscard {
			return keep
		}
	}
	return undecided
}

// answer takes the network's choice and value for the seat on turn.
func (r *rollout) answer(a engine.Action, value float32) {
	r.next = a
	r.waiting--
	if seat := r.view.Seat(); r.race.Seat() == seat {
		r.record(value, min(r.race.Standing(seat).Rounds-r.began, horizons))
	} else if r.secret {
		r.habits[r.habit].action = a
	}
}

// record sets the returns that are still unknown, up to a horizon.
func (r *rollout) record(value float32, reached int) {
	for o := &r.outcomes[r.number]; r.valued < reached; r.valued++ {
		o.returns[r.valued][r.candidate] = float32(r.reward.Earned(r.race, r.view.Seat())) + value
		o.known[r.valued]++
	}
}
