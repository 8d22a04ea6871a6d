package pyhost

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/protocol"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/ui/camera"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

const imageWidth, imageHeight = 800, 608 // video encoders want multiples of 16

// racesOf returns the races of the environment or of some rollouts, and their observations.
func (h *host) racesOf(batch int) (race func(row int) engine.Race, out *env.Buffers, err error) {
	if batch == ownRaces {
		return h.vec.Race, h.out, nil
	}
	r, err := h.mapped(batch)
	if err != nil {
		return nil, nil, err
	}
	return r.Race, r.out, nil
}

// viewsOf returns the view of the seat on turn in each race of a batch, or nil where there is none.
func (h *host) viewsOf(batch int) ([]engine.View, error) {
	if batch == agentsCall {
		return h.called, nil
	}
	race, out, err := h.racesOf(batch)
	if err != nil {
		return nil, err
	}
	views := make([]engine.View, len(out.Seats))
	for row, seat := range out.Seats {
		if out.Counts[row] > 0 {
			views[row] = race(row).View(int(seat))
		}
	}
	return views, nil
}

func (h *host) viewOf(r *request) (engine.View, error) {
	if r.Batch == agentsCall {
		if r.Row < 0 || r.Row >= len(h.called) || r.Seat != nil && *r.Seat != h.called[r.Row].Seat() {
			return nil, input.Errorf("an agent sees only its own seat, in one of the %d rows that it is asked about", len(h.called))
		}
		return h.called[r.Row], nil
	}
	race, out, err := h.racesOf(r.Batch)
	switch {
	case err != nil:
		return nil, err
	case r.Row < 0 || r.Row >= len(out.Seats):
		return nil, input.Errorf("there is no row %d among %d", r.Row, len(out.Seats))
	case r.Seat == nil:
		return race(r.Row).View(int(out.Seats[r.Row])), nil
	case *r.Seat < 0 || *r.Seat >= race(r.Row).Cars():
		return nil, input.Errorf("the race in row %d has no seat %d", r.Row, *r.Seat)
	}
	return race(r.Row).View(*r.Seat), nil
}

// look answers a question about one seat of one race.
func (h *host) look(r *request) (any, error) {
	view, err := h.viewOf(r)
	if err != nil {
		return nil, err
	}
	switch r.Op {
	case "cars":
		return h.vec.Race(0).Cars(), nil
	case "view":
		return map[string]any{"view": view.Scene(), "legal": protocol.Choices(view)}, nil
	case "observe":
		features := make([]float32, len(h.series.Encoding().Features))
		h.series.NewObserver().Observe(view, features, nil, make([]encoding.Tags, h.series.Catalog().MaxLegal()))
		return features, nil
	case "text":
		return text(games.Screen(h.series.Catalog(), view)), nil
	case "image":
		return h.image(view)
	case "advise":
		network, fitted, err := trained.Load(h.series, r.Driver)
		if err != nil {
			return nil, err
		}
		return trained.NewPlayer(fitted, network.Weights).Advise(view)
	}
	return nil, fmt.Errorf("there is no request %q", r.Op)
}

func (h *host) weights(driver string) ([]byte, error) {
	data, _, err := trained.Read(h.series, driver)
	return data, err
}

func text(view display.Screen) string {
	seat := display.Of(view)
	lines := []string{fmt.Sprint("Round ", seat.Round), display.Road(view)}
	for i, car := range seat.Cars {
		gauges := lists.Map(car.Gauges, display.Gauge.String)
		lines = append(lines, fmt.Sprintf("%c lap %d, distance %d  %s", display.Token(view, i), car.Lap, car.Distance, strings.Join(gauges, ", ")))
	}
	lines = append(lines, "Hand: "+strings.Join(lists.Map(seat.Hand, func(c display.Card) string { return c.Name }), " "))
	return strings.Join(lines, "\n") + "\n"
}

func (h *host) image(view engine.View) (result any, err error) {
	circuit, _ := view.Indexes()
	cam := h.cameras[circuit]
	if cam == nil {
		if cam, err = camera.New(games.Of(h.series.Catalog().Game()).Draw(h.series.Catalog().Circuits()[circuit]), imageWidth, imageHeight); err != nil {
			return nil, err
		}
		if len(h.cameras) >= 16 {
			clear(h.cameras)
		}
		h.cameras[circuit] = cam
	}
	cars := map[int]drawing.Spot{}
	for seat, car := range display.Of(games.Screen(h.series.Catalog(), view)).Cars {
		if !car.Gone {
			cars[seat] = cam.Spots[car.Space][car.Spot]
		}
	}
	frame := cam.Image(cars)
	return map[string]any{"shape": []int{imageHeight, imageWidth, 4}, "pixels": frame.Pix}, nil
}
