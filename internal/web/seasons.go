package web

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/play/season"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/safefile/filelock"
)

// seasonsLockFile is held while a season is read and written.
const seasonsLockFile = "seasons-lock"

var errNoSeason = refusal{http.StatusNotFound, "there is no such season"}

func (s *Server) seasonPath(id string) string { return filepath.Join(s.store, id+season.Ending) }

func (s *Server) startSeason(r *http.Request) (any, error) {
	o, series, err := s.readOrder(r)
	if err != nil {
		return nil, err
	}
	if len(stored(s.store, season.Ending)) >= mostLive {
		return nil, refusal{http.StatusTooManyRequests, fmt.Sprintf("you have %d seasons: delete one first", mostLive)}
	}
	year, err := season.New(series, o.Seats, o.Races, o.Seed)
	if err != nil {
		return nil, err
	}
	if err := s.tryRivals(year); err != nil {
		return nil, err
	}
	id := newID()
	return map[string]string{"id": id}, cmp.Or(os.MkdirAll(s.store, 0o700), year.SaveAs(s.seasonPath(id)))
}

// tryRivals finds out now, and not at the first race, that a rival cannot take its seat.
func (s *Server) tryRivals(year *season.Season) error {
	plan, err := year.Plan()
	for _, seat := range plan.Seats {
		if err == nil && !seat.IsPerson() {
			_, err = s.races.rivals.open(plan.Series, seat.Driver)
		}
	}
	return err
}

// usingSeason reads a season for a job, while no other request or server does.
func (s *Server) usingSeason(id string, job func(*season.Season) (any, error)) (any, error) {
	if !validID.MatchString(id) || !safefile.Exists(s.seasonPath(id)) {
		return nil, errNoSeason
	}
	s.seasons.Lock()
	defer s.seasons.Unlock()
	release, err := filelock.Hold(filepath.Join(s.store, seasonsLockFile))
	if err != nil {
		return nil, err
	}
	defer release()
	year, err := season.Open(s.seasonPath(id))
	if err != nil {
		return nil, err
	}
	return job(year)
}

// A step of a season names the race that it is meant for, so that a second phone cannot make it twice.
type step struct {
	Next     int      `json:"next"`
	Order    []int    `json:"order"`
	Upgrades []string `json:"upgrades"`
	drawn
}

func (s *Server) stepping(take func(*season.Season, step) (any, error)) handler {
	return func(r *http.Request) (any, error) {
		var asked step
		if err := decode(r, &asked); err != nil {
			return nil, err
		}
		return s.usingSeason(r.PathValue("id"), func(year *season.Season) (any, error) {
			if asked.Next != year.Next() {
				return nil, refusal{http.StatusConflict, "the season has moved on since that was shown"}
			}
			return take(year, asked)
		})
	}
}

func (s *Server) showSeason(r *http.Request) (any, error) {
	return s.usingSeason(r.PathValue("id"), tableOf)
}

func tableOf(year *season.Season) (any, error) {
	table, err := year.Table()
	var plan live.Plan
	if err == nil && !year.IsOver() {
		plan, err = year.Plan()
	}
	return struct {
		season.Table
		Questions []adapter.Question `json:"questions"`
	}{table, plan.Questions()}, err
}

// nextRace begins it, unless it is under way.
func (s *Server) nextRace(year *season.Season, asked step) (any, error) {
	plan, err := year.Plan()
	if err == nil && year.HasBegun() {
		return map[string]string{"id": raceIDOf(year, year.Next())}, nil
	}
	if err == nil {
		err = plan.Answer(asked.Answers)
	}
	if err != nil {
		return nil, err
	}
	return s.races.begin(plan)
}

func raceIDOf(year *season.Season, race int) string {
	return strings.TrimSuffix(filepath.Base(season.JournalOf(year.Path(), race)), live.Ending)
}

func enterResult(year *season.Season, asked step) (any, error) {
	if err := year.Enter(asked.Order, asked.Upgrades); err != nil {
		return nil, err
	}
	return tableOf(year)
}

func retractResult(year *season.Season, _ step) (any, error) {
	if err := year.Retract(); err != nil {
		return nil, err
	}
	return tableOf(year)
}

func (s *Server) removeSeason(r *http.Request) (any, error) {
	return s.usingSeason(r.PathValue("id"), func(year *season.Season) (any, error) {
		for race := range year.Fixtures {
			if err := s.races.discard(raceIDOf(year, race)); err != nil {
				return nil, err
			}
		}
		return struct{}{}, os.Remove(year.Path())
	})
}

type seasonSummary struct {
	ID string `json:"id"`
	season.Table
}

// listSeasons has the newest first.
func (s *Server) listSeasons() []seasonSummary {
	list := []seasonSummary{}
	for id := range stored(s.store, season.Ending) {
		if table, err := s.usingSeason(id, func(year *season.Season) (any, error) { return year.Summary(), nil }); err != nil {
			s.races.warn(err)
		} else {
			list = append(list, seasonSummary{id, table.(season.Table)})
		}
	}
	slices.SortFunc(list, func(a, b seasonSummary) int { return b.Started.Compare(a.Started) })
	return list
}
