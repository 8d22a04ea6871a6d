package train

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/train/internal/tensorboard"
	"github.com/pitwall-rl/pitwall/train/metrics"
)

// RecipeFile is the name of the resolved recipe in a run folder.
const RecipeFile = "config.yaml"

const (
	latestFile  = checkpoint.Latest
	bestFile    = "best.safetensors"
	stateFile   = "resume.safetensors"
	metricsFile = metrics.File
	lockFile    = ".lock"
)

// A folder is a run folder that no other trainer can use until it is closed.
type folder struct {
	dir  string
	lock *flock.Flock
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *folder) close() error { return f.lock.Close() }

// modified is the zero time for a file that is not there.
func (f *folder) modified(name string) time.Time {
	info, err := os.Stat(f.path(name))
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// openFolder locks the folder for a run that will write some files, and has read some inputs. It removes nothing.
func openFolder(o Options, files map[string][]byte, inputs []string) (*folder, error) {
	f := &folder{o.Dir, flock.New(filepath.Join(o.Dir, lockFile))}
	if err := os.MkdirAll(o.Dir, 0o777); err != nil {
		return nil, input.Errorf("%s cannot be a run folder: %w", o.Dir, err)
	}
	entries, err := os.ReadDir(o.Dir)
	if err != nil {
		return nil, input.Errorf("%s cannot be a run folder: %w", o.Dir, err)
	}
	saved := safefile.Exists(f.path(stateFile))
	inUse := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !strings.HasPrefix(e.Name(), ".") })
	isRun := saved || safefile.Exists(f.path(lockFile))
	if o.Resume && isRun && !saved && !o.hasStages && safefile.Exists(f.path(latestFile)) {
		return nil, input.Errorf("%s cannot be resumed: it has a checkpoint but no %s; go on from that in a new folder with --from", o.Dir, stateFile)
	}
	// A run that goes on replaces only what is its own.
	if path := f.threatened(entries, files, inputs); path != "" && (!o.Resume || !isRun) {
		return nil, input.Errorf("%s is an input of this run, and a new run in %s would replace it: pick another folder with --out", path, o.Dir)
	}
	switch {
	case inUse && isRun && !o.Resume && !o.Force:
		return nil, input.Errorf("%s holds a run already: go on with --resume, pick another folder, or discard its checkpoints with --force", o.Dir)
	case inUse && !isRun && !o.Force:
		return nil, input.Errorf("%s is not empty, and holds no run: pick another folder, or use it anyway with --force", o.Dir)
	}
	// The app takes the lock for a moment, to see whether a run is live.
	patience, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	if _, err := f.lock.TryLockContext(patience, 10*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, input.Errorf("%s is in use by another trainer", o.Dir)
	} else if err != nil {
		return nil, input.Errorf("%s cannot be a run folder: %w", o.Dir, err)
	}
	return f, nil
}

const stagePrefix = "stage-"

// stage returns the folder of a stage, by its index.
func (f *folder) stage(i int) *folder { return &folder{dir: f.path(fmt.Sprint(stagePrefix, i+1))} }

// stageIn returns the folder of a stage, if an entry is one that a trainer has used.
func (f *folder) stageIn(e fs.DirEntry) *folder {
	if stage := (&folder{dir: f.path(e.Name())}); e.IsDir() && strings.HasPrefix(e.Name(), stagePrefix) && safefile.Exists(stage.path(lockFile)) {
		return stage
	}
	return nil
}

// isOutput reports whether a name is that of a file that training makes, and a new run discards.
func isOutput(name string) bool {
	return slices.Contains([]string{latestFile, bestFile, stateFile, metricsFile}, name) || tensorboard.IsFile(name) || safefile.IsLeftover(name)
}

// threatened returns an input that a new run would remove or change, by whatever path or link it was named.
func (f *folder) threatened(entries []fs.DirEntry, files map[string][]byte, inputs []string) string {
	for _, e := range entries {
		if stage := f.stageIn(e); stage != nil {
			within, _ := os.ReadDir(stage.dir) // what cannot be listed is not removed
			if input := stage.threatened(within, nil, inputs); input != "" {
				return input
			}
		}
		data, written := files[e.Name()]
		if !isOutput(e.Name()) && (!written || f.holds(e.Name(), data)) {
			continue
		}
		for _, input := range inputs {
			if sameFile(input, f.path(e.Name())) {
				return input
			}
		}
	}
	return ""
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func (f *folder) holds(name string, data []byte) bool {
	there, err := os.ReadFile(f.path(name))
	return err == nil && bytes.Equal(there, data)
}

// tidy removes what a killed write left behind and, if all, the run itself.
// The state goes last, so that a kill leaves a run that can go on.
func (f *folder) tidy(all bool) error {
	entries, err := os.ReadDir(f.dir)
	for i := 0; i < len(entries) && err == nil; i++ {
		switch name := entries[i].Name(); {
		case all && f.stageIn(entries[i]) != nil:
			err = f.stageIn(entries[i]).tidy(true)
		case all && tensorboard.IsFile(name):
			// TensorBoard's Python reader never moves on from a file that is gone, but does from an empty one.
			err = safefile.Write(f.path(name), nil)
		case safefile.IsLeftover(name) || all && isOutput(name) && name != stateFile:
			err = os.Remove(f.path(name))
		}
	}
	if err == nil && all && safefile.Exists(f.path(stateFile)) {
		err = os.Remove(f.path(stateFile))
	}
	return err
}

// write stores the copies, and last the recipe that names them.
func (f *folder) write(c *copies) error {
	files, err := c.contents()
	if err != nil {
		return err
	}
	for name, data := range files {
		if name != RecipeFile && !f.holds(name, data) {
			if err := safefile.Write(f.path(name), data); err != nil {
				return err
			}
		}
	}
	return safefile.Write(f.path(RecipeFile), files[RecipeFile])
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
		return "", input.Errorf("there is no run under %s to resume: name its folder with --out", parent)
	}
	return latest, nil
}
