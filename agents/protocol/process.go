package protocol

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"time"

	"github.com/pitwall-rl/pitwall/internal/input/utf8text"
)

const (
	maxAnswer = 64 << 10
	// maxChatter is how much of a process's standard error is passed on.
	maxChatter = 64 << 10
	grace      = 300 * time.Millisecond
)

var (
	errHung    = errors.New("it gave no answer")
	errFlooded = errors.New("it flooded its output")
)

// A process is one running copy of a program.
type process struct {
	cmd       *exec.Cmd
	in        io.WriteCloser
	out       *os.File
	lines     *bufio.Reader
	exited    chan struct{}
	killed    sync.Once
	killGroup func()

	linesRead int
	asked     int64
	told      *[2]int // the circuit and the ruleset
	wish      *wish   // nil unless it has asked for an encoding
}

func start(words []string) (p *process, err error) {
	p = &process{cmd: exec.Command(words[0], words[1:]...), exited: make(chan struct{})}
	// With StdoutPipe, Wait could close the pipe on an answer that is not yet read.
	out, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = theirs.Close() }() // the child has its own
	p.out, p.lines = out, bufio.NewReaderSize(utf8text.NewReader(out), maxAnswer)
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay, p.cmd.SysProcAttr = theirs, &chatter{maxChatter}, grace, ownGroup()
	if p.in, err = p.cmd.StdinPipe(); err == nil {
		started := make(chan error)
		go p.run(started)
		err = <-started
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("it could not start: %w", err), out.Close())
	}
	return p, nil
}

// run starts the process, says how that went, and waits for its end.
func (p *process) run(started chan<- error) {
	// Linux kills the process when the thread that started it ends.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := p.cmd.Start(); err != nil {
		started <- err
		return
	}
	p.killGroup = groupOf(p.cmd.Process)
	started <- nil
	_ = p.cmd.Wait() // ProcessState has the outcome
	p.killGroup()    // its children, now, before the group's number can be used again
	close(p.exited)
}

// chatter passes so many bytes on to standard error, and drops the rest.
type chatter struct{ left int }

func (c *chatter) Write(text []byte) (int, error) {
	n := min(len(text), c.left)
	c.left -= n
	_, _ = os.Stderr.Write(text[:n]) // the race does not depend on it
	return len(text), nil
}

func (p *process) isAlive() bool { return !p.exitsWithin(0) }

func (p *process) exitsWithin(wait time.Duration) bool {
	select {
	case <-p.exited:
		return true
	default:
	}
	select {
	case <-p.exited:
		return true
	case <-time.After(wait):
		return false
	}
}

// exchange writes a request and reads the answer. After an error, kill the process.
func (p *process) exchange(ctx context.Context, request []byte, timeout time.Duration) ([]byte, error) {
	type result struct {
		line []byte
		err  error
	}
	done := make(chan result, 1)
	go func() {
		_, _ = p.in.Write(request) // if it is gone, the reading finds that out
		line, err := p.readLine()
		done <- result{line, err}
	}()
	select {
	case r := <-done:
		return r.line, r.err
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(timeout):
		return nil, fmt.Errorf("%w within %v", errHung, timeout)
	}
}

func (p *process) readLine() ([]byte, error) {
	for read := 0; read < maxAnswer; {
		line, err := p.lines.ReadSlice('\n')
		read += len(line)
		p.linesRead++
		line = bytes.Clone(bytes.TrimSpace(line))
		switch more, _ := p.lines.Peek(p.lines.Buffered()); {
		case errors.Is(err, bufio.ErrBufferFull), len(more) > 1024:
			return nil, errFlooded
		case !utf8text.Valid(line):
			return nil, fmt.Errorf("line %d of its output is not UTF-8: make it write UTF-8", p.linesRead)
		case len(line) > 0 && len(bytes.TrimSpace(more)) > 0:
			return nil, fmt.Errorf("it wrote more than one line, starting with %.60q", line)
		case len(line) > 0:
			return line, nil
		case err != nil && p.exitsWithin(2*grace):
			return nil, fmt.Errorf("it died (%v)", p.cmd.ProcessState)
		case err != nil:
			return nil, errors.New("it closed its output")
		}
	}
	return nil, errFlooded
}

// dismiss gives the process a moment to end by itself.
func (p *process) dismiss() {
	_ = p.in.Close() // it may be gone
	p.exitsWithin(grace)
	p.kill()
}

// kill ends the process and all that it has started.
func (p *process) kill() {
	p.killed.Do(func() {
		if p.isAlive() {
			p.killGroup()
		}
		<-p.exited
		_ = p.out.Close() // it was only read
	})
}
