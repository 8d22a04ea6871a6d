//go:build !js

package nn

import "github.com/pitwall-rl/pitwall/internal/nn/simd"

// shareHead gives each column of the head's tags to one worker, which needs it whole to smooth it.
func (o *Optimiser) shareHead() {
	matrix, head := len(o.weights)-2, o.First.Head
	first := 0
	give := func(outputs int, isColumn bool) {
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
