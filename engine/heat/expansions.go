package heat

import (
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/input/validate"
)

// allExpansions stands for every expansion in [Modules.Expansions].
const allExpansions = "all"

// Expansions lists the names of the expansions, oldest first.
func Expansions() []string { return []string{"heavy-rain", "tunnel-vision", "rocky-roads"} }

// Has reports whether an expansion is in play. The empty name is the base box, which always is.
func (m Modules) Has(expansion string) bool {
	return expansion == "" || suggest.Index(expansion, m.Expansions) >= 0 || suggest.Index(allExpansions, m.Expansions) >= 0
}

// With returns the modules with more expansions in play. Known names are then listed once each, oldest first.
func (m Modules) With(expansions ...string) Modules {
	asked := Modules{Expansions: slices.Concat(m.Expansions, expansions)}
	m.Expansions = nil
	for _, name := range Expansions() {
		if asked.Has(name) {
			m.Expansions = append(m.Expansions, name)
		}
	}
	for _, name := range asked.Expansions { // left for Validate to refuse
		if name != "" && suggest.Index(name, append(Expansions(), allExpansions)) < 0 {
			m.Expansions = append(m.Expansions, name)
		}
	}
	return m
}

// validateExpansion wants no name, or one of the choices however it is spelled.
func validateExpansion(v *validate.Report, path, name string, choices []string) {
	if name != "" && suggest.Index(name, choices) < 0 {
		v.That(false, path, "%v", suggest.Unknown("expansion", name, choices))
	}
}

// withExpansionsOf returns the rulesets with the tracks' expansions in play. A replay
// holds one of these, and so needs no other circuit of its series.
func withExpansionsOf(tracks []*Track, rulesets []engine.Document) []engine.Document {
	var implied Modules
	for _, t := range tracks {
		if !implied.Has(t.Expansion) {
			implied = implied.With(t.Expansion)
		}
	}
	rulesets = slices.Clone(rulesets)
	for i, doc := range rulesets {
		if rules, ok := doc.(*Rules); ok && len(implied.Expansions) > 0 {
			expanded := *rules
			expanded.Modules = rules.Modules.With(implied.Expansions...)
			rulesets[i] = &expanded
		}
	}
	return rulesets
}
