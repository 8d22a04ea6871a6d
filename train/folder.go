package train

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/pitwall-rl/pitwall/internal/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/curves"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/tensorboard"
)

// RecipeFile is the name of the resolved recipe in a run folder.
const RecipeFile = "config.yaml"

const (
	latestFile  = checkpoint.Latest
	bestFile    = "best.safetensors"
	stateFile   = "resume.safetensors"
	metricsFile = curves.File
	lockFile    = ".lock"
)

// A folder is a run folder that no other trainer can use until it is closed.
type folder struct {
	dir  string
	lock *flock.Flock
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) close() error { return f.lock.Close() }

func openFolder(o Options) (*folder, error) {
	f := &folder{o.Dir, flock.New(filepath.Join(o.Dir, lockFile))}
	if o.Dir == "" || o.Resume && o.Force {
		return nil, fault.Inputf("a run needs a folder, and can resume or replace what is there but not both")
	}
	if err := os.MkdirAll(o.Dir, 0o755); err != nil {
		return nil, fault.Inputf("%s cannot be a run folder: %w", o.Dir, err)
	}
	entries, err := os.ReadDir(o.Dir)
	if err != nil {
		return nil, err
	}
	inUse := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") })
	isRun := safefile.Exists(f.path(lockFile)) || safefile.Exists(f.path(stateFile))
	switch {
	case inUse && isRun && !o.Resume && !o.Force:
		return nil, fault.Inputf("%s holds a run already: go on with --resume, replace it with --force, or pick another folder", o.Dir)
	case inUse && !isRun && !o.Force:
		return nil, fault.Inputf("%s is not empty, and holds no run: use it anyway with --force, or pick another folder", o.Dir)
	}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("locking %s: %w", o.Dir, err)
	} else if !locked {
		return nil, fault.Inputf("%s is in use by another trainer", o.Dir)
	}
	if err := f.tidy(entries, o.Force); err != nil {
		return nil, errors.Join(err, f.close())
	}
	return f, nil
}

// tidy removes what a killed write left behind and, if all, the run itself.
func (f *folder) tidy(entries []fs.DirEntry, all bool) error {
	for _, e := range entries {
		name := e.Name()
		if safefile.IsLeftover(name) || all && slices.Contains([]string{latestFile, bestFile, stateFile, metricsFile, tensorboard.File}, name) {
			if err := os.Remove(f.path(name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// NewRunName returns a path under a parent folder that no run has yet.
func NewRunName(parent, game string) string {
	base := filepath.Join(parent, game+time.Now().Format("-20060102-150405"))
	path := base
	for n := 2; safefile.Exists(path); n++ {
		path = fmt.Sprintf("%s-%d", base, n)
	}
	return path
}

// LatestRun returns the run under a parent folder that was started or resumed last.
func LatestRun(parent string) (string, error) {
	entries, _ := os.ReadDir(parent) // no folder, no runs
	var (
		latest string
		when   time.Time
	)
	for _, e := range entries {
		dir := filepath.Join(parent, e.Name())
		if info, err := os.Stat(filepath.Join(dir, RecipeFile)); err == nil && !info.ModTime().Before(when) {
			latest, when = dir, info.ModTime()
		}
	}
	if latest == "" {
		return "", fault.Inputf("there is no run under %s to resume: name its folder with --out", parent)
	}
	return latest, nil
}
