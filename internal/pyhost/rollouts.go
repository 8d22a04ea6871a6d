package pyhost

import (
	"errors"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
)

// rollouts are those of one pitwall.Rollouts.
type rollouts struct {
	*env.Rollouts
	series *env.Series
	races  int
	shared
}

func (h *host) openRollouts(r *request) (result any, err error) {
	for _, number := range r.Unused {
		if old := h.rollouts[number]; old != nil {
			old.Close()
			err = errors.Join(err, old.unmap())
			delete(h.rollouts, number)
		}
	}
	if err != nil {
		return nil, err
	}
	batch, options := &rollouts{races: r.Races}, env.RolloutOptions{Reward: h.options.Reward, Races: r.Races, Threads: r.Threads}
	if r.Driver != "" {
		if options.Rival, err = h.decider(r.Driver); err != nil {
			return nil, err
		}
	}
	if batch.series, err = h.series.WithEncoding(r.Encoding); err != nil {
		return nil, err
	}
	if batch.Rollouts, err = env.NewRollouts(batch.series, options); err != nil {
		return nil, input.Bad(err)
	}
	h.opens++
	h.rollouts[h.opens] = batch
	_, l := layOut(batch.series, batch.races, nil)
	return struct {
		Batch int `json:"batch"`
		*layout
	}{h.opens, l}, nil
}

func (h *host) mapped(number int) (*rollouts, error) {
	if batch := h.rollouts[number]; batch != nil && batch.out != nil {
		return batch, nil
	}
	return nil, errors.New("these rollouts are not open")
}

func (h *host) fill(r *request) error {
	batch, err := h.mapped(r.Rollouts)
	if err != nil {
		return err
	}
	from, err := h.viewsOf(r.Batch)
	if err != nil {
		return err
	}
	views, seeds := make([]engine.View, batch.races), r.Seeds
	for i := range views {
		row := r.Row
		if i < len(r.Sources) {
			row = r.Sources[i]
		}
		if row < 0 || row >= len(from) || from[row] == nil {
			return input.Errorf("there is no race to copy in row %d of %d: nobody is on turn there", row, len(from))
		}
		if views[i] = from[row]; r.Seeds == nil {
			seeds = append(seeds, engine.Derive(r.Seed, "redraw", uint64(i)))
		}
	}
	return batch.Fill(views, seeds, batch.out)
}

func (h *host) stepRollouts(number int) error {
	batch, err := h.mapped(number)
	if err != nil {
		return err
	}
	return batch.Step(batch.actions, batch.out)
}
