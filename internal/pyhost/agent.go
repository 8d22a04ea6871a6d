package pyhost

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

// An agent is a Python callable as a driver. For a batch of decisions it writes a call, which is a line of JSON
// after a question mark, and answers any requests that Python makes until one of them brings the actions.
type agent struct {
	host   *host
	number int
	series *env.Series // in the agent's encoding

	mu    sync.Mutex
	rows  map[engine.Race]int32
	seats map[engine.View]memory
}

// A memory is what a recurrent policy needs to know of a seat.
type memory struct {
	row     int32
	started bool
}

// A call holds arrays as their bytes. Legal and Tags have the entries of the rows end to end.
type call struct {
	Agent    int    `json:"agent"`
	Encoding string `json:"encoding"`
	Actions  int    `json:"actions"`
	Width    int    `json:"width"`
	Seats    []byte `json:"seats"`
	Rows     []byte `json:"rows"`
	Starts   []byte `json:"starts"`
	Features []byte `json:"features"`
	Counts   []byte `json:"counts"`
	Legal    []byte `json:"legal"`
	Tags     []byte `json:"tags"`
}

func (h *host) newAgent(w entrant) (env.Entrant, error) {
	a := &agent{host: h, number: w.Agent, series: h.series, rows: map[engine.Race]int32{}, seats: map[engine.View]memory{}}
	if w.Encoding != "" {
		var err error
		if a.series, err = h.series.WithEncoding(w.Encoding); err != nil {
			return env.Entrant{}, input.Errorf("%s cannot race here: %w", w.Name, err)
		}
	}
	return env.Entrant{Name: w.Name, NewDriver: func() env.Driver { return &agentDriver{agent: a, observer: a.series.NewObserver()} }}, nil
}

// Start implements [env.Starter].
func (a *agent) Start(race engine.Race) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if _, known := a.rows[race]; !known {
		a.rows[race] = int32(len(a.rows))
	}
	for seat := range race.Cars() {
		a.seats[race.View(seat)] = memory{row: a.rows[race]}
	}
}

// recall returns a seat's memory, and marks it as started.
func (a *agent) recall(view engine.View) memory {
	a.mu.Lock()
	defer a.mu.Unlock()
	before := a.seats[view]
	a.seats[view] = memory{before.row, true}
	return before
}

// An agentDriver puts one goroutine's decisions to an agent.
type agentDriver struct {
	*agent
	observer *env.Observer
}

func (d *agentDriver) Identity() any { return d.agent }

// Batch is large, since each call costs as much as some hundred decisions do.
func (d *agentDriver) Batch() int { return 512 }

func (d *agentDriver) Choose(view engine.View, _ *engine.RNG) (engine.Action, error) {
	actions, err := d.decide([]engine.View{view})
	if err != nil {
		return 0, err
	}
	return actions[0], nil
}

func (d *agentDriver) StepAll(races []engine.Race) error {
	actions, err := d.decide(lists.Map(races, func(race engine.Race) engine.View { return race.View(race.Seat()) }))
	for i := 0; i < len(races) && err == nil; i++ {
		err = races[i].Step(actions[i])
	}
	return err
}

func (d *agentDriver) decide(views []engine.View) ([]engine.Action, error) {
	var (
		spec, n, width      = d.series.Encoding(), len(views), d.series.Catalog().MaxLegal()
		seats, rows, counts = make([]int32, n), make([]int32, n), make([]int32, n)
		starts, features    = make([]bool, n), make([]float32, n*len(spec.Features))
		legal               []engine.Action
		tags                []encoding.Tags
	)
	for i, view := range views {
		if err := d.observer.Prepare(view); err != nil {
			return nil, err
		}
		end, m := len(legal), d.recall(view)
		legal, tags = slices.Grow(legal, width), slices.Grow(tags, width)
		count := d.observer.Observe(view, features[i*len(spec.Features):], legal[end:end+width], tags[end:end+width])
		legal, tags = legal[:end+count], tags[:end+count]
		seats[i], rows[i], starts[i], counts[i] = int32(view.Seat()), m.row, !m.started, int32(count)
	}
	return d.host.call(views, &call{
		Agent: d.number, Encoding: spec.Name, Actions: len(spec.Actions), Width: width, Seats: bytesOf(seats), Rows: bytesOf(rows),
		Starts: bytesOf(starts), Features: bytesOf(features), Counts: bytesOf(counts), Legal: bytesOf(legal), Tags: bytesOf(tags),
	})
}

func bytesOf[T any](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(*new(T))))
}

// call returns an action for each view. Once one has failed, the request's other calls fail unasked.
func (h *host) call(views []engine.View, c *call) (actions []engine.Action, err error) {
	h.calling.Lock()
	defer h.calling.Unlock()
	if h.callFailure == nil {
		h.called = views
		actions, h.callFailure = h.awaitActions(c)
		h.called = nil
	}
	return actions, h.callFailure
}

var errAbandoned = errors.New("the agent gave no answer")

func (h *host) awaitActions(c *call) ([]engine.Action, error) {
	fmt.Fprint(h.replies, "?")
	for err := h.send(c); ; {
		var r *request
		if err == nil {
			r, err = h.next()
		}
		switch {
		case err != nil:
			return nil, err
		case r.Op == "act" && len(r.Actions) == len(h.called):
			return r.Actions, nil
		case r.Op == "act" || r.Op == "wait" || r.Op == "": // an exception has ended Python's side of the request
			h.putBack = r
			return nil, errAbandoned
		}
		err = h.reply(r)
	}
}
