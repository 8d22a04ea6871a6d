package encoding

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Preparer is an [Encoder] that builds tables for a circuit when it first meets it. Unlike
// others it allocates then, and only its Fork is safe for concurrent use.
type Preparer interface {
	Encoder
	// Fork returns an encoder for another goroutine, which shares the tables.
	Fork() Preparer
	// Prepare builds the tables for a view, as Encode would, but gives up once the context is done.
	Prepare(ctx context.Context, view engine.View) error
}
