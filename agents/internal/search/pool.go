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

// A pool is one thread's worlds in progress. The oldest go first, so that little is unfinished at the deadline.
type pool struct {
	*decision
	catalog engine.Catalog
	player  *trained.Player

	worlds, spare []*world
	queue         []*rollout // waiting for the network
}

// run plays worlds until none is left, or the time is up.
func (p *pool) run() error {
	p.worlds, p.spare, p.queue = p.worlds[:0], append(p.spare, p.worlds...), p.queue[:0]
	for {
		if err := cmp.Or(p.ctx.Err(), p.fillQueue()); err != nil || len(p.queue) == 0 || !p.deadline.IsZero() && time.Now().After(p.deadline) {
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
	number := int(p.issued.Add(1) - 1)
	if number >= len(p.outcomes) {
		return false
	}
	if len(p.spare) == 0 {
		p.spare = append(p.spare, newWorld(p.decision, p.catalog))
	}
	w := p.spare[len(p.spare)-1]
	p.worlds, p.spare = append(p.worlds, w), p.spare[:len(p.spare)-1]
	w.redraw(number)
	return true
}

// pass answers the head of the queue.
func (p *pool) pass() error {
	view := func(row int) engine.View { return p.queue[row].race.View(p.queue[row].race.Seat()) }
	answered, err := p.player.AdviseFirst(min(len(p.queue), rows), view, func(row int, advice trained.Advice) { p.queue[row].answer(advice) })
	p.queue = slices.Delete(p.queue, 0, answered)
	return err
}
