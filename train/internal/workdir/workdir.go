// Package workdir has what the folders of studies and of searches share.
package workdir

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// Lock takes a folder for one job, such as a "study", by a file in it. It does not wait for another that has it.
func Lock(dir, file, job string) (unlock func() error, err error) {
	l := flock.New(filepath.Join(dir, file))
	if locked, err := l.TryLock(); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	} else if !locked {
		return nil, input.Errorf("%s is in use by another %s", dir, job)
	}
	return l.Close, nil
}

// ReadJSON reads a file that Pitwall wrote, so one that does not parse is damaged.
func ReadJSON(path string, mostBytes int64, into any) error {
	text, err := safefile.Read(path, mostBytes)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, into); err != nil {
		return input.Errorf("%s is damaged: %w", path, err)
	}
	return nil
}

// LiesIn reports whether a path, or what it links to, is some file or is in some folder.
func LiesIn(path, place string) bool {
	target, err := os.Stat(place)
	if err != nil {
		return false
	}
	linked, err := filepath.EvalSymlinks(path)
	if err != nil {
		return false
	}
	for _, at := range []string{path, linked} {
		for at, _ = filepath.Abs(at); at != filepath.Dir(at); at = filepath.Dir(at) {
			if info, err := os.Stat(at); err == nil && os.SameFile(info, target) {
				return true
			}
		}
	}
	return false
}
