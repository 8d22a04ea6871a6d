// Package suggest matches the names that people type to those that exist.
package suggest

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Fold drops what people vary in a name: letter case, and how words are joined.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

// Index finds a name among the choices, however it is spelled, or returns -1.
func Index(name string, choices []string) int {
	for i, choice := range choices {
		if Fold(choice) == Fold(name) {
			return i
		}
	}
	return -1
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
	return fmt.Errorf("unknown %s %q%s: the choices are %s", kind, name, hint, strings.Join(choices, ", "))
}
