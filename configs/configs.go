// Package configs holds the circuits, rulesets, seasons, training recipes and balance studies that
// ship with Pitwall, and reads users' own files of the same form.
package configs

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

//go:embed */circuits/*.yaml */rules/*.yaml */seasons/*.yaml */studies/*.yaml */recipe.yaml
var shipped embed.FS

// DefaultRules is the preset of the boxed game.
const DefaultRules = "published"

// Circuits lists the names of a game's own circuits.
func Circuits(game engine.Game) []string { return list(game, "circuits") }

// Presets lists the names of a game's own rulesets, the default first.
func Presets(game engine.Game) []string {
	others := slices.DeleteFunc(list(game, "rules"), func(name string) bool { return name == DefaultRules })
	return append([]string{DefaultRules}, others...)
}

// Seasons lists the names of a game's own seasons.
func Seasons(game engine.Game) []string { return list(game, "seasons") }

// Studies lists the names of a game's own balance studies.
func Studies(game engine.Game) []string { return list(game, "studies") }

// Study returns the YAML of one of those.
func Study(game engine.Game, name string) ([]byte, error) {
	names := Studies(game)
	if i := suggest.Index(name, names); i >= 0 {
		return fs.ReadFile(files(game), path.Join("studies", names[i]+".yaml"))
	}
	return nil, input.Errorf("%w, or a file", suggest.Unknown(game.Name()+" study", name, names))
}

// BaseOf returns the preset that a ruleset starts from.
func BaseOf(nameOrFile string) (string, error) {
	base := DefaultRules
	if !paths.IsFile(nameOrFile) && !safefile.Exists(nameOrFile) {
		return base, nil
	}
	file, err := yamlfile.Open(nameOrFile)
	if err == nil {
		err = file.Take("base", &base)
	}
	return base, err
}

// files are those that ship for a game.
func files(game engine.Game) fs.FS {
	if own := games.Of(game).Files; own != nil {
		return own
	}
	folder, _ := fs.Sub(shipped, game.Name()) // a game's name is a valid path
	return folder
}

func list(game engine.Game, folder string) []string {
	found, _ := fs.Glob(files(game), path.Join(folder, "*.yaml")) // the pattern is sound
	return lists.Map(found, paths.Stem)
}

// Recipe returns the YAML of a game's default training recipe.
func Recipe(game engine.Game) ([]byte, error) {
	return fs.ReadFile(files(game), "recipe.yaml")
}

// open finds a shipped file by its name, or else a user's by its path.
func open(game engine.Game, folder, kind, nameOrFile string) (file *yamlfile.File, own bool, err error) {
	names := list(game, folder)
	if i := suggest.Index(nameOrFile, names); i >= 0 {
		data, _ := fs.ReadFile(files(game), path.Join(folder, names[i]+".yaml"))
		file, err = yamlfile.Parse(names[i], data)
	} else if own = paths.IsFile(nameOrFile) || safefile.Exists(nameOrFile); own {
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
