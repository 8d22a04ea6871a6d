// Package content compares circuits and rulesets by what they do to a race.
package content

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"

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

// Digest hashes what decides a race, and so leaves out names and outlines. It is fit to be stored.
func Digest(documents ...engine.Document) (string, error) {
	hash := sha256.New()
	for _, document := range documents {
		data, err := json.Marshal(document)
		if err != nil {
			return "", err
		}
		var keys map[string]any
		if err := json.Unmarshal(data, &keys); err != nil {
			return "", err
		}
		delete(keys, "id")
		delete(keys, "name")
		delete(keys, "outline")
		dropZeros(keys)
		if err := json.NewEncoder(hash).Encode(keys); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8]), nil
}

// dropZeros removes the empty entries of decoded JSON, and reports whether it is empty itself.
// Thus a key that a later release adds, switched off, leaves a digest as it was.
func dropZeros(value any) (empty bool) {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, entry any) bool { return dropZeros(entry) })
		return len(value) == 0
	case []any:
		for _, entry := range value {
			dropZeros(entry)
		}
		return len(value) == 0
	}
	return value == nil || reflect.ValueOf(value).IsZero()
}
