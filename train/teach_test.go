package train

import (
	"math"
	"path/filepath"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/races/search"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestAdvantagesAreCentredAndStandForTheDecisionsNotSearched(t *testing.T) {
	lessons := []nn.Lesson{{Chance: 0.2}, {Chance: 0.2}, {Chance: 0.6}}
	setAdvantages(lessons, []search.Trial{{Index: 2}, {Index: 0, Gain: 0.04}}, 0.5)
	for i, advantage := range []float32{0.06, 0, -0.02} {
		want.Below(t, "the error in an advantage", math.Abs(float64(lessons[i].Advantage-advantage)), 1e-6)
	}
}

func TestATaughtRunResumesExactlyInAnyField(t *testing.T) {
	for _, game := range env.Games() {
		whole, parts, r := t.TempDir(), t.TempDir(), small(game.Name())
		r.Teach, r.Steps, r.Rollout, r.Minibatch, r.Races, r.SkipSure, r.Critic, r.AuxiliaryWeight = true, 4*256, 256, 64, 6, 0.8, []int{8}, 1
		r.League = []Field{{}, {Cars: []int{2}}, {Against: []string{"racer"}}}
		run(t, r, Options{Dir: whole})
		stopAfter(t, 2, r, Options{Dir: parts})
		run(t, want.Must(LoadRecipe(filepath.Join(parts, RecipeFile), "")), Options{Dir: parts, Resume: true})
		want.Equal(t, game.Name()+": the checkpoints are the same", read(parts, latestFile), read(whole, latestFile))
		want.Equal(t, "metrics", learning(parts), learning(whole))
		want.Equal(t, "the rollout for fine-tuning", want.Must(FineTuning(whole, env.Spec{})).Rollout, want.Must(DefaultRecipe(game.Name())).Rollout)
	}
}

func TestSearchTeachesAPolicyToWinMore(t *testing.T) {
	dir, r := t.TempDir(), small("heat")
	r.Steps, r.Cars, r.Circuits, r.Races, r.Score = 0, []int{2}, []string{"usa"}, 32, Scoring{Every: Duration(1e12)}
	r.Stages = []Stage{{"steps": 100_000}, {"steps": 40_000, "teach": true, "rollout": 20_000, "epochs": 4, "learning_rate": 0.004}}
	run(t, r, Options{Dir: dir})
	series := want.Must(env.Open(r.Spec))
	entrants := want.Must(agents.Open(series, dir, filepath.Join(dir, "stage-1")))
	result := want.Must(agents.Match{Series: series, Driver: entrants[0], Rivals: entrants[1:], Races: 600, Seed: 1}.Play(t.Context()))
	want.Above(t, "its wins against the weights before", result.WinRate, 0.6)
	want.Equal(t, "the rollout for fine-tuning", want.Must(FineTuning(dir, env.Spec{})).Rollout, r.Rollout)
}

func TestARunIsNotBothTaughtAndCalibrated(t *testing.T) {
	r := small("heat")
	r.Steps, r.Stages = 0, []Stage{{"steps": 1, "teach": true}, {"steps": 1, "calibrate": true}}
	want.Error(t, r.Validate(), "stages.1.teach", "cannot also calibrate")
}

func TestSearchAsksOnlyOurScriptsAndNetworksAboutItsRaces(t *testing.T) {
	r := small("heat")
	r.Drivers = map[string]Opener{"mine": func(s *env.Series) (env.Entrant, error) { return want.Must(agents.Open(s, "racer"))[0], nil }}
	r.League = []Field{{Against: []string{"racer", "mine", "search:champion", Past, "champion"}, Cars: []int{6}}}
	series := want.Must(env.Open(r.Spec))
	models := want.Must(newLeague(&r, series, nn.NewWeights(r.shape(series)))).fields[0].models
	want.Equal(t, "the models", lists.Map(models[:6], func(e env.Entrant) string { return e.Name }), []string{"", "racer", "", "", Past, "champion"})
}

func TestTheEstimatesAreHeldToThoseOfTheStartHoweverTheyHaveDrifted(t *testing.T) {
	const drift = 5
	estimates := func(by float32) (all [][2]float32) {
		r := small("heat")
		r.Teach, r.Cars = true, []int{1}
		tr := want.Must(newTrainer(&r, want.Must(env.Open(r.Spec)), nil))
		defer tr.close()
		tr.weights.Head.Bias[0] += by
		tr.weights.Head.Bias[1] += by
		w := tr.workers[0]
		want.NoError(t, w.collect(t.Context(), 64, math.MaxInt32, 1, 1))
		for i := range w.rollout.Decisions {
			w.lessons.put(w, 0, i)
			all = append(all, [2]float32{w.learner.Targets[0].Return, w.learner.Targets[0].Win})
		}
		return all
	}
	want.Equal(t, "the targets", estimates(drift), estimates(0))
}
