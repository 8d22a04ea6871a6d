package search

import (
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// The teacher is told that the policy would play the action that the champion likes least.
func TestATeacherFindsTheBetterActionFromItsViewAlone(t *testing.T) {
	for _, game := range []string{"heat", "formula"} {
		d, race := openDriver(t, env.Spec{Game: game, Laps: 1})
		teacher, redrawn := NewTeacher(d.series, d.weights, d.reward, d.winWeight, d.rivals), d.series.Catalog().NewRaces(1)[0]
		var gains, decisions float32
		for seed := uint64(0); race.Status() == engine.Running; seed++ {
			view := race.View(race.Seat())
			advice := want.Must(d.prior.Advise(view))
			best, worst := nn.Likeliest(advice.Chances), slices.Index(advice.Logits, slices.Min(advice.Logits))
			if best != worst {
				for i := range advice.Logits {
					advice.Logits[i], advice.Chances[i] = 2*leastTaughtLogOdds, 0
				}
				advice.Logits[worst], advice.Chances[worst], advice.Logits[best] = 0, 1, -20
				trials := slices.Clone(want.Must(teacher.Try(view, advice, seed)))
				want.Equal(t, "the actions tried", []any{len(trials), trials[0], trials[1].Index}, []any{2, Trial{worst, 0}, best})
				view.Imagine(redrawn, 7)
				want.Equal(t, "the trials in a redraw", want.Must(teacher.Try(redrawn.View(view.Seat()), advice, seed)), trials)
				gains, decisions = gains+trials[1].Gain, decisions+1
			}
			want.NoError(t, race.Step(advice.Legal[best]))
		}
		want.Above(t, game+": the best action's mean gain over the worst", gains/decisions, 0.03)
	}
}

// A witness notes the seats that it is asked to drive.
type witness struct {
	env.Driver
	seats map[int]bool
}

func (w witness) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	w.seats[view.Seat()] = true
	return w.Driver.Choose(view, rng)
}

func TestATeacherAsksEachRivalForItsOwnSeat(t *testing.T) {
	for _, game := range []string{"heat", "formula"} {
		d, race := openDriver(t, env.Spec{Game: game})
		rival, seat := witness{trained.NewPlayer(d.series, d.weights), map[int]bool{}}, race.Seat()
		next, last := (seat+1)%6, (seat+5)%6
		d.rivals[next], d.rivals[last] = rival, rival
		view := race.View(seat)
		want.Must(NewTeacher(d.series, d.weights, d.reward, 0, d.rivals).Try(view, want.Must(d.prior.Advise(view)), 1))
		want.Equal(t, game+": the seats", rival.seats, map[int]bool{next: true, last: true})
	}
}
