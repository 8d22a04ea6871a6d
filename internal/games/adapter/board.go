package adapter

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

// Board is what is needed to print a game's circuits.
type Board struct {
	// CarLength and CarWidth are those of the cars to make room for, in millimetres.
	CarLength, CarWidth float64
	// Draw draws a circuit to scale, with lanes that are some share of a space wide. Its key explains every mark.
	Draw func(circuit engine.Document, lane float64) *drawing.Picture
	// Cards, if set, lists those that so many cars need under a ruleset, beyond the published ones.
	Cards func(published, rules engine.Document, cars int) []Card
}

// A Card is one to print.
type Card struct {
	Kind, Name string
	Figure     string // in large type; may be empty
	Lines      []string
	Copies     int
}
