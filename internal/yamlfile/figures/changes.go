package figures

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A Change is a figure that differs between two documents. A value is nil where a document lacks the key.
type Change struct {
	Path string `json:"path"`
	From any    `json:"from"`
	To   any    `json:"to"`
}

// String is as in "boost_cost 1 → 0".
func (c Change) String() string {
	isTable := func(value any) bool { return reflect.ValueOf(value).Kind() == reflect.Map }
	switch {
	case c.From == nil && isTable(c.To):
		return c.Path + " added"
	case c.To == nil && isTable(c.From):
		return c.Path + " removed"
	}
	return fmt.Sprint(c.Path, " ", text(c.From), " → ", text(c.To))
}

func text(value any) string {
	const longest = 12
	list, isList := value.([]any)
	switch {
	case value == nil || isList && len(list) == 0:
		return "none"
	case !isList:
		return fmt.Sprint(value)
	case len(list) > longest || reflect.ValueOf(list[0]).Kind() == reflect.Map:
		return fmt.Sprint("a list of ", len(list))
	}
	return "[" + strings.Join(lists.Map(list, text), ", ") + "]"
}

// Changes lists what differs between two documents of one kind, in the order of the paths. Names and outlines decide nothing, and are left out.
func Changes(from, to engine.Document) []Change {
	a, b := treeOf(from), treeOf(to)
	for _, key := range []string{"id", "name", "outline"} {
		delete(a, key)
		delete(b, key)
	}
	return appendChanges(nil, "", a, b)
}

func appendChanges(changes []Change, path string, from, to any) []Change {
	if reflect.DeepEqual(from, to) {
		return changes
	}
	below := func(key any) string { return strings.TrimPrefix(fmt.Sprint(path, ".", key), ".") }
	switch a := from.(type) {
	case map[string]any:
		if b, ok := to.(map[string]any); ok {
			keys := slices.Concat(slices.Collect(maps.Keys(a)), slices.Collect(maps.Keys(b)))
			slices.Sort(keys)
			for _, key := range slices.Compact(keys) {
				changes = appendChanges(changes, below(key), a[key], b[key])
			}
			return changes
		}
	case []any:
		const short = 12 // a short list of numbers or words reads best whole
		if b, ok := to.([]any); ok && len(a) == len(b) && (len(a) > short || reflect.ValueOf(a[0]).Kind() == reflect.Map) {
			for i := range a {
				changes = appendChanges(changes, below(i), a[i], b[i])
			}
			return changes
		}
	}
	from, to = orZero(from, to), orZero(to, from)
	if list, isList := to.([]any); from == nil && (to == nil || isList && len(list) == 0) {
		return changes
	}
	return append(changes, Change{path, from, to})
}

// orZero gives a number or a switch that a document leaves out its value.
func orZero(value, other any) any {
	if kind := reflect.ValueOf(other).Kind(); value == nil && (kind == reflect.Float64 || kind == reflect.Bool) {
		return reflect.Zero(reflect.TypeOf(other)).Interface()
	}
	return value
}

// Apply fills a blank document with another, after some changes.
func Apply(doc, blank engine.Document, changes []Change) error {
	tree := treeOf(doc)
	for _, c := range changes {
		if err := setAt(tree, strings.Split(c.Path, "."), c.To); err != nil {
			return err
		}
	}
	text, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, blank)
}

// Overlay returns the keys that a file must state over a base to make a document. It states a list whole, and so all that lies deeper than so many keys.
func Overlay(base, doc engine.Document, depth int) map[string]any {
	overlay, tree := map[string]any{}, treeOf(doc)
	for _, c := range Changes(base, doc) {
		into, keys := overlay, strings.Split(c.Path, ".")
		for i, key := range keys {
			value := valueAt(tree, keys[:i+1])
			if i == len(keys)-1 {
				value = c.To
			}
			if _, isTable := value.(map[string]any); !isTable || i == len(keys)-1 || i == depth-1 {
				into[key] = value
				break
			}
			if into[key] == nil {
				into[key] = map[string]any{}
			}
			into = into[key].(map[string]any)
		}
	}
	return overlay
}
