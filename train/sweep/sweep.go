// Package sweep trains over settings and seeds, scores every run on the same races, and compares the settings.
//
// A sweep's folder has a run folder for each training. One that is finished and scored has a result.json,
// so the same sweep goes on after any kind of stop, and with more values or seeds.
package sweep

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/train"
)

const (
	claimFile, resultFile = "sweep.json", "result.json"
	// Version 1 has the flags in place of the recipe, and its runs were each scored on races of their own.
	version   = 2
	mostBytes = 1 << 20
)

// A Sweep says what to train.
type Sweep struct {
	Dir string
	// Recipe returns a new copy of the base recipe with some settings, each KEY=VALUE, laid over it.
	// The base's final matches, with its seed, score every run.
	Recipe func(settings ...string) (train.Recipe, error)
	Axes   []Axis
	// Seeds is how many each setting gets, counting on from the base's. With 0 it gets the base's alone,
	// unless an axis has the key seed.
	Seeds int
	// Search, unless it is 0, is the time of all runs together. Settings are then drawn at random,
	// and the best get their other seeds, three by default. The run that passes the time is the last.
	Search time.Duration
	// Options are passed to each training, but for Dir, Resume and Force.
	Options train.Options
	// Starting, if set, is told of each run that begins, and of the share of the sweep that is done.
	Starting func(run Run, spent float64)
}

// A RunResult is that of a training, with the sweep's scores.
type RunResult struct {
	train.Result
	// Elapsed is the seconds that its training and scoring took. A run that lacks the sweep's scores has none.
	Elapsed float64 `json:"elapsed"`
}

// A Plan is a sweep that has been checked, and has its folder.
type Plan struct {
	*Sweep
	claim  claim
	trials []trial
	done   map[string]*RunResult // by the run's name
}

type claim struct {
	Version int    `json:"version"`
	Recipe  string `json:"recipe"`
}

// Open checks every setting, claims the folder, and reads what has been done in it.
func (s *Sweep) Open() (*Plan, error) {
	base, err := s.Recipe()
	if err != nil {
		return nil, err
	}
	if len(base.Score.FinalAgainst) == 0 || base.Score.FinalRaces == 0 {
		return nil, input.Errorf("a sweep compares runs by their final matches: give score.final_against and score.final_races")
	}
	axes, err := s.axes(base.Seed)
	if err != nil {
		return nil, err
	}
	if err := s.check(&base, axes); err != nil {
		return nil, err
	}
	text, err := base.YAML()
	if err != nil {
		return nil, err
	}
	p := &Plan{Sweep: s, claim: claim{version, string(text)}, done: map[string]*RunResult{}}
	if s.Search > 0 {
		p.trials = draws(axes, base.Seed)
	} else if p.trials, err = grid(axes); err != nil {
		return nil, err
	}
	return p, p.openFolder()
}

// check finds a bad value before any run has been trained.
func (s *Sweep) check(base *train.Recipe, axes []Axis) error {
	if err := base.Validate(); err != nil && !slices.ContainsFunc(axes, func(a Axis) bool { return blames(err, a.Key) }) {
		return input.Bad(err)
	}
	series, err := scoredSeries(base)
	if err != nil {
		return err
	}
	rivals, err := agents.Open(series, slices.DeleteFunc(slices.Clone(base.Score.FinalAgainst), isAlone)...)
	if agents.Close(rivals...); err != nil {
		return err
	}
	for _, a := range axes {
		seen := map[string]bool{}
		for _, value := range a.samples() {
			run := newRun([]string{a.Key + "=" + value})
			if seen[strings.ToLower(run.Name)] {
				return input.Errorf("--vary %s has two values that would share the folder %s", a.Key, run.Name)
			}
			seen[strings.ToLower(run.Name)] = true
			recipe, err := s.Recipe(run.Settings...)
			if err != nil {
				return err
			}
			// A fault of another key may be mended by that key's own axis.
			if err := recipe.Validate(); err != nil && (len(axes) == 1 || blames(err, a.Key)) {
				return input.Errorf("--vary %s: %w", run.Settings[0], err)
			}
			if err := checkRaces(recipe.Spec, base.Spec); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkRaces(varied, base env.Spec) error {
	if reflect.DeepEqual(varied, base) {
		return nil
	}
	series, err := env.Open(varied)
	if err != nil {
		return err
	}
	return series.RefuseHeldOut()
}

func blames(err error, key string) bool {
	field, ok := errors.AsType[*engine.FieldError](err)
	return ok && strings.HasPrefix(field.Path, key)
}

func (p *Plan) openFolder() error {
	if err := os.MkdirAll(p.Dir, 0o777); err != nil {
		return input.Errorf("%s cannot be a sweep's folder: %w", p.Dir, err)
	}
	entries, err := os.ReadDir(p.Dir)
	if err != nil {
		return input.Errorf("%s cannot be a sweep's folder: %w", p.Dir, err)
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), ".") })
	var stored claim
	switch found, err := readJSON(filepath.Join(p.Dir, claimFile), &stored); {
	case err != nil:
		return err
	case !found && len(entries) > 0:
		return input.Errorf("%s is not empty, and holds no sweep: pick another folder", p.Dir)
	case stored.Version > version:
		return input.Errorf("%s holds a sweep of version %d, and this release reads 1 to %d", p.Dir, stored.Version, version)
	case !slices.ContainsFunc(entries, fs.DirEntry.IsDir):
		return writeJSON(filepath.Join(p.Dir, claimFile), p.claim)
	case stored.Version == version && stored != p.claim:
		return input.Errorf("%s holds a sweep with other flags or another recipe: pick another folder", p.Dir)
	}
	// A sweep of version 1 needs no check here, since the trainer resumes each of its runs, and refuses another recipe.
	folders := map[string]bool{}
	for _, e := range entries {
		folders[e.Name()] = true
	}
	for _, t := range p.trials {
		for _, run := range t.runs {
			if folders[run.Name] {
				err = errors.Join(err, p.read(run))
			}
		}
	}
	return err
}

func (p *Plan) read(run Run) error {
	result := new(RunResult)
	_, err := readJSON(filepath.Join(p.Dir, run.Name, resultFile), result)
	if result.Checkpoint = filepath.Join(p.Dir, run.Name, checkpoint.Latest); err == nil && result.Elapsed > 0 {
		p.done[run.Name] = result
	}
	return err
}

// Pending returns the runs that could be done now, side by side: all that are left of a grid, or up to so many of a search.
func (p *Plan) Pending(most int) []Run { return append([]Run{}, p.pending(most)...) }

// Run does what is left, one run after another, and writes the results.
func (p *Plan) Run(ctx context.Context) (*Results, error) {
	for next := p.pending(1); len(next) > 0; next = p.pending(1) {
		run := next[0]
		if p.Starting != nil {
			p.Starting(run, p.spent())
		}
		result, err := p.Train(ctx, filepath.Join(p.Dir, run.Name), run.Settings)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", run.Name, err)
		}
		p.done[run.Name] = result
	}
	results := p.summarise()
	return results, errors.Join(writeJSON(filepath.Join(p.Dir, claimFile), p.claim), results.write(p.Dir))
}

// Train does one run in a folder, or what is left of it, and scores it. It needs no [Plan], and so suits a cluster's worker.
func (s *Sweep) Train(ctx context.Context, dir string, settings []string) (*RunResult, error) {
	base, err := s.Recipe()
	if err != nil {
		return nil, err
	}
	recipe, err := s.Recipe(settings...)
	if err != nil {
		return nil, err
	}
	began, options, result := time.Now(), s.Options, new(RunResult)
	options.Dir, options.Resume, options.Force, recipe.Score.FinalRaces = dir, true, false, 0
	if result.Result, err = train.Run(ctx, recipe, options); err != nil || !result.Finished {
		return nil, cmp.Or(err, context.Canceled)
	}
	if result.Scores, err = score(ctx, &base, result.Checkpoint); err != nil {
		return nil, err
	}
	result.Elapsed = max(time.Since(began).Seconds(), result.Seconds)
	return result, writeJSON(filepath.Join(dir, resultFile), result)
}

func readJSON(path string, into any) (found bool, err error) {
	if !safefile.Exists(path) {
		return false, nil
	}
	data, err := safefile.Read(path, mostBytes)
	if err != nil {
		return true, err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return true, input.Errorf("%s is damaged: %w", path, err)
	}
	return true, nil
}

func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return safefile.Write(path, append(data, '\n'))
}
