package train

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestEachSeatHasItsOwnTrajectory(t *testing.T) {
	r := newRollout(1, 6, 1)
	decide := func(seat int32, value float32) {
		r.add(decision{Seat: seat, Value: value}, []float32{value}, make([]encoding.Tags, 2+seat))
	}
	decide(0, 1)
	decide(1, 10)
	decide(2, 100)
	r.reward(0, 0.5)
	r.reward(0, 0.5)
	decide(0, 4)
	r.reward(1, 2)
	decide(1, 20)
	r.reward(2, 1)
	decide(2, 200)
	r.reward(0, 8)
	r.close(0, raceEnded)
	r.reward(1, 1000)
	r.close(1, raceCut)

	want.Equal(t, "usable decisions", r.estimateAdvantages(nil, 0.5, 0.5), []int{3, 2, 1, 0})
	var advantages []float32
	for _, d := range r.Decisions[:4] {
		advantages = append(advantages, d.advantage)
	}
	// The end is worth 0; the cut race and the open one bootstrap from the value.
	want.Equal(t, "advantages", advantages, []float32{1 + 0.5*(4+0.5*4) - 1, 2 + 0.5*20 - 10, 1 + 0.5*200 - 100, 8 - 4})

	r.carryOver()
	features, tags := r.observation(0)
	want.Equal(t, "what carries over", []any{len(r.Decisions), features, len(tags)}, []any{1, []int{200}, 4})
	r.reward(2, 3)
	decide(2, 300)
	r.estimateAdvantages(nil, 1, 1)
	want.Equal(t, "its advantage in the next rollout", r.Decisions[0].advantage, 3+300-200)
}

func TestAnExploredActionIsNotHeldAgainstTheDecisionsBeforeIt(t *testing.T) {
	r := newRollout(1, 1, 1)
	r.add(decision{Value: 1}, []float32{0}, make([]encoding.Tags, 2))
	r.add(decision{Value: 2, Explored: true, Stray: 0.75}, []float32{0}, make([]encoding.Tags, 2))
	r.reward(0, -6)
	r.close(0, raceEnded)
	r.estimateAdvantages(nil, 1, 1)
	targets := lists.Map(r.Decisions, func(d decision) nn.Target { return d.target(normaliser{scale: 1}, 0) })
	want.Equal(t, "targets", targets, []nn.Target{{Advantage: 2 - 8/4 - 1, Return: 2 - 8/4}, {Advantage: -8, Return: 2 - 8/4, Explored: true}})
}

func TestASkippedDecisionOnlyLinksItsTrajectory(t *testing.T) {
	r := newRollout(1, 2, 1)
	decide := func(seat int32, value float32, skipped bool) {
		r.add(decision{Seat: seat, Value: value, Skipped: skipped}, []float32{value}, make([]encoding.Tags, 2))
		r.reward(int(seat), 1)
	}
	decide(0, 1, false)
	decide(0, 2, true)
	decide(0, 4, false)
	decide(0, 8, true)
	decide(1, 16, false)
	want.Equal(t, "usable decisions", r.estimateAdvantages(nil, 1, 1), []int{2, 0})
	features, _ := r.observation(2)
	want.Equal(t, "the first's advantage, and the third's features", []any{r.Decisions[0].advantage, features}, []any{3 + 8 - 1, []int{4}})

	r.carryOver()
	features, tags := r.observation(1)
	want.Equal(t, "what carries over", []any{len(r.Decisions), r.Features, features, len(tags)}, []any{2, []int{16}, []int{16}, 2})
}

// Before the first step of the optimiser the policy is the one that acted, so
// any slip between the stored mask, action and chance shows as a ratio off 1.
func TestTheUpdateSeesWhatTheActorSaw(t *testing.T) {
	for _, game := range env.Games() {
		r := small(game.Name())
		r.MaxRounds = 8
		tr := want.Must(newTrainer(&r, want.Must(env.Open(r.Spec)), nil))
		defer tr.close()
		for i := range tr.weights.Head.Matrix {
			tr.weights.Head.Matrix[i] *= 300
		}
		w := tr.workers[0]
		for range 3 {
			want.NoError(t, w.collect(t.Context(), 512, 512, 1, 0.8))
			w.fill()
			want.Must(w.learner.Run())
			if s := w.learner.Stats; math.Abs(s.KL/s.Rows) > 1e-5 || s.Entropy == 0 {
				t.Errorf("%s: %+v", game.Name(), s)
			}
			w.rollout.carryOver()
		}
		want.Above(t, "some races were truncated", w.truncated, 0)
	}
}

func TestTheStoredPolicyIsTheOneThatTrained(t *testing.T) {
	r := small("heat")
	r.Precision = float32Name // as the stored policy plays
	r.Average, r.LearningRate = 0, 0.01
	series := want.Must(env.Open(r.Spec))
	tr := want.Must(newTrainer(&r, series, nil))
	defer tr.close()
	for range 4 {
		want.Must(tr.update(0))
	}
	w, policy := tr.workers[0], tr.policy()
	plain := nn.NewActor(simd.Best(), policy, len(w.actions), w.maxLegal)
	copy(plain.Features, w.out.Features)
	want.NoError(t, w.act())
	copy(plain.Offsets, w.actor.Offsets)
	copy(plain.Tags, w.actor.Tags)
	want.NoError(t, plain.Run())
	for row := range w.actions {
		got, value := plain.Result(row)
		trained, trainedValue := w.actor.Result(row)
		if math.Abs(float64(got[0]-trained[0])) > 1e-4 || math.Abs(float64(value-trainedValue)) > 1e-4 || value == 0 {
			t.Errorf("on plain features it gives %v and %v, but in training %v and %v", got, value, trained, trainedValue)
		}
	}
	first := policy.Hidden[0]
	for i, f := range series.Encoding().Features {
		if row := first.Matrix[i*first.Outputs:][:first.Outputs]; strings.HasPrefix(f.Name, "rule_") && simd.Go.SumSquares(row) > 1e-12 {
			t.Errorf("%s never varied, but has the weights %v", f.Name, row)
		}
	}
}

func TestForecastsLeadToTheResult(t *testing.T) {
	first, last := forecast{Elapsed: 2. / roundsAUnit}, forecast{Outputs: [forecasts]float32{1, 1, 1}, Elapsed: 10. / roundsAUnit}
	last.settle([]engine.Standing{{Place: 1, Rounds: 11, Finished: true}, {Place: 3, Rounds: 14, Finished: true}, {Place: 2, Rounds: 12, Finished: true}}, 1)
	want.Equal(t, "last of three, three rounds down, four to go", last.targets, [forecasts]float32{-1, 1.5, 0.5})
	first.follow(&last)
	want.Equal(t, "the decision before", fmt.Sprintf("%.3f", first.targets), "[-0.900 1.475 1.525]")
}
