package balance

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

var position = regexp.MustCompile(`^[^:]*:\d+: `)

// withFigure fills a blank document with another, but for the figure at a path.
func withFigure(doc, blank engine.Document, path, value string) error {
	var tree, figure any = nil, value
	if strings.HasPrefix(value, "[") && json.Unmarshal([]byte(value), &figure) != nil {
		return fmt.Errorf("%s is no list of numbers", value)
	}
	text, err := json.Marshal(doc)
	if err == nil {
		err = json.Unmarshal(text, &tree)
	}
	if err == nil {
		err = setAt(tree, strings.Split(path, "."), figure)
	}
	if err == nil {
		text, err = json.Marshal(tree)
	}
	if err != nil {
		return err
	}
	file, err := yamlfile.Parse("figures", text)
	if err == nil {
		err = file.Decode(blank)
	}
	if err != nil { // the line is not one that the user wrote
		return errors.New(position.ReplaceAllString(err.Error(), ""))
	}
	return nil
}

// setAt may add the last key of a path, since a figure that is 0 may be left out. Decoding finds one that is unknown.
func setAt(tree any, path []string, figure any) error {
	key, last := path[0], len(path) == 1
	switch node := tree.(type) {
	case map[string]any:
		keys := slices.Sorted(maps.Keys(node))
		if i := suggest.Index(key, keys); i >= 0 {
			key = keys[i]
		} else if !last {
			return suggest.Unknown("key", key, keys)
		}
		if !last {
			return setAt(node[key], path[1:], figure)
		}
		node[key] = figure
	case []any:
		i, err := strconv.Atoi(key)
		if err != nil || i < 0 || i >= len(node) {
			return fmt.Errorf("the list there has the entries 0 to %d, not %q", len(node)-1, key)
		}
		if !last {
			return setAt(node[i], path[1:], figure)
		}
		node[i] = figure
	default:
		return fmt.Errorf("the figure before %q has no parts", key)
	}
	return nil
}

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
			d.circuits[i], err = changed, withFigure(d.circuits[i], changed, rest, value)
		}
		return err
	}
	changed := d.game.NewRules()
	d.rules, err = changed, withFigure(d.rules, changed, path, value)
	return err
}
