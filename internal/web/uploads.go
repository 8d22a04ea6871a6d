package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

const (
	// ownPrefix comes before the name of a file that was uploaded, or saved in the editor.
	ownPrefix  = "own:"
	uploadsDir = "uploads"
	mostOwn    = 500
)

var (
	ownKinds    = []string{"circuit", "ruleset", "season"}
	notInOwn    = regexp.MustCompile(`[^\pL\pN _-]+`)
	seededName  = regexp.MustCompile(`^(random|wild):\d+$`)
	errNoUpload = refusal{http.StatusNotFound, "that file is not among your own: upload it again"}
)

// ownName is the name under which a user's file is kept.
func ownName(file string) string {
	const longest = 40
	stem := []rune(notInOwn.ReplaceAllString(strings.TrimSuffix(file, filepath.Ext(file)), "_"))
	return cmp.Or(strings.TrimSpace(string(stem[:min(len(stem), longest)])), "untitled") + ".yaml"
}

// ownPath is where a file of a kind is kept in the store, whether or not it is there.
func ownPath(store, game, kind, name string) (string, error) {
	g, err := games.Named(game)
	if err != nil {
		return "", err
	}
	if !slices.Contains(ownKinds, kind) || name != ownName(name) {
		return "", errNoUpload
	}
	return filepath.Join(store, uploadsDir, g.Name(), kind, name), nil
}

// ownFile returns the path of a kept file, named with or without [ownPrefix].
func ownFile(store, game, kind, name string) (string, error) {
	path, err := ownPath(store, game, kind, strings.TrimPrefix(name, ownPrefix))
	if err == nil && !safefile.Exists(path) {
		return "", errNoUpload
	}
	return path, err
}

// withoutFolders makes an error call the kept files by their names alone.
func withoutFolders(store string, err error) error {
	if !input.IsBad(err) {
		return err
	}
	folders := regexp.MustCompile(regexp.QuoteMeta(filepath.Join(store, uploadsDir)) + `([/\\]\w+){2}[/\\]`)
	return input.Bad(errors.New(folders.ReplaceAllString(err.Error(), "")))
}

// withCopy hands a loader the path of a temporary copy of a file, and takes that path out of its error.
func withCopy(name string, data []byte, load func(path string) error) error {
	scratch, err := os.MkdirTemp("", "pitwall")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // it is only a copy
	path := filepath.Join(scratch, name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		return err
	}
	if err := load(path); err != nil {
		return input.Bad(errors.New(strings.ReplaceAll(err.Error(), scratch+string(filepath.Separator), "")))
	}
	return nil
}

// vetted returns what to keep of an upload: the file itself or, for one from a game's own track editor, its YAML.
func vetted(game *adapter.Game, kind, name string, data []byte) ([]byte, error) {
	ending := strings.ToLower(filepath.Ext(name))
	if ending == "" || notInOwn.MatchString(ending[1:]) || len(ending) > len(".yaml") {
		ending = ".yaml"
	}
	err := withCopy(strings.TrimSuffix(ownName(name), ".yaml")+ending, data, func(path string) (err error) {
		switch {
		case kind == "ruleset":
			_, err = configs.Rules(game.Game, path)
		case kind == "season":
			err = vetSeason(game, path)
		case games.EditedBy(path) == nil:
			_, err = configs.Circuit(game.Game, path)
		default:
			var series *env.Series
			if series, err = env.OpenLinted(env.Spec{Game: game.Name(), Circuits: []string{path}}); err == nil {
				data, err = yamlfile.MarshalFor(game.Name(), series.Catalog().Circuits()[0])
			}
		}
		return err
	})
	return data, err
}

// vetSeason refuses circuits that are files, which the server must not be made to read.
func vetSeason(game *adapter.Game, path string) error {
	season, err := configs.LoadSeason(game.Game, path)
	if err != nil {
		return err
	}
	for race, circuit := range season.Circuits() {
		if suggest.Index(circuit, configs.Circuits(game.Game)) < 0 && !seededName.MatchString(circuit) {
			return fmt.Errorf("%s: race %d is on %s, but in the app a season's circuits must be shipped or generated ones", path, race+1, filepath.Base(circuit))
		}
	}
	return nil
}

// An own file is one that the store keeps.
type own struct {
	Game string `json:"game"`
	Kind string `json:"kind"`
	Name string `json:"name"`
}

func (s *Server) listOwn(*http.Request) (any, error) { return s.ownFiles(), nil }

func (s *Server) ownFiles() []own {
	list := []own{}
	paths, _ := fs.Glob(os.DirFS(filepath.Join(s.store, uploadsDir)), "*/*/*.yaml") // the pattern is sound
	for _, path := range paths {
		parts := strings.Split(path, "/")
		list = append(list, own{parts[0], parts[1], parts[2]})
	}
	return list
}

// keepOwn takes a file as the body. It replaces another of the same name only if the query has replace.
func (s *Server) keepOwn(r *http.Request) (any, error) {
	kind, given := r.PathValue("kind"), r.URL.Query().Get("name")
	game, err := games.Named(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	kept := own{game.Name(), kind, ownName(given)}
	path, err := ownPath(s.store, kept.Game, kind, kept.Name)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	if data, err = vetted(game, kind, given, data); err != nil {
		return nil, err
	}
	switch old, missing := os.ReadFile(path); {
	case missing == nil && !bytes.Equal(old, data) && !r.URL.Query().Has("replace"):
		return nil, refusal{http.StatusConflict, fmt.Sprintf("You have a different %s named %s.", kind, kept.Name)}
	case missing != nil && len(s.ownFiles()) >= mostOwn:
		return nil, refusal{http.StatusTooManyRequests, fmt.Sprintf("you have %d files of your own: delete one first", mostOwn)}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return kept, safefile.Write(path, data)
}

func (s *Server) namedOwn(r *http.Request) (string, error) {
	return ownFile(s.store, r.PathValue("game"), r.PathValue("kind"), r.PathValue("name"))
}

func (s *Server) sendOwn(r *http.Request) (any, error) {
	path, err := s.namedOwn(r)
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	return download{filepath.Base(path), data}, err
}

func (s *Server) removeOwn(r *http.Request) (any, error) {
	path, err := s.namedOwn(r)
	if err != nil {
		return nil, err
	}
	return struct{}{}, os.Remove(path)
}
