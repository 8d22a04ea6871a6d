// Package protocol is both ends of the JSON-lines protocol of docs/protocol.md: [Open]
// races a program as a driver, and [Serve] lets a program ask one of ours.
package protocol

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
)

const version = 1

// The types of request.
const (
	raceType   = "race"
	decideType = "decide"
)

type request struct {
	Type string `json:"type"`

	Version int             `json:"version,omitempty"`
	Game    string          `json:"game,omitempty"`
	Circuit json.RawMessage `json:"circuit,omitempty"`
	Rules   json.RawMessage `json:"rules,omitempty"`

	ID    json.RawMessage `json:"id,omitempty"`
	View  json.RawMessage `json:"view,omitempty"`
	Legal []Choice        `json:"legal,omitempty"`
	// For a bot that has asked for an encoding.
	Seat     *int            `json:"seat,omitempty"`
	Features []float32       `json:"features,omitempty"`
	Seed     uint64          `json:"seed,omitempty,string"`
	State    json.RawMessage `json:"state,omitempty"`
}

// A Choice is a legal action in readable form.
type Choice struct {
	Action  engine.Action `json:"action"`
	Text    string        `json:"text,omitempty"`
	Preview any           `json:"preview,omitempty"`
	// Tags has one for each column, for a bot that has asked for an encoding.
	Tags []int `json:"tags,omitempty"`
}

func choiceOf(view engine.View, a engine.Action) Choice {
	return Choice{Action: a, Text: view.Describe(a), Preview: view.Preview(a)}
}

// Choices lists a view's legal actions. It is never nil.
func Choices(view engine.View) []Choice {
	choices := []Choice{}
	for _, a := range view.Legal(nil) {
		choices = append(choices, choiceOf(view, a))
	}
	return choices
}

// An answer is what Pitwall reads of a bot's line.
type answer struct {
	ID     json.RawMessage `json:"id"`
	Action json.RawMessage `json:"action"`
	Error  string          `json:"error"`
	// In place of an action, a bot may ask for an encoding, or with "" for that of the races, and for lean requests.
	Encoding *string `json:"encoding"`
	Lean     bool    `json:"lean"`
}

var errIllegal = errors.New("it answered with an illegal action")

// pick finds the legal action that an answer names, by its number or its text.
func (a *answer) pick(view engine.View) (engine.Action, error) {
	var text string
	isText := json.Unmarshal(a.Action, &text) == nil
	for _, action := range view.Legal(nil) {
		if isText && text == view.Describe(action) || string(a.Action) == strconv.Itoa(int(action)) {
			return action, nil
		}
	}
	if a.Error != "" {
		return 0, fmt.Errorf("it answered with the error %.200q", a.Error)
	}
	return 0, fmt.Errorf("%w, %.60s", errIllegal, a.Action)
}

// rebased returns a saved race as it would be in a catalog of only its own circuit and ruleset.
func rebased(saved []byte) ([]byte, error) {
	var outer, state map[string]json.RawMessage
	err := json.Unmarshal(saved, &outer)
	if err == nil {
		err = json.Unmarshal(outer["state"], &state)
	}
	if err != nil {
		return nil, err
	}
	state["circuit"], state["ruleset"] = []byte("0"), []byte("0")
	if outer["state"], err = json.Marshal(state); err != nil {
		return nil, err
	}
	return json.Marshal(outer)
}
