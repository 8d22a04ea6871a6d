// Package automa reads and writes the files of automa decks.
package automa

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/checkpoints"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// Levels counts the decks that ship for each game. The last is the strongest.
const Levels = 5

// A File is a deck with what its file says of it.
type File struct {
	Game  string `json:"-"` // empty if the file does not say
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
	engine.Automa
}

// Level returns that of a deck that ships, named as in 3 or level-3, and otherwise 0.
func Level(name string) int {
	if n, err := strconv.Atoi(strings.TrimPrefix(suggest.Fold(name), "level")); err == nil && n >= 1 && n <= Levels {
		return n
	}
	return 0
}

// Load reads a deck that ships, or a file. Without a game it takes any.
func Load(game, name string) (*File, error) {
	var (
		file *yamlfile.File
		err  error
	)
	switch level := Level(name); {
	case level > 0:
		var data []byte
		if data, err = checkpoints.Automa(cmp.Or(game, env.Games()[0].Name()), level); err == nil {
			file, err = yamlfile.Parse(name, data)
		}
	case safefile.Exists(name) || filepath.Ext(name) != "":
		file, err = yamlfile.Open(name)
	default:
		err = input.Errorf("unknown automa %q: give a level from 1 to %d, as in automa:3, or a file", name, Levels)
	}
	if err != nil {
		return nil, err
	}
	return decode(file, game, strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)))
}

func decode(file *yamlfile.File, game, name string) (*File, error) {
	f, blocks := &File{Game: game, Name: name}, true
	if err := file.Take("game", &f.Game); err != nil {
		return nil, err
	}
	if f.Game != "" {
		stated, err := games.Named(f.Game)
		if err == nil && game != "" && stated.Name() != game {
			err = fmt.Errorf("this automa is for %s, but the game is %s", stated.Name(), game)
		} else if err == nil && stated.Automa == nil {
			err = fmt.Errorf("no deck can drive %s", stated.Name())
		}
		if err != nil {
			return nil, file.Fault("game", err)
		}
		f.Game, blocks = stated.Name(), stated.Automa.Blocks
	}
	if err := file.Decode(f); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(f.Cards, func(c engine.AutomaCard) bool { return c.Overtake }); i >= 0 && !blocks {
		return nil, file.Fault(fmt.Sprint("cards.", i, ".overtake"), fmt.Errorf("in %s every car passes through others, so no card needs it", f.Game))
	}
	return f, file.Locate(f.Validate())
}

// YAML returns the file's text.
func (f *File) YAML() ([]byte, error) { return yamlfile.MarshalFor(f.Game, f) }

// Fitted names a deck that was fitted to a driver.
func Fitted(game, driver string, level int, deck *engine.Automa) *File {
	return &File{game, fmt.Sprint("Level ", level), fmt.Sprintf("Level %d of %d, fitted to %s.", level, Levels, filepath.Base(driver)), *deck}
}

// Circuits lists those that a deck is fitted to unless others are named: all that
// ship, and some generated ones so that it also drives elsewhere.
func Circuits(game engine.Game) []string {
	// The shipped ones, however few, get three quarters of the races.
	const generated = 24
	shipped := configs.Circuits(game)
	return append(slices.Repeat(shipped, max(1, 3*generated/len(shipped))), fmt.Sprint("random:1-", generated))
}
