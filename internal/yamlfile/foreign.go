package yamlfile

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/tailscale/hujson"
	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/internal/input/utf8text"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// OpenJSON reads a JSON object that another program saved. Decoding passes over
// its unknown keys, and takes null and "" for a key left out.
func OpenJSON(path string) (*File, error) {
	const mostBytes, mostMarks = 32 << 20, 5 * maxValues // artwork may be saved within the file
	data, err := safefile.Read(path, mostBytes)
	if err != nil {
		return nil, err
	}
	text, err := utf8text.Decode(path, data)
	if err != nil {
		return nil, err
	}
	f := &File{name: path, lines: map[string]int{}, foreign: true}
	if syntax := new(json.SyntaxError); errors.As(json.Unmarshal([]byte(text), new(json.RawMessage)), &syntax) {
		return nil, f.errorAt(lineAt(text, max(0, int(syntax.Offset)-1)), "not valid JSON: %w", syntax)
	}
	if strings.Count(text, ",")+strings.Count(text, "[")+strings.Count(text, "{") > mostMarks {
		return nil, f.errorAt(1, "the file holds over %d commas and brackets", mostMarks)
	}
	top, err := hujson.Parse([]byte(text)) // unlike encoding/json, it says where each value lies
	if err != nil {
		return nil, f.Locate(err)
	}
	line, counted := 1, 0
	var node func(v hujson.Value) *yaml.Node
	node = func(v hujson.Value) *yaml.Node {
		line, counted = line+strings.Count(text[counted:v.StartOffset], "\n"), v.StartOffset
		n := &yaml.Node{Kind: yaml.ScalarNode, Line: line}
		switch value := v.Value.(type) {
		case *hujson.Object:
			n.Kind = yaml.MappingNode
			for _, member := range value.Members {
				n.Content = append(n.Content, node(member.Name), node(member.Value))
			}
		case *hujson.Array:
			n.Kind = yaml.SequenceNode
			for _, element := range value.Elements {
				n.Content = append(n.Content, node(element))
			}
		case hujson.Literal:
			if value.Kind() == 'n' {
				n.Tag = "!!null"
			} else {
				n.Value = value.String()
			}
		}
		return n
	}
	if f.root = node(top); f.root.Kind != yaml.MappingNode {
		return nil, f.errorAt(f.root.Line, "expected a JSON object")
	}
	return f, nil
}
