package configs

import (
	"reflect"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A source is a document with the user's file, if any, that it came from.
type source struct {
	engine.Document
	file    *yamlfile.File
	editor  *adapter.Editor // if it wrote the file
	written engine.Document // a circuit as the file has it, before its standard form
	base    engine.Document // for a ruleset, the preset that it starts from
}

// blame returns the error for a key, if it is in the user's file.
func (s source) blame(path string, cause error) error {
	if s.editor != nil {
		path = s.editor.Key(path)
	}
	if s.file == nil || s.file.Line(path) == 0 {
		return nil
	}
	return s.file.Fault(path, cause)
}

// Circuit loads a circuit in its standard form: by its name, from a seed as in
// random:7, or from a YAML file or one of the game's track editor.
func Circuit(game engine.Game, nameOrFile string) (engine.Document, error) {
	s, err := loadCircuit(game, nameOrFile, new(Selection))
	return s.Document, err
}

func loadCircuit(game engine.Game, name string, selection *Selection) (s source, err error) {
	switch editor := games.EditedBy(name); {
	case isGenerated(name):
		return only(name, "circuits")(generateCircuits(game, name, selection))
	case editor == nil:
		var own bool
		if s.file, own, err = open(game, "circuits", "circuit", name); err == nil {
			s, err = finish(s.file, own, game.NewCircuit(), name)
		}
	case editor.Game != game:
		err = input.Errorf("%s: this circuit is for %s, but the game is %s", name, editor.Name(), game.Name())
	default:
		if s.file, err = yamlfile.OpenJSON(name); err == nil {
			s.editor = editor.Editor
			s.Document, err = s.editor.Read(s.file, paths.Stem(name))
		}
	}
	if err != nil {
		return source{}, err
	}
	s.Document, s.written = games.Of(game).Raced(s.Document, selection), s.Document
	return s, nil
}

// Rules loads a ruleset by its name, from a seed as in wild:7, or from a file. A file states only what
// differs from its base, which is [DefaultRules] unless it names another preset.
func Rules(game engine.Game, nameOrFile string) (engine.Document, error) {
	s, err := loadRules(game, nameOrFile)
	return s.Document, err
}

func loadRules(game engine.Game, name string) (source, error) {
	if isGenerated(name) {
		return only(name, "rulesets")(generateRules(game, name))
	}
	file, own, err := open(game, "rules", "ruleset", name)
	if err != nil {
		return source{}, err
	}
	base, presets := DefaultRules, Presets(game)
	if err := file.Take("base", &base); err != nil {
		return source{}, err
	}
	if suggest.Index(base, presets) < 0 {
		return source{}, file.Fault("base", suggest.Unknown("preset", base, presets))
	}
	rules := game.NewRules()
	if suggest.Fold(name) != DefaultRules {
		if rules, err = Rules(game, base); err != nil {
			return source{}, err
		}
	}
	s, err := finish(file, own, rules, name)
	if own && err == nil {
		s.base, err = Rules(game, base) // afresh, as the file was read over the first
	}
	return s, err
}

// finish reads a file over a document, which goes by the file's name unless it gives an id.
func finish(file *yamlfile.File, own bool, doc engine.Document, name string) (source, error) {
	setID(doc, paths.Stem(name))
	if err := file.Decode(doc); err != nil {
		return source{}, err
	}
	if err := file.Locate(doc.Validate()); err != nil {
		return source{}, err
	}
	if !own {
		file = nil
	}
	return source{Document: doc, file: file}, nil
}

// setID names a document. Every game's have a field named ID.
func setID(doc engine.Document, id string) {
	reflect.ValueOf(doc).Elem().FieldByName("ID").SetString(id)
}
