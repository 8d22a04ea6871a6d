//go:build !js

package nn

import (
	"slices"

	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// Smooth makes each tag also learn from the gradients of the others in its column, by a share that is raised to the power
// of their distance. Most neighbours are steps on one scale, such as "owes 2" and "owes 3", and alone a tag's few rows
// teach it mostly noise. The filter loses nothing, so a tag that differs from its neighbours still learns that, but later.
func (o *Optimiser) Smooth(share float32) {
	matrix, head := len(o.weights)-2, o.First.Head
	o.smoothing = share
	for i := range o.shares {
		o.shares[i].spans = slices.DeleteFunc(o.shares[i].spans, func(s span) bool { return s.part >= matrix })
	}
	first := 0
	give := func(outputs int, isColumn bool) { // to one worker, which needs a column whole
		end := first + outputs
		s := &o.shares[min((first+end)*len(o.shares)/(2*head.Outputs), len(o.shares)-1)]
		for part, width := range [...]int{head.Inputs, 1} {
			rows := span{part: matrix + part, first: first * width, end: end * width}
			if isColumn {
				rows.tagWidth = width
			}
			s.spans = append(s.spans, rows)
		}
		first = end
	}
	give(estimates, false)
	for _, tags := range o.First.Shape.Tags {
		give(tags, true)
	}
	give(o.First.Shape.Auxiliary, false)
}

// smooth filters some rows forwards and then backwards.
func smooth(isa simd.ISA, rows []float32, width int, share float32) {
	for i := width; i < len(rows); i += width {
		isa.Blend(rows[i:i+width], 1, rows[i-width:], share)
	}
	for i := len(rows) - width; i > 0; i -= width {
		isa.Blend(rows[i-width:i], 1, rows[i:], share)
	}
}
