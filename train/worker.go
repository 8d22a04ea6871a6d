package train

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// A worker is one thread's share of the races, and of each minibatch. It learns
// from its own decisions, so they never cross to another core's cache.
type worker struct {
	isFirst  bool
	isa      simd.ISA
	groups   []*group
	groupOf  []*group // by row
	out      *env.Buffers
	maxLegal int
	skipSure float32
	isGreedy bool
	explore  float32
	tempered []float32 // room for an exploring decision's chances
	scaling  *scaling
	actor    *nn.Actor
	actions  []engine.Action
	rollout  *rollout
	learner  *nn.Learner
	critic   *criticShare // nil for none
	lessons  *lessons     // nil unless search teaches
	rng      engine.RNG

	usable     []int32
	cursor     int
	normaliser normaliser

	tally
	err error
}

// A tally is what one update has seen.
type tally struct {
	steps, races, truncated int64
	kept                    int // of the steps, those not skipped
	cars, rounds            float64
	loss                    nn.Stats
	norms, optimiserSteps   float64
}

// collect plays until the rollout has so many new decisions that are not skipped, or it has taken
// the most steps, and then again for as long as no decision has an outcome.
func (w *worker) collect(ctx context.Context, decisions int, mostSteps int64, gamma, lambda float32) error {
	w.tally, w.usable = tally{}, w.usable[:0]
	for len(w.usable) == 0 {
		for goal, end := w.kept+decisions, w.steps+mostSteps; w.kept < goal && w.steps < end; {
			if err := w.report(ctx, "collecting a rollout", float64(w.kept)/float64(goal)); err != nil {
				return err
			}
			if err := w.act(); err != nil {
				return err
			}
			for _, t := range w.groups {
				if err := t.vec.Step(w.actions[t.first:t.end], t.out); err != nil {
					return err
				}
			}
			w.credit()
		}
		w.usable = w.rollout.estimateAdvantages(w.usable, gamma, lambda)
	}
	w.normaliser, w.cursor = w.rollout.normaliserOf(w.usable), len(w.usable)
	return nil
}

// report returns the context's error. The first worker also tells its progress, which stands for all.
func (w *worker) report(ctx context.Context, what string, share float64) error {
	if w.isFirst {
		return progress.Report(ctx, what, share)
	}
	return ctx.Err()
}

// act samples an action in every race, and records the decisions.
func (w *worker) act() error {
	out, width := w.out, len(w.scaling.Means)
	w.setTags()
	w.scaling.apply(out.Features)
	w.actor.SameWeights = w.steps > 0 // within a rollout
	if err := w.actor.Run(); err != nil {
		return err
	}
	if w.critic != nil {
		if err := w.critic.run(w); err != nil {
			return err
		}
	}
	if w.lessons != nil {
		if err := w.lessons.estimate(w.actor); err != nil {
			return err
		}
	}
	for row, group := range w.groupOf {
		legal, tags := group.open(row)
		chances, value := w.actor.Result(row)
		features, win := out.Features[row*width:][:width], w.actor.Win(row)
		switch {
		case w.critic != nil:
			features, value = w.critic.result(row)
		case w.lessons != nil:
			value, win = w.lessons.result(row)
		}
		choice, d := w.decide(row, chances)
		w.actions[row], d.Value, d.Win, d.Seat = legal[choice], value, win, int32(row*w.rollout.seats)+out.Seats[row]
		if w.lessons != nil {
			if err := w.lessons.add(w, row); err != nil {
				return err
			}
		}
		w.rollout.add(d, features, tags)
		if w.rollout.hasForecasts {
			rounds := group.vec.Race(row - group.first).Standing(int(out.Seats[row])).Rounds
			w.rollout.Forecasts = append(w.rollout.Forecasts, forecast{Outputs: [forecasts]float32(w.actor.Auxiliary()[row*forecasts:]), Elapsed: float32(rounds) / roundsAUnit})
		}
	}
	w.steps += int64(len(out.Counts))
	return nil
}

// decide samples a row's action, given the policy's own chances, and returns what the learner needs to know of that.
func (w *worker) decide(row int, own []float32) (choice int, d decision) {
	chances := own
	if d.Explored = w.explore > 0 && !w.isGreedy && len(own) > 1 && nn.Uniform(w.rng.Uint64()) < w.explore; d.Explored {
		chances = nn.Exploring(w.tempered, w.actor.Logits(row))
	}
	if w.isGreedy {
		choice = nn.Likeliest(chances)
	} else {
		choice = nn.Sample(chances, w.rng.Uint64())
	}
	if d.Explored {
		d.Stray = 1 - min(1, own[choice]/chances[choice])
	} else if d.Skipped = w.skips(own); d.Skipped {
		return choice, d
	}
	d.Choice, d.LogChance = int32(choice), w.isa.Log(chances[choice])
	w.kept++
	return choice, d
}

// skips draws whether to leave a decision out of the learning. A sure one has next to no gradient for the policy, and much the
// same target for the value as its neighbours. The draw does not depend on the action taken, so the advantages stay unbiased.
func (w *worker) skips(chances []float32) bool {
	const fadesOver = 0.3 // of doubt, the chance of all but the likeliest action
	if w.skipSure == 0 {
		return false
	}
	doubt := 1 - chances[nn.Likeliest(chances)]
	return nn.Uniform(w.rng.Uint64()) < w.skipSure-doubt/fadesOver
}

func (w *worker) setTags() {
	for row, group := range w.groupOf {
		_, tags := group.open(row)
		w.actor.SetTags(row, tags)
	}
}

// credit records a step's rewards, and closes the trajectories of races that are over.
func (w *worker) credit() {
	out := w.out
	for row, onTurn := range out.Seats {
		first, rewards := row*w.rollout.seats, out.Rewards[row*engine.MaxCars:]
		if !out.Terminated[row] && !out.Truncated[row] {
			w.rollout.reward(first+int(onTurn), rewards[onTurn])
			continue
		}
		if w.races++; out.Truncated[row] {
			w.truncated++
		}
		standings := out.FinalStandings[row*engine.MaxCars:][:engine.MaxCars]
		for seat, standing := range standings[:w.groupOf[row].seats] {
			if last := w.rollout.open[first+seat]; last >= 0 && w.rollout.hasForecasts {
				w.rollout.Forecasts[last].settle(standings, seat)
			}
			next := int32(raceEnded)
			if out.Truncated[row] && !standing.Finished {
				next = raceCut
			} else if standing.Place == 1 {
				next = raceWon
			}
			w.rollout.reward(first+seat, rewards[seat])
			w.rollout.close(first+seat, next)
			if standing.Finished {
				w.cars, w.rounds = w.cars+1, w.rounds+float64(standing.Rounds)
			}
		}
	}
}

// winWeight is that of the field in which a decision was made.
func (w *worker) winWeight(decision int) float32 {
	return w.groupOf[int(w.rollout.Decisions[decision].Seat)/w.rollout.seats].winWeight
}

// fill gives the learner its next share of a minibatch, reshuffling whenever the decisions run out.
func (w *worker) fill() {
	for row := range w.learner.Rows {
		if w.cursor == len(w.usable) {
			engine.Shuffle(&w.rng, w.usable)
			w.cursor = 0
		}
		w.rollout.prefetch(w.usable[w.cursor:])
		i := int(w.usable[w.cursor])
		if w.rollout.put(w.learner, row, i); w.lessons != nil {
			w.lessons.put(w, row, i)
		} else {
			w.learner.Targets[row] = w.rollout.Decisions[i].target(w.normaliser, w.winWeight(i))
		}
		if w.cursor++; w.critic != nil {
			inputs, _ := w.rollout.observation(i)
			w.critic.put(row, inputs, w.learner.Targets[row].Return)
		}
	}
}
