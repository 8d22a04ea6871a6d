package train

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/parallel/memory"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/progress"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A Stage holds its "steps", and the keys of a recipe that differ from those of the stage before, as a file has them:
//
//	train.Stage{"steps": 1_000_000, "entropy": 0.05, "reward": map[string]any{"round": -0.1}}
type Stage map[string]any

const maxStages = 32

// applyTo lays the stage over a recipe. Lists are replaced, never written to.
func (s Stage) applyTo(r *Recipe) error {
	text, err := json.Marshal(s)
	if err != nil {
		return err
	}
	file, err := yamlfile.Parse("the stage", text)
	if err == nil {
		err = file.Decode(r)
	}
	if s.has("circuits") != s.has("season") { // either takes the place of the other
		if s.has("circuits") {
			r.Season = ""
		} else {
			r.Circuits = nil
		}
	}
	return err
}

func (s Stage) has(path string) bool {
	key, rest, nested := strings.Cut(path, ".")
	value, ok := s[key]
	if inner, isMap := value.(map[string]any); nested && isMap {
		return Stage(inner).has(rest)
	}
	return ok
}

// withValuesOf returns a stage of the same keys, with a recipe's values.
func (s Stage) withValuesOf(r *Recipe) Stage { return yamlfile.Pick(*r, s.has) }

// inStage blames a stage for an error.
func inStage(i int, err error) error {
	fault := &engine.FieldError{Path: validate.Path("stages", i), Cause: err.Error()}
	if field := new(engine.FieldError); errors.As(err, &field) {
		fault.Path, fault.Cause = fault.Path+"."+field.Path, field.Cause
	}
	return input.Bad(fault)
}

// stageRecipes returns a whole, valid recipe for each stage.
func (r *Recipe) stageRecipes() (stages []Recipe, err error) {
	var v validate.Report
	v.Count("stages", len(r.Stages), 0, maxStages)
	v.That(len(r.Stages) == 0 || r.Steps == 0, "steps", "the stages have the budgets, so leave this out")
	for i, stage := range r.Stages {
		for _, key := range []string{"game", "from", "time", "stages"} {
			v.That(!stage.has(key), validate.Path("stages", i, key), "a stage cannot have this key")
		}
		v.That(stage.has("steps"), validate.Path("stages", i), "a stage needs its budget, as in steps: 10000000")
	}
	if err := v.Err(); err != nil {
		return nil, err
	}
	now := *r
	now.Stages, now.Time = nil, 0
	for i, stage := range r.Stages {
		if err := stage.applyTo(&now); err != nil {
			return nil, inStage(i, err)
		}
		if now.Steps < 1 {
			return nil, inStage(i, &engine.FieldError{Path: "steps", Cause: "must be above 0"})
		}
		if err := now.Validate(); err != nil {
			return nil, inStage(i, err)
		}
		now.stage = i
		stages = append(stages, now)
	}
	return stages, nil
}

// An openStage is a stage's recipe, with its network grown from that of the stage before.
type openStage struct {
	Recipe
	series *env.Series
}

// openStages reads and checks all that each stage names, so that the last does not fail after hours of the first.
func (r *Recipe) openStages(ctx context.Context) (stages []openStage, err error) {
	recipes, err := r.stageRecipes()
	if err != nil {
		return nil, err
	}
	var before *checkpoint.Checkpoint
	for i, recipe := range recipes {
		var series *env.Series
		if i == 0 {
			series, _, err = recipe.open(ctx)
		} else if series, err = env.Open(recipe.Spec); err == nil {
			recipe.From = "the stage before"
			series, err = recipe.growFrom(before, series.WithContext(ctx))
		}
		if err != nil {
			return nil, inStage(i, err)
		}
		before = &checkpoint.Checkpoint{Game: series.Spec().Game, Encoding: series.Encoding().Name, Weights: nn.NewWeights(recipe.shape(series))}
		if _, err := newLeague(&recipe, series, before.Weights); err != nil {
			return nil, inStage(i, err)
		}
		if _, err := newJudge(&recipe, series); err != nil {
			return nil, inStage(i, err)
		}
		stages = append(stages, openStage{recipe, series})
	}
	return stages, nil
}

// A stagedRun trains each stage as an ordinary run in a folder within its own. Its own holds
// the whole recipe, the files that it names, and the latest and the best checkpoint.
type stagedRun struct {
	options Options
	stages  []openStage
	copies  *copies
	folder  *folder

	current int
	// Of the stages before the current one.
	steps   int64
	seconds float64
	// bestMerit is of those that were scored as the current one is.
	bestMerit float64
}

func runStages(ctx context.Context, recipe Recipe, options Options) (result Result, err error) {
	options.hasStages = true
	r := &stagedRun{options: options}
	tell := func() {
		if options.Busy != nil {
			options.Busy(Progress{}, "checking the stages", 0)
		}
	}
	if _, err := progress.Await(ctx, tell, func() (struct{}, error) { return struct{}{}, r.prepare(ctx, &recipe) }); err != nil {
		return Result{}, err
	}
	files, err := r.copies.contents()
	if err != nil {
		return Result{}, err
	}
	if r.folder, err = openFolder(options, files, slices.Concat(options.Inputs, r.copies.sources())); err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, r.folder.close()) }()
	if options.Resume && safefile.Exists(r.folder.path(stateFile)) {
		return Result{}, input.Errorf("%s cannot be resumed: it had no stages; %s", options.Dir, mayChange)
	}
	result = Result{Checkpoint: r.folder.path(latestFile), Scores: []Verdict{}}
	for r.current = range r.stages {
		stage, err := r.runStage(ctx)
		if r.current > 0 && ctx.Err() != nil && errors.Is(err, ctx.Err()) {
			return result, nil // stopped between two stages, with all saved
		} else if err != nil {
			return Result{}, fmt.Errorf("stage %d: %w", r.current+1, err)
		}
		r.steps, r.seconds = r.steps+stage.Steps, r.seconds+stage.Seconds
		if result.Steps, result.Seconds, result.Scores = r.steps, r.seconds, stage.Scores; r.seconds > 0 {
			result.StepsPerSecond = float64(r.steps) / r.seconds
		}
		if !stage.Finished {
			return result, nil
		}
	}
	result.Finished = true
	return result, nil
}

// prepare reads and checks all that a recipe names, and writes nothing.
func (r *stagedRun) prepare(ctx context.Context, recipe *Recipe) (err error) {
	if r.stages, err = recipe.openStages(ctx); err != nil {
		return err
	}
	for i, stage := range r.stages {
		err := runFootprint(&stage.Recipe, stage.series).fit(memory.Tightest())
		if r.options.Lint {
			err = cmp.Or(err, stage.series.Lint())
		}
		if err != nil {
			return inStage(i, err)
		}
	}
	first := r.stages[0].series
	recipe.Game = first.Spec().Game
	if r.copies, err = copiesOf(recipe, first); err != nil {
		return err
	}
	stored := slices.Clone(recipe.Stages)
	for i, stage := range stored {
		var changes Recipe
		r.copies.prefix, r.copies.series = fmt.Sprint(stagePrefix, i+1, "-"), r.stages[i].series
		if err := cmp.Or(stage.applyTo(&changes), r.copies.keepAll(&changes)); err != nil {
			return inStage(i, err)
		}
		stored[i] = stage.withValuesOf(&changes)
	}
	r.copies.recipe.Stages = stored
	return nil
}

// runStage starts the current stage, goes on with it, or finds it finished.
func (r *stagedRun) runStage(ctx context.Context) (Result, error) {
	recipe := r.stages[r.current].Recipe
	if r.current > 0 {
		recipe.From = r.folder.stage(r.current - 1).path(latestFile)
		if !scoredAlike(&recipe, &r.stages[r.current-1].Recipe) {
			r.bestMerit = 0
		}
	}
	if r.current < len(r.stages)-1 {
		recipe.Score.FinalRaces = 0
	}
	replaces := r.options.Force && r.current == 0
	s := &session{whole: r, options: Options{Dir: r.folder.stage(r.current).dir, Resume: !replaces, Force: replaces}}
	if report := r.options.Progress; report != nil {
		s.options.Progress = func(p Progress) { report(r.overall(p)) }
	}
	if report := r.options.Busy; report != nil {
		s.options.Busy = func(p Progress, what string, share float64) { report(r.overall(p), what, share) }
	}
	result, err := s.run(ctx, recipe)
	if err == nil {
		r.bestMerit = max(r.bestMerit, s.BestMerit)
	}
	return result, err
}

// scoredAlike reports whether two recipes' periodic scores can be compared.
func scoredAlike(a, b *Recipe) bool {
	matches := func(r *Recipe) []any {
		spec := r.Score.spec(r.Spec)
		spec.Encoding, spec.Cars = "", []int{slices.Max(append([]int{0}, r.Cars...))}
		return []any{spec, r.Score.Against, r.Score.Races, r.Seed}
	}
	return reflect.DeepEqual(matches(a), matches(b))
}

// overall turns the current stage's progress into the run's.
func (r *stagedRun) overall(p Progress) Progress {
	var spent, budget float64
	for i, stage := range r.stages {
		if budget += float64(stage.Steps); i < r.current {
			spent = budget
		}
	}
	spent += p.Spent * float64(r.stages[r.current].Steps)
	return Progress{Steps: r.steps + p.Steps, Seconds: r.seconds + p.Seconds, Spent: spent / budget, Scores: p.Scores, Stage: r.current + 1}
}

// begin is called when the current stage has steps to take, before it changes its folder.
func (r *stagedRun) begin() error {
	if err := r.folder.tidy(r.options.Force && r.current == 0); err != nil {
		return err
	}
	if safefile.Exists(r.folder.stage(r.current + 1).path(stateFile)) {
		return input.Errorf("its steps cannot be raised, since the next stage has begun: add a stage at the end")
	}
	return r.folder.write(r.copies)
}

// save stores a stage's checkpoint as the run's.
func (r *stagedRun) save(c checkpoint.Checkpoint, isBest bool) error {
	sofar := r.copies.recipe
	sofar.Stages = slices.Clone(sofar.Stages[:r.current+1])
	// Search reads what a checkpoint's estimates mean from the top level, so the present keys go there, and the first stage gets its own.
	first, now := r.stages[0], r.stages[r.current]
	sofar.Stages[0] = maps.Clone(sofar.Stages[0])
	sofar.Stages[0]["reward"], sofar.Reward = yamlfile.Pick(first.Reward, func(string) bool { return true }), now.Reward
	sofar.Stages[0]["win_weight"], sofar.WinWeight = first.WinWeight, now.WinWeight
	recipe, err := sofar.YAML()
	if err != nil {
		return err
	}
	c.Recipe, c.Steps = string(recipe), r.steps+c.Steps
	if err := c.Save(r.folder.path(latestFile)); err != nil || !isBest {
		return err
	}
	return c.Save(r.folder.path(bestFile))
}
