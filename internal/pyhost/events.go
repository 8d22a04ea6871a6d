package pyhost

import (
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
)

type event struct {
	engine.Event
	// Race is its number in the series. One step may end a race and start the next.
	Race uint64 `json:"race"`
	Text string `json:"text"`
}

func (h *host) listen() {
	for row := range h.events {
		h.vec.Race(row).Listen(func(e engine.Event) { h.events[row] = append(h.events[row], event{Event: e, Race: h.vec.Number(row)}) })
	}
}

func (h *host) forgetEvents() {
	for row := range h.events {
		h.events[row] = h.events[row][:0]
	}
}

func (h *host) eventsOf(row int) ([]event, error) {
	switch {
	case h.events == nil:
		return nil, input.Errorf("this environment keeps no events: make it with events=True")
	case row < 0 || row >= len(h.events):
		return nil, input.Errorf("there is no row %d among %d", row, len(h.events))
	}
	events := append([]event{}, h.events[row]...)
	for i := range events {
		events[i].Text = events[i].Detail.String()
	}
	return events, nil
}
