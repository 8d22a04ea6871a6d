package search

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/runner"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// A world is one redraw of all that the seat cannot see, with a rollout for each candidate.
type world struct {
	*decision
	number   int
	began    int // the turns that the seat had finished
	rollouts [mostCandidates]rollout
	waiting  int // rollouts in the queue
	habits   habits
	customs  customs
	// rivalsLuck is for those that are not the policy.
	rivalsLuck engine.RNG
}

type rollout struct {
	*world
	race      engine.Race
	legal     []engine.Action
	candidate int
	next      engine.Action // to play, or undecided
	habit     int           // the one that it asks for, or noHabit if it asks for a value
	valued    int           // horizons
	latest    float32       // its return at the seat's latest decision
}

const undecided engine.Action = -1

const noHabit = -1

func newWorld(d *decision, catalog engine.Catalog, known customs) *world {
	w := &world{decision: d, customs: known}
	for i, race := range catalog.NewRaces(mostCandidates) {
		w.rollouts[i] = rollout{world: w, race: race, legal: make([]engine.Action, catalog.MaxLegal())}
	}
	return w
}

func (w *world) redraw(number int) {
	w.number, w.waiting, w.habits = number, 0, w.habits[:0]
	w.rivalsLuck = engine.RNG(engine.Derive(w.seed, "rivals", uint64(number)))
	first := w.rollouts[0].race
	runner.Imagine(first, w.view, evenSeed(w.seed, w.view.Seat(), number))
	w.began = first.Standing(w.view.Seat()).Rounds
	now := w.worth(first, w.view.Seat(), w.value, w.win)
	for i := range w.candidates {
		r := &w.rollouts[i]
		if i > 0 {
			r.race.CopyFrom(first)
		}
		// Rivals form their habits against the first rollout, to its cost. So the candidates take that place in turn.
		r.candidate = (i + number) % len(w.candidates)
		r.next, r.valued, r.latest = w.candidates[r.candidate].action, 0, now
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
	for seat := r.view.Seat(); r.valued < len(r.horizons); r.next = undecided {
		standing := r.race.Standing(seat)
		switch onTurn := r.race.Seat(); {
		case r.next != undecided:
		case r.last().afterMove && standing.Rounds > r.began+r.last().turns: // It had no discard, and rivals may since have played stand-ins.
			r.recordAll()
			return false, nil
		case standing.Place > 0:
			r.latest = r.worth(r.race, seat, 0, chanceAt(standing.Place))
			r.recordAll()
			return false, nil
		case onTurn == seat && standing.Rounds-r.began >= r.horizons[r.valued].turns:
			r.habit = noHabit
			return true, nil
		default:
			if r.next = r.standIn(onTurn); r.next != undecided {
				break
			}
			r.habit, asks = r.habits.recall(r.situation(), r.customs)
			if rival := r.rivals[onTurn]; asks && rival != nil {
				if r.habits[r.habit].action, err = rival.Choose(r.race.View(onTurn), &r.rivalsLuck); err != nil {
					return false, err
				}
			}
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

// standIn returns an action for a rival whose choice will hardly show before the last horizon, and otherwise undecided.
func (r *rollout) standIn(onTurn int) engine.Action {
	if onTurn == r.view.Seat() {
		return undecided
	}
	if keep, isDiscard := r.KeepsHand(r.race.View(onTurn)); isDiscard {
		return keep
	}
	last, own, its := r.last(), r.race.Standing(r.view.Seat()), r.race.Standing(onTurn)
	if last.afterMove && its.Rounds == r.began+last.turns && its.Distance < own.Distance {
		return r.race.Legal(r.legal[:0])[0]
	}
	return undecided
}

// answer takes the network's advice for the seat on turn.
func (r *rollout) answer(advice trained.Advice) {
	likeliest := nn.Likeliest(advice.Chances)
	r.next = advice.Legal[likeliest]
	r.waiting--
	seat := r.view.Seat()
	if r.habit != noHabit {
		r.habits[r.habit].action = r.next
		r.customs.note(r.habits[r.habit].situation, r.next, advice.Chances[likeliest])
		return
	}
	_, hasMoved := r.KeepsHand(r.race.View(seat))
	turns := r.race.Standing(seat).Rounds - r.began
	r.latest = r.worth(r.race, seat, advice.Value, advice.Win)
	for r.valued < len(r.horizons) && turns >= r.horizons[r.valued].turns && (hasMoved || !r.horizons[r.valued].afterMove) {
		r.record()
	}
}

// chanceAt is that of winning, once a place is settled.
func chanceAt(place int) float32 {
	if place == 1 {
		return 1
	}
	return 0
}

func (r *rollout) recordAll() {
	for r.valued < len(r.horizons) {
		r.record()
	}
}

// record gives the latest return to the next horizon.
func (r *rollout) record() {
	o := &r.outcomes[r.number]
	o.returns[r.valued][r.candidate] = r.latest
	o.known[r.valued]++
	r.valued++
}
