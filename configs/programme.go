package configs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A Selection names circuits and rules. docs/commands.md explains each field as a flag.
type Selection struct {
	// Circuits may hold ranges such as random:1-500. It is empty if Season is not.
	Circuits []string
	Rules    []string
	// Each ruleset is raced with every combination of Heat's modules. An empty
	// list keeps the ruleset's own setting.
	Garage         []string
	Draft, Weather []bool
	Season         string
	IgnoreGravel   bool
}

// A Programme is a [Selection], loaded: a catalog, and an order in which to race it.
type Programme struct {
	Catalog engine.Catalog
	Season  *Season // nil if there is none
	// ends has, for each of the selection's circuits, where its range ends in the catalog.
	ends     []int
	variants int
	// circuits and rulesets are kept for Lint.
	circuits []source
	rulesets []ruleset
}

// Len is the number of combinations: of circuits, a range counting as one, and of rules and modules.
func (p *Programme) Len() int { return len(p.ends) * p.variants }

// Pick returns the indexes in the catalog of combination n, counted round and
// round. Luck, any random number, picks within a range.
func (p *Programme) Pick(n, luck uint64) (circuit, rules int) {
	entries := uint64(len(p.ends))
	entry, first := int(n%entries), 0
	if entry > 0 {
		first = p.ends[entry-1]
	}
	circuit, rules = first+int(luck%uint64(p.ends[entry]-first)), int(n/entries%uint64(p.variants))
	if p.Season != nil {
		rules = rules*len(p.ends) + entry
	}
	return circuit, rules
}

// Whole returns the programme that races each circuit of a catalog under each of its rulesets.
func Whole(catalog engine.Catalog) *Programme {
	p := &Programme{Catalog: catalog, variants: len(catalog.Rules())}
	for i := range catalog.Circuits() {
		p.ends = append(p.ends, i+1)
	}
	return p
}

// Open loads and checks all that a selection names.
func Open(game engine.Game, s Selection) (*Programme, error) {
	if err := s.check(game); err != nil {
		return nil, err
	}
	p := new(Programme)
	circuits, err := p.loadCircuits(game, &s)
	if err != nil {
		return nil, err
	}
	p.circuits = circuits
	var rules []source
	for _, name := range s.Rules {
		base, err := loadRules(game, name)
		if err != nil {
			return nil, err
		}
		variants, err := s.withModules(base)
		if err != nil {
			return nil, err
		}
		p.variants += len(variants)
		first := len(rules)
		for _, v := range variants {
			rules = append(rules, p.Season.fixtures(v)...)
		}
		p.rulesets = append(p.rulesets, ruleset{base, documents(rules[first:])})
	}
	p.Catalog, err = game.Open(documents(circuits), documents(rules))
	if misfit := new(engine.FitError); errors.As(err, &misfit) {
		err = cmp.Or(rules[misfit.Rules].blame(misfit.RulesPath, err), circuits[misfit.Circuit].blame(misfit.CircuitPath, err), p.Season.blame(misfit.Rules, err), err)
	}
	if err != nil {
		return nil, input.Bad(err)
	}
	return p, nil
}

func (s *Selection) check(game engine.Game) error {
	const mostRules = 64
	asksModules := slices.Contains(s.Draft, true) || slices.Contains(s.Weather, true) ||
		slices.ContainsFunc(s.Garage, func(g string) bool { return suggest.Fold(g) != "none" })
	switch {
	case game != heat.Game{} && (asksModules || s.Season != ""):
		return input.Errorf("the Garage, the draft, the weather and seasons belong to heat, but the game is %s", game.Name())
	case s.Season != "" && len(s.Circuits) > 0:
		return input.Errorf("a season has its own circuits: give a season or circuits, not both")
	case len(s.Rules) > mostRules || len(s.Garage) > mostRules || len(s.Draft) > 8 || len(s.Weather) > 8:
		return input.Errorf("a series mixes at most %d rulesets and as many Garages, and 8 settings each of the draft and the weather", mostRules)
	}
	return nil
}

func (p *Programme) loadCircuits(game engine.Game, s *Selection) (circuits []source, err error) {
	if s.Season != "" {
		if p.Season, err = LoadSeason(s.Season); err != nil {
			return nil, err
		}
		for i, race := range p.Season.Races {
			c, err := loadCircuit(game, race.Circuit, s.IgnoreGravel)
			if err != nil {
				return nil, cmp.Or(source{file: p.Season.file}.blame(validate.Path("races", i, "circuit"), err), err)
			}
			circuits, p.ends = append(circuits, c), append(p.ends, i+1)
		}
	}
	for _, name := range s.Circuits {
		more := make([]source, 1)
		if isGenerated(name) {
			more, err = generateAll(game, name)
		} else {
			more[0], err = loadCircuit(game, name, s.IgnoreGravel)
		}
		if err != nil {
			return nil, err
		}
		if circuits = append(circuits, more...); len(circuits) > maxCircuits {
			return nil, input.Errorf("a series has at most %d circuits", maxCircuits)
		}
		p.ends = append(p.ends, len(circuits))
	}
	return circuits, nil
}

// withModules returns a ruleset once for each combination of modules.
func (s *Selection) withModules(base source) (variants []source, err error) {
	rules, ok := base.Document.(*heat.Rules)
	if !ok {
		return []source{base}, nil
	}
	own := rules.Modules
	if s.Season != "" { // H37, H38
		if own.Weather = true; own.Garage == "none" {
			own.Garage = "mixed"
		}
	}
	hasGarage := false
	for _, name := range lists.Or(s.Garage, own.Garage) {
		garage := suggest.Index(name, heat.Garages())
		if garage < 0 {
			return nil, input.Bad(suggest.Unknown("garage", name, heat.Garages()))
		}
		hasGarage = hasGarage || garage > 0
		for _, draft := range lists.Or(s.Draft, own.Draft) {
			for _, weather := range lists.Or(s.Weather, own.Weather) {
				variant := *rules
				variant.Modules = heat.Modules{Garage: heat.Garages()[garage], Draft: draft, Weather: weather}
				variants = append(variants, source{Document: &variant, file: base.file})
			}
		}
	}
	if cause := errors.New("a draft needs upgrades: set the garage to basic, advanced or mixed"); !hasGarage && slices.Contains(s.Draft, true) {
		return nil, input.Bad(cause)
	} else if !hasGarage && own.Draft && len(s.Garage)+len(s.Draft) == 0 {
		return nil, cmp.Or(base.blame("modules.draft", cause), input.Bad(cause))
	}
	return variants, nil
}

// fixtures returns a ruleset once for each race of the season, or as it is if there is no season.
func (s *Season) fixtures(base source) (all []source) {
	if s == nil {
		return []source{base}
	}
	for i, race := range s.Races {
		rules := *base.Document.(*heat.Rules)
		rules.Championship = heat.Championship{Race: i + 1, Fixture: race.Fixture}
		all = append(all, source{Document: &rules, file: base.file})
	}
	return all
}

// blame returns the error for the race that one of the rulesets from fixtures is for, if the season is a user's.
func (s *Season) blame(rules int, cause error) error {
	if s == nil {
		return nil
	}
	return source{file: s.file}.blame(fmt.Sprint("races.", rules%len(s.Races)), cause)
}

func documents(sources []source) []engine.Document {
	return lists.Map(sources, func(s source) engine.Document { return s.Document })
}
