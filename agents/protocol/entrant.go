package protocol

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/lists"
)

const (
	timeoutVariable = "PITWALL_EXEC_TIMEOUT"
	usualTimeout    = 5 * time.Second
	// A program is not started again after so many waits in vain, or so many faults without a good answer between.
	mostHangs  = 3
	mostInARow = 20
)

// A program is what the drivers of one exec: name share.
type program struct {
	name    string
	words   []string
	series  *env.Series
	timeout time.Duration
	// ctx ends with that of the series, or at close.
	ctx      context.Context
	stop     context.CancelFunc
	audition sync.Once

	mu sync.Mutex
	// idle has the processes that no driver is asking. Any serves any seat, since a request holds all that it needs.
	idle, all             []*process
	forfeits              int
	hangs, inARow         int
	firstFault, lastFault error
	answered, closed      bool
}

// Open returns a driver that asks a command. It starts a process for each thread that needs one.
// A failure forfeits the race, unless the program never answers validly: that is bad input.
func Open(series *env.Series, name, command string) (env.Entrant, error) {
	p := &program{name: name, series: series, timeout: usualTimeout}
	var err error
	if p.words, err = split(command); err != nil {
		return env.Entrant{}, input.Errorf("%s: %w", name, err)
	}
	if text := os.Getenv(timeoutVariable); text != "" {
		if p.timeout, err = time.ParseDuration(text); err != nil || p.timeout <= 0 {
			return env.Entrant{}, input.Errorf("%s is %q, which is no time such as 30s", timeoutVariable, text)
		}
	}
	p.ctx, p.stop = context.WithCancel(series.Context())
	return env.Entrant{Name: name, Close: p.close, NewDriver: func() env.Driver { return &driver{p, series.Catalog().NewRaces(1)[0]} }}, nil
}

// split parts a command into words as a shell does, and expands nothing.
func split(command string) ([]string, error) {
	if runtime.GOOS == "windows" {
		command = strings.ReplaceAll(command, `\`, "/")
	}
	words, err := shellquote.Split(command)
	if err != nil || len(words) == 0 {
		return nil, errors.New("exec: needs a command, with its quotes in pairs, as in exec:\"python3 bot.py\"")
	}
	if _, err = exec.LookPath(words[0]); err != nil && len(words) == 1 && words[0] != command {
		return split(words[0]) // the whole command was in quotes
	}
	if missing := new(exec.Error); errors.As(err, &missing) {
		return nil, fmt.Errorf("%q cannot be run: %w", missing.Name, missing.Err)
	}
	return words, err
}

func (p *program) isOut() bool { return p.hangs >= mostHangs || p.inARow >= mostInARow }

var errOut = errors.New("it is out")

func (p *program) borrow() (*process, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.ctx.Err(); err != nil {
		return nil, err
	}
	if p.isOut() {
		return nil, errOut
	}
	if n := len(p.idle); n > 0 {
		proc := p.idle[n-1]
		p.idle = p.idle[:n-1]
		return proc, nil
	}
	proc, err := start(p.words)
	if err == nil {
		p.all = append(lists.Keep(p.all, (*process).isAlive), proc)
	}
	return proc, err
}

// giveBack takes a process back after its answer.
func (p *program) giveBack(proc *process, failure error) {
	if failure != nil && !errors.Is(failure, errIllegal) {
		proc.kill() // what it says next could belong to this request
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.idle = append(p.idle, proc); failure == nil {
		p.answered, p.inARow = true, 0
	}
}

func (p *program) hasAnswered() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.answered
}

func (p *program) noteForfeit(failure error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.forfeits++; errors.Is(failure, errOut) {
		return
	}
	if p.lastFault = failure; p.firstFault == nil {
		p.firstFault = failure
	}
	if errors.Is(failure, errHung) {
		p.hangs++
	} else if !errors.Is(failure, errIllegal) {
		p.inARow++
	}
}

func (p *program) close() error {
	p.stop()
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil
	}
	var leaving sync.WaitGroup
	for _, proc := range p.all {
		leaving.Go(proc.dismiss)
	}
	leaving.Wait()
	if p.closed = true; p.forfeits == 0 {
		return nil
	}
	report := fmt.Sprintf("%s forfeited %d races. The first time, %v.", p.name, p.forfeits, p.firstFault)
	if p.forfeits == 1 {
		report = fmt.Sprintf("%s forfeited a race: %v.", p.name, p.firstFault)
	}
	if p.isOut() && p.lastFault.Error() != p.firstFault.Error() {
		report += fmt.Sprintf(" The last time, %v.", p.lastFault)
	}
	if p.isOut() {
		report += " It kept failing, so it was not asked again."
	}
	return errors.New(report)
}
