package search

import (
	"cmp"
	"slices"
	"time"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// rows is the rollouts in one pass of the network. Ten milliseconds allow under a hundred passes and a
// rollout needs dozens, so with more rows none would finish. With fewer, each row costs more.
const rows = 6

// A pool is one thread's worlds in progress. The oldest go first, so that little is unfinished at the deadline.
type pool struct {
	*decision
	series   *env.Series
	observer *env.Observer
	actor    *nn.Actor
	tags     []encoding.Tags

	worlds, spare []*world
	queue         []*rollout // waiting for the network
	err           error
}

func newPool(series *env.Series, weights *nn.Weights, d *decision) *pool {
	most := series.Catalog().MaxLegal()
	return &pool{decision: d, series: series, observer: series.NewObserver(), actor: nn.NewActor(simd.Best(), weights, rows, most), tags: make([]encoding.Tags, most)}
}

// run plays worlds until none is left, or the time is up.
func (p *pool) run() {
	p.worlds, p.spare, p.queue, p.err = p.worlds[:0], append(p.spare, p.worlds...), p.queue[:0], nil
	for p.fillQueue(); p.err == nil && len(p.queue) > 0 && (p.deadline.IsZero() || time.Now().Before(p.deadline)); p.fillQueue() {
		p.err = cmp.Or(p.ctx.Err(), p.pass())
	}
}

// fillQueue lets worlds ask until there is enough for a pass. A world asks only once all its rollouts
// have their answers, so what comes of it does not depend on the others.
func (p *pool) fillQueue() {
	for i := 0; len(p.queue) < rows && p.err == nil && (i < len(p.worlds) || p.open()); i++ {
		w := p.worlds[i]
		if w.waiting > 0 {
			continue
		}
		if p.queue, p.err = w.ask(p.queue); w.waiting == 0 {
			p.worlds, p.spare = slices.Delete(p.worlds, i, i+1), append(p.spare, w)
			i--
		}
	}
}

// open starts the next world, if there is one.
func (p *pool) open() bool {
	number := int(p.issued.Add(1) - 1)
	if number >= len(p.outcomes) {
		return false
	}
	if len(p.spare) == 0 {
		p.spare = append(p.spare, newWorld(p.decision, p.series.Catalog()))
	}
	w := p.spare[len(p.spare)-1]
	p.worlds, p.spare = append(p.worlds, w), p.spare[:len(p.spare)-1]
	w.redraw(number)
	return true
}

// pass answers the head of the queue.
func (p *pool) pass() error {
	asked, width := p.queue[:min(len(p.queue), rows)], len(p.actor.Features)/rows
	for i := range rows {
		count := 1
		if i < len(asked) {
			r := asked[i]
			count = p.observer.Observe(r.race.View(r.race.Seat()), p.actor.Features[i*width:], r.legal, p.tags)
		}
		p.actor.SetTags(i, p.tags[:count])
	}
	if err := p.actor.Run(); err != nil {
		return err
	}
	for i, r := range asked {
		chances, value := p.actor.Result(i)
		r.answer(r.legal[nn.Likeliest(chances)], value)
	}
	p.queue = slices.Delete(p.queue, 0, len(asked))
	return nil
}
