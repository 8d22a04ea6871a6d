// Package drivername reads the names of drivers, and finds the files behind them.
package drivername

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// A Kind is a way to name a driver.
type Kind int

// The kinds. Any name that is none of the others is a Script's, known or not.
const (
	Script  Kind = iota // racer
	Human               // human
	Legend              // legend, legend+2, legend-1
	Network             // champion, a checkpoint or a run folder
	Search              // search:NETWORK, with or without a budget such as @50ms
	Automa              // automa:3, automa:FILE
	Program             // exec:COMMAND, which only a user's own command line should give
)

// A Name is a driver's name, parsed.
type Name struct {
	Kind Kind
	// Source is the script, the network, the deck or the command.
	Source string
	// Option is a Legend's bonus with its sign, or a search's budget.
	Option string
}

var (
	prefixed = regexp.MustCompile(`(?is)^(automa|exec|search)\s*:\s*(.*)$`)
	budgeted = regexp.MustCompile(`^(.*?)\s*@\s*([^@/\\]*)$`)
	legend   = regexp.MustCompile(`(?i)^legend\s*(\+[^/\\]*|[-−–]\s*\d+)?$`)
)

// Parse reads a name. A word of Pitwall's own comes before a file of that name, which ./ can mark.
func Parse(text string) Name {
	text = strings.TrimSpace(text)
	if m := prefixed.FindStringSubmatch(text); m != nil {
		n := Name{Kind: map[string]Kind{"automa": Automa, "exec": Program, "search": Search}[strings.ToLower(m[1])], Source: m[2]}
		if m := budgeted.FindStringSubmatch(n.Source); m != nil && n.Kind == Search {
			n.Source, n.Option = m[1], m[2]
		}
		return n
	}
	if m := legend.FindStringSubmatch(text); m != nil {
		return Name{Legend, "legend", strings.NewReplacer(" ", "", "−", "-", "–", "-").Replace(m[1])}
	}
	switch word := suggest.Fold(text); {
	case word == "human":
		return Name{Kind: Human, Source: word}
	case word == trained.Champion, !isScript(word) && (paths.IsFile(text) || safefile.Exists(text)):
		return Name{Kind: Network, Source: text}
	}
	return Name{Kind: Script, Source: text}
}

// Random is the one script that drives every game.
const Random = "random"

func isScript(word string) bool {
	return word == Random || slices.ContainsFunc(games.All(), func(g *adapter.Game) bool {
		return slices.ContainsFunc(g.Scripts, func(s adapter.Script) bool { return s.Name == word })
	})
}

// String is the name in its standard spelling.
func (n Name) String() string {
	if n.Kind == Search && n.Option != "" {
		return "search:" + n.Source + "@" + n.Option
	}
	return map[Kind]string{Search: "search:", Automa: "automa:", Program: "exec:"}[n.Kind] + n.Source + n.Option
}

// HasNetwork reports whether the driver is a network, or searches with one.
func (n Name) HasNetwork() bool {
	return n.Kind == Network || n.Kind == Search && Parse(n.Source).Kind == Network
}
