package heat

import (
	"errors"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env/spec"
	"github.com/pitwall-rl/pitwall/internal/games/heat/heatfile"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

func readEditors(file *yamlfile.File, id string) (engine.Document, error) {
	return heatfile.Read(file, id)
}

func raced(circuit engine.Document, s *spec.Spec) engine.Document {
	c := circuit.(*heat.Circuit).Standard()
	if s.IgnoreGravel {
		c.Gravel = heat.Gravel{}
	}
	return c
}

func uncorrected(doc engine.Document) engine.Document {
	rules, ok := doc.(*heat.Rules)
	if !ok {
		return doc
	}
	r := *rules
	r.PressCountsChicaneOnce, r.DraftBeforeWeather, r.LowestLimit = false, false, 0
	r.CoolToPay, r.LateLegendCard, r.SlipstreamOverFinish, r.AdrenalineFirst = false, false, false, false
	return &r
}

func variants(base engine.Document, s *spec.Spec) (all []engine.Document, err error) {
	rules, expansions := base.(*heat.Rules), append(heat.Expansions(), "all")
	for _, name := range s.Expansions {
		if suggest.Index(name, expansions) < 0 {
			return nil, suggest.Unknown("expansion", name, expansions)
		}
	}
	own := rules.Modules
	if len(s.Expansions) > 0 {
		own = own.With(s.Expansions...)
	}
	if s.Season != "" { // H37, H38
		if own.Weather = true; own.Garage == "none" {
			own.Garage = "mixed"
		}
	}
	hasGarage := false
	for _, name := range lists.Or(s.Garage, own.Garage) {
		garage := suggest.Index(name, heat.Garages())
		if garage < 0 {
			return nil, suggest.Unknown("garage", name, heat.Garages())
		}
		hasGarage = hasGarage || garage > 0
		for _, draft := range lists.Or(s.Draft, own.Draft) {
			for _, weather := range lists.Or(s.Weather, own.Weather) {
				variant := *rules
				variant.Modules = heat.Modules{Garage: heat.Garages()[garage], Draft: draft, Weather: weather, Expansions: own.Expansions}
				all = append(all, &variant)
			}
		}
	}
	const noUpgrades = "a draft needs upgrades: set the garage to basic, advanced or mixed"
	switch {
	case !hasGarage && slices.Contains(s.Draft, true):
		return nil, errors.New(noUpgrades)
	case !hasGarage && own.Draft && len(s.Garage)+len(s.Draft) == 0:
		return nil, &engine.FieldError{Path: "modules.draft", Cause: noUpgrades}
	}
	return all, nil
}

// unused passes a figure that counts as the file stands, since a flag may switch a file's module off on purpose.
func unused(base, rules engine.Document, variants []engine.Document) []engine.FieldError {
	found := variants[0].(*heat.Rules).Unused(base.(*heat.Rules))
	for _, doc := range append(slices.Clone(variants[1:]), rules) {
		here := doc.(*heat.Rules).Unused(base.(*heat.Rules))
		found = slices.DeleteFunc(found, func(e engine.FieldError) bool {
			return !slices.ContainsFunc(here, func(other engine.FieldError) bool { return other.Path == e.Path })
		})
	}
	return found
}
