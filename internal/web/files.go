package web

import (
	"bytes"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/ui/display"
	"github.com/pitwall-rl/pitwall/train/metrics"
)

// readWithin reads a plain file that is not hidden. The root keeps links from leading out of the folder.
func readWithin(root *os.Root, name string, limit int64) ([]byte, error) {
	info, err := root.Stat(name)
	if err != nil || !info.Mode().IsRegular() || !fs.ValidPath(name) || strings.Contains("/"+name, "/.") || strings.Contains(name, `\`) {
		return nil, refusal{http.StatusNotFound, "there is no such file in the folder"}
	}
	if info.Size() > limit {
		return nil, input.Errorf("%s is larger than the limit of %d MB", name, limit>>20)
	}
	return root.ReadFile(name)
}

type home struct {
	Games   []menu    `json:"games"`
	Races   []summary `json:"races"`
	Replays []string  `json:"replays"`
	Runs    []string  `json:"runs"`
}

// home looks only so far, since the folder may be a whole home directory.
func (s *Server) home(*http.Request) (any, error) {
	const mostDepth, mostEntries = 3, 20_000
	h, seen := home{lists.Map(env.Games(), menuOf), s.races.list(), []string{}, []string{}}, 0
	err := fs.WalkDir(s.root.FS(), ".", func(name string, e fs.DirEntry, unreadable error) error {
		switch seen++; {
		case seen > mostEntries:
			return fs.SkipAll
		case unreadable != nil, name == ".":
		case e.IsDir() && (e.Name()[0] == '.' || strings.Count(name, "/") >= mostDepth):
			return fs.SkipDir
		case e.Name() == metrics.File:
			h.Runs = append(h.Runs, path.Dir(name))
		case path.Ext(name) == ".jsonl" && e.Name()[0] != '.':
			h.Replays = append(h.Replays, name)
		}
		return nil //nolint:nilerr // an unreadable folder must not hide the others
	})
	return h, err
}

func storyOf(name string, file []byte) (any, error) {
	replay, err := engine.ReadReplay(bytes.NewReader(file), env.Games())
	if err != nil {
		return nil, input.Errorf("%s, %w", name, err)
	}
	turns, end, err := live.Retell(replay)
	return struct {
		stage
		Turns []live.Turn  `json:"turns"`
		End   display.Seat `json:"end"`
	}{stageOf(replay.Catalog, replay.Drivers), turns, end}, err
}

func (s *Server) storedStory(r *http.Request) (any, error) {
	name := r.URL.Query().Get("file")
	file, err := readWithin(s.root, name, maxReplayBytes)
	if err != nil {
		return nil, err
	}
	return storyOf(name, file)
}

func uploadedStory(r *http.Request) (any, error) {
	file, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	return storyOf("the replay", file)
}

func (s *Server) curves(r *http.Request) (any, error) {
	const maxBytes, mostPoints = 128 << 20, 300
	name := path.Join(r.URL.Query().Get("run"), metrics.File)
	file, err := readWithin(s.root, name, maxBytes)
	if err != nil {
		return nil, err
	}
	all, err := metrics.Read(file, mostPoints)
	if err != nil {
		return nil, input.Errorf("%s: %w", name, err)
	}
	return all, nil
}
