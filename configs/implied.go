package configs

import (
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// ImpliedGame returns a selection's Game or, if that is empty, the game of the first of its
// circuits, rulesets and season that suits only one. Failing that it returns nothing.
func ImpliedGame(s Selection) (string, error) {
	if s.Game != "" {
		return s.Game, nil
	}
	kinds := []struct {
		folder string
		names  []string
	}{{"circuits", s.Circuits}, {"rules", s.Rules}, {"seasons", []string{s.Season}}}
	for _, kind := range kinds {
		for _, name := range kind.names {
			owners := lists.Keep(games.All(), func(g *adapter.Game) bool { return suggest.Index(name, list(g.Game, kind.folder)) >= 0 })
			if len(owners) == 1 {
				return owners[0].Name(), nil
			}
			if len(owners) == 0 && (paths.IsFile(name) || safefile.Exists(name)) {
				if game, err := gameOf(name); game != "" || err != nil {
					return game, err
				}
			}
		}
	}
	return "", nil
}

// gameOf returns the game that a file is for, or nothing if neither its key game nor its other keys say.
func gameOf(path string) (string, error) {
	if game := games.EditedBy(path); game != nil {
		return game.Name(), nil
	}
	file, err := yamlfile.Open(path)
	if err != nil {
		return "", err
	}
	var stated string
	if err := file.Take("game", &stated); err != nil {
		return "", err
	}
	if stated == "" {
		return gameByKeys(file), nil
	}
	game, err := games.Named(stated)
	if err != nil {
		return "", file.Fault("game", err)
	}
	return game.Name(), nil
}

func gameByKeys(file *yamlfile.File) (name string) {
	most := 0
	for _, game := range games.All() {
		if n := max(file.Matches(game.NewCircuit()), file.Matches(game.NewRules())); n > most {
			name, most = game.Name(), n
		} else if n == most {
			name = ""
		}
	}
	return name
}
