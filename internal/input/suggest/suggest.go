// Package suggest matches the names that people type to those that exist.
package suggest

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// Fold drops what people vary in a name: letter case, accents, full-width letters, and how words are joined.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) || unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
}

// Index finds a name among the choices, however it is spelled, or returns -1.
func Index(name string, choices []string) int {
	if i := slices.Index(choices, name); i >= 0 {
		return i
	}
	name = Fold(name)
	return slices.IndexFunc(choices, func(choice string) bool { return Fold(choice) == name })
}

// Unknown says that a name is not among the choices, which one is nearest, and what they are.
func Unknown(kind, name string, choices []string) error {
	const longest = 60
	if len(name) > longest {
		name = strings.ToValidUTF8(name[:longest], "") + "…"
	}
	nearest, least := "", utf8.RuneCountInString(name)/2+1
	for _, choice := range choices {
		if d := levenshtein.ComputeDistance(Fold(name), Fold(choice)); d < least {
			nearest, least = choice, d
		}
	}
	hint := ""
	if nearest != "" {
		hint = fmt.Sprintf(" (did you mean %s?)", nearest)
	}
	const mostListed = 30
	if len(choices) > mostListed {
		choices = append(choices[:mostListed:mostListed], "…")
	}
	return fmt.Errorf("unknown %s %q%s: the choices are %s", kind, name, hint, strings.Join(choices, ", "))
}
