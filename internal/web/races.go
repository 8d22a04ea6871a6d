package web

import (
	"cmp"
	"crypto/rand"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/heat"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/drawing"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/live"
)

const (
	// storeDir is hidden, so nothing in it is ever listed or served.
	storeDir      = ".pitwall"
	journalEnding = ".race"
	mostLive      = 100
	// mostOver is how many finished races are listed. The older ones stay on the disk.
	mostOver = 50
)

// races are the live ones, and the latest that are over.
type races struct {
	dir    string
	rivals *rivals

	mu       sync.Mutex
	byID     map[string]*held
	starting int
}

type held struct {
	sync.Mutex
	race *live.Race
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
	all := &races{dir: filepath.Join(dir, storeDir), rivals: rivals, byID: map[string]*held{}}
	entries, _ := os.ReadDir(all.dir) // no folder, no races
	for _, e := range entries {
		if id, ok := strings.CutSuffix(e.Name(), journalEnding); ok {
			if race, err := live.Resume(filepath.Join(all.dir, e.Name()), rivals.open, rivals.share); err != nil {
				warn(err)
			} else {
				all.add(id, race)
			}
		}
	}
	return all
}

func titleOf(catalog engine.Catalog) string {
	circuit := catalog.Circuits()[0].Label()
	if c, ok := catalog.Circuits()[0].(*heat.Circuit); ok {
		circuit = cmp.Or(c.Name, circuit)
	}
	return fmt.Sprintf("%s on %s", catalog.Game().Name(), circuit)
}

func (all *races) add(id string, race *live.Race) {
	all.mu.Lock()
	defer all.mu.Unlock()
	all.byID[id] = &held{race: race, summary: summary{id, titleOf(race.Series().Catalog()), race.Started, race.IsCompanion(), race.IsOver()}}
	over := slices.DeleteFunc(all.newestFirst(), func(s summary) bool { return !s.Over })
	for _, s := range over[min(len(over), mostOver):] {
		delete(all.byID, s.ID)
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
	series, err := o.open()
	if err == nil {
		series, err = firstOf(series)
	}
	if err == nil {
		err = os.MkdirAll(all.dir, 0o700)
	}
	if err != nil {
		return nil, err
	}
	id := strings.ToLower(rand.Text()[:12])
	race, err := live.Start(filepath.Join(all.dir, id+journalEnding), all.rivals.share(series), o.Laps, cmp.Or(o.Seed, mathrand.Uint64()), drivers, names, all.rivals.open)
	if err != nil {
		return nil, err
	}
	all.add(id, race)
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

// with runs a handler on the race that the path names, while no other does.
func (all *races) with(handle func(*http.Request, *live.Race) (any, error)) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		all.mu.Lock()
		h := all.byID[r.PathValue("id")]
		all.mu.Unlock()
		if h == nil {
			return nil, refusal{http.StatusNotFound, "there is no such race"}
		}
		h.Lock()
		defer h.Unlock()
		result, err := handle(r, h.race)
		all.mu.Lock()
		defer all.mu.Unlock()
		h.summary.Over = h.race.IsOver()
		return result, err
	}
}

func (all *races) remove(r *http.Request) (any, error) {
	return all.with(func(_ *http.Request, race *live.Race) (any, error) {
		all.mu.Lock()
		defer all.mu.Unlock()
		delete(all.byID, r.PathValue("id"))
		return struct{}{}, race.Remove()
	})(r)
}

// A stage is what does not change during a race.
type stage struct {
	Title string           `json:"title"`
	Names []string         `json:"names"`
	SVG   string           `json:"svg"`
	Spots [][]drawing.Spot `json:"spots"`
}

func stageOf(catalog engine.Catalog, names []string) stage {
	picture := drawing.New(catalog.Circuits()[0])
	return stage{titleOf(catalog), names, picture.Bare(), picture.Spots}
}

func show(_ *http.Request, race *live.Race) (any, error) {
	return struct {
		stage
		Companion bool       `json:"companion"`
		State     live.State `json:"state"`
	}{stageOf(race.Series().Catalog(), race.Names), race.IsCompanion(), race.State()}, nil
}

func play(r *http.Request, race *live.Race) (any, error) {
	var m struct {
		Revision int            `json:"revision"`
		Action   *engine.Action `json:"action"`
		Spot     *engine.Spot   `json:"spot"`
	}
	if err := decode(r, &m); err != nil {
		return nil, err
	}
	if (m.Action == nil) == (m.Spot == nil) {
		return nil, fault.Inputf("a move is an action or a spot")
	}
	err := race.Play(m.Revision, engine.Move{Action: *cmp.Or(m.Action, new(engine.Action)), Spot: m.Spot})
	return race.State(), err
}

func undo(r *http.Request, race *live.Race) (any, error) {
	var m struct {
		Revision int `json:"revision"`
	}
	if err := decode(r, &m); err != nil {
		return nil, err
	}
	err := race.Undo(m.Revision)
	return race.State(), err
}

func replayFile(r *http.Request, race *live.Race) (any, error) {
	file, err := race.Replay()
	return download{r.PathValue("id") + ".jsonl", file}, err
}

func raceStory(_ *http.Request, race *live.Race) (any, error) {
	file, err := race.Replay()
	if err != nil {
		return nil, err
	}
	return storyOf("the replay", file)
}
