package web

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
)

// statWithin finds a plain file that is not hidden. The root keeps links from leading out of the folder.
func statWithin(root *os.Root, name string) (fs.FileInfo, error) {
	info, err := root.Stat(name)
	if err != nil || !info.Mode().IsRegular() || !fs.ValidPath(name) || strings.Contains("/"+name, "/.") || strings.Contains(name, `\`) {
		return nil, refusal{http.StatusNotFound, "there is no such file in the folder"}
	}
	return info, nil
}

func readWithin(root *os.Root, name string, limit int64) ([]byte, error) {
	info, err := statWithin(root, name)
	if err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, input.Errorf("%s is larger than the limit of %d MB", name, limit>>20)
	}
	return root.ReadFile(name)
}

type home struct {
	Games   []menu          `json:"games"`
	Races   []summary       `json:"races"`
	Seasons []seasonSummary `json:"seasons"`
	found
}

func (s *Server) home(*http.Request) (any, error) {
	return home{Games: lists.Map(env.Games(), menuOf), Races: s.races.list(), Seasons: s.listSeasons(), found: s.search()}, nil
}

func storyOf(name string, file []byte, colours []string) (any, error) {
	replay, err := engine.ReadReplay(bytes.NewReader(file), env.Games())
	if err != nil {
		return nil, input.Errorf("%s, %w", name, err)
	}
	turns, end, err := live.Retell(replay)
	return struct {
		stage
		Turns []live.Turn  `json:"turns"`
		End   display.Seat `json:"end"`
	}{stageOf(replay.Catalog, replay.Drivers, colours), turns, end}, err
}

func (s *Server) storedStory(r *http.Request) (any, error) {
	name := r.URL.Query().Get("file")
	file, err := readWithin(s.root, name, maxReplayBytes)
	if err != nil {
		return nil, err
	}
	return storyOf(name, file, live.Colours)
}

func uploadedStory(r *http.Request) (any, error) {
	file, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	return storyOf(cmp.Or(r.URL.Query().Get("name"), "the replay"), file, live.Colours)
}
