package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	slowwork "github.com/pitwall-rl/pitwall/internal/ui/progress"
	"github.com/pitwall-rl/pitwall/internal/ui/words"
)

const (
	barSteps      = 1000
	barInterval   = 100 * time.Millisecond
	linesInterval = 5 * time.Second
)

// A progress shows a bar on a terminal, and a plain line now and then anywhere
// else. It is safe for concurrent use.
type progress struct {
	mu       sync.Mutex
	out      io.Writer
	title    string
	bar      *progressbar.ProgressBar
	width    int
	interval time.Duration
	shown    time.Time
}

func newProgress(out io.Writer, title string) *progress {
	p := &progress{out: out, title: title, interval: linesInterval, shown: time.Now()}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.width, _, _ = term.GetSize(int(file.Fd()))
		p.interval = barInterval
		p.bar = progressbar.NewOptions(barSteps, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(16),
			progressbar.OptionShowDescriptionAtLineEnd(), progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false), progressbar.OptionUseANSICodes(true))
	}
	return p
}

// show tells the share done, from 0 to 1, if it is time to. Only then is detail called.
func (p *progress) show(share float64, detail func() string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if time.Since(p.shown) < p.interval {
		return
	}
	p.shown = time.Now()
	if p.bar == nil {
		fmt.Fprintf(p.out, "%s %3.0f%%  %s\n", p.title, 100*share, words.Plain(detail()))
		return
	}
	// A line that wraps could not be drawn over.
	const barRoom = 28
	text := []rune(words.Plain(detail()))
	if p.width > barRoom {
		text = text[:min(len(text), p.width-barRoom)]
	}
	p.bar.Describe(string(text))
	_ = p.bar.Set(min(int(share*barSteps), barSteps-1)) // a bar that cannot be drawn harms nothing
}

// close takes the bar away.
func (p *progress) close() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// counter returns a function to call, from any goroutine, as each of some races ends.
func (p *progress) counter(races int64) func() {
	var played atomic.Int64
	return func() {
		n := min(played.Add(1), races)
		p.show(float64(n)/float64(races), func() string { return fmt.Sprint(n, " of ", races, " races") })
	}
}

// showingPreparation returns a context that shows a driver's work on a table, once that has taken long enough to notice.
func showingPreparation(ctx context.Context, out io.Writer) context.Context {
	const noticeable = time.Second
	var (
		mu    sync.Mutex
		began = map[string]time.Time{}
		bar   = newProgress(out, "preparing")
	)
	return slowwork.With(ctx, func(what string, share float64) {
		mu.Lock()
		defer mu.Unlock()
		if began[what].IsZero() {
			began[what] = time.Now()
		}
		isSlow := time.Since(began[what]) >= noticeable
		if share >= 1 {
			delete(began, what)
		}
		if isSlow && share >= 1 {
			bar.close()
		} else if isSlow {
			bar.show(share, func() string { return what })
		}
	})
}
