package protocol

import (
	"cmp"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/input"
)

// A wish is the encoding that one process has asked for.
type wish struct {
	spec     *encoding.Spec
	lean     bool
	observer *env.Observer
	legal    []engine.Action
	tags     []encoding.Tags
}

func (p *program) grant(a *answer) (*wish, error) {
	series, err := p.series.WithEncoding(cmp.Or(*a.Encoding, p.series.Encoding().Name))
	if err != nil {
		return nil, input.Errorf("it asked for an encoding that these races lack: %w", err)
	}
	most := series.Catalog().MaxLegal()
	return &wish{series.Encoding(), a.Lean, series.NewObserver(), make([]engine.Action, most), make([]encoding.Tags, most)}, nil
}

// observe adds a view's features to its request, and the tags of each legal action.
func (w *wish) observe(view engine.View, r *request) error {
	if err := w.observer.Prepare(view); err != nil {
		return err
	}
	r.Seat, r.Features = new(view.Seat()), make([]float32, len(w.spec.Features))
	for i, tags := range w.tags[:w.observer.Observe(view, r.Features, w.legal, w.tags)] {
		for column := range encoding.Columns {
			r.Legal[i].Tags = append(r.Legal[i].Tags, tags.At(column))
		}
	}
	return nil
}
