package yamlfile

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"gopkg.in/yaml.v3"
)

// Marshal writes a struct as YAML that Decode reads back, in the order of its fields.
func Marshal(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var doc yaml.Node
	if err := yaml.Unmarshal(text, &doc); err != nil {
		return nil, err
	}
	tidy(&doc, 0, false)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(&doc); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// MarshalFor is Marshal for a game's document, under the keys game and version.
func MarshalFor(game string, document any) ([]byte, error) {
	text, err := Marshal(document)
	return append(fmt.Appendf(nil, "game: %s\nversion: %d\n", game, Version), text...), err
}

// tidy drops JSON's quotes and braces. A list of values stays on one line, and
// so does each entry of a table: a mapping in a list, or three levels down, that holds no table itself.
func tidy(n *yaml.Node, depth int, inList bool) {
	const tableDepth = 3
	isEntry := n.Kind == yaml.MappingNode && (inList || depth > tableDepth) && !slices.ContainsFunc(n.Content, isTable)
	if isTable(n) || n.Kind != yaml.SequenceNode && !isEntry {
		n.Style = 0
	}
	for _, child := range n.Content {
		tidy(child, depth+1, n.Kind == yaml.SequenceNode)
	}
}

func isTable(n *yaml.Node) bool {
	return n.Kind == yaml.SequenceNode && len(n.Content) > 0 && n.Content[0].Kind == yaml.MappingNode
}
