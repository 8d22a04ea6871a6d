package drivername

import (
	"path/filepath"

	"github.com/pitwall-rl/pitwall/agents/automa"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// Path returns the user's checkpoint, run folder or deck that a driver is read from, and nothing for one that ships.
func (n Name) Path() string {
	if n.Kind == Automa && automa.Level(n.Source) == 0 || n.HasNetwork() && suggest.Fold(n.Source) != trained.Champion {
		return n.Source
	}
	return ""
}

// File is Path, but for a run folder it is the checkpoint in it.
func (n Name) File() string {
	if n.HasNetwork() && safefile.IsFolder(n.Path()) {
		return filepath.Join(n.Source, checkpoint.Latest)
	}
	return n.Path()
}

// Game returns the game that a user's checkpoint, run folder or deck drives, and nothing for any other driver.
func (n Name) Game() (string, error) {
	if n.Path() == "" {
		return "", nil
	}
	if n.Kind == Automa {
		file, err := automa.Load("", n.Source)
		if err != nil {
			return "", err
		}
		return file.Game, nil
	}
	c, err := checkpoint.Load(n.Source)
	if err != nil {
		return "", err
	}
	return c.Game, nil
}

// Beside is [paths.Beside] for the names of drivers.
func Beside(file string, names ...string) []string {
	return lists.Map(names, func(name string) string {
		n := Parse(name)
		if beside := paths.Beside(file, n.Source)[0]; beside != n.Source && n.Kind != Program {
			n.Source = beside
			return n.String()
		}
		return name
	})
}

// Copy returns the weights or the deck behind a driver, the file name for them (stem and an
// ending), and the driver's name once that file is written. A driver without either has no file.
func Copy(series *env.Series, name, stem string) (renamed, file string, data []byte, err error) {
	switch n := Parse(name); {
	case n.Kind == Automa:
		deck, err := automa.Load(series.Spec().Game, n.Source)
		if err == nil {
			data, err = deck.YAML()
		}
		n.Source = stem + ".yaml"
		return n.String(), n.Source, data, err
	case n.HasNetwork():
		data, _, err = trained.Read(series, n.Source)
		n.Source = stem + ".safetensors"
		return n.String(), n.Source, data, err
	}
	return name, "", nil, nil
}

// ImpliedGame returns the game that a spec names or implies, or else that of the first driver with a file, if any does.
func ImpliedGame(races env.Spec, names ...string) (string, error) {
	game, err := configs.ImpliedGame(races)
	for i := 0; i < len(names) && game == "" && err == nil; i++ {
		game, err = Parse(names[i]).Game()
	}
	return game, err
}
