package train

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// stopWhile runs a recipe until it says that it is busy with some work.
func stopWhile(t *testing.T, work string, r Recipe, o Options) Result {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.Busy = func(_ Progress, what string, _ float64) {
		if what == work {
			stop()
		}
	}
	result, err := Run(ctx, r, o)
	want.NoError(t, err)
	return result
}

func TestAStopAbandonsALongUpdateAndKeepsTheStateBeforeIt(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	r.Hidden, r.Rollout, r.Epochs, r.Steps = []int{256, 256}, 1<<13, 100, 1<<20 // an update of 800,000 samples
	result := stopWhile(t, "learning from a rollout", r, Options{Dir: dir})
	want.Equal(t, "steps, speed and finished", []any{result.Steps, result.StepsPerSecond, result.Finished}, []any{0, 0, false})

	r.Threads = r.workers()
	fresh := want.Must(newTrainer(&r, want.Must(env.Open(r.Spec)), nil))
	defer fresh.close()
	_, saved, err := readState(filepath.Join(dir, stateFile))
	want.NoError(t, err)
	start := want.Must(fresh.state())
	for name, tensor := range start.file.Tensors {
		want.Equal(t, name, saved.Tensors[name], tensor)
	}
	for name, races := range start.file.Bytes {
		want.Equal(t, name, string(saved.Bytes[name]), string(races))
	}
	want.Equal(t, "the checkpoint", want.Must(checkpoint.Load(dir)).Weights.All, start.policy.All)
}

func TestAStateOutlivesTheUpdateAfterIt(t *testing.T) {
	r := small("heat")
	tr := want.Must(newTrainer(&r, want.Must(env.Open(r.Spec)), nil))
	defer tr.close()
	want.Must(tr.update(0))
	kept := want.Must(tr.state())
	describe := func() []any {
		return []any{digest(want.Must(kept.file.Encode())), digest(want.Must(json.Marshal(kept.run))), slices.Clone(kept.policy.All)}
	}
	before := describe()
	want.Must(tr.update(0))
	want.Equal(t, "the state", describe(), before)
}

func TestEveryWorkerLeavesAStoppedUpdateAtTheSameStep(t *testing.T) {
	for work, steps := range map[string]int{"collecting a rollout": 0, "learning from a rollout": 3} {
		ctx, stop := context.WithCancel(t.Context())
		ctx = progress.With(ctx, func(what string, share float64) {
			if what == work && share >= 0.5 {
				stop()
			}
		})
		r := small("heat")
		tr := want.Must(newTrainer(&r, want.Must(env.Open(r.Spec)).WithContext(ctx), nil))
		_, err := tr.update(0)
		want.Error(t, err, context.Canceled.Error())
		want.Equal(t, work+": steps of the optimiser", tr.optimiser.Steps, steps)
		tr.close()
		stop()
	}
}

func TestAStopEndsScoringAndSaves(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	r.Score = Scoring{Every: 1, Against: []string{"racer"}, Races: 1_000_000, FinalAgainst: []string{"cautious"}, FinalRaces: 1_000_000}
	result := stopWhile(t, "scoring against racer", r, Options{Dir: dir})
	want.Equal(t, "steps in the result and in the checkpoint", []int64{result.Steps, want.Must(checkpoint.Load(dir)).Steps}, []int{1024, 1024})

	r.Steps = 1024
	result = stopWhile(t, "scoring against cautious", r, Options{Dir: dir, Resume: true})
	want.Equal(t, "finished, and the scores", []any{result.Finished, len(result.Scores)}, []any{true, 0})
}

func TestAStopInSetUpChangesNothing(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	write(t, dir, latestFile, "an older run")
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := Run(ctx, r, Options{Dir: dir, Force: true}); !errors.Is(err, context.Canceled) {
		t.Errorf("Run gave %v", err)
	}
	want.Equal(t, "the files, and the checkpoint", []any{len(want.Must(os.ReadDir(dir))), read(dir, latestFile)}, []any{1, "an older run"})
	if _, err := Measure(ctx, r, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Measure gave %v", err)
	}
}
