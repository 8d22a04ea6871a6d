// Package automa reads and writes the files of automa decks.
package automa

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// Version is that of the files with a [Design]. Version 1 has the first design.
const Version = 2

// A File is a deck with what its file says of it.
type File struct {
	Game        string // empty if the file does not say
	Name, About string
	// First is set for a deck of the first design, which has no Design.
	First *engine.Automa
	Design
}

type heading struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
}

type firstFormat struct {
	heading
	engine.Automa
}

type secondFormat struct {
	heading
	Design
}

// Matches counts the keys of a file that a deck could have.
func Matches(file *yamlfile.File) int {
	return max(file.Matches(new(firstFormat)), file.Matches(new(secondFormat)))
}

// Load reads a deck that ships, or a file. Without a game it takes any.
func Load(game, name string) (*File, error) {
	if s, ok := shippedAs(name); ok {
		return s.load(game)
	}
	if !safefile.Exists(name) && filepath.Ext(name) == "" {
		return nil, input.Errorf("unknown automa %q: give a level from 1 to %d, as in automa:3, a character (%s), or a file", name, Levels, strings.Join(Characters(), ", "))
	}
	file, err := yamlfile.OpenUpTo(name, Version)
	if err != nil {
		return nil, err
	}
	return decode(file, game, paths.Stem(name))
}

func decode(file *yamlfile.File, game, name string) (*File, error) {
	f, blocks := &File{Game: game}, true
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
	if file.Matches(new(firstFormat)) <= file.Matches(new(secondFormat)) {
		read := secondFormat{heading: heading{Name: name}}
		if err := file.Decode(&read); err != nil {
			return nil, err
		}
		f.Name, f.About, f.Design = read.Name, read.About, read.Design
		return f, file.Locate(f.validate())
	}
	read := firstFormat{heading: heading{Name: name}}
	if err := file.Decode(&read); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(read.Cards, func(c engine.AutomaCard) bool { return c.Overtake }); i >= 0 && !blocks {
		return nil, file.Fault(fmt.Sprint("cards.", i, ".overtake"), fmt.Errorf("in %s every car passes through others, so no card needs it", f.Game))
	}
	f.Name, f.About, f.First = read.Name, read.About, &read.Automa
	return f, file.Locate(read.Validate())
}

// MarshalJSON writes the keys of the file's own design, without its game and version.
func (f *File) MarshalJSON() ([]byte, error) {
	if f.First != nil {
		return json.Marshal(firstFormat{heading{f.Name, f.About}, *f.First})
	}
	return json.Marshal(secondFormat{heading{f.Name, f.About}, f.Design})
}

// YAML returns the file's text.
func (f *File) YAML() ([]byte, error) {
	if f.First != nil {
		return yamlfile.MarshalFor(f.Game, f)
	}
	text, err := yamlfile.Marshal(f)
	return append(fmt.Appendf(nil, "game: %s\nversion: %d\n", cmp.Or(f.Game, games.All()[0].Name()), Version), text...), err
}
