package yamlfile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/internal/safefile"
)

const (
	// maxJSONBytes leaves room for artwork saved within the file.
	maxJSONBytes = 32 << 20
	maxJSONDepth = 32
)

// OpenJSON reads a JSON object that another program saved. Decoding passes over
// its unknown keys, and takes null and "" for a key left out.
func OpenJSON(path string) (*File, error) {
	data, err := safefile.Read(path, maxJSONBytes)
	if err != nil {
		return nil, err
	}
	r := &jsonReader{text: unicodeText(data), line: 1}
	r.decoder = json.NewDecoder(strings.NewReader(r.text))
	r.decoder.UseNumber()
	f := &File{name: path, lines: map[string]int{}, foreign: true}
	if f.root, err = r.value(0); err == nil {
		if _, end := r.token(); !errors.Is(end, io.EOF) {
			err = errors.New("more follows the object")
		}
	}
	switch {
	case strings.TrimSpace(r.text) == "":
		return nil, f.errorAt(1, "the file is empty")
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, f.errorAt(r.line, "not valid JSON: the file is cut short")
	case err != nil:
		return nil, f.errorAt(r.line, "not valid JSON: %w", err)
	case f.root.Kind != yaml.MappingNode:
		return nil, f.errorAt(f.root.Line, "expected a JSON object")
	}
	return f, nil
}

// A jsonReader builds the tree that YAML would give, with its line numbers.
type jsonReader struct {
	text                  string
	decoder               *json.Decoder
	line, counted, values int
}

func (r *jsonReader) token() (json.Token, error) {
	token, err := r.decoder.Token()
	end := int(r.decoder.InputOffset())
	if err != nil { // The fault lies in what comes next.
		end = len(r.text) - len(strings.TrimLeft(r.text[end:], " \t\r\n"))
	}
	r.line, r.counted = r.line+strings.Count(r.text[min(r.counted, end):end], "\n"), end
	return token, err
}

func (r *jsonReader) value(depth int) (*yaml.Node, error) {
	if r.values++; r.values > maxValues || depth > maxJSONDepth {
		return nil, fmt.Errorf("it holds over %d values, or is over %d levels deep", maxValues, maxJSONDepth)
	}
	token, err := r.token()
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line}
	switch {
	case err != nil:
		return nil, err
	case token == json.Delim('{'):
		n.Kind = yaml.MappingNode
	case token == json.Delim('['):
		n.Kind = yaml.SequenceNode
	case token == nil:
		n.Tag = "!!null"
		return n, nil
	default:
		n.Value = fmt.Sprint(token)
		return n, nil
	}
	// A key always has its value read, so that the decoder refuses one that has none.
	for r.decoder.More() || n.Kind == yaml.MappingNode && len(n.Content)%2 == 1 {
		child, err := r.value(depth + 1)
		if err != nil {
			return nil, err
		}
		n.Content = append(n.Content, child)
	}
	_, err = r.token()
	return n, err
}
