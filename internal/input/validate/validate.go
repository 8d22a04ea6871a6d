// Package validate checks the fields of circuits, rulesets and recipes.
package validate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
)

// A Report keeps the first fault that it is told of. The zero value is ready.
type Report struct{ fault *engine.FieldError }

// Err returns the first fault, or nil.
func (r *Report) Err() error {
	if r.fault == nil {
		return nil
	}
	return r.fault
}

// That records a fault at path unless ok.
func (r *Report) That(ok bool, path, format string, args ...any) {
	if !ok && r.fault == nil {
		r.fault = &engine.FieldError{Path: path, Cause: fmt.Sprintf(format, args...)}
	}
}

// Range wants value from low to high.
func (r *Report) Range(path string, value, low, high int) {
	r.That(value >= low && value <= high, path, "%d is out of range: use %d to %d", value, low, high)
}

// Count wants a list of low to high entries.
func (r *Report) Count(path string, entries, low, high int) {
	if low == high {
		r.That(entries == low, path, "has %d entries, but needs %d", entries, low)
	}
	r.That(entries >= low && entries <= high, path, "has %d entries, but needs %d to %d", entries, low, high)
}

// OneOf wants value to be among the choices.
func (r *Report) OneOf(path, value string, choices ...string) {
	if len(choices) <= 2 {
		r.That(slices.Contains(choices, value), path, "%q is unknown: use %s", value, strings.Join(choices, " or "))
	} else if !slices.Contains(choices, value) {
		r.That(false, path, "%v", suggest.Unknown("name", value, choices))
	}
}

// Within records the fault, if any, of a part that lies at path.
func (r *Report) Within(path string, err error) {
	if field := new(engine.FieldError); errors.As(err, &field) {
		r.That(false, Path(path, field.Path), "%s", field.Cause)
	}
}

// Table wants exactly the keys 1 to last, each with a value from low to high.
func (r *Report) Table(path string, table map[int]int, last, low, high int) {
	for key := 1; key <= last; key++ {
		value, ok := table[key]
		r.That(ok, path, "has no entry for %d", key)
		r.Range(Path(path, key), value, low, high)
	}
	r.That(len(table) <= last, path, "has a key outside 1 to %d", last)
}

// Outline wants no outline, or an x and a y for each of so many places.
func (r *Report) Outline(outline [][]int, places int) {
	r.That(len(outline) == 0 || len(outline) == places, "outline", "has %d points, but the track is %d long", len(outline), places)
	for i, point := range outline {
		r.Count(Path("outline", i), len(point), 2, 2)
	}
}

// Points wants a score for each of the first places.
func (r *Report) Points(path string, points []int) {
	r.Count(path, len(points), 1, engine.MaxCars)
	for i, p := range points {
		r.Range(Path(path, i), p, 0, 1000)
	}
}

// Path joins keys and indexes.
func Path(parts ...any) string {
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = fmt.Sprint(part)
	}
	return strings.Join(words, ".")
}
