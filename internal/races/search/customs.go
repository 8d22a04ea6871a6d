package search

import "github.com/pitwall-rl/pitwall/engine"

// customs are the choices that have come out alike in several worlds, and so hardly depend on what those redraw.
// Later worlds take them without asking the network.
type customs map[situation]custom

type custom struct {
	action engine.Action // undecided once two worlds have disagreed
	trust  int
}

// Three worlds make a custom, or two in which the policy is sure.
const (
	fullTrust, usualTrust, sureTrust = 6, 2, 3
	sureChance                       = 0.9
)

// of returns the custom of a situation, or undecided.
func (c customs) of(s situation) engine.Action {
	if known := c[s]; known.trust >= fullTrust {
		return known.action
	}
	return undecided
}

// note takes the network's choice in one more world, and its chance of making that.
func (c customs) note(s situation, action engine.Action, chance float32) {
	known, met := c[s]
	if met && known.action != action {
		action = undecided
	}
	more := usualTrust
	if chance > sureChance {
		more = sureTrust
	}
	c[s] = custom{action, known.trust + more}
}
