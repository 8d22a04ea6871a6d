package web

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/play/live"
	"github.com/pitwall-rl/pitwall/internal/safefile"
)

const (
	// storeDir is hidden, so nothing in it is ever listed or served.
	storeDir = ".pitwall"
	// lockFile is held for each write to a journal, so that servers on one folder take turns.
	lockFile = "lock"
	mostLive = 100
	// mostOver is how many finished races are listed. The older ones stay on the disk.
	mostOver = 50
)

var (
	errNoRace = refusal{http.StatusNotFound, "there is no such race"}
	validID   = regexp.MustCompile(`^[\w-]{1,64}$`)
)

func newID() string { return strings.ToLower(rand.Text()[:12]) }

// races are those in the store. The journals are the truth, since other servers may share the folder.
type races struct {
	dir    string
	rivals *rivals
	warn   func(error)

	// starting is held from counting the live races to storing one more, so that requests at once cannot pass the limit together.
	starting sync.Mutex

	mu     sync.Mutex
	byID   map[string]*held
	peeked map[string]peeked
}

// A held race is in memory, with its drivers.
type held struct {
	sync.Mutex
	race  *live.Race
	venue *venue
	used  time.Time // guarded by the lock of all races
}

// peeked is what a journal said when it had a size.
type peeked struct {
	size    int64
	summary *summary // nil if it cannot be read
}

type summary struct {
	ID string `json:"id"`
	live.Summary
}

func newRaces(store string, rivals *rivals, warn func(error)) *races {
	all := &races{dir: store, rivals: rivals, warn: warn, byID: map[string]*held{}}
	all.list() // which warns of those that cannot be read
	return all
}

func (all *races) journal(id string) string { return filepath.Join(all.dir, id+live.Ending) }

// stored lists the files of the store that have an ending, by their ids.
func stored(store, ending string) map[string]fs.FileInfo {
	entries, _ := os.ReadDir(store) // no folder, no files
	files := map[string]fs.FileInfo{}
	for _, e := range entries {
		if id, ok := strings.CutSuffix(e.Name(), ending); ok && validID.MatchString(id) {
			if info, err := e.Info(); err == nil {
				files[id] = info
			}
		}
	}
	return files
}

// list has the live races and the latest that are over, the newest first.
func (all *races) list() []summary {
	all.mu.Lock()
	defer all.mu.Unlock()
	list, now := []summary{}, map[string]peeked{}
	for id, file := range stored(all.dir, live.Ending) {
		p, known := all.peeked[id]
		if !known || p.size != file.Size() {
			p = peeked{size: file.Size()}
			if s, err := live.Peek(all.journal(id)); err != nil {
				all.warn(err)
			} else {
				p.summary = &summary{id, s}
			}
		}
		if now[id] = p; p.summary != nil {
			list = append(list, *p.summary)
		}
	}
	all.peeked = now
	slices.SortFunc(list, func(a, b summary) int { return b.Started.Compare(a.Started) })
	over := 0
	return slices.DeleteFunc(list, func(s summary) bool {
		if s.Over {
			over++
		}
		return s.Over && over > mostOver
	})
}

// hold keeps a race in memory, in place of the one that has waited longest if there are too many.
func (all *races) hold(id string, race *live.Race, v *venue) *held {
	race.TakeTurns(filepath.Join(all.dir, lockFile))
	if len(all.byID) >= mostLive {
		all.release(slices.MinFunc(slices.Collect(maps.Keys(all.byID)), func(a, b string) int { return all.byID[a].used.Compare(all.byID[b].used) }))
	}
	all.byID[id] = &held{race: race, venue: v, used: time.Now()}
	return all.byID[id]
}

func (all *races) release(id string) {
	if h := all.byID[id]; h != nil {
		delete(all.byID, id)
		all.rivals.leave(h.venue)
	}
}

// drop forgets a race, without waiting for a move that is under way.
func (all *races) drop(id string) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.release(id)
}

// close stops the drivers of every race.
func (all *races) close() {
	all.mu.Lock()
	defer all.mu.Unlock()
	for id := range all.byID {
		all.release(id)
	}
}

// begin stores a new race, and returns its id.
func (all *races) begin(plan live.Plan) (any, error) {
	all.starting.Lock()
	defer all.starting.Unlock()
	if len(lists.Keep(all.list(), func(s summary) bool { return !s.Over })) >= mostLive {
		return nil, refusal{http.StatusTooManyRequests, fmt.Sprintf("%d races are unfinished: finish or delete one first", mostLive)}
	}
	if err := os.MkdirAll(all.dir, 0o700); err != nil {
		return nil, err
	}
	id, v := strings.TrimSuffix(filepath.Base(plan.Journal), live.Ending), all.rivals.enter(plan.Series)
	plan.Series = v.series
	race, err := live.Start(plan, all.rivals.open)
	if err != nil {
		all.rivals.leave(v)
		return nil, err
	}
	all.mu.Lock()
	defer all.mu.Unlock()
	all.release(id)
	all.hold(id, race, v)
	return map[string]string{"id": id}, nil
}

// find returns the race that the path names.
func (all *races) find(r *http.Request) (*held, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	id := r.PathValue("id")
	if h := all.byID[id]; h != nil {
		h.used = time.Now()
		return h, nil
	}
	if !validID.MatchString(id) || !safefile.Exists(all.journal(id)) {
		return nil, errNoRace
	}
	var v *venue
	race, err := live.Resume(all.journal(id), all.rivals.open, func(series *env.Series) *env.Series {
		v = all.rivals.enter(series)
		return v.series
	})
	if err == nil {
		return all.hold(id, race, v), nil
	}
	if v != nil {
		all.rivals.leave(v)
	}
	return nil, err
}

// with runs a handler on the race that the path names, while no other does.
func (all *races) with(handle func(*http.Request, *live.Race) (any, error)) handler {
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
			all.drop(r.PathValue("id"))
			return nil, errNoRace
		}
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
	id := r.PathValue("id")
	if !validID.MatchString(id) || !safefile.Exists(all.journal(id)) {
		return nil, errNoRace
	}
	return struct{}{}, all.discard(id)
}

// discard deletes a race and its review, if there are any.
func (all *races) discard(id string) error {
	defer all.drop(id)
	return errors.Join(os.RemoveAll(all.journal(id)), os.RemoveAll(filepath.Join(all.dir, id+reviewEnding)))
}
