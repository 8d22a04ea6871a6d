// Package configs holds the circuits, rulesets, seasons, training recipes and balance studies that
// ship with Pitwall, and reads users' own files of the same form.
package configs

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/heat/heatfile"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

//go:embed */circuits/*.yaml */rules/*.yaml */seasons/*.yaml */studies/*.yaml */recipe.yaml
var shipped embed.FS

// DefaultRules is the preset of the boxed game.
const DefaultRules = "published"

// Circuits lists the names of a game's own circuits.
func Circuits(game engine.Game) []string { return list(game, "circuits") }

// Presets lists the names of a game's own rulesets.
func Presets(game engine.Game) []string { return list(game, "rules") }

// Seasons lists the names of a game's own seasons.
func Seasons(game engine.Game) []string { return list(game, "seasons") }

// Studies lists the names of a game's own balance studies.
func Studies(game engine.Game) []string { return list(game, "studies") }

// Study returns the YAML of one of those.
func Study(game engine.Game, name string) ([]byte, error) {
	names := Studies(game)
	if i := suggest.Index(name, names); i >= 0 {
		return shipped.ReadFile(path.Join(game.Name(), "studies", names[i]+".yaml"))
	}
	return nil, input.Errorf("%w, or a file", suggest.Unknown(game.Name()+" study", name, names))
}

// BaseOf returns the preset that a ruleset starts from.
func BaseOf(nameOrFile string) (string, error) {
	base := DefaultRules
	if !IsFile(nameOrFile) && !safefile.Exists(nameOrFile) {
		return base, nil
	}
	file, err := yamlfile.Open(nameOrFile)
	if err == nil {
		err = file.Take("base", &base)
	}
	return base, err
}

func list(game engine.Game, folder string) []string {
	paths, _ := fs.Glob(shipped, path.Join(game.Name(), folder, "*.yaml"))
	names := make([]string, len(paths))
	for i, name := range paths {
		names[i] = stem(name)
	}
	return names
}

func stem(name string) string { return strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)) }

// Recipe returns the YAML of a game's default training recipe.
func Recipe(game engine.Game) ([]byte, error) {
	return shipped.ReadFile(path.Join(game.Name(), "recipe.yaml"))
}

// ImpliedGame returns the name of the game, among some, that the first of a
// selection's circuits, rulesets and season to suit only one is for, or else nothing.
func ImpliedGame(s Selection, games []engine.Game) (string, error) {
	kinds := []struct {
		folder string
		names  []string
	}{{"circuits", s.Circuits}, {"rules", s.Rules}, {"seasons", []string{s.Season}}}
	for _, kind := range kinds {
		for _, name := range kind.names {
			owners := slices.DeleteFunc(slices.Clone(games), func(g engine.Game) bool { return suggest.Index(name, list(g, kind.folder)) < 0 })
			if len(owners) == 1 {
				return owners[0].Name(), nil
			}
			if len(owners) == 0 && (IsFile(name) || safefile.Exists(name)) {
				if game, err := GameOf(name, games); game != "" || err != nil {
					return game, err
				}
			}
		}
	}
	return "", nil
}

// GameOf returns the name of the game, among some, that a circuit, ruleset or
// season file is for, or nothing if neither its key game nor its other keys say.
func GameOf(path string, games []engine.Game) (string, error) {
	if heatfile.Is(path) {
		return heat.Game{}.Name(), nil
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
		return gameByKeys(file, games), nil
	}
	var names []string
	for _, game := range games {
		names = append(names, game.Name())
	}
	if i := suggest.Index(stated, names); i >= 0 {
		return names[i], nil
	}
	return "", file.Fault("game", suggest.Unknown("game", stated, names))
}

func gameByKeys(file *yamlfile.File, games []engine.Game) (name string) {
	most := 0
	for _, game := range games {
		if n := max(file.Matches(game.NewCircuit()), file.Matches(game.NewRules())); n > most {
			name, most = game.Name(), n
		} else if n == most {
			name = ""
		}
	}
	return name
}

// IsFile reports whether a circuit, ruleset or season is named by a path.
func IsFile(nameOrFile string) bool {
	return strings.ContainsAny(nameOrFile, `./\`) && !isGenerated(nameOrFile)
}

// Beside returns names that a file gives, with each that is a file in its own
// folder turned into that path.
func Beside(file string, names ...string) []string {
	names = slices.Clone(names)
	for i, name := range names {
		if beside := filepath.Join(filepath.Dir(file), name); IsFile(name) && !filepath.IsAbs(name) && safefile.Exists(beside) {
			names[i] = beside
		}
	}
	return names
}

// open finds a shipped file by its name, or else a user's by its path.
func open(game engine.Game, folder, kind, nameOrFile string) (file *yamlfile.File, own bool, err error) {
	names := list(game, folder)
	if i := suggest.Index(nameOrFile, names); i >= 0 {
		data, _ := shipped.ReadFile(path.Join(game.Name(), folder, names[i]+".yaml"))
		file, err = yamlfile.Parse(names[i], data)
	} else if own = IsFile(nameOrFile) || safefile.Exists(nameOrFile); own {
		file, err = yamlfile.Open(nameOrFile)
	} else if strings.Contains(nameOrFile, ",") {
		err = input.Errorf("%q is a list, where the name of one %s is needed: give each name by itself", nameOrFile, kind)
	} else {
		err = input.Errorf("%w, or a file", suggest.Unknown(game.Name()+" "+kind, nameOrFile, names))
	}
	if err != nil {
		return nil, false, err
	}
	stated := game.Name()
	if err := file.Take("game", &stated); err != nil {
		return nil, false, err
	}
	if suggest.Fold(stated) != game.Name() {
		return nil, false, file.Fault("game", fmt.Errorf("this %s is for %q, but the game is %s", kind, stated, game.Name()))
	}
	return file, own, nil
}
