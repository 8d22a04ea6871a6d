package bot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/kballard/go-shellquote"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/suggest"
)

const (
	timeoutVariable = "PITWALL_EXEC_TIMEOUT"
	usualTimeout    = 5 * time.Second
	// A program is not started again after so many waits in vain, or so many faults without a good answer between.
	mostHangs  = 3
	mostInARow = 20
)

// Cut returns what follows "exec:" in a driver's name, if it begins so.
func Cut(driver string) (command string, ok bool) {
	kind, command, ok := strings.Cut(driver, ":")
	return strings.TrimSpace(command), ok && suggest.Fold(kind) == "exec"
}

// A program is what the drivers of one exec: name share.
type program struct {
	name    string
	words   []string
	catalog engine.Catalog
	timeout time.Duration

	mu sync.Mutex
	// idle has the processes that no driver is asking. Any serves any seat, since a request holds all that it needs.
	idle, all             []*process
	forfeits              int
	hangs, inARow         int
	firstFault, lastFault error
	closed                bool
}

// Open returns a driver that asks a command.
func Open(series *env.Series, name, command string) (env.Entrant, error) {
	return Entrant(name, command, series.Catalog())
}

// Entrant returns a driver that asks a command. It starts a process for each thread that needs one.
func Entrant(name, command string, catalog engine.Catalog) (env.Entrant, error) {
	p := &program{name: name, catalog: catalog, timeout: usualTimeout}
	var err error
	if p.words, err = split(command); err != nil {
		return env.Entrant{}, fault.Inputf("%s: %w", name, err)
	}
	if text := os.Getenv(timeoutVariable); text != "" {
		if p.timeout, err = time.ParseDuration(text); err != nil || p.timeout <= 0 {
			return env.Entrant{}, fault.Inputf("%s is %q, which is no time such as 30s", timeoutVariable, text)
		}
	}
	return env.Entrant{Name: name, Close: p.close, NewDriver: func() env.Driver { return &driver{p, catalog.NewRaces(1)[0]} }}, nil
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

func (p *program) isOut() bool { return p.closed || p.hangs >= mostHangs || p.inARow >= mostInARow }

var errOut = errors.New("it is out")

func (p *program) borrow() (*process, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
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

// settle takes a process back, and notes how its answer went.
func (p *program) settle(proc *process, failure error) {
	if proc != nil && failure != nil && !errors.Is(failure, errIllegal) {
		proc.kill() // what it says next could belong to this request
		proc = nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if proc != nil {
		p.idle = append(p.idle, proc)
	}
	if failure == nil {
		p.inARow = 0
		return
	}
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
	wasOut := p.isOut()
	if p.closed = true; p.forfeits == 0 {
		return nil
	}
	report := fmt.Sprintf("%s forfeited %d races. The first time, %v.", p.name, p.forfeits, p.firstFault)
	if p.forfeits == 1 {
		report = fmt.Sprintf("%s forfeited a race: %v.", p.name, p.firstFault)
	}
	if wasOut && p.lastFault.Error() != p.firstFault.Error() {
		report += fmt.Sprintf(" The last time, %v.", p.lastFault)
	}
	if wasOut {
		report += " It kept failing, so it was not asked again."
	}
	return errors.New(report)
}

type driver struct {
	*program
	imagined engine.Race
}

func (d *driver) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	asked, err := d.requestFor(view, rng)
	if err != nil {
		return 0, err
	}
	var action engine.Action
	proc, err := d.borrow()
	if err == nil {
		action, err = d.ask(proc, view, asked)
	}
	if d.settle(proc, err); err != nil {
		return 0, fmt.Errorf("%w: %w", env.ErrForfeit, err)
	}
	return action, nil
}

func (d *driver) requestFor(view engine.View, rng *engine.RNG) (r request, err error) {
	r = request{Type: decideType, Seed: uint64(*rng), Legal: lists.Map(view.Legal(nil), func(a engine.Action) Choice { return choiceOf(view, a) })}
	view.Imagine(d.imagined, rng.Uint64())
	if r.State, err = d.imagined.Save(); err == nil {
		r.State, err = rebased(r.State)
	}
	if err == nil {
		r.View, err = json.Marshal(view.Scene())
	}
	return r, err
}

func (d *driver) ask(proc *process, view engine.View, asked request) (engine.Action, error) {
	var lines bytes.Buffer
	encoder, timeout := json.NewEncoder(&lines), d.timeout
	if proc.asked++; proc.asked == 1 {
		timeout *= 2 // to start up
	}
	if circuit, rules := view.Indexes(); proc.asked == 1 || proc.told != [2]int{circuit, rules} {
		proc.told = [2]int{circuit, rules}
		err := encoder.Encode(struct {
			request
			Circuit engine.Document `json:"circuit"`
			Rules   engine.Document `json:"rules"`
		}{request{Type: raceType, Version: version, Game: d.catalog.Game().Name()}, d.catalog.Circuits()[circuit], d.catalog.Rules()[rules]})
		if err != nil {
			return 0, err
		}
	}
	asked.ID = strconv.AppendInt(nil, proc.asked, 10)
	if err := encoder.Encode(asked); err != nil {
		return 0, err
	}
	line, err := proc.exchange(lines.Bytes(), timeout)
	if err != nil {
		return 0, err
	}
	var reply answer
	if json.Unmarshal(line, &reply) != nil || reply.Action == nil && reply.Error == "" {
		return 0, fmt.Errorf("it wrote %.60q, which is no answer", line)
	}
	if reply.ID != nil && !bytes.Equal(reply.ID, asked.ID) {
		return 0, fmt.Errorf("it answered request %.20s when asked request %s", reply.ID, asked.ID)
	}
	return reply.pick(asked.Legal)
}
