package safefile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/pitwall-rl/pitwall/internal/input"
)

const tempSuffix = ".partial"

// Write replaces a file, or the one that a symlink names. If it fails or the process dies, the
// old file stays. A new file's mode follows the umask, and a replaced file keeps its own.
func Write(path string, data []byte) error {
	if err := write(path, data); err != nil {
		return named(path, err)
	}
	return nil
}

func write(path string, data []byte) error {
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() { // such as /dev/stdout, which must not be replaced
		return os.WriteFile(path, data, 0o666)
	}
	temp, target, err := createBeside(path)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temp.Name()) }() // gone already, if all went well
	if exists {
		_ = temp.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	_, err = temp.Write(data)
	if err := cmp.Or(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	// Windows refuses the rename while the old file is being read, so this tries again for two seconds.
	return robustio.Rename(temp.Name(), target)
}

// createBeside creates a temporary file next to the target, which is where a path's symlinks lead.
func createBeside(path string) (temp *os.File, target string, err error) {
	const mostLinks = 40
	for range mostLinks {
		// Not filepath.Join or Dir: a ".." after a linked folder must be left to the system.
		dir, _ := filepath.Split(path)
		next, notALink := os.Readlink(path)
		if notALink != nil {
			temp, err = os.OpenFile(dir+"."+rand.Text()+tempSuffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			return temp, path, err
		}
		if path = next; !filepath.IsAbs(next) {
			path = dir + next
		}
	}
	return nil, "", errors.New("its symlinks go round in a loop")
}

// CheckWritable refuses, as bad input, a path at which [Write] could not create its file. It changes nothing.
func CheckWritable(path string) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil
	} else if err != nil && !errors.Is(err, os.ErrNotExist) {
		return input.Bad(named(path+" cannot be written", err))
	}
	temp, _, err := createBeside(path)
	if err != nil {
		return input.Bad(named(path+" cannot be written", err))
	}
	return cmp.Or(temp.Close(), os.Remove(temp.Name()))
}

// Same reports whether two paths lead to one file or folder.
func Same(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// IsLeftover reports whether a name is that of a file that a killed Write left behind.
func IsLeftover(name string) bool { return name[0] == '.' && filepath.Ext(name) == tempSuffix }
