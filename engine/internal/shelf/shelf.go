// Package shelf is the part of a catalog that is the same for every game.
package shelf

import (
	"fmt"
	"math"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
)

// A Shelf keeps the documents that a catalog was opened with.
type Shelf struct{ circuits, rules []engine.Document }

// New returns a shelf of the documents.
func New(circuits, rules []engine.Document) Shelf {
	return Shelf{slices.Clone(circuits), slices.Clone(rules)}
}

// Circuits implements [engine.Catalog].
func (s *Shelf) Circuits() []engine.Document { return s.circuits }

// Rules implements [engine.Catalog].
func (s *Shelf) Rules() []engine.Document { return s.rules }

// Compile validates documents of type D and turns each into its working form.
func Compile[D engine.Document, W any](kind string, docs []engine.Document, compile func(D) W) ([]W, error) {
	if len(docs) == 0 || len(docs) > math.MaxUint16 {
		return nil, fmt.Errorf("a catalog needs 1 to %d of each %s, not %d", math.MaxUint16, kind, len(docs))
	}
	compiled := make([]W, len(docs))
	for i, doc := range docs {
		own, ok := doc.(D)
		if !ok {
			return nil, fmt.Errorf("%s %q belongs to another game", kind, doc.Label())
		}
		if err := own.Validate(); err != nil {
			return nil, fmt.Errorf("%s %q: %w", kind, doc.Label(), err)
		}
		compiled[i] = compile(own)
	}
	return compiled, nil
}
