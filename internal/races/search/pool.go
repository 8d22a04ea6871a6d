package search

import (
	"cmp"
	"slices"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// rows is the rollouts in one pass of the network. Ten milliseconds allow under a hundred passes and a
// rollout needs dozens, so with more rows none would finish. With fewer, each row costs more.
const rows = 6

// A stint is the worlds that share their customs. One thread plays it alone, so the number of threads changes no choice.
const stint = 72

// A pool is one thread's worlds in progress. The oldest go first, so that little is unfinished at the deadline.
type pool struct {
	*decision
	catalog engine.Catalog
	player  *trained.Player

	next, end     int // the worlds of its stint that are yet to open
	customs       customs
	worlds, spare []*world
	queue         []*rollout // waiting for the network
}

// run plays stints until none is left, or the time is up.
func (p *pool) run() (err error) {
	for err == nil && !p.isLate() && p.takeStint() {
		err = p.playStint()
	}
	return err
}

func (p *pool) isLate() bool { return !p.deadline.IsZero() && time.Now().After(p.deadline) }

// takeStint reports whether there is another.
func (p *pool) takeStint() bool {
	p.next = int(p.issued.Add(stint) - stint)
	p.end = min(p.next+stint, len(p.outcomes))
	clear(p.customs)
	p.worlds, p.spare, p.queue = p.worlds[:0], append(p.spare, p.worlds...), p.queue[:0]
	return p.next < p.end
}

func (p *pool) playStint() error {
	for {
		if err := cmp.Or(p.ctx.Err(), p.fillQueue()); err != nil || len(p.queue) == 0 || p.isLate() {
			return err
		}
		if err := p.pass(); err != nil {
			return err
		}
	}
}

// fillQueue lets worlds ask until there is enough for a pass. A world asks only once all its rollouts
// have their answers, so what comes of it does not depend on the others.
func (p *pool) fillQueue() (err error) {
	for i := 0; len(p.queue) < rows && err == nil && (i < len(p.worlds) || p.open()); i++ {
		w := p.worlds[i]
		if w.waiting > 0 {
			continue
		}
		if p.queue, err = w.ask(p.queue); w.waiting == 0 {
			p.worlds, p.spare = slices.Delete(p.worlds, i, i+1), append(p.spare, w)
			i--
		}
	}
	return err
}

// open starts the next world, if there is one.
func (p *pool) open() bool {
	if p.next == p.end {
		return false
	}
	if len(p.spare) == 0 {
		p.spare = append(p.spare, newWorld(p.decision, p.catalog, p.customs))
	}
	w := p.spare[len(p.spare)-1]
	p.worlds, p.spare = append(p.worlds, w), p.spare[:len(p.spare)-1]
	w.redraw(p.next)
	p.next++
	return true
}

// pass answers the head of the queue.
func (p *pool) pass() error {
	view := func(row int) engine.View { return p.queue[row].race.View(p.queue[row].race.Seat()) }
	answered, err := p.player.AdviseFirst(min(len(p.queue), rows), view, func(row int, advice trained.Advice) { p.queue[row].answer(advice) })
	p.queue = slices.Delete(p.queue, 0, answered)
	return err
}
