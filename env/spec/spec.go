// Package spec holds the one description of which races to run. Its Spec is also
// known as env.Spec and as configs.Selection.
package spec

import "reflect"

// A Spec describes a series of races. Where it lists several circuits, rulesets,
// settings of a module or numbers of cars, the races take every combination in
// turn. The zero value is Heat's four boxed circuits with six cars under the published rules.
//
// A field's json tag is its key in recipes, studies, the app and Python, and its flag tag makes it a flag of every command.
type Spec struct {
	// Game may be left out if a circuit, ruleset or season implies it.
	Game string `json:"game,omitempty" file:"word" flag:"game" usage:"heat or formula (default heat, unless a circuit or file implies it)"`
	// Circuits has names, files, generated ones such as wild:7, or ranges such as random:1-500.
	Circuits []string `json:"circuits,omitempty" flag:"circuit,list" usage:"a circuit's name, a YAML or .heat file, or generated ones, as in wild:7 or random:1-500; give several, with commas, to race them in turn (default: see pitwall list)"`
	// Rules has presets, files, or house rules drawn at random, as in wild:7 or wild:1-50.
	Rules []string `json:"rules" flag:"rules" usage:"published, summary, a ruleset file, or house rules drawn at random, as in wild:7 (default published)"`
	// Cars has the sizes of the field.
	Cars []int `json:"cars"`
	// Laps is 0 for the ruleset's or the circuit's own.
	Laps int `json:"laps"`
	// MaxRounds is the round after which a race is truncated; 0 for the game's cap.
	MaxRounds int `json:"max_rounds"`

	// Garage, Draft and Weather switch Heat's modules. An empty list keeps the ruleset's own setting.
	Garage  []string `json:"garage,omitempty" file:"word" flag:"garage" usage:"Heat's upgrades: none, basic, advanced or mixed (default none, or mixed in a season)"`
	Draft   []bool   `json:"draft,omitempty" flag:"draft" usage:"draft the upgrades, in place of dealing them"`
	Weather []bool   `json:"weather,omitempty" flag:"weather" usage:"race Heat with weather and road tokens"`
	// Expansions are in play in every race, with those that a ruleset, a circuit or the season brings.
	Expansions []string `json:"expansions,omitempty" flag:"expansion,list" usage:"put a Heat expansion in play: heavy-rain, tunnel-vision, rocky-roads or all; repeat it for several"`
	// Season, a name, a file or random:7, takes the place of Circuits. Each of its races stands
	// alone, with the upgrades of the races before it dealt at random.
	Season string `json:"season,omitempty" flag:"season" usage:"a Heat season's name or file, or one drawn at random, as in random:7; its races take the place of circuits"`
	// IgnoreGravel races every circuit as if it had none.
	IgnoreGravel bool `json:"ignore_gravel,omitempty" flag:"ignore-gravel" usage:"race a circuit that has gravel as if it had none"`

	// Encoding is empty for the game's plainest that can express the races.
	Encoding string `json:"encoding,omitempty"`
}

// Over returns the spec with each field that it leaves empty taken from another.
// Circuits and Season count as one field, since each replaces the other.
func (s Spec) Over(base Spec) Spec {
	if len(s.Circuits) > 0 || s.Season != "" {
		base.Circuits, base.Season = nil, ""
	}
	for field, value := range reflect.ValueOf(&s).Elem().Fields() {
		if value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0 {
			value.Set(reflect.ValueOf(base).FieldByIndex(field.Index))
		}
	}
	return s
}
