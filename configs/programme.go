package configs

import (
	"cmp"
	"errors"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/spec"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// A Selection names circuits and rules. [Open] reads neither its Game nor its Cars, Laps, MaxRounds or Encoding.
type Selection = spec.Spec

// A Programme is a [Selection], loaded: a catalog, and an order in which to race it.
type Programme struct {
	Catalog engine.Catalog
	Season  Season // nil if there is none

	// tracks has an entry for each of the selection's circuits, and variants one for each of its rulesets with each
	// combination of modules. An entry lists indexes in the catalog: one, or one for each seed of a range.
	// In a season, an index in variants is that of the first race's ruleset.
	tracks, variants [][]int

	// These are kept for Lint.
	circuits []source
	rulesets []ruleset
	season   source
}

// Len is the number of combinations of circuits, rules and modules, a range counting as one.
func (p *Programme) Len() int { return len(p.tracks) * len(p.variants) }

// Pick returns the indexes in the catalog of combination n, counted round and round. One random number picks
// within both ranges, so 400 circuits and 50 rulesets make 400 pairs, and not 20,000 with a table for each.
func (p *Programme) Pick(n, random uint64) (circuit, rules int) {
	entry := n % uint64(len(p.tracks))
	tracks, variants := p.tracks[entry], p.variants[n/uint64(len(p.tracks))%uint64(len(p.variants))]
	circuit, rules = tracks[random%uint64(len(tracks))], variants[random%uint64(len(variants))]
	if p.Season != nil {
		rules += int(entry)
	}
	return circuit, rules
}

// Whole returns the programme that races each circuit of a catalog under each of its rulesets.
func Whole(catalog engine.Catalog) *Programme {
	p := &Programme{Catalog: catalog}
	for i := range catalog.Circuits() {
		p.tracks = append(p.tracks, []int{i})
	}
	for i := range catalog.Rules() {
		p.variants = append(p.variants, []int{i})
	}
	return p
}

// Open loads and checks all that a selection names.
func Open(game engine.Game, s Selection) (*Programme, error) {
	const mostRules = 64
	switch {
	case s.Season != "" && len(s.Circuits) > 0:
		return nil, input.Errorf("a season has its own circuits: give a season or circuits, not both")
	case len(s.Rules) > mostRules || len(s.Garage) > mostRules || len(s.Draft) > 8 || len(s.Weather) > 8:
		return nil, input.Errorf("a series mixes at most %d rulesets and as many Garages, and 8 settings each of the draft and the weather", mostRules)
	}
	l := loader{game: game, selection: &s}
	if err := l.load(); err != nil {
		return nil, err
	}
	catalog, err := game.Open(documents(l.circuits), documents(l.rules))
	if misfit := new(engine.FitError); errors.As(err, &misfit) {
		err = cmp.Or(l.rules[misfit.Rules].blame(misfit.RulesPath, err), l.circuits[misfit.Circuit].blame(misfit.CircuitPath, err),
			l.season.blame(validate.Path("races", misfit.Rules%len(l.tracks)), err), err)
	}
	if err != nil {
		return nil, input.Bad(err)
	}
	l.Catalog = catalog
	return &l.Programme, nil
}

// A loader fills in a programme, but for its catalog.
type loader struct {
	Programme
	game      engine.Game
	selection *Selection
	rules     []source // as the catalog has them
}

func (l *loader) load() error {
	for _, name := range l.selection.Circuits {
		if err := l.addCircuits(name); err != nil {
			return err
		}
	}
	for _, name := range l.selection.Rules {
		if err := l.addRules(name); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) addCircuits(name string) (err error) {
	more := make([]source, 1)
	if isGenerated(name) {
		more, err = generateCircuits(l.game, name, l.selection)
	} else {
		more[0], err = loadCircuit(l.game, name, l.selection)
	}
	if err != nil {
		return err
	}
	var entry []int
	for _, circuit := range more {
		entry, l.circuits = append(entry, len(l.circuits)), append(l.circuits, circuit)
	}
	if l.tracks = append(l.tracks, entry); len(l.circuits) > mostGenerated {
		return input.Errorf("a series has at most %d circuits", mostGenerated)
	}
	return nil
}

func (l *loader) addRules(name string) (err error) {
	bases := make([]source, 1)
	if isGenerated(name) {
		bases, err = generateRules(l.game, name)
	} else {
		bases[0], err = loadRules(l.game, name)
	}
	if err != nil {
		return err
	}
	var entries [][]int // by combination of modules
	for _, base := range bases {
		variants, err := l.variantsOf(base)
		if err != nil {
			return err
		}
		entries = append(entries, make([][]int, len(variants)-len(entries))...)
		first := len(l.rules)
		for i, variant := range variants {
			entries[i] = append(entries[i], len(l.rules))
			for _, raced := range l.fixtures(variant) {
				l.rules = append(l.rules, source{Document: raced, file: base.file})
			}
		}
		l.rulesets = append(l.rulesets, ruleset{base, first, len(l.rules)})
	}
	l.variants = append(l.variants, entries...)
	return nil
}

// variantsOf also loads the season when it meets the first ruleset, since a random season depends on what that has in play.
func (l *loader) variantsOf(base source) ([]engine.Document, error) {
	variants, err := games.Of(l.game).Variants(base.Document, l.selection)
	if field := new(engine.FieldError); errors.As(err, &field) {
		err = cmp.Or(base.blame(field.Path, errors.New(field.Cause)), err)
	}
	if err == nil && l.selection.Season != "" && l.Season == nil {
		return variants, l.addSeason(variants[0])
	}
	return variants, input.Bad(err)
}

func (l *loader) addSeason(rules engine.Document) (err error) {
	if name := l.selection.Season; isGenerated(name) {
		l.season, err = drawSeason(l.game, name, rules)
	} else {
		l.season, err = loadSeason(l.game, name)
	}
	if err != nil {
		return err
	}
	l.Season = l.season.Document.(Season)
	for i, name := range l.Season.Circuits() {
		circuit, err := loadCircuit(l.game, name, l.selection)
		if err != nil {
			return cmp.Or(l.season.blame(validate.Path("races", i, "circuit"), err), err)
		}
		l.circuits, l.tracks = append(l.circuits, circuit), append(l.tracks, []int{i})
	}
	return nil
}

// fixtures returns a ruleset once for each race of the season, or as it is if there is no season.
func (p *Programme) fixtures(rules engine.Document) (all []engine.Document) {
	if p.Season == nil {
		return []engine.Document{rules}
	}
	for race := range p.tracks {
		all = append(all, p.Season.Rules(rules, race))
	}
	return all
}

func documents(sources []source) []engine.Document {
	return lists.Map(sources, func(s source) engine.Document { return s.Document })
}
