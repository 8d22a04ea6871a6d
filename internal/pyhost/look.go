package pyhost

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
)

const imageWidth, imageHeight = 800, 608 // video encoders want multiples of 16

// look answers a question about one seat of one race.
func (b *batch) look(r *request) (any, error) {
	if r.Row < 0 || r.Row >= b.options.Races || r.Seat < 0 || r.Seat >= b.vec.Race(r.Row).Cars() {
		return nil, input.Errorf("there is no seat %d in a race %d", r.Seat, r.Row)
	}
	race := b.vec.Race(r.Row)
	view := race.View(r.Seat)
	switch r.Op {
	case "cars":
		return race.Cars(), nil
	case "observe":
		features := make([]float32, len(b.series.Encoding().Features))
		b.series.NewObserver().Observe(view, features, nil, make([]encoding.Tags, b.series.Catalog().MaxLegal()))
		return features, nil
	case "text":
		return text(games.Screen(b.series.Catalog(), view)), nil
	case "image":
		return b.image(view)
	case "advise":
		network, err := trained.Open(b.series, r.Driver)
		if err != nil {
			return nil, err
		}
		return network.NewPlayer().Advise(view)
	}
	return nil, fmt.Errorf("there is no request %q", r.Op)
}

func (b *batch) weights(driver string) ([]byte, error) {
	data, _, err := trained.Read(b.series, driver)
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

func (b *batch) image(view engine.View) (result any, err error) {
	circuit, _ := view.Indexes()
	camera := b.cameras[circuit]
	if camera == nil {
		if camera, err = drawing.NewCamera(games.Of(b.series.Catalog().Game()).Draw(b.series.Catalog().Circuits()[circuit]), imageWidth, imageHeight); err != nil {
			return nil, err
		}
		if len(b.cameras) >= 16 {
			clear(b.cameras)
		}
		b.cameras[circuit] = camera
	}
	cars := map[int]drawing.Spot{}
	for seat, car := range display.Of(games.Screen(b.series.Catalog(), view)).Cars {
		if !car.Gone {
			cars[seat] = camera.Spots[car.Space][car.Spot]
		}
	}
	frame := camera.Image(cars)
	return map[string]any{"shape": []int{imageHeight, imageWidth, 4}, "pixels": frame.Pix}, nil
}
