package nn

import (
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// NewActor returns an actor for batches of a fixed number of rows.
func NewActor(isa simd.ISA, w *Weights, rows, maxLegal int) *Actor {
	return newDirectActor(isa, w, rows, maxLegal)
}
