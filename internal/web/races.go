package web

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	mathrand "math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/play/live"
)

const (
	// storeDir is hidden, so nothing in it is ever listed or served.
	storeDir      = ".pitwall"
	journalEnding = ".race"
	mostLive      = 100
	// mostOver is how many finished races are listed. The older ones stay on the disk.
	mostOver = 50
)

var errNoRace = refusal{http.StatusNotFound, "there is no such race"}

// races are the live ones, and the latest that are over. The journals are the truth, since other servers may share the folder.
type races struct {
	dir    string
	rivals *rivals
	warn   func(error)

	scanning sync.Mutex
	scanned  map[string]bool // the journals that have been read, or tried

	mu       sync.Mutex
	byID     map[string]*held
	starting int
}

type held struct {
	sync.Mutex
	race  *live.Race
	venue *venue
	// summary is guarded by the lock of all races, so that a list need not wait for a move.
	summary summary
}

type summary struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Started   time.Time `json:"started"`
	Companion bool      `json:"companion"`
	Over      bool      `json:"over"`
}

func newRaces(dir string, rivals *rivals, warn func(error)) *races {
	all := &races{dir: filepath.Join(dir, storeDir), rivals: rivals, warn: warn, scanned: map[string]bool{}, byID: map[string]*held{}}
	all.scan()
	return all
}

func (all *races) journal(id string) string { return filepath.Join(all.dir, id+journalEnding) }

// scan takes up the journals that are new in the folder, and drops the races whose journals have gone.
func (all *races) scan() {
	all.scanning.Lock()
	defer all.scanning.Unlock()
	entries, _ := os.ReadDir(all.dir) // no folder, no races
	present := map[string]bool{}
	for _, e := range entries {
		if id, ok := strings.CutSuffix(e.Name(), journalEnding); ok {
			if present[id] = true; !all.scanned[id] {
				all.resume(id)
			}
		}
	}
	for id := range all.scanned {
		if !present[id] {
			all.drop(id)
		}
	}
	all.scanned = present
}

func (all *races) resume(id string) {
	var v *venue
	race, err := live.Resume(all.journal(id), all.rivals.open, func(series *env.Series) *env.Series {
		v = all.rivals.enter(series)
		return v.series
	})
	if err == nil {
		all.add(id, race, v)
		return
	}
	if all.warn(err); v != nil {
		all.rivals.leave(v)
	}
}

func (all *races) add(id string, race *live.Race, v *venue) {
	all.mu.Lock()
	all.byID[id] = &held{race: race, venue: v, summary: summary{id, titleOf(race.Series().Catalog()), race.Started, race.IsCompanion(), race.IsOver()}}
	over := slices.DeleteFunc(all.newestFirst(), func(s summary) bool { return !s.Over })
	all.mu.Unlock()
	for _, s := range over[min(len(over), mostOver):] {
		all.drop(s.ID)
	}
}

// drop forgets a race, without waiting for a move that is under way.
func (all *races) drop(id string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if h := all.byID[id]; h != nil {
		delete(all.byID, id)
		all.rivals.leave(h.venue)
	}
}

// close stops the drivers of every race.
func (all *races) close() {
	all.mu.Lock()
	list := all.newestFirst()
	all.mu.Unlock()
	for _, s := range list {
		all.drop(s.ID)
	}
}

func (all *races) newestFirst() []summary {
	list := []summary{}
	for _, h := range all.byID {
		list = append(list, h.summary)
	}
	slices.SortFunc(list, func(a, b summary) int { return b.Started.Compare(a.Started) })
	return list
}

func (all *races) list() []summary {
	all.scan()
	all.mu.Lock()
	defer all.mu.Unlock()
	return all.newestFirst()
}

// reserve counts a race from before its set-up, so that many requests at once cannot pass the limit together.
func (all *races) reserve() (release func(), err error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.starting+len(slices.DeleteFunc(all.newestFirst(), func(s summary) bool { return s.Over })) >= mostLive {
		return nil, refusal{http.StatusTooManyRequests, fmt.Sprintf("%d races are unfinished: finish or delete one first", mostLive)}
	}
	all.starting++
	return func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		all.starting--
	}, nil
}

func (all *races) start(r *http.Request) (any, error) {
	var o order
	if err := decode(r, &o); err != nil {
		return nil, err
	}
	drivers, names, err := o.seats()
	if err != nil {
		return nil, err
	}
	release, err := all.reserve()
	if err != nil {
		return nil, err
	}
	defer release()
	series, err := o.open(all.dir)
	if err == nil {
		series, err = firstOf(series)
	}
	if err == nil {
		err = os.MkdirAll(all.dir, 0o700)
	}
	if err != nil {
		return nil, err
	}
	all.scanning.Lock() // or a scan could take the new journal for another server's
	defer all.scanning.Unlock()
	id, v := strings.ToLower(rand.Text()[:12]), all.rivals.enter(series)
	race, err := live.Start(all.journal(id), v.series, o.Laps, cmp.Or(o.Seed, mathrand.Uint64()), drivers, names, all.rivals.open)
	if err != nil {
		all.rivals.leave(v)
		return nil, err
	}
	all.scanned[id] = true
	all.add(id, race, v)
	return map[string]string{"id": id}, nil
}

// firstOf keeps only the first of a game's default circuits.
func firstOf(series *env.Series) (*env.Series, error) {
	all := series.Catalog()
	one, err := all.Game().Open(all.Circuits()[:1], all.Rules()[:1])
	if err != nil {
		return nil, err
	}
	return env.Of(one)
}

// find returns the race that the path names.
func (all *races) find(r *http.Request) (*held, error) {
	known := func() *held {
		all.mu.Lock()
		defer all.mu.Unlock()
		return all.byID[r.PathValue("id")]
	}
	if known() == nil {
		all.scan()
	}
	if h := known(); h != nil {
		return h, nil
	}
	return nil, errNoRace
}

// with runs a handler on the race that the path names, while no other does.
func (all *races) with(handle func(*http.Request, *live.Race) (any, error)) func(*http.Request) (any, error) {
	return func(r *http.Request) (result any, err error) {
		h, err := all.find(r)
		if err != nil {
			return nil, err
		}
		h.Lock()
		defer h.Unlock()
		if err = h.race.Refresh(); errors.Is(err, live.ErrStale) { // another server made the first moves
			err = h.race.Refresh()
		}
		if err == nil {
			result, err = handle(r, h.race)
		}
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, context.Canceled) {
			return nil, errNoRace
		}
		all.mu.Lock()
		defer all.mu.Unlock()
		h.summary.Over = h.race.IsOver()
		return result, err
	}
}

// preparation says what keeps a race's drivers, if anything does. It does not wait for them.
func (all *races) preparation(r *http.Request) (any, error) {
	h, err := all.find(r)
	if err != nil {
		return nil, err
	}
	return h.venue.preparing.Load(), nil
}

func (all *races) remove(r *http.Request) (any, error) {
	if _, err := all.find(r); err != nil {
		return nil, err
	}
	id := r.PathValue("id")
	if err := os.Remove(all.journal(id)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all.drop(id)
	return struct{}{}, nil
}
