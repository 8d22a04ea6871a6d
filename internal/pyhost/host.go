package pyhost

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/checkpoints"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/ui/camera"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

const (
	mostRaces   = 1 << 16
	mostThreads = 1024
)

type opening struct {
	// Options has the keys of an env.Spec, and reward.
	Options json.RawMessage `json:"options"`
	// Shaped takes the game's shaped reward.
	Shaped  bool `json:"shaped"`
	Races   int  `json:"races"`
	Threads int  `json:"threads"`
	Linger  bool `json:"linger"`
	// Strict makes a masked action an error, in place of a loss.
	Strict   bool `json:"strict"`
	MaxSteps int  `json:"max_steps"`
	Events   bool `json:"events"`
	// HeldOut allows the circuits and rules that the benchmark keeps unseen.
	HeldOut bool `json:"held_out"`
	// Entrants are by seat, but at the opening only help to tell the game.
	Entrants []entrant `json:"entrants"`
}

// An entrant is a driver by its name, or the caller if it has none.
type entrant struct {
	Name string `json:"name"`
	// Agent, from 1, stands for a Python callable, which reads an Encoding or else that of the races.
	Agent    int    `json:"agent"`
	Encoding string `json:"encoding"`
	// Digest is the SHA-256 of a checkpoint that ships.
	Digest string `json:"digest"`
}

// A host serves one Python environment, or one evaluation.
type host struct {
	ctx     context.Context
	in      io.Reader
	lines   *bufio.Reader
	replies *bufio.Writer
	putBack *request

	series  *env.Series
	options env.VecOptions
	vec     *env.Vec
	shared
	events [][]event // by row; nil unless they are kept

	rollouts map[int]*rollouts
	opens    int // of rollouts
	entrants map[string]env.Entrant
	advisers map[string][]env.Driver // by name, one for each thread
	cameras  map[int]*camera.Camera  // by circuit

	calling     sync.Mutex    // held during a call, since Python answers one at a time
	called      []engine.View // the decisions of that call
	callFailure error         // of an earlier call for the request in hand

	mu     sync.Mutex // guards opened, which Serve closes from another goroutine
	opened []env.Entrant
}

type description struct {
	Protocol int            `json:"protocol"`
	Spec     env.Spec       `json:"spec"`
	Encoding *encoding.Spec `json:"encoding"`
	Seats    int            `json:"seats"`
	*layout
}

func (h *host) open(o opening) (*description, error) {
	if o.Races < 1 || o.Races > mostRaces || o.Threads < 0 || o.Threads > mostThreads {
		return nil, input.Errorf("an environment runs 1 to %d races on up to %d threads, not %d on %d", mostRaces, mostThreads, o.Races, o.Threads)
	}
	var spec env.Spec
	h.options = env.VecOptions{Races: o.Races, Threads: o.Threads, Linger: o.Linger, Disqualify: !o.Strict, MaxSteps: o.MaxSteps}
	file, err := yamlfile.Parse("options", o.Options)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(file.Take("reward", &h.options.Reward), file.Decode(&spec)); err != nil {
		return nil, err
	}
	series, err := openSeries(spec, o)
	if err != nil {
		return nil, err
	}
	if o.Shaped {
		r := games.Of(series.Catalog().Game()).Shaped
		if r == nil {
			return nil, input.Errorf(`%s has no shaped reward: use "place", or give a Reward`, series.Spec().Game)
		}
		h.options.Reward = env.Reward{Places: r.Places, Round: r.Round, Distance: r.Distance, Beyond: r.Beyond}
	}
	if o.Events {
		h.events = make([][]event, o.Races)
	}
	h.series, h.entrants, h.advisers = series.WithContext(h.ctx), map[string]env.Entrant{"": {}}, map[string][]env.Driver{}
	h.rollouts, h.cameras = map[int]*rollouts{}, map[int]*camera.Camera{}
	_, l := layOut(h.series, o.Races, nil)
	return &description{protocolVersion, h.series.Spec(), h.series.Encoding(), h.series.Seats(), l}, nil
}

// openSeries takes the game from the spec or its files, or else from an encoding or a driver.
func openSeries(spec env.Spec, o opening) (series *env.Series, err error) {
	if spec.Game, err = configs.ImpliedGame(spec); err != nil {
		return nil, err
	}
	spec.Game = cmp.Or(spec.Game, gameOfEncoding(spec.Encoding))
	for _, e := range o.Entrants {
		if spec.Game = cmp.Or(spec.Game, gameOfEncoding(e.Encoding)); spec.Game == "" && e.Agent == 0 {
			if spec.Game, err = drivername.Parse(e.Name).Game(); err != nil {
				return nil, err
			}
		}
	}
	if owner := gameOfEncoding(spec.Encoding); owner != "" && owner != suggest.Fold(spec.Game) {
		return nil, input.Errorf("the encoding %s is for %s, but the game is %s: leave out one or the other", spec.Encoding, owner, spec.Game)
	}
	if series, err = env.Open(spec); err != nil {
		return nil, err
	}
	if err := series.RefuseHeldOut(); err != nil && !o.HeldOut {
		return nil, err
	}
	return series, series.Lint()
}

func gameOfEncoding(name string) string {
	for _, game := range env.Games() {
		for i := 0; name != "" && i < len(env.Encodings(game)); i++ {
			if suggest.Fold(env.Encodings(game)[i].Name) == suggest.Fold(name) {
				return game.Name()
			}
		}
	}
	return ""
}

// enter opens some drivers. The seats of one agent share it.
func (h *host) enter(wanted []entrant) ([]env.Entrant, error) {
	entrants, opened := make([]env.Entrant, len(wanted)), map[entrant]env.Entrant{}
	for i, w := range wanted {
		e, known := opened[w]
		var err error
		switch {
		case known:
		case w.Agent > 0:
			e, err = h.newAgent(w)
		case w.Digest != "":
			e, err = h.pinned(w)
		default:
			e, err = h.named(w.Name)
		}
		if err != nil {
			return nil, err
		}
		entrants[i], opened[w] = e, e
	}
	return entrants, nil
}

func (h *host) named(name string) (env.Entrant, error) {
	if _, ok := h.entrants[name]; !ok {
		opened, err := agents.Open(h.series, name)
		if err != nil {
			return env.Entrant{}, err
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		h.entrants[name], h.opened = opened[0], append(h.opened, opened[0])
	}
	return h.entrants[name], nil
}

// decider is named, for a driver that must make decisions.
func (h *host) decider(name string) (env.Entrant, error) {
	e, err := h.named(name)
	if err == nil && e.NewDriver == nil {
		err = input.Errorf("%q makes no decisions, as a car that is moved by cards: name a driver such as racer", name)
	}
	return e, err
}

func (h *host) pinned(w entrant) (env.Entrant, error) {
	data, err := checkpoints.Pinned(w.Digest)
	if err != nil {
		return env.Entrant{}, err
	}
	network, err := checkpoint.Decode(w.Name, data)
	if err != nil {
		return env.Entrant{}, err
	}
	series, err := network.Fit(h.series)
	return trained.Entrant(w.Name, series, network.Weights), err
}

func (h *host) closeDrivers(log io.Writer) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, report := range agents.Close(h.opened...) {
		fmt.Fprintln(log, "pitwall:", report)
	}
}

func (h *host) closeRaces() {
	if h.vec != nil {
		h.vec.Close()
	}
	for _, r := range h.rollouts {
		r.Close()
	}
}
