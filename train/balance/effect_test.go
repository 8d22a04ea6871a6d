package balance

import (
	"testing"

	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func TestWhatCanHaveNoEffectIsAnError(t *testing.T) {
	for yaml, why := range map[string]string{
		"variants:\n  - name: a":                                                          "all the baseline's",
		"variants:\n  - rules: same.yaml":                                                 "all the baseline's",
		"variants:\n  - set: {slipstream: 2}":                                             "all the baseline's",
		"variants:\n  - sweep: {slipstream: [2]}":                                         "all the baseline's",
		"variants:\n  - set: {circuit.name: Other}":                                       "all the baseline's",
		"baseline: {circuits: usa}\nvariants: [{laps: 2, cars: 6}]":                       "all the baseline's",
		"baseline: {laps: 1}\nvariants: [{sweep: {circuit.laps: [2, 3]}}]":                "all the baseline's",
		"variants:\n  - sweep: {garage.dealt: [1, 2]}":                                    "Garage",
		"variants:\n  - set: {slipstream: 3, weather.fog.setup.heat: 2}":                  "weather",
		"baseline: {garage: basic}\nvariants: [{set: {garage.advanced.body_6.speed: 5}}]": "basic",
		"variants:\n  - rules: points.yaml":                                               "not points",
		"variants:\n  - sweep: {adrenaline_by_cars.3: [0, 2]}":                            "6 cars",
		"seed: 1\nbaseline: {set: {garage.dealt: 2}}":                                     "Garage",
		"game: formula\nvariants: [{set: {charts.summary.4.tyres: 2}}]":                   "published",
	} {
		_, err := prepared(t, yaml, "same.yaml", "game: heat\nboost_cost: 1", "points.yaml", "game: heat\npoints: [5, 4, 3, 2, 1, 0]")
		want.Error(t, err, "s.yaml:2", why)
		want.BadInput(t, yaml+" is bad input", err)
	}
}

func TestARulesetMustHaveItsModuleOnInSomeVariant(t *testing.T) {
	files := []string{"nitro.yaml", "game: heat\ngarage:\n  advanced:\n    nitro: {new: true, speed: 9}"}
	_, err := prepared(t, "variants: [{rules: nitro.yaml}]", files...)
	want.Error(t, err, "nitro", "Garage")
	for _, yaml := range []string{"baseline: {rules: nitro.yaml}\nvariants: [{garage: mixed}]", "variants: [{rules: nitro.yaml, set: {modules.garage: mixed}}]"} {
		_, err = prepared(t, yaml, files...)
		want.NoError(t, err)
	}
}

func TestWhatCanHaveAnEffectIsAStudy(t *testing.T) {
	for _, yaml := range []string{
		"variants: [{sweep: {slipstream: [1, 2, 3]}}]",
		"variants: [{seed: 7}]",
		"variants: [{garage: mixed, sweep: {garage.dealt: [1, 2]}}]",
		"baseline: {cars: 3}\nvariants: [{sweep: {adrenaline_by_cars.3: [0, 2]}}]",
		"game: formula\nvariants: [{set: {penalties: summary, charts.summary.4.tyres: 2}}]",
	} {
		if _, err := prepared(t, yaml); err != nil {
			t.Errorf("%s: %v", yaml, err)
		}
	}
}
