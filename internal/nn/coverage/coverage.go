// Package coverage records the range of races that a network has trained on, and tells what lies outside it.
//
// A game says which parts of a circuit count, by the struct tag figure:"a name in the plural". Every key of a ruleset counts.
package coverage

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
)

// fewCircuits is the most that a network is taken to have learned by heart, so that any other is new to it.
const fewCircuits = 16

// A Record is the range of some races. Checkpoints store it as JSON.
type Record struct {
	// Circuits has the label of each by a digest of its figures, or is nil if there were many.
	Circuits map[string]string `json:"circuits,omitempty"`
	// Figures are those of the circuits, and "cars".
	Figures map[string]Values `json:"figures"`
	// Rules has the keys that ever differed from the published rules.
	Rules map[string]Values `json:"rules,omitempty"`
}

// Values are a range of numbers, or a set of words.
type Values struct {
	Range []float64 `json:"range,omitempty"` // the least and the greatest
	Words []string  `json:"words,omitempty"`
}

func number(n float64) Values { return Values{Range: []float64{n, n}} }

func (v Values) with(other Values) Values {
	both := Values{Words: slices.Compact(slices.Sorted(slices.Values(slices.Concat(v.Words, other.Words))))}
	if ends := slices.Concat(v.Range, other.Range); len(ends) > 0 {
		both.Range = []float64{slices.Min(ends), slices.Max(ends)}
	}
	return both
}

func (v Values) equal(other Values) bool {
	return slices.Equal(v.Range, other.Range) && slices.Equal(v.Words, other.Words)
}

// beside puts into words the 0 of a key that is left out, if other races give that key a word.
func (v Values) beside(others Values) Values {
	switch words := v.with(others).Words; {
	case len(words) == 0 || !slices.Equal(v.Range, number(0).Range):
		return v
	case slices.Contains(words, "true"):
		return Values{Words: v.Words}.with(Values{Words: []string{"false"}})
	default:
		return Values{Words: append(slices.Clone(v.Words), "unset")}
	}
}

func (v Values) String() string {
	parts := slices.Clone(v.Words)
	if len(v.Range) > 0 {
		if low, high := slices.Min(v.Range), slices.Max(v.Range); low == high {
			parts = append(parts, fmt.Sprint(low))
		} else {
			parts = append(parts, fmt.Sprint(low, " to ", high))
		}
	}
	if len(parts) == 0 {
		return "none"
	}
	return strings.Join(parts, " or ")
}

// Of returns the range of the races of some series, which are of one game.
func Of(series ...*env.Series) (*Record, error) {
	published, err := publishedRules(series[0].Catalog().Game())
	if err != nil {
		return nil, err
	}
	r := &Record{Circuits: map[string]string{}, Figures: map[string]Values{}, Rules: map[string]Values{}}
	var rulesets []map[string]Values
	for _, s := range series {
		for _, cars := range s.Spec().Cars {
			r.addFigure("cars", cars)
		}
		for _, circuit := range s.Catalog().Circuits() {
			if r.addFigures(reflect.ValueOf(circuit)); len(r.Circuits) <= fewCircuits {
				r.Circuits[digest(circuit)] = circuit.Label()
			}
		}
		for _, doc := range s.Catalog().Rules() {
			rulesets = append(rulesets, keysOf(doc))
		}
	}
	if len(r.Circuits) > fewCircuits {
		r.Circuits = nil
	}
	for _, keys := range rulesets {
		for key := range union(keys, published) {
			if !keys[key].equal(published[key]) {
				r.Rules[key] = Values{}
			}
		}
	}
	for key := range r.Rules {
		for _, keys := range rulesets {
			r.Rules[key] = r.Rules[key].with(valueOf(keys, key))
		}
	}
	return r, nil
}

func union[T any](a, b map[string]T) map[string]T {
	both := map[string]T{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}

// valueOf takes a key that is left out for 0, as files do.
func valueOf(keys map[string]Values, key string) Values {
	if v, ok := keys[key]; ok {
		return v
	}
	return number(0)
}

// rule returns the values of a key, given the published rules.
func (r *Record) rule(key string, published map[string]Values) Values {
	if v, ok := r.Rules[key]; ok {
		return v
	}
	return valueOf(published, key)
}

// With returns the range of two records' races together. other may be nil.
func (r *Record) With(other *Record, game engine.Game) (*Record, error) {
	if other == nil {
		return r, nil
	}
	published, err := publishedRules(game)
	both := &Record{Circuits: union(r.Circuits, other.Circuits), Figures: union(r.Figures, other.Figures), Rules: union(r.Rules, other.Rules)}
	if r.Circuits == nil || other.Circuits == nil || len(both.Circuits) > fewCircuits {
		both.Circuits = nil
	}
	for name := range both.Figures {
		both.Figures[name] = r.Figures[name].with(other.Figures[name])
	}
	for key := range both.Rules {
		both.Rules[key] = r.rule(key, published).with(other.rule(key, published))
	}
	return both, err
}

// Outside returns a phrase for each way in which a series goes beyond the record.
func (r *Record) Outside(series *env.Series) (gaps []string, err error) {
	races, err := Of(series)
	if err != nil {
		return nil, err
	}
	published, err := publishedRules(series.Catalog().Game())
	compare := func(name string, trained, raced Values) {
		if !trained.with(raced).equal(trained) {
			gaps = append(gaps, fmt.Sprintf("%s %v, where it met %v", name, raced.beside(trained), trained.beside(raced)))
		}
	}
	if r.Circuits != nil && (races.Circuits == nil || len(union(r.Circuits, races.Circuits)) > len(r.Circuits)) {
		gaps = append(gaps, "a new circuit, where it met only "+r.circuitNames())
	}
	for _, name := range slices.Sorted(maps.Keys(r.Figures)) {
		compare(name, r.Figures[name], races.Figures[name])
	}
	for _, key := range slices.Sorted(maps.Keys(union(r.Rules, races.Rules))) {
		compare(key, r.rule(key, published), races.rule(key, published))
	}
	return gaps, err
}

func (r *Record) circuitNames() string {
	return strings.Join(slices.Sorted(maps.Values(r.Circuits)), ", ")
}

// Describe puts the record in words, by the name of each figure. A nil record has none.
func (r *Record) Describe() map[string]string {
	if r == nil {
		return nil
	}
	described := map[string]string{"circuits": fmt.Sprint("more than ", fewCircuits), "rules": configs.DefaultRules}
	if r.Circuits != nil {
		described["circuits"] = r.circuitNames()
	}
	for name, values := range r.Figures {
		described[name] = values.String()
	}
	for key, values := range r.Rules {
		described["rules"], described["rules."+key] = configs.DefaultRules+", but for these", values.beside(values).String()
	}
	return described
}

func (r *Record) addFigure(name string, n int) {
	r.Figures[name] = r.Figures[name].with(number(float64(n)))
}

// addFigures takes in the tagged fields of a struct. A list counts by its length, and a switch as 0 or 1.
func (r *Record) addFigures(v reflect.Value) {
	if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
		return
	}
	for i := range v.NumField() {
		switch name, field := v.Type().Field(i).Tag.Get("figure"), v.Field(i); {
		case name == "":
		case field.Kind() == reflect.Slice:
			r.addFigure(name, field.Len())
			for j := range field.Len() {
				r.addFigures(field.Index(j))
			}
		case field.CanInt():
			r.addFigure(name, int(field.Int()))
		case field.IsZero():
			r.addFigure(name, 0)
		default:
			r.addFigure(name, 1)
		}
	}
}

// digest is the same for circuits that differ only in their names and their drawing.
func digest(circuit engine.Document) string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, keysOf(circuit))))
}

func publishedRules(game engine.Game) (map[string]Values, error) {
	doc, err := configs.Rules(game, configs.DefaultRules)
	if err != nil {
		return nil, err
	}
	return keysOf(doc), nil
}

// keysOf flattens a document into paths such as deck.speed_cards.0, less those that change no race.
func keysOf(doc engine.Document) map[string]Values {
	var tree map[string]any
	text, _ := json.Marshal(doc) // documents hold plain values
	_ = json.Unmarshal(text, &tree)
	keys := map[string]Values{}
	var walk func(path string, node any)
	walk = func(path string, node any) {
		switch node := node.(type) {
		case map[string]any:
			for key, child := range node {
				if key != "name" {
					walk(path+"."+key, child)
				}
			}
		case []any:
			for i, child := range node {
				walk(fmt.Sprint(path, ".", i), child)
			}
		case float64:
			keys[path[1:]] = number(node)
		case string, bool:
			keys[path[1:]] = Values{Words: []string{fmt.Sprint(node)}}
		}
	}
	for _, label := range []string{"id", "base", "outline", "points"} {
		delete(tree, label)
	}
	walk("", tree)
	return keys
}
