package agents

import (
	"path/filepath"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// FileOf returns the user's checkpoint or deck that a driver is read from, and nothing for a driver that ships.
func FileOf(name string) string {
	name = strings.TrimSpace(name)
	if deck, ok := automa.Cut(name); ok && automa.Level(deck) == 0 {
		return deck
	}
	if m := searchName.FindStringSubmatch(name); m != nil {
		name = m[1]
	}
	switch {
	case !isPath(name):
		return ""
	case safefile.IsFolder(name):
		return filepath.Join(name, checkpoint.Latest)
	}
	return name
}
