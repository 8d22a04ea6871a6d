package progress

import (
	"context"
	"sync"
	"time"
)

// Await runs work that may be slow to notice the end of a context, and returns the context's error as
// soon as it ends. The work then runs on unwatched, so the caller must leave alone all that it uses.
// Meanwhile tick is called several times a second, on the caller's goroutine.
func Await[T any](ctx context.Context, tick func(), work func() (T, error)) (T, error) {
	var (
		result, none T
		err          error
	)
	done, ticker := make(chan struct{}), time.NewTicker(200*time.Millisecond)
	defer ticker.Stop()
	go func() {
		defer close(done)
		result, err = work()
	}()
	for ctx.Err() == nil {
		select {
		case <-done:
			if err == nil || ctx.Err() == nil {
				return result, err
			}
		case <-ticker.C:
			tick()
		case <-ctx.Done():
		}
	}
	return none, ctx.Err()
}

// Latest keeps the last report to its Set, which is a [Func].
type Latest struct {
	mu    sync.Mutex
	what  string
	share float64
}

// Set replaces the report.
func (l *Latest) Set(what string, share float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.what, l.share = what, share
}

// Get returns the report.
func (l *Latest) Get() (what string, share float64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.what, l.share
}

// UntilDone is [Await] for a job that may block on input.
func UntilDone(ctx context.Context, job func() error) error {
	_, err := Await(ctx, func() {}, func() (struct{}, error) { return struct{}{}, job() })
	return err
}
