package nn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/env/encoding"
)

// Translated returns weights that play in the encoding wide as w does in narrow. They ignore
// the features and tags that only wide has, unless such a tag refines one of narrow's. The error names one that only narrow has.
func (w *Weights) Translated(narrow, wide *encoding.Spec) (*Weights, error) {
	inputs, missing := positions(narrow.Features, wide.Features)
	if missing >= 0 {
		return nil, fmt.Errorf("it lacks the feature %q", narrow.Features[missing].Name)
	}
	outputs, first, refined := []int{0, 1}, estimates, map[int]int{}
	for i, column := range narrow.Columns {
		tags, missing := positions(column.Values, wide.Columns[i].Values)
		if missing >= 0 {
			return nil, fmt.Errorf("it lacks the tag %q in the column %q", column.Values[missing], column.Name)
		}
		for _, tag := range tags {
			outputs = append(outputs, first+tag)
		}
		for tag, name := range wide.Columns[i].Values {
			plain, _, _ := strings.Cut(name, encoding.Refines)
			if at := slices.Index(column.Values, plain); at >= 0 && !slices.Contains(tags, tag) {
				refined[first+tag] = first + tags[at]
			}
		}
		first += len(wide.Columns[i].Values)
	}

	shape := ShapeFor(wide, w.Shape.Hidden)
	shape.Blocks, shape.Auxiliary = w.Shape.Blocks, w.Shape.Auxiliary
	for i := range shape.Auxiliary {
		outputs = append(outputs, first+i)
	}
	to := NewWeights(shape)
	moveRows := func(to, from []float32, rows []int) {
		width := len(from) / len(rows)
		clear(to)
		for i, row := range rows {
			copy(to[row*width:], from[i*width:][:width])
		}
	}
	parts := w.Parts()
	for i, part := range to.Parts() {
		copy(part, parts[i])
	}
	moveRows(to.Hidden[0].Matrix, w.Hidden[0].Matrix, inputs)
	moveRows(to.Head.Matrix, w.Head.Matrix, outputs)
	moveRows(to.Head.Bias, w.Head.Bias, outputs)
	width := len(to.Head.Matrix) / len(to.Head.Bias)
	for fine, plain := range refined {
		copy(to.Head.Matrix[fine*width:][:width], to.Head.Matrix[plain*width:])
		to.Head.Bias[fine] = to.Head.Bias[plain]
	}
	return to, nil
}

// positions finds each item among some others, taking equal ones in order. missing is the index of the first that is not there, or -1.
func positions[T comparable](items, among []T) (found []int, missing int) {
	places := map[T][]int{}
	for i, item := range among {
		places[item] = append(places[item], i)
	}
	for i, item := range items {
		if len(places[item]) == 0 {
			return nil, i
		}
		found, places[item] = append(found, places[item][0]), places[item][1:]
	}
	return found, -1
}

// Holding returns the least shape that is as large as s everywhere, and can play exactly as a network of the shape small does.
func (s Shape) Holding(small Shape) (Shape, error) {
	hidden := slices.Clone(small.Hidden)
	for i, width := range s.Hidden {
		if i < len(small.Hidden) {
			hidden[i] = max(hidden[i], width)
		} else {
			hidden = append(hidden, max(hidden[i-1], width))
		}
	}
	if was := small.Hidden[len(small.Hidden)-1]; small.Blocks > 0 && hidden[len(hidden)-1] != was {
		return s, fmt.Errorf("its residual blocks are %d wide, and the last hidden layer must stay so", was)
	}
	s.Hidden, s.Blocks = hidden, max(s.Blocks, small.Blocks)
	return s, nil
}

// Embed makes w, whose shape comes from [Shape.Holding], play as small does. New layers and blocks start as
// the identity. New units keep their incoming weights, so that they have a gradient, but nothing reads them yet.
func (w *Weights) Embed(small *Weights) {
	width := 0 // of the part of a layer's input that small has
	for _, l := range w.Layers {
		at := slices.IndexFunc(small.Layers, func(other Layer) bool { return other.Name == l.Name })
		switch {
		case at >= 0:
			l.embed(small.Layers[at])
			width = small.Layers[at].Outputs
		case l.Kind == Residual:
			clear(l.Matrix)
			clear(l.Bias)
		case !l.Norm: // a hidden layer, whose input has been through a ReLU already
			identity := Layer{Inputs: width, Outputs: width, Matrix: make([]float32, width*width), Bias: make([]float32, width)}
			for i := range width {
				identity.Matrix[i*width+i] = 1
			}
			l.embed(identity)
		}
	}
}

// embed gives a layer's first outputs a smaller one's weights, and none from any further input.
func (l Layer) embed(small Layer) {
	copy(l.Bias, small.Bias)
	rows, columns := l.Dims()
	smallRows, smallColumns := small.Dims()
	if l.Kind == Head { // it may gain auxiliary outputs, or lose them
		clear(l.Matrix)
	}
	for i := range rows {
		if row := l.Matrix[i*columns:][:smallColumns]; i < smallRows {
			copy(row, small.Matrix[i*smallColumns:])
		} else {
			clear(row)
		}
	}
}
