// Package content compares circuits and rulesets by what they do to a race.
package content

import (
	"encoding/json"

	"github.com/pitwall-rl/pitwall/engine"
)

// Key is the same for documents that differ only in what they are called and how they are drawn.
func Key(doc engine.Document) string {
	// A document is plain data that replays store as JSON, so no step here can fail.
	var fields map[string]json.RawMessage
	text, _ := json.Marshal(doc)
	_ = json.Unmarshal(text, &fields)
	for _, key := range [...]string{"id", "name", "outline"} {
		delete(fields, key)
	}
	text, _ = json.Marshal(fields)
	return string(text)
}
