package runner

import "github.com/pitwall-rl/pitwall/engine"

// Imagine makes dst a copy of a view's race to play on in, with all that the seat cannot see redrawn.
func Imagine(dst engine.Race, view engine.View, seed uint64) {
	view.Imagine(dst, seed)
	Reopen(dst, view.Seat())
}

// Reopen has a seat's rivals make their secret choices again, since a redraw leaves them random ones.
func Reopen(race engine.Race, seat int) {
	if secret, ok := race.(engine.Simultaneous); ok {
		secret.Reopen(seat)
	}
}
