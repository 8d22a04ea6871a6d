// Package figures reads, sets and compares the figures of a circuit or a ruleset by their paths, as in deck.hand.
package figures

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

var position = regexp.MustCompile(`^[^:]*:\d+: `)

// treeOf returns a document as maps, lists and values.
func treeOf(doc engine.Document) (tree map[string]any) {
	text, _ := json.Marshal(doc) // a document is plain data
	_ = json.Unmarshal(text, &tree)
	return tree
}

// Copy fills a blank document with another, and returns it.
func Copy(doc, blank engine.Document) engine.Document {
	text, _ := json.Marshal(doc) // a document is plain data
	_ = json.Unmarshal(text, blank)
	return blank
}

// Get returns the value at a path as encoding/json has it, or nil.
func Get(doc engine.Document, path string) any {
	return valueAt(treeOf(doc), strings.Split(path, "."))
}

func valueAt(tree any, keys []string) any {
	for _, key := range keys {
		switch node := tree.(type) {
		case map[string]any:
			tree = node[key]
		case []any:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= len(node) {
				return nil
			}
			tree = node[i]
		default:
			return nil
		}
	}
	return tree
}

// Set fills a blank document with another, but for the figure at a path, which is written as a user types it.
func Set(doc, blank engine.Document, path, value string) error {
	var figure any = value
	if strings.HasPrefix(value, "[") && json.Unmarshal([]byte(value), &figure) != nil {
		return fmt.Errorf("%s is no list of numbers", value)
	}
	tree := treeOf(doc)
	if err := setAt(tree, strings.Split(path, "."), figure); err != nil {
		return err
	}
	text, err := json.Marshal(tree)
	if err != nil {
		return err
	}
	file, err := yamlfile.Parse("figures", text)
	if err == nil {
		err = file.Decode(blank)
	}
	if err != nil { // the line is not one that the user wrote
		return errors.New(position.ReplaceAllString(err.Error(), ""))
	}
	return nil
}

// setAt may add the last key of a path, since a figure that is 0 may be left out. Decoding finds one that is unknown.
func setAt(tree any, path []string, figure any) error {
	key, last := path[0], len(path) == 1
	switch node := tree.(type) {
	case map[string]any:
		keys := slices.Sorted(maps.Keys(node))
		if i := suggest.Index(key, keys); i >= 0 {
			key = keys[i]
		} else if !last {
			return suggest.Unknown("key", key, keys)
		}
		if !last {
			return setAt(node[key], path[1:], figure)
		}
		if node[key] = figure; figure == nil {
			delete(node, key)
		}
	case []any:
		i, err := strconv.Atoi(key)
		if err != nil || i < 0 || i >= len(node) {
			return fmt.Errorf("the list there has the entries 0 to %d, not %q", len(node)-1, key)
		}
		if !last {
			return setAt(node[i], path[1:], figure)
		}
		node[i] = figure
	default:
		return fmt.Errorf("the figure before %q has no parts", key)
	}
	return nil
}
