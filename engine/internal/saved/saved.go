// Package saved writes and reads a race's state as versioned JSON.
package saved

import (
	"bytes"
	"encoding/json"
	"fmt"
)

const version = 1

type envelope[S any] struct {
	Game    string `json:"game"`
	Version int    `json:"version"`
	State   S      `json:"state"`
}

// Encode returns a state's JSON.
func Encode[S any](game string, state *S) ([]byte, error) {
	return json.Marshal(envelope[*S]{game, version, state})
}

// Decode reads what Encode wrote for the same game. The caller checks the state.
func Decode[S any](game string, data []byte) (*S, error) {
	var outer envelope[json.RawMessage]
	if err := json.Unmarshal(data, &outer); err != nil {
		return nil, fmt.Errorf("not a saved race: %w", err)
	}
	if outer.Game != game {
		return nil, fmt.Errorf("the saved race is one of %q, not of %s", outer.Game, game)
	}
	if outer.Version != version {
		return nil, fmt.Errorf("the saved race has format version %d, and this release reads %d", outer.Version, version)
	}
	state := new(S)
	if err := json.Unmarshal(outer.State, state); err != nil {
		return nil, fmt.Errorf("the saved race is damaged: %w", err)
	}
	return state, nil
}

// Strict reads JSON that may have no key that its type lacks.
func Strict(data []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}
