// Package pyhost runs races for the Python package, which starts it as a child process.
//
// A request is a line of JSON, and so is its reply, after the request's id. Actions and observations lie
// in files that both sides map. Where a Python callable drives, a request also makes calls back: see [agent].
// The two sides ship together, so none of this is a promise.
package pyhost

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/input"
)

// protocolVersion must equal the Python package's.
const protocolVersion = 3

type request struct {
	ID int64  `json:"id"`
	Op string `json:"op"`
	opening
	// Batch says which races are meant: ownRaces, agentsCall, or the number of some rollouts.
	Batch    int             `json:"batch"`
	Path     string          `json:"path"`
	Seed     uint64          `json:"seed"`
	Rows     [][3]uint64     `json:"rows"` // each a row, a seed and a race's number
	Page     int32           `json:"page"`
	State    string          `json:"state"`
	Row      int             `json:"row"`
	Seat     *int            `json:"seat"` // nil for the one on turn
	Seats    []int           `json:"seats"`
	Driver   string          `json:"driver"`
	Encoding string          `json:"encoding"`
	Actions  []engine.Action `json:"actions"`

	// Rollouts are filled from rows of the Batch, the Sources or else Row, and redrawn by Seeds or else by Seed.
	Rollouts int      `json:"rollouts"`
	Sources  []int    `json:"sources"`
	Seeds    []uint64 `json:"seeds"`
	// Unused are the rollouts that Python has let go of.
	Unused []int `json:"unused"`
}

const ownRaces, agentsCall = 0, -1

type failure struct {
	Error string `json:"error"`
	Kind  string `json:"kind"`
}

// Serve answers requests until there are no more, the context is done or the parent process is gone,
// even in the middle of slow work. Reports of programs that forfeited go to the log.
func Serve(ctx context.Context, in io.Reader, out, log io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	h := &host{ctx: ctx, in: in, lines: bufio.NewReader(in), replies: bufio.NewWriter(out)}
	defer h.closeDrivers(log)
	result := make(chan error, 1)
	go func() { result <- h.serve() }()
	// Nobody reads the input during a request, so its end would not show that Python was killed.
	parent, watch := os.Getppid(), time.Tick(250*time.Millisecond)
	for os.Getppid() == parent {
		select {
		case err := <-result:
			return err
		case <-ctx.Done():
			return nil
		case <-watch:
		}
	}
	return nil
}

func (h *host) serve() error {
	defer h.closeRaces()
	for {
		r, err := h.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		h.callFailure = nil
		if err := h.reply(r); err != nil {
			return err
		}
	}
}

// next reads a request. A line that Ctrl-C cut short has no id and no op, so nobody takes its reply.
func (h *host) next() (*request, error) {
	if r := h.putBack; r != nil {
		h.putBack = nil
		return r, nil
	}
	if h.lines.Buffered() == 0 {
		await(h.in)
	}
	line, err := h.lines.ReadBytes('\n')
	r := new(request)
	if err == nil && json.Unmarshal(line, r) != nil {
		r.Op = ""
	}
	return r, err
}

func (h *host) reply(r *request) error {
	result, err := h.answer(r)
	if err != nil {
		result = failure{err.Error(), kindOf(err)}
	}
	fmt.Fprintf(h.replies, "#%d ", r.ID)
	return h.send(result)
}

func (h *host) send(message any) error {
	return errors.Join(json.NewEncoder(h.replies).Encode(message), h.replies.Flush())
}

func kindOf(err error) string {
	switch {
	case errors.Is(err, engine.ErrIllegalAction):
		return "masked"
	case input.IsBad(err):
		return "input"
	}
	return "engine"
}

func (h *host) answer(r *request) (any, error) {
	switch {
	case r.Op == "":
		return nil, input.Errorf("the engine could not read a request")
	case r.Op == "wait":
		return nil, nil
	case r.Op == "open" && h.series == nil:
		return h.open(r.opening)
	case r.Op == "map" && h.series != nil:
		return nil, h.share(r.Batch, r.Path)
	case h.out == nil:
		return nil, fmt.Errorf("%s comes after open and map", r.Op)
	case r.Op == "seat":
		return nil, h.seat(r.Entrants)
	case h.vec == nil:
		return nil, fmt.Errorf("%s comes after seat", r.Op)
	}
	switch r.Op {
	case "step":
		return nil, h.step(r.Page)
	case "reset":
		return nil, h.reset(r.Seed)
	case "reset rows":
		return nil, h.resetRows(r.Rows)
	case "next races":
		return nil, h.nextRaces()
	case "save":
		state, err := h.vec.Save()
		return string(state), err
	case "load":
		return nil, h.load([]byte(r.State))
	case "determinize":
		h.turnTo(0)
		return nil, input.Bad(h.vec.Determinize(r.Seats, r.Seed, h.out))
	case "events":
		return h.eventsOf(r.Row)
	case "weights":
		return h.weights(r.Driver)
	case "open rollouts":
		return h.openRollouts(r)
	case "fill":
		return nil, h.fill(r)
	case "step rollouts":
		return nil, h.stepRollouts(r.Batch)
	case "advice":
		return h.advice(r)
	case "match":
		return h.match(r)
	case "rate":
		return h.rate(r)
	}
	return h.look(r)
}
