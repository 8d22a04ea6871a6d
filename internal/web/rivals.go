package web

import (
	"context"
	"crypto/sha256"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// A level is a rival that a request may ask for. No other name reaches [agents.Open], so none starts a program or reads a file.
type level struct {
	Driver string `json:"driver"`
	Label  string `json:"label"`
}

const lookingAhead = "search:champion"

var levels = []level{
	{"cautious", "Novice"}, {"automa:1", "Automa, level 1"}, {"automa:2", "Automa, level 2"}, {"automa:3", "Automa, level 3"},
	{"automa:4", "Automa, level 4"}, {"automa:5", "Automa, level 5"}, {"legend-2", "Legend −2"}, {"legend", "Legend"}, {"legend+2", "Legend +2"},
	{"racer", "Expert"}, {trained.Champion, "Champion"}, {lookingAhead, "Champion, looking ahead"},
}

func levelsOf(game engine.Game) []level {
	g := games.Of(game)
	return lists.Keep(levels, func(l level) bool {
		kind := drivername.Parse(l.Driver).Kind
		return (kind != drivername.Legend || g.Legends) && (kind != drivername.Automa || g.Automa != nil)
	})
}

// runPrefix comes before a run folder within the one that is served.
const runPrefix = "run:"

// rivals opens drivers, and lets races of one circuit and ruleset share their tables and weights.
type rivals struct {
	root   *os.Root
	mu     sync.Mutex
	venues map[[sha256.Size]byte]*venue
}

// A venue is a circuit and a ruleset with the drivers opened for them, for as long as some race uses it.
type venue struct {
	key    [sha256.Size]byte
	series *env.Series
	races  int
	stop   context.CancelFunc // ends the drivers' work on their tables
	opened map[string]func() ([]env.Entrant, error)
	// preparing is how far that work has come, or nil.
	preparing atomic.Pointer[preparation]
}

type preparation struct {
	What  string  `json:"what"`
	Share float64 `json:"share"`
}

func keyOf(series *env.Series) [sha256.Size]byte {
	circuit, _ := engine.StoreJSON(series.Catalog().Circuits()[0]) // documents are plain data
	rules, _ := engine.StoreJSON(series.Catalog().Rules()[0])
	return sha256.Sum256(append(circuit, rules...))
}

// enter returns the venue of a series. Pair it with leave.
func (r *rivals) enter(series *env.Series) *venue {
	key := keyOf(series)
	r.mu.Lock()
	defer r.mu.Unlock()
	v := r.venues[key]
	if v == nil {
		ctx, stop := context.WithCancel(context.Background())
		v = &venue{key: key, stop: stop, opened: map[string]func() ([]env.Entrant, error){}}
		v.series = series.WithContext(ctx).WithProgress(func(what string, share float64) {
			if share < 1 {
				v.preparing.Store(&preparation{what, share})
			} else {
				v.preparing.Store(nil)
			}
		})
		r.venues[key] = v
	}
	v.races++
	return v
}

func (r *rivals) leave(v *venue) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if v.races--; v.races == 0 {
		v.stop()
		delete(r.venues, v.key)
	}
}

// open takes the series of a venue.
func (r *rivals) open(series *env.Series, name string) (env.Entrant, error) {
	if run, ok := strings.CutPrefix(name, runPrefix); ok {
		return r.openRun(series, run)
	}
	if !slices.ContainsFunc(levelsOf(series.Catalog().Game()), func(l level) bool { return l.Driver == name }) {
		return env.Entrant{}, input.Errorf("%q is no rival that this server offers for %s", name, series.Spec().Game)
	}
	v := r.enter(series)
	defer r.leave(v)
	r.mu.Lock()
	if v.opened[name] == nil {
		v.opened[name] = sync.OnceValues(func() ([]env.Entrant, error) { return agents.Open(v.series, name) })
	}
	open := v.opened[name]
	r.mu.Unlock()
	entrants, err := open()
	if err != nil {
		return env.Entrant{}, err
	}
	return entrants[0], nil
}

func (r *rivals) openRun(series *env.Series, run string) (env.Entrant, error) {
	const maxBytes = 64 << 20
	file := path.Join(run, checkpoint.Latest)
	data, err := readWithin(r.root, file, maxBytes)
	if err != nil {
		return env.Entrant{}, err
	}
	c, err := checkpoint.Decode(file, data)
	if err != nil {
		return env.Entrant{}, err
	}
	if series, err = c.Fit(series); err != nil {
		return env.Entrant{}, input.Errorf("%s cannot race here: %w", run, err)
	}
	return trained.Entrant(run, series, c.Weights), nil
}
