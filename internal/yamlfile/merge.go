package yamlfile

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/internal/input/suggest"
)

func resolved(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// entries returns a mapping's keys and values in turn, with those that its merge keys (<<) bring.
// Its own keys win, and then those of the earlier merge.
func (f *File) entries(n *yaml.Node) ([]*yaml.Node, error) {
	var all, merged []*yaml.Node
	for pair := range slices.Chunk(n.Content, 2) {
		switch key, value := resolved(pair[0]), resolved(pair[1]); {
		case strings.HasPrefix(key.Value, "\u00a0"): // it looks indented, but YAML puts it a level up
			return nil, f.errorAt(key.Line, noBreakSpace)
		case key.Tag != "!!merge":
			all = append(all, key, pair[1])
		case value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		default:
			merged = append(merged, pair[1])
		}
	}
	if len(merged) == 0 {
		return all, nil
	}
	has := map[string]bool{}
	for _, source := range merged {
		if resolved(source).Kind != yaml.MappingNode {
			return nil, f.errorAt(source.Line, "<< merges keys with values, as in <<: *name")
		}
		if err := f.count(source, 1+len(all)); err != nil {
			return nil, err
		}
		more, err := f.entries(resolved(source))
		if err != nil {
			return nil, err
		}
		for pair := range slices.Chunk(all, 2) {
			has[suggest.Fold(pair[0].Value)] = true
		}
		for pair := range slices.Chunk(more, 2) {
			if !has[suggest.Fold(pair[0].Value)] {
				all = append(all, pair...)
			}
		}
		if err := f.count(source, len(more)); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// count adds to the values read, and refuses too many.
func (f *File) count(at *yaml.Node, values int) error {
	if f.values += values; f.values > maxValues {
		return f.errorAt(at.Line, "the file holds over %d values, counting those that aliases repeat", maxValues)
	}
	return nil
}
