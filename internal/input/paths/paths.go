// Package paths tells the names of users' files from those of what ships or is generated.
package paths

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/safefile"
)

var seeded = regexp.MustCompile(`^\s*(?i:(random|wild)):(.*)$`)

// Seeded splits a name such as random:7 or wild:1-500 into its generator and its seeds.
func Seeded(name string) (generator, seeds string, ok bool) {
	m := seeded.FindStringSubmatch(name)
	if m == nil {
		return "", "", false
	}
	return strings.ToLower(m[1]), m[2], true
}

// IsFile reports whether a circuit, ruleset, season or driver is named by a path.
func IsFile(name string) bool { return strings.ContainsAny(name, `./\`) && !seeded.MatchString(name) }

// Stem is a file's name without its folder and ending.
func Stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Beside returns names that a file gives, with each that is a file in its own
// folder turned into that path.
func Beside(file string, names ...string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		if beside := filepath.Join(filepath.Dir(file), name); IsFile(name) && !filepath.IsAbs(name) && safefile.Exists(beside) {
			names[i] = beside
		}
	}
	return names
}
