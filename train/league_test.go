package train

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestALeagueResumesBitForBitWithoutItsOutsideFiles(t *testing.T) {
	exploiter, whole, parts, r := t.TempDir(), t.TempDir(), t.TempDir(), small("heat")
	r.Steps = 2048
	run(t, r, Options{Dir: exploiter})

	r.Steps, r.Races, r.PastEvery, r.From = 10*1024, 12, 2, exploiter
	r.League = []Field{
		{Share: 2}, {Against: []string{Past}, Seats: 2},
		{Against: []string{"legend+1", "random", exploiter}, Circuits: []string{"random:1-5"}, Cars: []int{2, 6}},
	}
	run(t, r, Options{Dir: whole})
	stopAfter(t, 5, r, Options{Dir: parts})
	want.NoError(t, os.RemoveAll(exploiter))
	stored := want.Must(LoadRecipe(filepath.Join(parts, RecipeFile), ""))
	run(t, stored, Options{Dir: parts, Resume: true})
	want.Equal(t, "the same weights", want.Must(checkpoint.Load(parts)).Weights.All, want.Must(checkpoint.Load(whole)).Weights.All)

	stored.League[1].Seats, stored.Steps = 3, 20*1024
	_, err := Run(t.Context(), stored, Options{Dir: parts, Resume: true})
	want.Error(t, err, "its league was")
}

func TestALeagueSharesItsRowsAndRenewsItsPastSelves(t *testing.T) {
	r := small("heat")
	r.Threads, r.Races, r.PastEvery = 1, 18, 2
	r.League = []Field{{Share: 3}, {Against: []string{Past}, Seats: 2}}
	tr := want.Must(newTrainer(&r, want.Must(env.Open(r.Spec)), nil))
	defer tr.close()
	w := tr.workers[0]
	want.Equal(t, "rows", []int{w.groups[0].end, w.groups[1].end}, []int{13, 18})

	first := slices.Clone(tr.league.past[1].All)
	for range 2 {
		want.Equal(t, "the snapshot is the first", tr.league.past[1].All, first)
		want.Must(tr.update(0))
		for _, seat := range w.out.Seats[13:] {
			want.Below(t, "the policy decides only for its own seats", seat, 2)
		}
	}
	want.Equal(t, "the snapshot is the policy", tr.league.past[1].All, tr.policy().All)
}

func TestFieldsWithAndWithoutModulesShareARun(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	r.Steps, r.Encoding, r.League = 4096, "heat-modules-v1", []Field{{}, {Garage: []string{"mixed"}, Weather: []bool{true}, Cars: []int{3}}}
	stopAfter(t, 2, r, Options{Dir: dir})
	run(t, r, Options{Dir: dir, Resume: true})
	record := want.Must(checkpoint.Load(dir)).TrainedOn
	want.Equal(t, "the cars that it met", record.Figures["cars"].String(), "3 to 6")
	want.Equal(t, "what is new in a race with modules", want.Must(record.Outside(want.Must(env.Open(env.Spec{Garage: []string{"mixed"}})))), []string{})
}

func TestFineTuningStartsFromTheDriver(t *testing.T) {
	r, first := small("formula"), t.TempDir()
	r.Hidden, r.Steps, r.Reward.Round = []int{24, 16}, 4096, -0.3
	run(t, r, Options{Dir: first})

	tuning := want.Must(FineTuning(first, env.Spec{}))
	want.Equal(t, "game, layers, reward and entropy", []any{tuning.Game, tuning.Hidden, tuning.Reward.Round, tuning.Entropy}, []any{"formula", r.Hidden, -0.3, r.FinalEntropy})
	tuning.Circuits, tuning.Steps, tuning.LearningRate, tuning.FinalLearningRate, tuning.Score = []string{"oval"}, 1, 1e-9, 0, r.Score
	before, after := want.Must(checkpoint.Load(first)).Weights.All, want.Must(checkpoint.Load(run(t, tuning, Options{Dir: t.TempDir()}).Checkpoint)).Weights.All
	for i := range before {
		if gap := before[i] - after[i]; gap > 1e-4 || gap < -1e-4 {
			t.Fatalf("weight %d was %g, and is %g after learning nothing", i, before[i], after[i])
		}
	}
}

func TestARunGoesOnInAnEncodingThatExtendsItsDrivers(t *testing.T) {
	r, first, second := small("formula"), t.TempDir(), t.TempDir()
	r.Steps = 4096
	run(t, r, Options{Dir: first})
	r.From, r.Encoding, r.Steps, r.LearningRate, r.FinalLearningRate = first, "formula-planned-v1", 1, 1e-9, 0
	run(t, r, Options{Dir: second})

	before, after := want.Must(checkpoint.Load(first)), want.Must(checkpoint.Load(second))
	old, wide := before.Weights.Hidden[0], after.Weights.Hidden[0]
	want.Equal(t, "the encoding and its further inputs", []any{after.Encoding, wide.Inputs - old.Inputs}, []any{r.Encoding, 4})
	for i, weight := range slices.Concat(old.Matrix, make([]float32, 4*old.Outputs)) {
		if gap := weight - wide.Matrix[i]; gap > 1e-4 || gap < -1e-4 {
			t.Fatalf("weight %d should be %g, and is %g", i, weight, wide.Matrix[i])
		}
	}

	r.From, r.Encoding = second, "formula-v1"
	_, err := Run(t.Context(), r, Options{Dir: t.TempDir()})
	want.Error(t, err, "the encoding formula-v1 does not extend that")
}

func TestABadLeagueIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"league:\n- {against: racer, seats: 9}":    "mine.yaml:2: league.0.seats: 9 is out of range",
		"league:\n- {against: racer, share: 0}":    "mine.yaml:2: league.0.share: cannot be 0",
		"league:\n- {share: 2}\n- {against: racr}": `mine.yaml:3: league.1: unknown driver "racr"`,
		"from: nowhere.safetensors":                "mine.yaml:1: from: nowhere.safetensors",
	} {
		_, err := LoadRecipe(write(t, t.TempDir(), "mine.yaml", text), "")
		want.Error(t, err, cause)
	}
}
