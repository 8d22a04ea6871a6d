package nn

import (
	"github.com/pitwall-rl/pitwall/env/encoding"
)

// A Batch is a fixed number of observations, which a graph reads in place.
//
// Row i has the entries from Offsets[i] up to Offsets[i+1]: one for each legal
// action, then one for the win logit and one for the value. Tags and the graph's outputs are indexed by entry.
type Batch struct {
	Rows, Inputs int
	Features     []float32
	Offsets      []int32
	Tags         []encoding.Tags
}

func newBatch(shape Shape, rows, maxLegal int) Batch {
	return Batch{rows, shape.Inputs, make([]float32, rows*shape.Inputs), make([]int32, rows+1), make([]encoding.Tags, rows*(maxLegal+estimates))}
}

// SetTags gives a row its legal actions, at least one. Set the rows in order.
func (b *Batch) SetTags(row int, tags []encoding.Tags) {
	at := b.Offsets[row]
	b.Offsets[row+1] = at + int32(copy(b.Tags[at:], tags)) + estimates
}

// SetFeatures gives a row its features.
func (b *Batch) SetFeatures(row int, features []float32) {
	copy(b.Features[row*len(features):], features)
}
