package pyhost

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/input"
	matches "github.com/pitwall-rl/pitwall/internal/races/batch"
	"github.com/pitwall-rl/pitwall/internal/ui/drawing"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/train"
)

const (
	mostRaces   = 1 << 16
	mostThreads = 1024
)

type opening struct {
	// Options has the keys of an env.Spec, and reward.
	Options json.RawMessage `json:"options"`
	// Shaped takes the reward of the game's default recipe.
	Shaped  bool `json:"shaped"`
	Races   int  `json:"races"`
	Threads int  `json:"threads"`
	Linger  bool `json:"linger"`
	// Strict makes a masked action an error, in place of a loss.
	Strict   bool `json:"strict"`
	MaxSteps int  `json:"max_steps"`
}

// A batch is the races of one Python environment.
type batch struct {
	ctx     context.Context
	series  *env.Series
	options env.VecOptions
	drivers map[string]env.Entrant
	vec     *env.Vec
	shared
	cameras map[int]*drawing.Camera // by circuit

	mu     sync.Mutex // guards opened, which Serve closes from another goroutine
	opened []env.Entrant
}

type description struct {
	Protocol int                `json:"protocol"`
	Spec     env.Spec           `json:"spec"`
	Encoding *encoding.Spec     `json:"encoding"`
	Seats    int                `json:"seats"`
	Bytes    int                `json:"bytes"`
	Arrays   map[string][]array `json:"arrays"`
}

func (b *batch) open(o opening) (*description, error) {
	if o.Races < 1 || o.Races > mostRaces || o.Threads < 0 || o.Threads > mostThreads {
		return nil, input.Errorf("an environment runs 1 to %d races on up to %d threads, not %d on %d", mostRaces, mostThreads, o.Races, o.Threads)
	}
	var spec env.Spec
	b.options = env.VecOptions{Races: o.Races, Threads: o.Threads, Linger: o.Linger, Disqualify: !o.Strict, MaxSteps: o.MaxSteps}
	file, err := yamlfile.Parse("options", o.Options)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(file.Take("reward", &b.options.Reward), file.Decode(&spec)); err != nil {
		return nil, err
	}
	series, err := env.Open(spec)
	if err != nil {
		return nil, err
	}
	if err := series.Lint(); err != nil {
		return nil, err
	}
	if b.series = series.WithContext(b.ctx); o.Shaped {
		recipe, err := train.DefaultRecipe(series.Spec().Game)
		if err != nil {
			return nil, err
		}
		b.options.Reward = recipe.Reward
	}
	b.drivers, b.cameras = map[string]env.Entrant{"": {}}, map[int]*drawing.Camera{}
	_, l := b.layOut(nil)
	return &description{protocol, b.series.Spec(), b.series.Encoding(), b.series.Seats(), l.bytes, l.arrays}, nil
}

// seat gives the seats to drivers, by name. The races must be reset afterwards.
func (b *batch) seat(names []string) error {
	b.options.Entrants = nil
	for _, name := range names {
		if _, ok := b.drivers[name]; !ok {
			opened, err := agents.Open(b.series, name)
			if err != nil {
				return err
			}
			b.mu.Lock()
			b.drivers[name], b.opened = opened[0], append(b.opened, opened[0])
			b.mu.Unlock()
		}
		b.options.Entrants = append(b.options.Entrants, b.drivers[name])
	}
	vec, err := env.NewVec(b.series, b.options)
	if err != nil {
		return input.Bad(err)
	}
	b.closeVec()
	b.vec = vec
	return nil
}

func (b *batch) closeVec() {
	if b.vec != nil {
		b.vec.Close()
	}
}

func (b *batch) closeDrivers(log io.Writer) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, report := range agents.Close(b.opened...) {
		fmt.Fprintln(log, "pitwall:", report)
	}
}

func (b *batch) reset(seed uint64, match bool) error {
	b.turnTo(0)
	if match {
		seed = matches.MatchSeed(seed)
	}
	return b.vec.Reset(seed, b.out)
}

// keepRows moves the observations to page 0, where some rows can be written without harm to what Python has lent.
func (b *batch) keepRows() {
	copy(b.features[0], b.out.Features)
	copy(b.masks[0], b.out.Mask)
	b.turnTo(0)
}

func (b *batch) resetRows(rows [][3]uint64) error {
	b.keepRows()
	for _, row := range rows {
		if err := b.vec.ResetRow(int(row[0]), row[1], row[2], b.out); err != nil {
			return err
		}
	}
	return nil
}

// nextRaces ends the stay of every race that lingers.
func (b *batch) nextRaces() error {
	b.keepRows()
	for row := range b.options.Races {
		if b.out.Terminated[row] || b.out.Truncated[row] {
			if err := b.vec.NextRace(row, b.out); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *batch) step(page int32) error {
	before := b.page[0]
	b.turnTo(page % pages)
	err := b.vec.Step(b.actions, b.out)
	if errors.Is(err, engine.ErrIllegalAction) {
		b.turnTo(before)
	}
	return err
}

// load changes nothing if it fails.
func (b *batch) load(state []byte) error {
	before, err := b.vec.Save()
	if err != nil {
		return err
	}
	b.turnTo(0)
	if err := b.vec.Load(state, b.out); err != nil {
		return errors.Join(input.Bad(err), b.vec.Load(before, b.out))
	}
	return nil
}
