package adapter

import "github.com/pitwall-rl/pitwall/engine"

// Search has the game's shortcuts for a driver that looks ahead.
type Search struct {
	// KeepsHand returns the action that discards nothing, if a decision is only of the cards to keep for the next turn.
	KeepsHand func(engine.View) (keep engine.Action, isDiscard bool)
	// Outcomes is a digest of what the legal actions lead to, if their numbers do not say.
	Outcomes func(engine.View) uint64
	// Move is a key that legal actions share if they are one move, but for its lane.
	Move func(engine.View, engine.Action) uint64
}
