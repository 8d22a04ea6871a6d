package balance

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
	"github.com/pitwall-rl/pitwall/train/internal/workdir"
)

// The files and folders of a study.
const (
	planFile    = "study.json"
	reportFile  = "report.html"
	resultsFile = "results.json"
	tableFile   = "results.csv"
	inputsDir   = "inputs"
	partsDir    = "parts"
	lockFile    = ".study.lock"

	maxFileBytes = 256 << 20
)

// outputs are what a new study takes the place of, besides its copies in inputsDir.
var outputs = []string{planFile, reportFile, resultsFile, tableFile, partsDir}

func lock(dir string) (unlock func() error, err error) { return workdir.Lock(dir, lockFile, "study") }

// Prepare lays a study out in a folder, with a copy of each file that it names. If the folder holds the
// same study already, what is done of it stays. Anything else there is an error, unless force replaces it.
// It changes nothing before all the study's files are read and checked, and never replaces one of them.
func Prepare(study Study, dir string, force bool) error {
	return PrepareContext(context.Background(), study, dir, force)
}

// PrepareContext is [Prepare] with a context that can stop its checks.
func PrepareContext(ctx context.Context, study Study, dir string, force bool) (err error) {
	p, err := study.plan(ctx)
	if err != nil {
		return err
	}
	old, unreadable := readPlan(dir)
	entries, _ := os.ReadDir(dir) // no folder, no entries
	inUse := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") })
	ours := safefile.Exists(filepath.Join(dir, lockFile)) || unreadable == nil
	if !force && unreadable == nil && (old.Digest == p.Digest || old.wasLaidOutFor(ctx, study, dir)) {
		return nil
	}
	if err := p.spareInputs(&study, dir); err != nil {
		return err
	}
	switch {
	case force:
	case errors.As(unreadable, new(*editError)):
		return unreadable
	case ours && safefile.Exists(filepath.Join(dir, planFile)):
		return input.Errorf("%s holds another study: replace it with --force, or pick another folder", dir)
	case inUse && !ours:
		return input.Errorf("%s is not empty, and holds no study: use it anyway with --force, or pick another folder", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return input.Errorf("%s cannot hold a study: %w", dir, err)
	}
	unlock, err := lock(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, unlock()) }()
	return p.write(dir, ours)
}

// write stores the plan last, so that a folder with a plan has all that it names.
func (p *plan) write(dir string, replace bool) error {
	for _, name := range outputs {
		if replace {
			if err := os.RemoveAll(filepath.Join(dir, name)); err != nil {
				return err
			}
		}
	}
	if err := errors.Join(os.MkdirAll(filepath.Join(dir, inputsDir), 0o777), os.MkdirAll(filepath.Join(dir, partsDir), 0o777)); err != nil {
		return err
	}
	for name, data := range p.files {
		if err := safefile.Write(filepath.Join(dir, name), data); err != nil {
			return err
		}
	}
	return writeJSON(filepath.Join(dir, planFile), p)
}

func writeJSON(path string, value any) error {
	text, err := json.MarshalIndent(value, "", " ")
	if err != nil {
		return err
	}
	return safefile.Write(path, append(text, '\n'))
}

func readJSON(path string, into any) error { return workdir.ReadJSON(path, maxFileBytes, into) }

func readPlan(dir string) (*plan, error) {
	p, path := new(plan), filepath.Join(dir, planFile)
	if err := readJSON(path, p); err != nil {
		return nil, err
	}
	if p.Format != planFormat || p.Version != formatVersion {
		return nil, input.Errorf("%s is a %q of version %d, and this release reads a %q of version %d", path, p.Format, p.Version, planFormat, formatVersion)
	}
	incomplete := func(a arm) bool { return len(a.Spec.Rules) != 1 || len(a.Spec.Cars) != 1 }
	if len(p.Arms) == 0 || slices.ContainsFunc(p.Arms, incomplete) || len(p.Drivers) == 0 || len(p.Labels) != len(p.Drivers) {
		return nil, input.Errorf("%s is damaged: it lacks variants or drivers", path)
	}
	for i, a := range p.Arms {
		if a.Against < 0 || a.Against >= max(i, 1) {
			return nil, input.Errorf("%s is damaged: the variant %q has no baseline", path, a.Name)
		}
	}
	if err := (&Study{Driver: p.Drivers[0], Ladder: p.Drivers[1:], Budget: p.Budget}).validate(); err != nil {
		return nil, input.Errorf("%s is damaged: %w", path, err)
	}
	if err := p.verify(dir); err != nil {
		return nil, err
	}
	p.locate(dir)
	return p, nil
}

// IsPrepared reports whether a folder holds a study.
func IsPrepared(dir string) bool { return safefile.Exists(filepath.Join(dir, planFile)) }

// Pending names the parts of a prepared study that are still to do. Each depends on nothing but the
// folder's inputs, and leaves its files under parts/, so parts can be done in copies of the folder.
func Pending(dir string) ([]string, error) {
	p, err := readPlan(dir)
	if err != nil {
		return nil, err
	}
	names := []string{}
	for _, part := range p.pending(dir) {
		names = append(names, part.name())
	}
	return names, nil
}

// Options say how a study runs. None changes its results.
type Options struct {
	// Threads is 0 for all cores.
	Threads int
	// Progress, if set, is told the share done, from any goroutine.
	Progress func(share float64)
	// NoReport leaves out report.html and results.csv.
	NoReport bool
	// Program must repeat the study's driver if that is an exec: one, since a folder cannot start a program by itself.
	Program string
}

// RunPart does one of the [Pending] parts.
func RunPart(ctx context.Context, dir, name string, options Options) error {
	return locked(dir, func(p *plan) error {
		parts := p.parts(dir)
		names := lists.Map(parts, (*part).name)
		i := slices.Index(names, name)
		if i < 0 {
			return input.Bad(suggest.Unknown("part", name, names))
		}
		return runParts(ctx, parts[i:i+1], 1, options)
	})
}

// Run does what is left of a prepared study, and writes report.html, results.json and results.csv.
func Run(ctx context.Context, dir string, options Options) (results *Results, err error) {
	err = locked(dir, func(p *plan) error {
		if err := runParts(ctx, p.pending(dir), len(p.parts(dir)), options); err != nil {
			return err
		}
		a, err := analyse(p, dir)
		if err != nil {
			return err
		}
		if results = a.Results; options.NoReport {
			return writeJSON(filepath.Join(dir, resultsFile), results)
		}
		return a.write(dir)
	})
	return results, err
}

func locked(dir string, job func(*plan) error) (err error) {
	p, err := readPlan(dir)
	if err != nil {
		return err
	}
	unlock, err := lock(dir)
	if err != nil {
		return err
	}
	return errors.Join(job(p), unlock())
}

// runParts gives each part one thread, so that its training does not depend on how many there are.
func runParts(ctx context.Context, parts []*part, all int, options Options) error {
	if len(parts) > 0 && isProgram(parts[0].Drivers[0]) && parts[0].Drivers[0] != options.Program {
		return input.Errorf("this study's driver is a program, which no file may start: name it again with --driver %s", words.Shell(parts[0].Drivers[0]))
	}
	const ticks = 1 << 20
	var done atomic.Int64
	done.Store(int64(all-len(parts)) * ticks)
	workers, ctx := errgroup.WithContext(ctx)
	workers.SetLimit(cmp.Or(options.Threads, runtime.GOMAXPROCS(0)))
	for _, part := range parts {
		told := int64(0)
		part.progress = func(share float64) {
			now := int64(share * ticks)
			total := done.Add(now - told)
			if told = now; options.Progress != nil {
				options.Progress(float64(total) / float64(all*ticks))
			}
		}
		workers.Go(func() error { return part.run(ctx) })
	}
	return workers.Wait()
}
