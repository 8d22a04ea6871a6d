package yamlfile

import (
	"bytes"
	"encoding/json"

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
	tidy(&doc)
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(&doc); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// tidy drops JSON's quotes and braces, and keeps lists on one line.
func tidy(n *yaml.Node) {
	if n.Kind != yaml.SequenceNode {
		n.Style = 0
	}
	for _, child := range n.Content {
		tidy(child)
	}
}
