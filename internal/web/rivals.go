package web

import (
	"crypto/sha256"
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/policy"
)

// A level is a rival that a request may ask for. No other name reaches [agents.Open], so none starts a program or reads a file.
type level struct {
	Driver string `json:"driver"`
	Label  string `json:"label"`
	game   string // empty for any
}

const lookingAhead = "search:champion"

var levels = []level{
	{"cautious", "Novice", ""}, {"automa:1", "Automa, level 1", ""}, {"automa:2", "Automa, level 2", ""}, {"automa:3", "Automa, level 3", ""},
	{"automa:4", "Automa, level 4", ""}, {"automa:5", "Automa, level 5", ""}, {"legend", "Legend", "heat"}, {"legend+2", "Legend +2", "heat"},
	{"racer", "Expert", ""}, {policy.Champion, "Champion", ""}, {lookingAhead, "Champion, looking ahead", ""},
}

func levelsOf(game string) []level {
	return lists.Keep(levels, func(l level) bool { return l.game == "" || l.game == game })
}

// runPrefix comes before a run folder within the one that is served.
const runPrefix = "run:"

// rivals opens drivers, and lets races of one circuit and ruleset share their tables and weights.
type rivals struct {
	root   *os.Root
	mu     sync.Mutex
	series map[[sha256.Size]byte]*env.Series
	opened map[openedKey]func() ([]env.Entrant, error)
}

type openedKey struct {
	catalog any
	name    string
}

// mostShared bounds both tables. A race keeps what it has.
const mostShared = 32

func (r *rivals) share(series *env.Series) *env.Series {
	text, _ := json.Marshal([]any{series.Catalog().Circuits(), series.Catalog().Rules()}) // documents are plain data
	key := sha256.Sum256(text)
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.series[key] == nil {
		if r.series == nil || len(r.series) == mostShared {
			r.series = map[[sha256.Size]byte]*env.Series{}
		}
		r.series[key] = series
	}
	return r.series[key]
}

func (r *rivals) open(series *env.Series, name string) (env.Entrant, error) {
	if run, ok := strings.CutPrefix(name, runPrefix); ok {
		return r.openRun(series, run)
	}
	if !slices.ContainsFunc(levelsOf(series.Spec().Game), func(l level) bool { return l.Driver == name }) {
		return env.Entrant{}, fault.Inputf("%q is no rival that this server offers for %s", name, series.Spec().Game)
	}
	key := openedKey{series.Catalog(), name}
	r.mu.Lock()
	if r.opened[key] == nil {
		if r.opened == nil || len(r.opened) == mostShared {
			r.opened = map[openedKey]func() ([]env.Entrant, error){}
		}
		r.opened[key] = sync.OnceValues(func() ([]env.Entrant, error) { return agents.Open(series, name) })
	}
	open := r.opened[key]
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
		return env.Entrant{}, fault.Inputf("%s cannot race here: %w", run, err)
	}
	return policy.Entrant(run, series, c.Weights), nil
}
