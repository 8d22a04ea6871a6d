//go:build !js

package web

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/train/metrics"
)

// The states of a run.
const (
	runLive     = "live"
	runStopped  = "stopped"
	runFinished = "finished"
)

// A run is what the Training page lists of one. A stage of a run is listed as a run.
type run struct {
	Name    string    `json:"name"`
	Game    string    `json:"game"`
	State   string    `json:"state"`
	Updated time.Time `json:"updated"`
	Steps   float64   `json:"steps"`
	Seconds float64   `json:"seconds"`
	// Spent is the share of its budget, or 0 if its recipe cannot be read.
	Spent float64 `json:"spent"`
	// Rivals is how many it is scored against at once, or 0 if that is unknown.
	Rivals int `json:"rivals"`
	// Wins has the latest win rate against each bot.
	Wins []winRate `json:"wins"`
	// Fault says why its metrics cannot be read.
	Fault string `json:"fault,omitempty"`
}

type winRate struct {
	Against string  `json:"against"`
	Rate    float64 `json:"rate"`
}

// runs lists the live ones first, then the latest.
func (s *Server) runs(*http.Request) (any, error) {
	found := s.search()
	list := make([]run, len(found.Runs))
	for i, name := range found.Runs {
		list[i] = s.describeRun(name)
	}
	rank := func(r run) int { return slices.Index([]string{runLive}, r.State) }
	slices.SortFunc(list, func(a, b run) int { return cmp.Or(rank(b)-rank(a), b.Updated.Compare(a.Updated)) })
	return map[string]any{"runs": list, "cut_short": found.CutShort}, nil
}

func (s *Server) describeRun(name string) run {
	r := run{Name: name, State: runStopped, Wins: []winRate{}}
	table, err := s.readMetrics(name)
	if err != nil {
		r.Fault = err.Error()
	}
	r.Updated = table.modified
	for _, c := range table.last {
		against, isWinRate := strings.CutPrefix(c.Name, "win_rate_")
		switch point := c.Points[len(c.Points)-1]; {
		case isWinRate:
			r.Wins = append(r.Wins, winRate{against, point[1]})
		case c.Name == "seconds":
			r.Steps, r.Seconds = point[0], point[1]
		}
	}
	// The trainer is too large to link here, so this reads only the few keys that it needs.
	var recipe struct {
		Game, Time string
		Steps      float64
		Cars       []int
	}
	if data, err := readWithin(s.root, path.Join(name, "config.yaml"), 1<<20); err == nil && yaml.Unmarshal(data, &recipe) == nil {
		if r.Game, r.Rivals = recipe.Game, slices.Max(append(recipe.Cars, 2))-1; recipe.Steps > 0 {
			r.Spent = min(1, r.Steps/recipe.Steps)
		} else if budget, err := time.ParseDuration(recipe.Time); err == nil && budget > 0 {
			r.Spent = min(1, (r.Seconds+0.001)/budget.Seconds()) // the table rounds to milliseconds
		}
	}
	if s.isTraining(name) {
		r.State = runLive
	} else if r.Spent == 1 {
		r.State = runFinished
	}
	return r
}

// isTraining tries the lock that a trainer holds on its folder.
func (s *Server) isTraining(name string) bool {
	file := path.Join(name, ".lock")
	if info, err := s.root.Stat(file); err != nil || !info.Mode().IsRegular() {
		return false
	}
	lock := flock.New(filepath.Join(s.root.Name(), file), flock.SetFlag(os.O_RDONLY))
	defer func() { _ = lock.Close() }() // it holds no data
	isFree, err := lock.TryRLock()
	return err == nil && !isFree
}

// A metricsTable is a run's metrics as of some size and time.
type metricsTable struct {
	size     int64
	modified time.Time
	// curves are averaged down for drawing, and last have only the last point of each.
	curves, last []metrics.Curve
}

// metricsTables spares reading those of stopped runs at every poll. Its keys are paths.
var metricsTables sync.Map

func (s *Server) readMetrics(run string) (metricsTable, error) {
	const maxBytes, mostPoints = 128 << 20, 300
	name := path.Join(run, metrics.File)
	info, err := statWithin(s.root, name)
	if err != nil {
		return metricsTable{}, refusal{http.StatusNotFound, fmt.Sprintf("there is no run at %s in this folder", run)}
	}
	key, table := filepath.Join(s.root.Name(), name), metricsTable{size: info.Size(), modified: info.ModTime()}
	if known, ok := metricsTables.Load(key); ok && known.(metricsTable).size == table.size && known.(metricsTable).modified.Equal(table.modified) {
		return known.(metricsTable), nil
	}
	file, err := readWithin(s.root, name, maxBytes)
	if err != nil {
		return table, err
	}
	whole, err := metrics.Read(file, len(file)+1)
	if err == nil {
		table.curves, err = metrics.Read(file, mostPoints)
	}
	if err != nil {
		return table, input.Errorf("%s: %w", name, err)
	}
	for _, c := range whole {
		table.last = append(table.last, metrics.Curve{Name: c.Name, Points: [][2]float64{c.Points[len(c.Points)-1]}})
	}
	metricsTables.Store(key, table)
	return table, nil
}

// curves answers for any run in the folder, however deep.
func (s *Server) curves(r *http.Request) (any, error) {
	name := r.URL.Query().Get("run")
	table, err := s.readMetrics(name)
	if err != nil {
		return nil, err
	}
	return struct {
		run
		Curves []metrics.Curve `json:"curves"`
	}{s.describeRun(name), table.curves}, nil
}
