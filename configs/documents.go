package configs

import (
	"errors"
	"reflect"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/internal/games/heat/heatfile"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A source is a document with the user's file, if any, that it came from.
type source struct {
	engine.Document
	file    *yamlfile.File
	editor  bool            // the file is a .heat
	written *heat.Circuit   // with its corners in the order of the file
	base    engine.Document // for a ruleset, the preset that it starts from
}

// blame returns the error for a key, if it is in the user's file.
func (s source) blame(path string, cause error) error {
	if s.editor {
		path = heatfile.TheirKey(path)
	}
	if s.file == nil || s.file.Line(path) == 0 {
		return nil
	}
	return s.file.Fault(path, cause)
}

// Circuit loads a circuit in its standard form: by its name, from a seed as in
// random:7, or from a YAML or .heat file.
func Circuit(game engine.Game, nameOrFile string) (engine.Document, error) {
	s, err := loadCircuit(game, nameOrFile, false)
	return s.Document, err
}

// CircuitWithoutGravel is [Circuit], but takes a .heat file that has gravel as if it had none.
func CircuitWithoutGravel(game engine.Game, nameOrFile string) (engine.Document, error) {
	s, err := loadCircuit(game, nameOrFile, true)
	return s.Document, err
}

func loadCircuit(game engine.Game, name string, ignoreGravel bool) (s source, err error) {
	switch {
	case isGenerated(name):
		s.Document, err = generateOne(game, name)
	case !heatfile.Is(name):
		file, own, err := open(game, "circuits", "circuit", name)
		if err != nil {
			return s, err
		}
		if s, err = finish(file, own, game.NewCircuit(), name); err != nil {
			return s, err
		}
	case game != heat.Game{}:
		err = input.Errorf("%s: this circuit is for heat, but the game is %s", name, game.Name())
	default:
		if s.file, err = yamlfile.OpenJSON(name); err == nil {
			s.Document, err = heatfile.Read(s.file, stem(name), ignoreGravel)
			s.editor = true
		}
	}
	if err != nil {
		return source{}, err
	}
	if c, ok := s.Document.(*heat.Circuit); ok {
		s.Document, s.written = c.Standard(), c
	}
	return s, nil
}

// Rules loads a ruleset by its name or from a file. A file states only what
// differs from its base, which is [DefaultRules] unless it names another preset.
func Rules(game engine.Game, nameOrFile string) (engine.Document, error) {
	s, err := loadRules(game, nameOrFile)
	return s.Document, err
}

func loadRules(game engine.Game, name string) (source, error) {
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
	id := reflect.ValueOf(doc).Elem().FieldByName("ID")
	if !id.IsValid() {
		return source{}, errors.New("a game's documents need a field named ID")
	}
	id.SetString(stem(name))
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
