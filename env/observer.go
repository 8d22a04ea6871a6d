package env

import (
	"context"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// An Observer turns views into observations. It is not safe for concurrent use.
type Observer struct {
	encoder  encoding.Encoder
	scales   []float32
	whole    []int8
	isa      simd.ISA
	ctx      context.Context
	preparer encoding.Preparer // the encoder, if it is one
}

// NewObserver returns an observer for the races of a series.
func (s *Series) NewObserver() *Observer {
	// The spare room keeps two observers' bytes out of one cache line.
	const spare = 128
	o := &Observer{encoder: s.encoder(), scales: s.scales, whole: make([]int8, len(s.scales), len(s.scales)+spare), isa: simd.Best(), ctx: s.ctx}
	if shared, ok := o.encoder.(encoding.Preparer); ok {
		o.preparer = shared.Fork()
		o.encoder = o.preparer
	}
	return o
}

// Prepare builds the tables that a view's circuit needs, or returns the error of the series' context once that
// is done. Without it the first Observe on a circuit builds them, and cannot be stopped.
func (o *Observer) Prepare(view engine.View) error {
	if o.preparer == nil {
		return nil
	}
	return o.preparer.Prepare(o.ctx, view)
}

// Observe writes a view's features, and its legal actions with their tags, and
// returns how many those are. legal and tags need room for the catalog's
// MaxLegal. Once the view is prepared, it allocates nothing.
func (o *Observer) Observe(view engine.View, features []float32, legal []engine.Action, tags []encoding.Tags) int {
	legal = view.Legal(legal[:0])
	o.encoder.Encode(view, legal, o.whole, tags)
	o.isa.Widen(features[:len(o.whole)], o.whole, o.scales)
	return len(legal)
}
