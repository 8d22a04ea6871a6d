package env

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/simd"
)

// An Observer turns views into observations. It is not safe for concurrent use.
type Observer struct {
	encoder encoding.Encoder
	scales  []float32
	whole   []int8
	isa     simd.ISA
}

// NewObserver returns an observer for the races of a series.
func (s *Series) NewObserver() *Observer {
	// The spare room keeps two observers' bytes out of one cache line.
	const spare = 128
	return &Observer{s.encoder(), s.scales, make([]int8, len(s.scales), len(s.scales)+spare), simd.Best()}
}

// Observe writes a view's features, and its legal actions with their tags, and
// returns how many those are. legal and tags need room for the catalog's
// MaxLegal. It allocates nothing.
func (o *Observer) Observe(view engine.View, features []float32, legal []engine.Action, tags []encoding.Tags) int {
	legal = view.Legal(legal[:0])
	o.encoder.Encode(view, legal, o.whole, tags)
	o.isa.Widen(features[:len(o.whole)], o.whole, o.scales)
	return len(legal)
}
