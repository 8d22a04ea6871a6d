// Package train teaches a policy to race by self-play, with masked PPO.
//
// A [Recipe] decides a run, and [Run] carries it out in a run folder, from which
// it can go on after any kind of stop. With a budget in steps, the same recipe,
// thread count and kind of CPU give the same weights, stopped or not.
package train

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/pitwall-rl/pitwall/internal/games/memo"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/nn/coverage"
	"github.com/pitwall-rl/pitwall/internal/parallel/memory"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
)

// Options say where and how a recipe runs.
type Options struct {
	// Dir is the run folder. It must be new or empty, unless Resume or Force is set.
	Dir string
	// Resume goes on with the run in Dir, or starts it if nothing was saved. The
	// recipe may differ from the saved one only in its budget, threads and scoring.
	Resume bool
	// Force replaces the run in Dir.
	Force bool
	// Lint refuses races with a setting that can have no effect; see [env.Series.Lint].
	Lint bool
	// Inputs are files that the recipe was read from. Like those that it names, they are never removed
	// or changed: a new run in a folder where that would happen is refused, even with Force.
	Inputs []string
	// Progress, if set, is called after each update.
	Progress func(Progress)
	// Busy, if set, is called several times a second during set-up, scoring and a long update, with
	// a phrase for that work and the share of it that is done. It is called on Run's goroutine.
	Busy func(run Progress, what string, share float64)

	hasStages bool
}

// Progress is how far a run has come, over all its resumes.
type Progress struct {
	Steps   int64
	Seconds float64
	Spent   float64   // the share of the budget, from 0 to 1
	Scores  []Verdict // the latest
	Stage   int       // counted from 1; 0 for a recipe without stages
}

// A Result is where a run stands when [Run] returns.
type Result struct {
	Steps          int64   `json:"steps"`
	Seconds        float64 `json:"seconds"`
	StepsPerSecond float64 `json:"steps_per_second"`
	Checkpoint     string  `json:"checkpoint"` // the path of the latest
	// Finished is false for a run that was stopped before its budget was spent.
	Finished bool `json:"finished"`
	// Scores are those of the recipe's final matches, for a run that has finished.
	Scores []Verdict `json:"scores"`
	// Warnings tell of the forfeits of the recipe's own Drivers.
	Warnings []string `json:"warnings,omitempty"`
}

// A session is one call of [Run].
type session struct {
	*trainer
	record
	options   Options
	folder    *folder
	metrics   *metricsLog
	judge     *judge
	copies    *copies
	trainedOn *coverage.Record
	// whole is the run of which this is one stage, or nil.
	whole *stagedRun
	// What a resumed run may not change: keys of the recipe, and the digests of the copies.
	fixed   map[string]json.RawMessage
	digests map[string]string
	// savedUpdates is the count of updates in the folder's state.
	savedUpdates int64

	// progress is as of the last whole update. The trainer's own counts may be those of one that was abandoned.
	progress Progress
	activity progress.Latest
	// working counts the goroutines that use the trainer, and halt makes them give up.
	working sync.WaitGroup
	halt    context.CancelFunc
}

// Run trains until the budget is spent or the context ends, and saves in either case. If the
// context ends during set-up, it returns the context's error and has changed no file.
func Run(ctx context.Context, recipe Recipe, options Options) (result Result, err error) {
	if err := recipe.Validate(); err != nil {
		return Result{}, input.Bad(err)
	}
	if options.Dir == "" || options.Resume && options.Force {
		return Result{}, input.Errorf("a run needs a folder, and can resume or replace what is there but not both")
	}
	ctx = memo.Revisiting(ctx)
	closeDrivers := recipe.trackDrivers()
	defer func() { result.Warnings = closeDrivers() }()
	if len(recipe.Stages) > 0 {
		return runStages(ctx, recipe, options)
	}
	return (&session{options: options}).run(ctx, recipe)
}

func (s *session) run(ctx context.Context, recipe Recipe) (result Result, err error) {
	options := s.options
	ctx = progress.With(ctx, s.activity.Set)
	// The trainer has a context of its own, so that a short update can end before the run stops.
	training, halt := context.WithCancel(context.WithoutCancel(ctx))
	s.halt = halt
	defer s.release()

	s.activity.Set("setting up", 0)
	if err := s.await(ctx, func() error { return s.prepare(training, &recipe) }); err != nil {
		return Result{}, err
	}
	files, err := s.copies.contents()
	if err != nil {
		return Result{}, err
	}
	if s.folder, err = openFolder(options, files, slices.Concat(options.Inputs, s.copies.sources())); err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, s.folder.close()) }()
	if options.Resume && safefile.Exists(s.folder.path(stateFile)) {
		s.activity.Set("reading the saved run", 0)
		if err := s.await(ctx, s.restore); err != nil {
			return Result{}, err
		}
	}
	if s.noteProgress(); s.progress.Spent < 1 {
		if err := s.train(ctx); err != nil {
			return Result{}, s.explain(err)
		}
	}
	return s.conclude(ctx)
}

// prepare reads and checks all that a recipe names, and writes nothing.
func (s *session) prepare(ctx context.Context, recipe *Recipe) error {
	if stored, err := StoredRecipe(s.options.Dir); err == nil && s.options.Resume { // a run keeps its sizes on any threads
		recipe.Races, recipe.Rollout, recipe.Minibatch = cmp.Or(recipe.Races, stored.Races), cmp.Or(recipe.Rollout, stored.Rollout), cmp.Or(recipe.Minibatch, stored.Minibatch)
		recipe.Precision = cmp.Or(recipe.Precision, stored.Precision, float32Name)
	}
	*recipe = recipe.sized()
	recipe.Precision = recipe.precision()
	series, start, err := recipe.open(ctx)
	if err != nil {
		return err
	}
	if s.options.Lint {
		if err := series.Lint(); err != nil {
			return err
		}
	}
	spec := series.Spec()
	recipe.Game, recipe.Circuits, recipe.Rules, recipe.Cars, recipe.Threads = spec.Game, spec.Circuits, spec.Rules, spec.Cars, recipe.workers()
	if err := runFootprint(recipe, series).fit(memory.Tightest()); err != nil {
		return err
	}
	if s.judge, err = newJudge(recipe, series); err != nil && s.options.Resume {
		return fmt.Errorf("%w; if it has moved, give that list again with --set", err)
	} else if err != nil {
		return err
	}
	if start == nil {
		start = new(checkpoint.Checkpoint)
	}
	if s.trainer, err = newTrainer(recipe, series, start.Weights); err != nil {
		return err
	}
	if s.trainedOn, err = s.league.coverage(start.TrainedOn); err != nil {
		return err
	}
	if s.copies, err = copiesOf(recipe, series); err != nil {
		return err
	}
	s.judge.noteCopies(s.copies.recipe.Score)
	s.digests = s.copies.digests()
	s.fixed, err = s.fixedKeys()
	return err
}

// await does work that uses the trainer. If the context ends first the work is abandoned, and the trainer with it.
func (s *session) await(ctx context.Context, work func() error) error {
	s.working.Add(1)
	_, err := progress.Await(ctx, s.tellActivity, func() (struct{}, error) {
		defer s.working.Done()
		return struct{}{}, work()
	})
	if err = cmp.Or(ctx.Err(), err); err != nil {
		s.halt()
	}
	return err
}

func (s *session) tellActivity() {
	if what, share := s.activity.Get(); s.options.Busy != nil {
		s.options.Busy(s.progress, what, share)
	}
}

// release closes the trainer, once any abandoned work has let go of it.
func (s *session) release() {
	s.halt()
	go func() {
		if s.working.Wait(); s.trainer != nil {
			s.close()
		}
	}()
}

// explain adds to a failure what is left of the run.
func (s *session) explain(err error) error {
	if safefile.Exists(s.folder.path(stateFile)) {
		return fmt.Errorf("%w; %s keeps the run as it was last saved", err, s.folder.dir)
	}
	return err
}

func (s *session) noteProgress() {
	spent := s.Seconds / time.Duration(s.recipe.Time).Seconds()
	if s.recipe.Steps > 0 {
		spent = float64(s.steps) / float64(s.recipe.Steps)
	}
	s.progress.Steps, s.progress.Seconds, s.progress.Spent = s.steps, s.Seconds, min(1, spent)
}

// begin makes the first changes to the folder, now that all has been read and checked.
func (s *session) begin(now *state) (err error) {
	if s.whole != nil {
		if err := s.whole.begin(); err != nil {
			return err
		}
	}
	if err := s.folder.tidy(s.options.Force); err != nil {
		return err
	}
	if err := s.folder.write(s.copies); err != nil {
		return err
	}
	if s.savedUpdates = s.updates; s.updates == 0 {
		if err := s.saveState(now); err != nil {
			return err
		}
	}
	s.metrics, err = openMetrics(s.folder, s.record, s.steps, namesOf(s.judge.periodic))
	return err
}

// longUpdate is the most that a stop waits for an update to end. After one that took longer,
// the state is copied before the next, so that a stop can abandon that and save the copy.
const longUpdate = 400 * time.Millisecond

func (s *session) train(ctx context.Context) (err error) {
	fallback, err := s.state()
	if err != nil {
		return err
	}
	if err := s.begin(fallback); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.metrics.close()) }()

	began, before, lastSave := time.Now(), s.Seconds, time.Now()
	for stopping := false; !stopping; {
		var seen tally
		spent, started := s.progress.Spent, time.Now()
		update := func() (err error) {
			seen, err = s.update(spent)
			return err
		}
		if fallback == nil {
			err = update()
		} else if err = s.await(ctx, update); err != nil && ctx.Err() != nil {
			if fallback.run.Updates == s.savedUpdates && safefile.Exists(s.folder.path(latestFile)) {
				return nil // it is on the disk already
			}
			return s.save(fallback, nil)
		}
		if err != nil {
			return err
		}
		wasLong := time.Since(started) > longUpdate
		s.Seconds = before + time.Since(began).Seconds()
		s.noteProgress()
		stopping = s.progress.Spent >= 1 || ctx.Err() != nil

		var scores []Verdict
		due := stopping || time.Since(lastSave) >= time.Duration(s.recipe.Score.Every)
		if due {
			if scores, err = s.score(ctx, s.judge.score); err != nil {
				return err
			}
			s.progress.Scores, stopping = scores, stopping || ctx.Err() != nil
		}
		if err := s.metrics.add(s, spent, seen, scores); err != nil {
			return err
		}
		if fallback = nil; due || wasLong {
			if fallback, err = s.state(); err != nil {
				return err
			}
		}
		if due {
			if err := s.save(fallback, scores); err != nil {
				return err
			}
			lastSave = time.Now()
		}
		if !wasLong {
			fallback = nil
		}
		if s.options.Progress != nil {
			s.options.Progress(s.progress)
		}
	}
	return nil
}

// score returns no verdicts, and no error, if the context ends first.
func (s *session) score(ctx context.Context, matches func(context.Context, *nn.Weights) ([]Verdict, error)) ([]Verdict, error) {
	weights := s.policy()
	scores, err := progress.Await(ctx, s.tellActivity, func() ([]Verdict, error) { return matches(ctx, weights) })
	if err != nil && ctx.Err() != nil {
		return []Verdict{}, nil //nolint:nilerr // a stop is no failure
	}
	return scores, err
}

func (s *session) conclude(ctx context.Context) (result Result, err error) {
	result = Result{Steps: s.progress.Steps, Seconds: s.Seconds, Checkpoint: s.folder.path(latestFile), Finished: s.progress.Spent >= 1, Scores: []Verdict{}}
	if s.Seconds > 0 {
		result.StepsPerSecond = float64(result.Steps) / s.Seconds
	}
	if result.Finished {
		result.Scores, err = s.score(ctx, s.judge.scoreFinal)
	}
	return result, err
}
