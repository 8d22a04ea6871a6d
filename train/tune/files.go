package tune

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile/figures"
)

// A writer turns edits into files.
type writer struct {
	*draft
	// source is the user's own circuit file, if there is one, and preset the base of the rules.
	source []byte
	preset string
}

// write stores the documents that an edit changes, each at a path that ends in .yaml, and returns those paths.
func (w *writer) write(e edit, circuitPath, rulesPath string) (circuitFile, rulesFile string, err error) {
	circuit, rules, err := w.apply(e)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(circuitPath), 0o777) // the rules lie there too, or above
	}
	paths := slices.Collect(maps.Keys(e))
	if err == nil && slices.ContainsFunc(paths, isOfCircuit) {
		circuitFile, err = circuitPath, w.writeCircuit(circuit, circuitPath)
	}
	if err == nil && len(lists.Keep(paths, isOfCircuit)) < len(paths) {
		rulesFile, err = rulesPath, w.writeRules(rules, rulesPath)
	}
	return circuitFile, rulesFile, err
}

// writeCircuit changes just the figures in the user's own text, if that reads back right.
func (w *writer) writeCircuit(circuit engine.Document, path string) error {
	changes := figures.Changes(w.circuits[0], circuit)
	if text := spliced(w.source, changes); text != nil {
		if err := safefile.Write(path, text); err != nil {
			return err
		}
		read, err := configs.Circuit(w.game.Game, path)
		if err == nil && !slices.ContainsFunc(changes, func(c figures.Change) bool { return !reflect.DeepEqual(figures.Get(read, c.Path), c.To) }) {
			return nil
		}
	}
	return w.writeWhole(circuit, path)
}

// writeRules states only what differs from the preset, in as few keys as read back right: a card's line replaces the whole card.
func (w *writer) writeRules(rules engine.Document, path string) error {
	base, err := configs.Rules(w.game.Game, w.preset)
	if err != nil {
		return err
	}
	for depth := 4; depth > 0; depth-- {
		overlay := figures.Overlay(base, rules, depth)
		if w.preset != configs.DefaultRules {
			overlay["base"] = w.preset
		}
		if err := w.writeWhole(overlay, path); err != nil {
			return err
		}
		if read, err := configs.Rules(w.game.Game, path); err == nil && len(figures.Changes(read, rules)) == 0 {
			return nil
		}
	}
	return w.writeWhole(rules, path)
}

func (w *writer) writeWhole(doc any, path string) error {
	text, err := yamlfile.MarshalFor(w.game.Name(), doc)
	if err != nil {
		return err
	}
	return safefile.Write(path, text)
}

// spliced returns a YAML text with some values replaced, and all else as it was typed. It is nil unless each is one plain value there.
func spliced(text []byte, changes []figures.Change) []byte {
	for _, c := range changes {
		var root yaml.Node
		if yaml.Unmarshal(text, &root) != nil || len(root.Content) == 0 {
			return nil
		}
		node, lines := nodeAt(root.Content[0], strings.Split(c.Path, ".")), strings.SplitAfter(string(text), "\n")
		if node == nil || node.Kind != yaml.ScalarNode || node.Line > len(lines) {
			return nil
		}
		line := []rune(lines[node.Line-1])
		start := min(node.Column-1, len(line))
		lines[node.Line-1] = string(line[:start]) + strings.Replace(string(line[start:]), node.Value, fmt.Sprint(c.To), 1)
		text = []byte(strings.Join(lines, ""))
	}
	return text
}

func nodeAt(node *yaml.Node, keys []string) *yaml.Node {
	if len(keys) == 0 {
		return node
	}
	for i, child := range node.Content {
		if node.Kind == yaml.SequenceNode && strconv.Itoa(i) == keys[0] {
			return nodeAt(child, keys[1:])
		}
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Value == keys[0] {
			return nodeAt(node.Content[i+1], keys[1:])
		}
	}
	return nil
}
