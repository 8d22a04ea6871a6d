package tune

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/yamlfile/figures"
)

const circuitPrefix = "circuit."

// An edit gives some knobs new values, by their paths.
type edit map[string]int

func (e edit) key() string { return fmt.Sprint(map[string]int(e)) } // which fmt sorts

// contains reports whether the edit makes all the changes of another.
func (e edit) contains(other edit) bool {
	for path, value := range other {
		if own, ok := e[path]; !ok || own != value {
			return false
		}
	}
	return true
}

// A knob is one that may change, with the values other than its own at which the documents stay valid.
type knob struct {
	adapter.Knob
	values []int
}

func isOfCircuit(path string) bool { return strings.HasPrefix(path, circuitPrefix) }

// A draft is what is being tuned.
type draft struct {
	game     *adapter.Game
	circuits []engine.Document
	rules    engine.Document
	laps     int // of every race; 0 for the circuit's own
	knobs    []knob
}

func newDraft(series *env.Series) *draft {
	catalog := series.Catalog()
	return &draft{game: games.Of(catalog.Game()), circuits: catalog.Circuits(), rules: catalog.Rules()[0], laps: series.Spec().Laps}
}

func (d *draft) gamesKnobs(circuit, rules engine.Document) []adapter.Knob {
	if d.game.Study.Knobs == nil {
		return nil
	}
	return lists.Keep(d.game.Study.Knobs(circuit, rules), func(k adapter.Knob) bool {
		return (len(d.circuits) == 1 || !isOfCircuit(k.Path)) && (d.laps == 0 || k.Path != circuitPrefix+"laps")
	})
}

// chooseKnobs takes those that some names stand for. Without names it takes the circuit's, or the rules' if there are
// several circuits, and also any knob that is for an aim which was stated.
func (d *draft) chooseKnobs(names []string, aims []aim) error {
	all := d.gamesKnobs(d.circuits[0], d.rules)
	var chosen []adapter.Knob
	if len(names) == 0 {
		chosen = lists.Keep(all, func(k adapter.Knob) bool {
			isFor := func(a aim) bool {
				return !a.isImplied && k.For != "" && (covers(a.name, k.For) || covers(k.For, a.name))
			}
			isGeneral := func(a aim) bool { return !slices.Contains(cardKinds, a.kind()) }
			return slices.ContainsFunc(aims, isFor) || k.For == "" && isOfCircuit(k.Path) == (len(d.circuits) == 1) && slices.ContainsFunc(aims, isGeneral)
		})
	}
	for _, name := range names {
		named, err := d.knobsNamed(name, all)
		if err != nil {
			return err
		}
		chosen = slices.DeleteFunc(chosen, func(k adapter.Knob) bool {
			return slices.ContainsFunc(named, func(later adapter.Knob) bool { return later.Path == k.Path })
		})
		chosen = append(chosen, named...)
	}
	if d.knobs = lists.Map(chosen, func(k adapter.Knob) knob { return knob{Knob: k} }); len(chosen) == 0 {
		return input.Errorf("nothing that may change bears on these aims: name figures with --change, and put the cards in play if the aims are about cards")
	}
	return nil
}

func (d *draft) knobsNamed(text string, all []adapter.Knob) ([]adapter.Knob, error) {
	const widest = 40
	name, bounds, err := parseSpan(text)
	if err != nil {
		return nil, err
	}
	named := lists.Keep(all, func(k adapter.Knob) bool {
		return name == "rules" && !isOfCircuit(k.Path) || matches(name, k.Path) || matches(circuitPrefix+name, k.Path)
	})
	if len(named) == 0 {
		named = d.plainKnob(name)
	}
	if len(named) == 0 && len(d.circuits) > 1 && (covers("circuit", name) || figures.Get(d.circuits[0], strings.Split(name, ".")[0]) != nil) {
		return nil, input.Errorf("only one circuit can be tuned at a time: give just that with --circuit")
	} else if len(named) == 0 {
		general := lists.Keep(all, func(k adapter.Knob) bool { return !slices.Contains(cardKinds, aim{name: k.For}.kind()) })
		paths := lists.Map(general, func(k adapter.Knob) string { return strings.TrimPrefix(k.Path, circuitPrefix) })
		return nil, input.Errorf("%w, or the path of any whole number", suggest.Unknown("figure", name, append([]string{"circuit", "rules"}, paths...)))
	}
	for i, k := range named {
		now := float64(k.Now)
		if !math.IsInf(bounds.low, 0) {
			named[i].Low = int(math.Ceil(max(bounds.low, now-widest)))
		}
		if !math.IsInf(bounds.high, 0) {
			named[i].High = int(min(bounds.high, now+widest))
		}
	}
	return named, nil
}

// matches reports whether a path begins with some keys, among which * stands for any.
func matches(pattern, path string) bool {
	wanted, keys := strings.Split(pattern, "."), strings.Split(path, ".")
	return len(wanted) <= len(keys) && slices.EqualFunc(wanted, keys[:len(wanted)], func(a, b string) bool { return a == "*" || suggest.Fold(a) == suggest.Fold(b) })
}

// plainKnob makes one of any whole number in the rules or the circuit.
func (d *draft) plainKnob(path string) []adapter.Knob {
	now, ok := figures.Get(d.rules, path).(float64)
	if !ok && len(d.circuits) == 1 {
		path = circuitPrefix + strings.TrimPrefix(path, circuitPrefix)
		now, ok = figures.Get(d.circuits[0], path[len(circuitPrefix):]).(float64)
	}
	if !ok {
		return nil
	}
	return []adapter.Knob{adapter.Around(path, int(now), 3, min(0, int(now)), 1)}
}

// keepUseful drops the knobs that are for goals which are met, and finds the values that the others can take.
func (d *draft) keepUseful(isAtRisk func(measures string) bool) {
	d.knobs = lists.Keep(d.knobs, func(k knob) bool { return k.For == "" || isAtRisk(k.For) })
	for i := range d.knobs {
		k := &d.knobs[i]
		for value := k.Low; value <= k.High; value++ {
			if value != k.Now && d.isValid(edit{k.Path: value}) {
				k.values = append(k.values, value)
			}
		}
	}
	d.knobs = lists.Keep(d.knobs, func(k knob) bool { return len(k.values) > 0 })
}

// apply returns the first circuit and the rules after an edit.
func (d *draft) apply(e edit) (circuit, rules engine.Document, err error) {
	circuit, rules = figures.Copy(d.circuits[0], d.game.NewCircuit()), figures.Copy(d.rules, d.game.NewRules())
	for _, k := range d.knobs {
		doc, blank := &rules, d.game.NewRules
		if isOfCircuit(k.Path) {
			doc, blank = &circuit, d.game.NewCircuit
		}
		if value, ok := e[k.Path]; ok && k.Set != nil {
			k.Set(*doc, value)
		} else if ok {
			changed := blank()
			if err := figures.Apply(*doc, changed, []figures.Change{{Path: strings.TrimPrefix(k.Path, circuitPrefix), To: value}}); err != nil {
				return nil, nil, err
			}
			*doc = changed
		}
	}
	if err := cmp.Or(circuit.Validate(), rules.Validate()); err != nil {
		return nil, nil, err
	}
	return d.game.Raced(circuit, new(env.Spec)), rules, nil
}

// isValid reports whether an edit can be raced, has no idle setting, and leaves each knob as it says: two corners may not swap places.
func (d *draft) isValid(e edit) bool {
	circuit, rules, err := d.apply(e)
	if err != nil {
		return false
	}
	if _, err := d.game.Open(append([]engine.Document{circuit}, d.circuits[1:]...), []engine.Document{rules}); err != nil {
		return false
	}
	for _, doc := range []engine.Document{circuit, rules} {
		if linted, ok := doc.(interface{ Lint() error }); ok && linted.Lint() != nil {
			return false
		}
	}
	return !slices.ContainsFunc(d.gamesKnobs(circuit, rules), func(k adapter.Knob) bool {
		value, ok := e[k.Path]
		return ok && value != k.Now
	})
}

// size counts each figure that an edit changes, and less for how far.
func (d *draft) size(e edit) (size float64) {
	const perStep = 0.2
	for _, k := range d.knobs {
		if value, ok := e[k.Path]; ok {
			size += 1 + perStep*k.Size*math.Abs(float64(value-k.Now))
		}
	}
	return size
}

func (d *draft) changes(e edit) (changes []figures.Change) {
	for _, k := range d.knobs {
		if value, ok := e[k.Path]; ok && k.Shown != nil {
			changes = append(changes, figures.Change{Path: k.Path, From: k.Shown(k.Now), To: k.Shown(value)})
		} else if ok {
			changes = append(changes, figures.Change{Path: k.Path, From: k.Now, To: value})
		}
	}
	return changes
}
