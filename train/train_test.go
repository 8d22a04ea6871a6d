package train

import (
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// small is a recipe of twelve quick updates.
func small(game string) Recipe {
	r := want.Must(DefaultRecipe(game))
	r.Hidden, r.Races, r.Rollout, r.Minibatch, r.Steps, r.Threads, r.Laps = []int{32}, 4, 1024, 256, 12*1024, 2, 1
	r.Encoding, r.SkipSure = "", 0 // The plainest is the quickest, and each update then has as many steps.
	r.Score = Scoring{Every: 1, Against: []string{"random", Alone}, Races: 2}
	return r
}

func run(t *testing.T, r Recipe, o Options) Result {
	t.Helper()
	result, err := Run(t.Context(), r, o)
	want.NoError(t, err)
	return result
}

// stopAfter ends a run as Ctrl-C does, once it has made so many more updates.
func stopAfter(t *testing.T, updates int, r Recipe, o Options) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.Progress = func(Progress) {
		if updates--; updates == 0 {
			stop()
		}
	}
	result, err := Run(ctx, r, o)
	want.NoError(t, err)
	want.Equal(t, "finished", result.Finished, false)
}

func read(dir, name string) string { return string(want.Must(os.ReadFile(filepath.Join(dir, name)))) }

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	want.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	return filepath.Join(dir, name)
}

func metricRows(dir string) [][]string {
	return want.Must(csv.NewReader(strings.NewReader(read(dir, metricsFile))).ReadAll())
}

// learning returns the metrics without the clock and the scores.
func learning(dir string) (rows [][]string) {
	for _, row := range metricRows(dir) {
		rows = append(rows, slices.Concat(row[:2], row[3:14]))
	}
	return rows
}

func TestARunStoredWithoutAPrecisionGoesOnInFloat32(t *testing.T) {
	fresh, exact, stored, r := t.TempDir(), t.TempDir(), t.TempDir(), small("heat")
	inFloat32 := r
	inFloat32.Precision = float32Name
	run(t, r, Options{Dir: fresh})
	run(t, inFloat32, Options{Dir: exact})
	stopAfter(t, 3, inFloat32, Options{Dir: stored})
	before, after, found := strings.Cut(read(stored, RecipeFile), "precision: float32\n")
	want.Equal(t, "the recipe has its precision", found, true)
	write(t, stored, RecipeFile, before+after)
	run(t, r, Options{Dir: stored, Resume: true})

	weights := func(dir string) []float32 { return want.Must(checkpoint.Load(dir)).Weights.All }
	want.Equal(t, "the resumed run's weights", weights(stored), weights(exact))
	hasBF16 := simd.Training() == simd.BF16
	want.Equal(t, "a new run is in bfloat16", want.Must(StoredRecipe(fresh)).Precision == bfloat16Name, hasBF16)
	want.Equal(t, "and so differs", !slices.Equal(weights(fresh), weights(exact)), hasBF16)
}

func TestAStoppedRunEndsLikeOneThatWasNot(t *testing.T) {
	for _, game := range env.Games() {
		whole, parts, r := t.TempDir(), t.TempDir(), small(game.Name())
		run(t, r, Options{Dir: whole})
		stopAfter(t, 3, r, Options{Dir: parts})
		stopAfter(t, 4, r, Options{Dir: parts, Resume: true})
		result := run(t, want.Must(LoadRecipe(filepath.Join(parts, RecipeFile), "")), Options{Dir: parts, Resume: true})

		want.Equal(t, "steps and finished", []any{result.Steps, result.Finished}, []any{r.Steps, true})
		want.Equal(t, game.Name()+": the checkpoints are the same", read(parts, latestFile), read(whole, latestFile))
		want.Equal(t, "metrics", learning(parts), learning(whole))
	}
}

func TestARunThatSkipsExploresSmoothsAndRevivesResumesExactly(t *testing.T) {
	whole, parts, r := t.TempDir(), t.TempDir(), want.Must(FineTuning("champion", env.Spec{Game: "heat"}))
	r.Circuits, r.Races, r.Rollout, r.Minibatch, r.Steps, r.Threads, r.SkipSure = []string{"usa"}, 4, 256, 128, 6144, 2, 0.9
	r.Score, r.Explore, r.TagSmoothing, r.ReviveEvery = Scoring{Every: 1}, 0.1, 0.8, 2
	want.Below(t, "the steps past the budget", run(t, r, Options{Dir: whole}).Steps-r.Steps, 32)
	stopAfter(t, 3, r, Options{Dir: parts})
	run(t, r, Options{Dir: parts, Resume: true})
	want.Equal(t, "the checkpoints are the same", read(parts, latestFile), read(whole, latestFile))
	want.Below(t, "the updates, of 24 without skipping", len(metricRows(whole))-1, 16)
}

func TestAKillAtAnyPointOfASaveLosesNothing(t *testing.T) {
	r, whole, early, late := small("heat"), t.TempDir(), t.TempDir(), t.TempDir()
	run(t, r, Options{Dir: whole})
	stopAfter(t, 3, r, Options{Dir: early})
	want.NoError(t, os.CopyFS(late, os.DirFS(early)))
	stopAfter(t, 4, r, Options{Dir: late, Resume: true})
	// A save writes these in turn. The kill comes in the middle of each.
	order := []string{metricsFile, latestFile, bestFile, stateFile}
	for i, cut := range order {
		dir := filepath.Join(t.TempDir(), "run")
		want.NoError(t, os.CopyFS(dir, os.DirFS(early)))
		for _, name := range order[:i] {
			write(t, dir, name, read(late, name))
		}
		text, partial := read(late, cut), "."+cut+".123.partial"
		if cut == metricsFile {
			partial = cut
		}
		write(t, dir, partial, text[:len(text)-20])

		want.Must(checkpoint.Load(dir))
		run(t, r, Options{Dir: dir, Resume: true})
		want.Equal(t, "the checkpoint after a kill in "+cut, read(dir, latestFile), read(whole, latestFile))
		want.Equal(t, "metrics", learning(dir), learning(whole))
		want.Equal(t, "leftovers", want.Must(filepath.Glob(filepath.Join(dir, ".*.partial"))), []string{})
	}
}

func TestSeedsDecideTheWeights(t *testing.T) {
	weights := func(seed uint64) []float32 {
		r := small("heat")
		r.Seed, r.Steps = seed, 2048
		return want.Must(checkpoint.Load(run(t, r, Options{Dir: t.TempDir()}).Checkpoint)).Weights.All
	}
	want.Equal(t, "alike for one seed, and for two", []bool{slices.Equal(weights(1), weights(1)), slices.Equal(weights(1), weights(2))}, []bool{true, false})
}

func TestResuming(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	first := run(t, r, Options{Dir: dir, Resume: true}) // nothing was saved, so it starts
	files := func() string {
		return read(dir, latestFile) + read(dir, stateFile) + read(dir, metricsFile) + read(dir, RecipeFile)
	}
	before := files()
	want.Equal(t, "a finished run, resumed", run(t, r, Options{Dir: dir, Resume: true}), first)
	want.Equal(t, "its files are unchanged", files(), before)

	changed := r
	changed.Laps = 2
	_, err := Run(t.Context(), changed, Options{Dir: dir, Resume: true})
	want.Error(t, err, "its laps was 1, and is now 2")
	want.BadInput(t, "bad input, and nothing lost", err)
	want.Equal(t, "bad input, and nothing lost", files(), before)

	r.Steps, r.Threads = 2*r.Steps, 1
	want.Equal(t, "steps with a raised budget, on fewer threads", run(t, r, Options{Dir: dir, Resume: true}).Steps, r.Steps)
	for i, row := range metricRows(dir)[1:] {
		want.Equal(t, "update and steps", row[:2], []int{i + 1, 1024 * (i + 1)})
	}

	write(t, dir, stateFile, read(dir, stateFile)[:5000])
	_, err = Run(t.Context(), r, Options{Dir: dir, Resume: true})
	want.Error(t, err, stateFile, "cut short")
	want.NoError(t, os.Remove(filepath.Join(dir, stateFile)))
	_, err = Run(t.Context(), r, Options{Dir: dir, Resume: true})
	want.Error(t, err, "has a checkpoint but no")
}

func TestAResumedRunCannotTurnOnWhatWasOff(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	r.Steps, r.SkipSure, r.TagSmoothing = 1024, 0, 0
	run(t, r, Options{Dir: dir})
	for key, change := range map[string]func(*Recipe){
		"tag_smoothing": func(r *Recipe) { r.TagSmoothing = 0.5 },
		"skip_sure":     func(r *Recipe) { r.SkipSure = 0.5 },
		"explore":       func(r *Recipe) { r.Explore = 0.2 },
		"revive_every":  func(r *Recipe) { r.ReviveEvery = 50 },
	} {
		changed := r
		change(&changed)
		_, err := Run(t.Context(), changed, Options{Dir: dir, Resume: true})
		want.Error(t, err, "its "+key+" was not set, and is now")
	}
	r.Steps, r.Weather = 2048, []bool{false}
	want.Equal(t, "steps with a module said to be off, as it was", run(t, r, Options{Dir: dir, Resume: true}).Steps, r.Steps)
}

func TestAFolderIsNeverTakenOver(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	r.Steps = 2048
	write(t, dir, "notes.txt", "mine")
	for _, o := range []Options{{Dir: dir}, {Dir: dir, Resume: true}} {
		_, err := Run(t.Context(), r, o)
		want.Error(t, err, "not empty", "--force")
	}
	run(t, r, Options{Dir: dir, Force: true, Progress: func(Progress) {
		_, err := Run(t.Context(), r, Options{Dir: dir, Resume: true})
		want.Error(t, err, "in use by another trainer")
	}})
	_, err := Run(t.Context(), r, Options{Dir: dir})
	want.Error(t, err, "holds a run already")
	r.Seed++
	run(t, r, Options{Dir: dir, Force: true})
	want.Equal(t, "rows after --force, and the user's file", []any{len(metricRows(dir)), read(dir, "notes.txt")}, []any{3, "mine"})
}

func TestARunKeepsTheUsersFiles(t *testing.T) {
	for _, game := range []string{"heat", "formula"} {
		r, home, dir := small(game), t.TempDir(), t.TempDir()
		r.Circuits = []string{write(t, home, "track.yaml", read("../env/testdata", "tiny-"+game+".yaml"))}
		r.Rules = []string{write(t, home, "house.yaml", read("../env/testdata", "house-"+game+".yaml")), "published"}
		stopAfter(t, 2, r, Options{Dir: dir})
		want.NoError(t, os.RemoveAll(home))
		moved := filepath.Join(t.TempDir(), "moved")
		want.NoError(t, os.Rename(dir, moved))
		want.Equal(t, "finished", run(t, want.Must(LoadRecipe(filepath.Join(moved, RecipeFile), "")), Options{Dir: moved, Resume: true}).Finished, true)
	}
}

func TestMetricsHoldPeriodicScores(t *testing.T) {
	dir := t.TempDir()
	run(t, small("formula"), Options{Dir: dir})
	rows := metricRows(dir)
	want.Equal(t, "score columns", rows[0][14:], []string{"win_rate_random", "rounds_random", "rounds_alone"})
	want.NotIn(t, "empty cells among the last scores", rows[len(rows)-1][14:], "")
	want.Equal(t, "the best checkpoint's game", want.Must(checkpoint.Load(filepath.Join(dir, bestFile))).Game, "formula")
}

func TestNaNStopsTheRun(t *testing.T) {
	r := small("heat")
	tr := want.Must(newTrainer(&r, want.Must(env.Open(r.Spec)), nil))
	defer tr.close()
	want.Must(tr.update(0))
	average := tr.average.Clone()
	tr.workers[1].rollout.Decisions[0].Reward = float32(math.NaN())
	_, err := tr.update(0.1)
	want.Error(t, err, "update 2", "not finite")
	want.Is(t, "the cause is kept, and so are the weights", err, nn.ErrNotFinite)
	want.Equal(t, "the cause is kept, and so are the weights", tr.average.All, average.All)
}

// The full targets are for scripts/strength; this only sees that learning happens at all.
func TestAShortRunLearnsToRace(t *testing.T) {
	for game, least := range map[string]float64{"heat": 0.6, "formula": 0.6} {
		r := want.Must(DefaultRecipe(game))
		r.Hidden, r.Races, r.Rollout, r.Steps, r.Threads, r.LearningRate = []int{64}, 32, 2048, 100_000, 2, 0.004
		r.Score = Scoring{Every: Duration(math.MaxInt64), FinalAgainst: []string{"cautious"}, FinalRaces: 120}
		if score := run(t, r, Options{Dir: t.TempDir()}).Scores[0]; score.WinRate < least {
			t.Errorf("%s: %+v, want at least %v", game, score, least)
		}
	}
}

func TestMeasureReportsEveryRate(t *testing.T) {
	r := small("heat")
	r.Time, r.Minibatch = 1, 32
	s := want.Must(Measure(t.Context(), r, nil))
	rates := []float64{s.Engine, s.CarTurns, s.Env, s.Train, s.OneThread.Engine, s.OneThread.Env, s.OneThread.Train, s.Learner, s.Stock, s.PlainStock}
	want.Above(t, fmt.Sprint("all above 0 in ", rates), slices.Min(rates), 0)
	want.Above(t, "a turn of Heat takes 2 to 4 steps", s.Engine, 2*s.CarTurns)
	want.Below(t, "a turn of Heat takes 2 to 4 steps", s.Engine, 4*s.CarTurns)
}

func TestSizesGrowWithTheThreadsAndStayOnAResume(t *testing.T) {
	r, dir := small("heat"), t.TempDir()
	r.Races, r.Rollout, r.Minibatch = 0, 0, 0
	sizes := func(r Recipe) []int { return []int{r.Races, r.Rollout, r.Minibatch} }
	for threads, expected := range map[int][]int{1: {64, 4096, 1024}, 8: {256, 16384, 4096}, 64: {512, 32768, 8192}} {
		r.Threads = threads
		want.Equal(t, fmt.Sprint("on ", threads), sizes(r.sized()), expected)
	}
	r.Threads, r.Steps = 1, 1
	run(t, r, Options{Dir: dir})
	r.Threads, r.Steps = 3, 4097
	run(t, r, Options{Dir: dir, Resume: true})
	want.Equal(t, "resumed on more", sizes(want.Must(StoredRecipe(dir))), []int{64, 4096, 1024})
}
