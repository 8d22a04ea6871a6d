package train

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

const stagedRecipe = `
hidden: [32]
races: 4
rollout: 1024
minibatch: 256
skip_sure: 0
threads: 2
laps: 1
encoding: ""
score: {every: 1ns, against: [random], races: 2, final_races: 0, circuits: [track.yaml]}
stages:
  - steps: 3072
    league: [{}, {against: [past]}]
  - {steps: 3072, circuits: [track.yaml], blocks: 1, auxiliary_weight: 1, critic: [16], reward: {round: 0}, league: []}
  - {steps: 2048, entropy: 0}
`

func TestStagesResumeBitForBitWithoutTheirOutsideFiles(t *testing.T) {
	home, whole, parts := t.TempDir(), t.TempDir(), t.TempDir()
	write(t, home, "track.yaml", read("../env/testdata", "tiny-heat.yaml"))
	r := want.Must(LoadRecipe(write(t, home, "r.yaml", stagedRecipe), ""))
	result := run(t, r, Options{Dir: whole})
	want.Equal(t, "steps and finished", []any{result.Steps, result.Finished}, []any{8192, true})

	stored := func() Recipe { return want.Must(LoadRecipe(filepath.Join(parts, RecipeFile), "")) }
	stopAfter(t, 2, r, Options{Dir: parts})
	want.NoError(t, os.RemoveAll(home))
	stopAfter(t, 1, stored(), Options{Dir: parts, Resume: true}) // between two stages
	stopAfter(t, 1, stored(), Options{Dir: parts, Resume: true})
	run(t, stored(), Options{Dir: parts, Resume: true})
	for _, name := range []string{latestFile, bestFile} {
		want.Equal(t, name, digest([]byte(read(parts, name))), digest([]byte(read(whole, name))))
	}
	last := want.Must(StoredRecipe(filepath.Join(parts, "stage-3")))
	want.Equal(t, "what the last stage inherits", []any{last.Blocks, last.Reward.Round, last.Reward.Distance, last.Entropy, len(last.League)}, []any{1, 0, r.Reward.Distance, 0, 0})
	want.Equal(t, "the reward for fine-tuning", want.Must(FineTuning(parts, env.Spec{})).Reward, last.Reward)

	longer := stored()
	longer.Stages[0]["steps"] = 9000
	_, err := Run(t.Context(), longer, Options{Dir: parts, Resume: true})
	want.Error(t, err, "stage 1", "the next stage has begun")
	longer = stored()
	longer.Stages = append(longer.Stages, Stage{"steps": 1024})
	run(t, longer, Options{Dir: parts, Resume: true})
	want.Equal(t, "steps with a further stage", want.Must(checkpoint.Load(parts)).Steps, 9216)

	fresh := small("heat")
	fresh.Steps, fresh.Stages, fresh.From = 0, []Stage{{"steps": 1024}, {"steps": 1024}}, filepath.Join(parts, "stage-2")
	_, err = Run(t.Context(), fresh, Options{Dir: parts, Force: true})
	want.Error(t, err, "is an input of this run")
	fresh.From = ""
	want.Equal(t, "steps after --force", run(t, fresh, Options{Dir: parts, Force: true}).Steps, 2048)
}

func TestACheckpointsTopLevelHasItsLastStagesEstimates(t *testing.T) {
	dir, r := t.TempDir(), small("heat")
	r.Steps, r.WinWeight = 0, 0.5
	r.Stages = []Stage{{"steps": 1024}, {"steps": 1024, "win_weight": 0, "reward": map[string]any{"round": -0.25}}}
	run(t, r, Options{Dir: dir})
	told := want.Must(LoadRecipe(write(t, t.TempDir(), "r.yaml", want.Must(checkpoint.Load(dir)).Recipe), ""))
	want.Equal(t, "what search reads", []any{told.WinWeight, told.Reward.Round}, []any{0, -0.25})
	first := want.Must(told.stageRecipes())[0]
	want.Equal(t, "what the first stage had", []any{first.WinWeight, first.Reward.Round}, []any{0.5, r.Reward.Round})
}

func TestABadStageIsRefusedWithItsLine(t *testing.T) {
	for text, cause := range map[string]string{
		"stages:\n- {steps: 5}\n- {entropy: 1}":                "r.yaml:3: stages.1: a stage needs its budget",
		"stages:\n- {steps: 5, time: 1m}":                      "r.yaml:2: stages.0.time: a stage cannot have this key",
		"stages:\n- steps: 5\n  lambda: 2":                     "r.yaml:3: stages.0.lambda: 2 is out of range",
		"stages:\n- steps: 5\n  lamda: 1":                      `r.yaml:3: unknown key "lamda"`,
		"stages:\n- {steps: 5}\n- {steps: 5, circuits: monza}": `r.yaml:3: stages.1: unknown heat circuit "monza"`,
		"steps: 5\nstages:\n- {steps: 5}":                      "r.yaml:1: steps: the stages have the budgets",
		"optimiser: sgd":                                       `r.yaml:1: optimiser: "sgd" is not one`,
		"score: {circuits: [monza]}":                           `r.yaml:1: score: unknown heat circuit "monza"`,
	} {
		_, err := LoadRecipe(write(t, t.TempDir(), "r.yaml", text), "")
		want.Error(t, err, cause)
	}
}

func TestAGrownNetworkPlaysAsItsDriverDid(t *testing.T) {
	r, first := small("heat"), t.TempDir()
	r.Steps = 4096
	run(t, r, Options{Dir: first})
	logits := func(dir string) (all []float32) {
		c := want.Must(checkpoint.Load(dir))
		series := want.Must(c.Fit(want.Must(env.Open(env.Spec{}))))
		race, player := series.Catalog().NewRaces(1)[0], trained.NewPlayer(series, c.Weights)
		want.NoError(t, race.Reset(series.Setup(1, 0)))
		for rng := engine.RNG(1); len(all) < 300; {
			advice := want.Must(player.Advise(race.View(race.Seat())))
			all = append(slices.Concat(all, advice.Logits), advice.Value)
			want.NoError(t, race.Step(advice.Legal[rng.IntN(len(advice.Legal))]))
		}
		return all
	}
	before := logits(first)
	r.From, r.Steps, r.LearningRate, r.FinalLearningRate = first, 1, 1e-9, 0
	for _, grown := range []struct {
		hidden []int
		blocks int
	}{{[]int{48, 64}, 1}, {[]int{80, 64, 64}, 2}} {
		r.Hidden, r.Blocks = grown.hidden, grown.blocks
		r.From = filepath.Dir(run(t, r, Options{Dir: t.TempDir()}).Checkpoint)
		shape := want.Must(checkpoint.Load(r.From)).Weights.Shape
		want.Equal(t, "the shape", []any{shape.Hidden, shape.Blocks}, []any{grown.hidden, grown.blocks})
		for i, logit := range logits(r.From) {
			if math.Abs(float64(logit-before[i])) > 1e-3 {
				t.Fatalf("%v: output %d was %g, and is %g", grown, i, before[i], logit)
			}
		}
	}
	r.Hidden = []int{80, 64, 128}
	_, err := Run(t.Context(), r, Options{Dir: t.TempDir()})
	want.Error(t, err, "its residual blocks are 64 wide")
}

func TestARefinedTagStartsAsItsPlainOne(t *testing.T) {
	plain, fine := &encoding.Spec{Features: make([]encoding.Feature, 1)}, &encoding.Spec{Features: make([]encoding.Feature, 1)}
	plain.Columns[1].Values, fine.Columns[1].Values = []string{"slow", "fast"}, []string{"new", "fast; wet", "fast", "slow", "new; wet"}
	w := nn.NewWeights(nn.ShapeFor(plain, []int{2}))
	copy(w.Head.Matrix[len(w.Head.Matrix)-4:], []float32{1, 2, 3, 4})
	copy(w.Head.Bias[len(w.Head.Bias)-2:], []float32{5, 6})
	head := want.Must(w.Translated(plain, fine)).Head
	want.Equal(t, "the tags' weights", head.Matrix[len(head.Matrix)-10:], []float32{0, 0, 3, 4, 3, 4, 1, 2, 0, 0})
	want.Equal(t, "their biases", head.Bias[len(head.Bias)-5:], []float32{0, 6, 6, 5, 0})
}

func TestAStageThatCalibratesLearnsOnlyTheChanceOfWinning(t *testing.T) {
	dir, r := t.TempDir(), small("heat")
	r.Steps, r.Cars, r.ReviveEvery, r.Explore = 0, []int{6}, 1, 0.3
	r.Stages = []Stage{{"steps": 1024, "win_weight": 0}, {"steps": 40_000, "calibrate": true, "win_weight": 1, "rollout": 4096}}
	run(t, r, Options{Dir: dir})
	before, series, err := trained.Load(want.Must(env.Open(r.Spec)), filepath.Join(dir, "stage-1"))
	want.NoError(t, err)
	race := series.Catalog().NewRaces(1)[0]
	want.NoError(t, race.Reset(series.Setup(1, 0)))
	adviceOf := func(c *checkpoint.Checkpoint) trained.Advice {
		return want.Must(trained.NewPlayer(series, c.Weights).Advise(race.View(race.Seat())))
	}
	was, is := adviceOf(before), adviceOf(want.Must(checkpoint.Load(dir)))
	for i, logit := range was.Logits {
		want.Below(t, "the change in a logit", math.Abs(float64(is.Logits[i]-logit)), 1e-5)
	}
	want.Below(t, "the change in the value", math.Abs(float64(is.Value-was.Value)), 1e-5)
	want.Above(t, "the chance of winning before", was.Win, 0.4)
	want.Below(t, "its distance after from an even share", math.Abs(float64(is.Win)-1./6), 0.12)
	want.Equal(t, "the rollout for fine-tuning", want.Must(FineTuning(dir, env.Spec{})).Rollout, r.Rollout)
}
