// Package configs holds the circuits, rulesets and training recipes that ship
// with Pitwall, and reads users' own files of the same form.
package configs

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

//go:embed */circuits/*.yaml */rules/*.yaml */recipe.yaml
var shipped embed.FS

// DefaultRules is the preset of the boxed game.
const DefaultRules = "published"

// Circuits lists the names of a game's own circuits.
func Circuits(game engine.Game) []string { return list(game, "circuits") }

// Presets lists the names of a game's own rulesets.
func Presets(game engine.Game) []string { return list(game, "rules") }

func list(game engine.Game, folder string) []string {
	names, _ := fs.Glob(shipped, path.Join(game.Name(), folder, "*.yaml"))
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".yaml")
	}
	return names
}

// Recipe returns the YAML of a game's default training recipe.
func Recipe(game engine.Game) ([]byte, error) {
	return shipped.ReadFile(path.Join(game.Name(), "recipe.yaml"))
}

// Circuit loads a circuit by its name or from a file.
func Circuit(game engine.Game, nameOrFile string) (engine.Document, error) {
	file, err := open(game, "circuits", "circuit", nameOrFile)
	if err != nil {
		return nil, err
	}
	return finish(file, game.NewCircuit(), nameOrFile)
}

// Rules loads a ruleset by its name or from a file. A file states only what
// differs from its base, which is [DefaultRules] unless it names another preset.
func Rules(game engine.Game, nameOrFile string) (engine.Document, error) {
	file, err := open(game, "rules", "ruleset", nameOrFile)
	if err != nil {
		return nil, err
	}
	base, presets := DefaultRules, Presets(game)
	if err := file.Take("base", &base); err != nil {
		return nil, err
	}
	if suggest.Index(base, presets) < 0 {
		return nil, file.Fault("base", suggest.Unknown("preset", base, presets))
	}
	rules := game.NewRules()
	if suggest.Fold(nameOrFile) != DefaultRules {
		if rules, err = Rules(game, base); err != nil {
			return nil, err
		}
	}
	return finish(file, rules, nameOrFile)
}

// GameOf returns the name of the game, among some, that a circuit or ruleset
// file is for, or nothing if the file does not say.
func GameOf(path string, games []engine.Game) (string, error) {
	file, err := yamlfile.Open(path)
	if err != nil {
		return "", err
	}
	var stated string
	if err := file.Take("game", &stated); err != nil || stated == "" {
		return "", err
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

// IsFile reports whether a circuit or ruleset is named by a path.
func IsFile(nameOrFile string) bool { return strings.ContainsAny(nameOrFile, `./\`) }

func open(game engine.Game, folder, kind, nameOrFile string) (*yamlfile.File, error) {
	var (
		file *yamlfile.File
		err  error
	)
	names := list(game, folder)
	if i := suggest.Index(nameOrFile, names); i >= 0 {
		data, _ := shipped.ReadFile(path.Join(game.Name(), folder, names[i]+".yaml"))
		file, err = yamlfile.Parse(names[i], data)
	} else if IsFile(nameOrFile) || safefile.Exists(nameOrFile) {
		file, err = yamlfile.Open(nameOrFile)
	} else {
		err = fault.Inputf("%w, or a file", suggest.Unknown(game.Name()+" "+kind, nameOrFile, names))
	}
	if err != nil {
		return nil, err
	}
	stated := game.Name()
	if err := file.Take("game", &stated); err != nil {
		return nil, err
	}
	if suggest.Fold(stated) != game.Name() {
		return nil, file.Fault("game", fmt.Errorf("this %s is for %q, but the game is %s", kind, stated, game.Name()))
	}
	return file, nil
}

// finish reads a file over a document, which goes by the file's name unless it gives an id.
func finish(file *yamlfile.File, doc engine.Document, name string) (engine.Document, error) {
	id := reflect.ValueOf(doc).Elem().FieldByName("ID")
	if !id.IsValid() {
		return nil, errors.New("a game's documents need a field named ID")
	}
	id.SetString(strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
	if err := file.Decode(doc); err != nil {
		return nil, err
	}
	if err := file.Locate(doc.Validate()); err != nil {
		return nil, err
	}
	return doc, nil
}
