package pyhost

import (
	"errors"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
)

// seat gives the seats to drivers. The races must be reset afterwards.
func (h *host) seat(wanted []entrant) (err error) {
	if h.options.Entrants, err = h.enter(wanted); err != nil {
		return err
	}
	vec, err := env.NewVec(h.series, h.options)
	if err != nil {
		return input.Bad(err)
	}
	if h.vec != nil {
		h.vec.Close()
	}
	h.vec = vec
	h.listen()
	return nil
}

func (h *host) reset(seed uint64) error {
	h.forgetEvents()
	h.turnTo(0)
	return h.vec.Reset(seed, h.out)
}

// keepRows moves the observations to page 0, where some rows can be written without harm to what Python has lent.
func (h *host) keepRows() {
	copy(h.features[0], h.out.Features)
	copy(h.masks[0], h.out.Mask)
	h.turnTo(0)
}

func (h *host) resetRows(rows [][3]uint64) error {
	h.keepRows()
	for _, row := range rows {
		if row[0] < uint64(len(h.events)) {
			h.events[row[0]] = nil
		}
		if err := h.vec.ResetRow(int(row[0]), row[1], row[2], h.out); err != nil {
			return err
		}
	}
	return nil
}

// nextRaces ends the stay of every race that lingers.
func (h *host) nextRaces() error {
	h.keepRows()
	for row := range h.options.Races {
		if h.out.Terminated[row] || h.out.Truncated[row] {
			if err := h.vec.NextRace(row, h.out); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *host) step(page int32) error {
	h.forgetEvents()
	before := h.page[0]
	h.turnTo(page % pages)
	err := h.vec.Step(h.actions, h.out)
	if errors.Is(err, engine.ErrIllegalAction) {
		h.turnTo(before)
	}
	return err
}

// load changes nothing if it fails.
func (h *host) load(state []byte) error {
	defer h.forgetEvents()
	before, err := h.vec.Save()
	if err != nil {
		return err
	}
	h.turnTo(0)
	if err := h.vec.Load(state, h.out); err != nil {
		return errors.Join(input.Bad(err), h.vec.Load(before, h.out))
	}
	return nil
}
