// Package parallel runs one job on several goroutines at once, many thousand times
// a second. Waking a sleeping thread takes longer than many of those jobs, so
// a worker that waits spins for a moment first. While it spins it yields, since
// the worker or process that it waits for may need its core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	spins           = 1 << 19 // about half a millisecond
	spinsPerGosched = 1 << 12 // for a worker that has no thread of its own
	spinsPerYield   = 1 << 10 // for a thread that has no core of its own
)

// A Pool is a fixed number of workers, of which the caller of Run is the first.
type Pool struct {
	size   int
	job    func(worker int)
	closed sync.Once

	arrived atomic.Int32
	_       [60]byte // keeps arrivals off the cache line that the workers spin on
	passes  atomic.Uint32
	asleep  atomic.Int32
	mu      sync.Mutex
	wake    sync.Cond
}

// NewPool starts a pool. Close it after use.
func NewPool(size int) *Pool {
	c := &Pool{size: size}
	c.wake.L = &c.mu
	for worker := 1; worker < size; worker++ {
		go func() {
			for c.Barrier(); c.job != nil; c.Barrier() {
				c.job(worker)
				c.Barrier()
			}
		}()
	}
	return c
}

// Size is the number of workers.
func (c *Pool) Size() int { return c.size }

// Run calls job on every worker and waits for them all. It allocates nothing.
func (c *Pool) Run(job func(worker int)) {
	c.job = job
	c.Barrier()
	job(0)
	c.Barrier()
}

// Barrier is a barrier: it returns once every worker has called it. Call it only within a job.
func (c *Pool) Barrier() {
	if c.size == 1 {
		return
	}
	pass := c.passes.Load()
	if int(c.arrived.Add(1)) == c.size {
		c.arrived.Store(0)
		c.passes.Add(1)
		if c.asleep.Load() > 0 {
			c.mu.Lock()
			c.wake.Broadcast()
			c.mu.Unlock()
		}
		return
	}
	for spin := 1; spin < spins; spin++ {
		if c.passes.Load() != pass {
			return
		}
		if spin%spinsPerGosched == 0 {
			runtime.Gosched()
		}
		if spin%spinsPerYield == 0 {
			Yield()
		}
	}
	c.mu.Lock()
	c.asleep.Add(1)
	for c.passes.Load() == pass {
		c.wake.Wait()
	}
	c.asleep.Add(-1)
	c.mu.Unlock()
}

// Share splits n items evenly, and returns a worker's range of them.
func (c *Pool) Share(worker, n int) (first, end int) {
	return n * worker / c.size, n * (worker + 1) / c.size
}

// Close ends the workers. It may be called again.
func (c *Pool) Close() { c.closed.Do(func() { c.job = nil; c.Barrier() }) }
