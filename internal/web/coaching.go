package web

import (
	"encoding/json"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

// A review is kept beside its race, since it takes seconds to make, and a player's progress is read from them all.
const (
	reviewEnding                = ".review"
	reviewFormat, reviewVersion = "pitwall-review", 1
)

type keptReview struct {
	Format  string        `json:"format"`
	Version int           `json:"version"`
	Title   string        `json:"title"`
	Started time.Time     `json:"started"`
	Reviews []live.Review `json:"reviews"`
}

// advise also weighs the choice whose index the query has.
func advise(r *http.Request, race *live.Race) (any, error) {
	if r.URL.Query().Get("revision") != strconv.Itoa(race.Revision()) {
		return nil, live.ErrStale
	}
	also, err := strconv.Atoi(r.URL.Query().Get("also"))
	if err != nil {
		also = -1
	}
	return race.Advice(also)
}

func (s *Server) readReview(id string) (kept keptReview, ok bool) {
	data, err := safefile.Read(filepath.Join(s.store, id+reviewEnding), maxRequestBytes)
	ok = err == nil && json.Unmarshal(data, &kept) == nil
	return kept, ok && kept.Format == reviewFormat && kept.Version == reviewVersion
}

func (s *Server) review(r *http.Request, race *live.Race) (any, error) {
	if kept, ok := s.readReview(r.PathValue("id")); ok {
		return kept.Reviews, nil
	}
	reviews, err := race.Reviews()
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(keptReview{reviewFormat, reviewVersion, race.Title, race.Started, reviews})
	if err != nil {
		return nil, err
	}
	return reviews, safefile.Write(filepath.Join(s.store, r.PathValue("id")+reviewEnding), data)
}

// An outing is one person's error rate in one race.
type outing struct {
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	Started time.Time `json:"started"`
	Name    string    `json:"name"`
	Rate    float64   `json:"rate"`
	Grade   string    `json:"grade"`
}

// progress lists the outings, the earliest first.
func (s *Server) progress(*http.Request) (any, error) {
	outings := []outing{}
	for id := range stored(s.store, reviewEnding) {
		if kept, ok := s.readReview(id); ok {
			for _, review := range kept.Reviews {
				outings = append(outings, outing{id, kept.Title, kept.Started, review.Name, review.Rate, review.Grade})
			}
		}
	}
	slices.SortStableFunc(outings, func(a, b outing) int { return a.Started.Compare(b.Started) })
	return outings, nil
}
