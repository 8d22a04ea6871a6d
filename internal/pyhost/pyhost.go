// Package pyhost steps a batch of races for the Python package, which starts it as a child process.
//
// A request is a line of JSON, and so is its reply, after the request's id. Actions and
// observations lie in a file that both sides map. The two ship together, so none of this is a promise.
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

// protocol must equal the Python package's.
const protocol = 2

type request struct {
	ID int64  `json:"id"`
	Op string `json:"op"`
	opening
	Path string `json:"path"`
	// Entrants, by seat, has nothing for a seat of the caller's.
	Entrants []string `json:"entrants"`
	Seed     uint64   `json:"seed"`
	// Match says that the seed is one of pitwall eval's.
	Match  bool        `json:"match"`
	Rows   [][3]uint64 `json:"rows"` // each a row, a seed and a race's number
	Page   int32       `json:"page"`
	State  string      `json:"state"`
	Row    int         `json:"row"`
	Seat   int         `json:"seat"`
	Driver string      `json:"driver"`
}

type failure struct {
	Error string `json:"error"`
	Kind  string `json:"kind"`
}

// Serve answers requests until there are no more, the context is done or the parent process is gone,
// even in the middle of slow work. Reports of programs that forfeited go to the log.
func Serve(ctx context.Context, in io.Reader, out, log io.Writer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	b := &batch{ctx: ctx}
	defer b.closeDrivers(log)
	result := make(chan error, 1)
	go func() { result <- b.serve(in, out) }()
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

func (b *batch) serve(in io.Reader, out io.Writer) error {
	defer b.closeVec()
	lines, replies := bufio.NewReader(in), bufio.NewWriter(out)
	for {
		await(in)
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		var (
			r      request
			result any
		)
		// A line that Ctrl-C cut short has no id, so nobody takes its reply.
		if err = input.Bad(json.Unmarshal(line, &r)); err == nil {
			result, err = b.answer(&r)
		}
		if err != nil {
			result = failure{err.Error(), kindOf(err)}
		}
		fmt.Fprintf(replies, "#%d ", r.ID)
		if err := errors.Join(json.NewEncoder(replies).Encode(result), replies.Flush()); err != nil {
			return err
		}
	}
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

func (b *batch) answer(r *request) (any, error) {
	switch {
	case r.Op == "wait":
		return nil, nil
	case r.Op == "open" && b.series == nil:
		return b.open(r.opening)
	case r.Op == "map" && b.series != nil:
		return nil, b.share(r.Path)
	case b.out == nil:
		return nil, fmt.Errorf("%s comes after open and map", r.Op)
	case r.Op == "seat":
		return nil, b.seat(r.Entrants)
	case r.Op == "weights":
		return b.weights(r.Driver)
	case b.vec == nil:
		return nil, fmt.Errorf("%s comes after seat", r.Op)
	}
	switch r.Op {
	case "step":
		return nil, b.step(r.Page)
	case "reset":
		return nil, b.reset(r.Seed, r.Match)
	case "reset rows":
		return nil, b.resetRows(r.Rows)
	case "next races":
		return nil, b.nextRaces()
	case "save":
		state, err := b.vec.Save()
		return string(state), err
	case "load":
		return nil, b.load([]byte(r.State))
	}
	return b.look(r)
}
