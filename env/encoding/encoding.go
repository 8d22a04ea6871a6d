// Package encoding is the contract between a game and a policy: how a seat's
// view becomes numbers.
//
// An observation has two parts. Its features describe the position. Its tags
// describe each legal action by what it leads to, in up to eight categorical
// columns, such as where a set of cards lands the car. A policy is a function
// of these and the mask alone.
package encoding

import "github.com/pitwall-rl/pitwall/engine"

// Columns is the number of tags that an action can have.
const Columns = 8

// Tags holds one action's tags, a byte for each column from the lowest byte up.
// A byte is 0 for no tag, and otherwise 1 plus an index in the column's Values.
type Tags uint64

// At returns the byte of one column.
func (t Tags) At(column int) int { return int(uint8(t >> (8 * column))) }

// A Column is one way of describing actions.
type Column struct {
	Name   string   `json:"name"`
	Values []string `json:"values"`
}

// Refines joins the name of a tag to that of a finer one, as in "blocked; 2 cars ahead".
// A network that grows into an encoding with the finer tag starts it with the other's weights.
const Refines = "; "

// A Feature is a whole number from -128 to 127, which a policy sees multiplied by Scale.
type Feature struct {
	Name  string  `json:"name"`
	Scale float32 `json:"scale"`
}

// A Spec names every number of an encoding. Do not change it.
type Spec struct {
	// Name carries a version, as in heat-v1. It changes whenever a number changes its meaning.
	Name     string          `json:"encoding"`
	Features []Feature       `json:"features"`
	Columns  [Columns]Column `json:"columns"`
	Actions  []string        `json:"actions"`
}

// An Encoder writes observations for the races of one catalog. It is safe for
// concurrent use and allocates nothing, unless it is a [Preparer].
type Encoder interface {
	// Encode fills features, and one entry of tags for each of the view's legal actions.
	Encode(view engine.View, legal []engine.Action, features []int8, tags []Tags)
}
