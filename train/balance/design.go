package balance

import (
	"fmt"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile/figures"
)

// A design is the documents of a variant while its figures are set.
type design struct {
	game           engine.Game
	rules          engine.Document
	circuits       []engine.Document
	named          []string // what the circuits were opened as
	cars, laps     int
	circuitChanged bool
	// figures has, by its path, each that a race could depend on.
	figures map[string]string
	// files names the ruleset and the circuits as the study does at key, and lint is what can have no effect in them.
	files, key string
	lint       error
}

func (d *design) set(path, value string) (err error) {
	whole := func(into *int, most int) error {
		n, err := yamlfile.ParseWhole(value)
		if *into = int(n); err == nil && (n < 1 || n > int64(most)) {
			err = fmt.Errorf("%d is out of range: use 1 to %d", n, most)
		}
		return err
	}
	switch first, rest, _ := strings.Cut(path, "."); suggest.Fold(first) {
	case "cars":
		return whole(&d.cars, engine.MaxCars)
	case "laps":
		return whole(&d.laps, engine.MaxLaps)
	case "circuit":
		d.circuitChanged = true
		for i := 0; i < len(d.circuits) && err == nil; i++ {
			changed := d.game.NewCircuit()
			d.circuits[i], err = changed, figures.Set(d.circuits[i], changed, rest, value)
		}
		return err
	}
	changed := d.game.NewRules()
	d.rules, err = changed, figures.Set(d.rules, changed, path, value)
	return err
}
