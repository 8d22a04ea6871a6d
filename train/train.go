// Package train teaches a policy to race by self-play, with masked PPO.
//
// A [Recipe] decides a run, and [Run] carries it out in a run folder, from which
// it can go on after any kind of stop. With a budget in steps, the same recipe,
// thread count and kind of CPU give the same weights, stopped or not.
package train

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/safefile"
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
	// Progress, if set, is called after each update.
	Progress func(Progress)
}

// Progress is how far a run has come, over all its sittings.
type Progress struct {
	Steps   int64
	Seconds float64
	Spent   float64   // the share of the budget, from 0 to 1
	Scores  []Verdict // the latest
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
}

// A session is one sitting of a run.
type session struct {
	*trainer
	record
	folder  *folder
	metrics *metrics
	judge   *judge
}

// Run trains until the budget is spent or the context ends, and saves in either case.
func Run(ctx context.Context, recipe Recipe, options Options) (result Result, err error) {
	if err := recipe.Validate(); err != nil {
		return Result{}, fault.Input(err)
	}
	series, start, err := recipe.open()
	if err != nil {
		return Result{}, err
	}
	spec := series.Spec()
	recipe.Game, recipe.Circuits, recipe.Rules, recipe.Cars, recipe.Threads = spec.Game, spec.Circuits, spec.Rules, spec.Cars, recipe.workers()

	s := new(session)
	if s.judge, err = newJudge(&recipe, series); err != nil {
		return Result{}, err
	}
	if s.trainer, err = newTrainer(&recipe, series, start); err != nil {
		return Result{}, err
	}
	defer s.close()
	if s.folder, err = openFolder(options); err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, s.folder.close()) }()
	if err := s.restore(); err != nil {
		return Result{}, err
	}
	if s.spent() < 1 {
		if err := s.train(ctx, options.Progress); err != nil {
			return Result{}, s.explain(err)
		}
	}
	return s.conclude(ctx)
}

// explain adds to a failure what is left of the run.
func (s *session) explain(err error) error {
	if safefile.Exists(s.folder.path(stateFile)) {
		return fmt.Errorf("%w; %s keeps the run as it was last saved", err, s.folder.dir)
	}
	return err
}

func (s *session) spent() float64 {
	if s.recipe.Steps > 0 {
		return min(1, float64(s.steps)/float64(s.recipe.Steps))
	}
	return min(1, s.Seconds/time.Duration(s.recipe.Time).Seconds())
}

func (s *session) train(ctx context.Context, report func(Progress)) (err error) {
	if err := s.folder.writeRecipe(s.recipe, s.series); err != nil {
		return err
	}
	if s.updates == 0 {
		if err := s.saveState(); err != nil {
			return err
		}
	}
	if s.metrics, err = openMetrics(s.folder, s.record, s.recipe.Score.Against); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.metrics.close()) }()

	began, before, lastSave := time.Now(), s.Seconds, time.Now()
	var latest []Verdict
	for stopping := false; !stopping; {
		spent := s.spent()
		seen, err := s.update(spent)
		if err != nil {
			return err
		}
		s.Seconds = before + time.Since(began).Seconds()
		stopping = s.spent() >= 1 || ctx.Err() != nil

		var scores []Verdict
		due := stopping || time.Since(lastSave) >= time.Duration(s.recipe.Score.Every)
		if due {
			if scores, err = s.judge.score(ctx, s.policy()); err != nil {
				return err
			}
			latest = scores
		}
		if err := s.metrics.add(s, spent, seen, scores); err != nil {
			return err
		}
		if due {
			if err := s.save(scores); err != nil {
				return err
			}
			lastSave = time.Now()
		}
		if report != nil {
			report(Progress{s.steps, s.Seconds, s.spent(), latest})
		}
	}
	return nil
}

func (s *session) conclude(ctx context.Context) (result Result, err error) {
	result = Result{
		Steps: s.steps, Seconds: s.Seconds, StepsPerSecond: float64(s.steps) / s.Seconds,
		Checkpoint: s.folder.path(latestFile), Finished: s.spent() >= 1, Scores: []Verdict{},
	}
	if result.Finished {
		result.Scores, err = s.judge.scoreFinal(ctx, s.policy())
	}
	return result, err
}
