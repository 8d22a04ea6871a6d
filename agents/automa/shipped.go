package automa

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/pitwall-rl/pitwall/checkpoints"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// Characters lists the decks that ship beside the one that races like the champion.
func Characters() []string { return []string{"late-braker", "closer", "steady"} }

// A shipped deck is named as in 3, level-3, closer, closer-4 or v1-3.
type shipped struct {
	character string
	level     int
	first     bool // of the first design
}

var shippedName = regexp.MustCompile(`^(v1|[a-z]*)([1-5]?)$`)

func shippedAs(name string) (s shipped, ok bool) {
	m := shippedName.FindStringSubmatch(suggest.Fold(name))
	if m == nil {
		return s, false
	}
	s.level, _ = strconv.Atoi(m[2]) // 0 for none
	if i := suggest.Index(m[1], Characters()); i >= 0 {
		return shipped{character: Characters()[i], level: cmp.Or(s.level, UsualLevel)}, true
	}
	s.first = m[1] == "v1"
	return s, s.level > 0 && (s.first || m[1] == "" || m[1] == "level")
}

// Level returns that of a deck that ships, and otherwise 0.
func Level(name string) int {
	if s, ok := shippedAs(name); ok {
		return s.level
	}
	return 0
}

func (s shipped) load(game string) (*File, error) {
	name := cmp.Or(game, games.All()[0].Name())
	if s.first {
		name = fmt.Sprintf("v1/%s-%d", name, s.level)
	} else if s.character != "" {
		name += "-" + s.character
	}
	data, err := checkpoints.Automa(name)
	if err != nil {
		return nil, err
	}
	file, err := yamlfile.ParseUpTo(name, data, Version)
	if err != nil {
		return nil, err
	}
	f, err := decode(file, game, name)
	if err == nil && !s.first {
		f.SetLevel(s.level)
	}
	return f, err
}

// Released returns the deck that a name stood for in the first release, or nil if it was not a level's.
func Released(game, name string) (*engine.Automa, error) {
	s, ok := shippedAs(name)
	if !ok || s.first || s.character != "" {
		return nil, nil
	}
	s.first = true
	f, err := s.load(game)
	if err != nil {
		return nil, err
	}
	return f.First, nil
}
