package adapter

import (
	"github.com/pitwall-rl/pitwall/engine"
)

// A Knob is a whole number that a search may change in a circuit or a ruleset.
type Knob struct {
	// Path is as in a study's set. One that begins with "circuit." belongs to the circuit.
	Path           string
	Now, Low, High int
	// Size is how great an edit a step of 1 is, where one of a corner's limit is 1.
	Size float64
	// For, if set, is the only measure that it bears on, or what the IDs of those begin with.
	For string
	// Set changes a copy of the document. It is nil if that is just to write the number at Path.
	Set func(doc engine.Document, value int)
	// Shown, if set, says what a value stands for.
	Shown func(value int) any
}

// Around returns a knob that reaches so far either way, but not below a least value.
func Around(path string, now, reach, least int, size float64) Knob {
	return Knob{Path: path, Now: now, Low: min(now, max(least, now-reach)), High: now + reach, Size: size}
}
