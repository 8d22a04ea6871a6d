// Package web is the app of pitwall serve. The pages only draw: the rules, the previews and the words come from here.
package web

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/play/live"
)

// Limits of a request.
const (
	maxRequestBytes = 1 << 20
	maxReplayBytes  = 16 << 20
	maxUploadBytes  = 32 << 20 // a track editor's file has its artwork in it
)

// A Server serves one folder.
type Server struct {
	http.Handler
	mux     *http.ServeMux
	root    *os.Root
	store   string // the hidden folder for all that the app keeps
	races   *races
	repeats repeats
	seasons sync.Mutex
}

// A handler returns a [download], or anything else to be sent as JSON.
type handler = func(*http.Request) (any, error)

// New opens a folder, and takes up the races stored in it. With a token it answers only those
// who have that, and without one only loopback names. warn is told of each race that cannot be read.
func New(dir, token string, warn func(error)) (*Server, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, input.Errorf("%s is no folder that can be served", dir)
	}
	s := &Server{mux: http.NewServeMux(), root: root, store: filepath.Join(dir, storeDir)}
	s.races = newRaces(s.store, &rivals{root: root, venues: map[[sha256.Size]byte]*venue{}}, warn)
	for pattern, handle := range map[string]handler{
		"GET /api/home":                        s.home,
		"POST /api/questions":                  s.questions,
		"POST /api/races":                      s.startRace,
		"GET /api/races/{id}":                  s.races.with(show),
		"DELETE /api/races/{id}":               s.races.remove,
		"GET /api/races/{id}/preparation":      s.races.preparation,
		"GET /api/races/{id}/news":             s.races.with(news),
		"POST /api/races/{id}/moves":           s.races.with(changing(play)),
		"POST /api/races/{id}/undo":            s.races.with(changing(undo)),
		"POST /api/races/{id}/ready":           s.races.with(changing(ready)),
		"GET /api/races/{id}/advice":           s.races.with(advise),
		"GET /api/races/{id}/review":           s.races.with(s.review),
		"GET /api/progress":                    s.progress,
		"POST /api/seasons":                    s.startSeason,
		"GET /api/seasons/{id}":                s.showSeason,
		"DELETE /api/seasons/{id}":             s.removeSeason,
		"POST /api/seasons/{id}/races":         s.stepping(s.nextRace),
		"POST /api/seasons/{id}/results":       s.stepping(enterResult),
		"POST /api/seasons/{id}/retract":       s.stepping(retractResult),
		"GET /api/drafts/{game}":               s.openDraft,
		"POST /api/drafts/{game}":              editDraft,
		"GET /api/races/{id}/replay":           s.races.with(replayFile),
		"GET /api/races/{id}/story":            s.races.with(raceStory),
		"GET /api/story":                       s.storedStory,
		"POST /api/story":                      uploadedStory,
		"GET /api/own":                         s.listOwn,
		"POST /api/own/{game}/{kind}":          s.keepOwn,
		"GET /api/own/{game}/{kind}/{name}":    s.sendOwn,
		"DELETE /api/own/{game}/{kind}/{name}": s.removeOwn,
		"POST /api/backup":                     s.importAll,
	} {
		s.route(pattern, handle)
	}
	s.hostRoutes()
	s.Handler = guard(s.mux, token)
	return s, nil
}

func (s *Server) route(pattern string, handle handler) {
	s.mux.Handle(pattern, api(s.repeats.once(handle)))
}

// Close stops the drivers, and lets go of the folder.
func (s *Server) Close() error {
	s.races.close()
	return s.root.Close()
}

// A refusal is an error with its own status.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

// A download is a file to save.
type download struct {
	name string
	data []byte
}

func api(handle handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		limit := int64(maxRequestBytes)
		if path := r.URL.Path; path == "/api/story" {
			limit = maxReplayBytes
		} else if path == "/api/backup" || strings.HasPrefix(path, "/api/own/") {
			limit = maxUploadBytes
		}
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		result, err := handle(r)
		if err != nil {
			fail(w, err)
		} else if file, ok := result.(download); ok {
			w.Header().Set("Content-Type", "application/octet-stream")
			w.Header().Set("Content-Disposition", "attachment; filename*=UTF-8''"+url.PathEscape(file.name))
			_, _ = w.Write(file.data) // the client may have gone
		} else {
			answer(w, http.StatusOK, result)
		}
	}
}

func answer(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // the client may have gone
}

func fail(w http.ResponseWriter, err error) {
	r := refusal{http.StatusInternalServerError, err.Error()}
	var tooLarge *http.MaxBytesError
	switch {
	case errors.As(err, &r):
	case errors.As(err, &tooLarge):
		r = refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("that upload is too large: the limit is %d MB", tooLarge.Limit>>20)}
	case errors.Is(err, live.ErrStale):
		r.status = http.StatusConflict
	case input.IsBad(err):
		r.status = http.StatusBadRequest
	}
	answer(w, r.status, map[string]string{"error": r.text})
}

func decode(r *http.Request, into any) error {
	decoder := json.NewDecoder(r.Body)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return input.Errorf("the request cannot be read: %w", err)
	}
	return nil
}
