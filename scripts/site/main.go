// Command site builds the app as static files, which need no server of Pitwall's.
// Run it in the repository's root:
//
//	go run ./scripts/site [--force] DIR
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// mostBytes is what a phone should have to fetch for the whole site.
const mostBytes = 8_000_000

func main() {
	force := flag.Bool("force", false, "write into a folder that holds something other than an earlier build")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./scripts/site [--force] DIR")
		flag.PrintDefaults()
	}
	if flag.Parse(); flag.NArg() != 1 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(flag.Arg(0), *force); err != nil {
		if fmt.Fprintln(os.Stderr, "site:", err); input.IsBad(err) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

func run(dir string, force bool) error {
	old, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return input.Bad(err)
	}
	isEmpty := !slices.ContainsFunc(old, func(e os.DirEntry) bool { return e.Name()[0] != '.' })
	if !isEmpty && !force && !safefile.Exists(filepath.Join(dir, partsFile)) {
		return input.Errorf("%s is not empty, and holds no earlier build: pick another folder, or use it anyway with --force", dir)
	}
	if !safefile.IsFolder(pagesFolder) {
		return input.Errorf("run this in the root of Pitwall's repository")
	}
	s, err := build()
	if err != nil {
		return err
	}
	if err := cmp.Or(os.MkdirAll(dir, 0o777), s.write(dir)); err != nil {
		return err
	}
	for _, e := range old {
		if _, isCurrent := s[e.Name()]; !isCurrent && partName.MatchString(e.Name()) {
			if err := os.Remove(filepath.Join(dir, e.Name())); err != nil {
				return err
			}
		}
	}
	size := s.sizeOverTheWire()
	fmt.Printf("Built %s: %d files, %.2f MB over the wire.\n", dir, len(s), float64(size)/1e6)
	if size > mostBytes {
		fmt.Fprintf(os.Stderr, "That is more than the %d MB that the site should keep to.\n", mostBytes/1_000_000)
	}
	return nil
}
