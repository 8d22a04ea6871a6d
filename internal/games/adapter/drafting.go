package adapter

import (
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
)

// Drafting lets the app's editor change a game's circuits. The page knows no game: it shows these controls, and sends their values back.
type Drafting struct {
	// Controls returns those of the whole circuit, and those of one of its spaces or rows. They change the circuit itself.
	Controls func(circuit engine.Document, space int) (whole, here []Control)
	// Outline returns the circuit's own, to be changed, and how many points that should have.
	Outline func(circuit engine.Document) (outline *[][]int, spaces int)
	// SpaceName is what a space is called, as in "row 12".
	SpaceName func(space int) string
}

// A Control is one input of the editor.
type Control struct {
	Label string `json:"label"`
	// Kind is text, number, check, select or button.
	Kind    string   `json:"kind"`
	Value   string   `json:"value"`
	Options []Option `json:"options,omitempty"`
	// Set takes what the user entered.
	Set func(string) error `json:"-"`
}

// TextControl edits some text.
func TextControl(label string, value *string) Control {
	return Control{Label: label, Kind: "text", Value: *value, Set: func(text string) error {
		*value = strings.TrimSpace(text)
		return nil
	}}
}

// NumberControl edits a whole number.
func NumberControl(label string, value *int) Control {
	return Control{Label: label, Kind: "number", Value: strconv.Itoa(*value), Set: func(text string) (err error) {
		if *value, err = strconv.Atoi(strings.TrimSpace(text)); err != nil {
			return input.Errorf("%s takes a whole number, not %q", label, text)
		}
		return nil
	}}
}

// CheckControl switches something on and off.
func CheckControl(label string, isOn bool, set func(bool)) Control {
	return Control{Label: label, Kind: "check", Value: strconv.FormatBool(isOn), Set: func(text string) error {
		if now := text == "true"; now != isOn {
			set(now)
		}
		return nil
	}}
}

// ButtonControl does something.
func ButtonControl(label string, press func() error) Control {
	return Control{Label: label, Kind: "button", Set: func(string) error { return press() }}
}
