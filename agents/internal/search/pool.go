package search

import (
	"cmp"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/simd"
)

// rows is the rollouts in one batch of the network. More would run a little
// faster, and leave more unfinished at the deadline.
const rows = 12

// A pool is one thread's rollouts in progress.
type pool struct {
	*decision
	observer *env.Observer
	actor    *nn.Actor
	rollouts [rows]rollout
	tags     []encoding.Tags
	secret   bool // whether seats choose in secret; a row then plays all of a redraw, and keeps its habits
	err      error
}

type rollout struct {
	race   engine.Race
	legal  []engine.Action
	number int // -1 while the row is idle
	until  int // the seat's turns after which its next decision is valued
	habits habits
	asked  situation // a rival's, for which it has no habit
}

func newPool(series *env.Series, weights *nn.Weights, d *decision) *pool {
	most := series.Catalog().MaxLegal()
	p := &pool{decision: d, observer: series.NewObserver(), actor: nn.NewActor(simd.Best(), weights, rows, most), tags: make([]encoding.Tags, most)}
	for i, race := range series.Catalog().NewRaces(rows) {
		p.rollouts[i] = rollout{race: race, legal: make([]engine.Action, most)}
	}
	_, p.secret = p.rollouts[0].race.(engine.Simultaneous)
	return p
}

// run plays rollouts until none is left, or the time is up.
func (p *pool) run() {
	p.err = nil
	for i := range p.rollouts {
		p.rollouts[i].number = -1
		p.start(&p.rollouts[i])
	}
	for p.err == nil && (p.deadline.IsZero() || time.Now().Before(p.deadline)) && p.observe() {
		if p.err = cmp.Or(p.ctx.Err(), p.actor.Run()); p.err == nil {
			p.act()
		}
	}
}

// start gives a row the next rollout that needs the network, if there is one.
func (p *pool) start(r *rollout) {
	for p.err == nil {
		seat, k := p.view.Seat(), len(p.candidates)
		if r.number++; !p.secret {
			r.number = int(p.issued.Add(1) - 1)
		} else if r.number%k == 0 {
			r.number, r.habits = int(p.issued.Add(int64(k)))-k, r.habits[:0]
		}
		if r.number >= len(p.returns) {
			break
		}
		p.view.Imagine(r.race, engine.Derive(p.seed, "redraw", uint64(r.number/k)))
		if secret, ok := r.race.(engine.Simultaneous); ok {
			secret.Reopen(seat)
		}
		r.until = r.race.Standing(seat).Rounds + horizon
		if !p.step(r, p.candidates[r.number%k].action) {
			return
		}
	}
	r.number = -1
}

// step plays an action and the habits that follow, and reports whether that has settled the seat's race.
func (p *pool) step(r *rollout, a engine.Action) (done bool) {
	seat := p.view.Seat()
	for known := true; known; a, known = r.habits.recall(r.asked) {
		if err := r.race.Step(a); err != nil {
			p.err = err
			return true
		}
		if r.race.Standing(seat).Place > 0 {
			p.finish(r, 0)
			return true
		}
		if !p.secret || r.race.Seat() == seat {
			break
		}
		r.asked = situationIn(r.race, r.legal)
	}
	return false
}

func (p *pool) finish(r *rollout, value float32) {
	p.returns[r.number] = float32(p.reward.Earned(r.race, p.view.Seat())) + value
}

// observe fills the batch, and reports whether any row is at work.
func (p *pool) observe() (busy bool) {
	width := len(p.actor.Features) / rows
	for i := range p.rollouts {
		r, count := &p.rollouts[i], 1
		if r.number >= 0 {
			busy, count = true, p.observer.Observe(r.race.View(r.race.Seat()), p.actor.Features[i*width:], r.legal, p.tags)
		}
		p.actor.SetTags(i, p.tags[:count])
	}
	return busy
}

func (p *pool) act() {
	seat := p.view.Seat()
	for i := range p.rollouts {
		r := &p.rollouts[i]
		if r.number < 0 {
			continue
		}
		chances, value := p.actor.Result(i)
		mine, a := r.race.Seat() == seat, r.legal[nn.Likeliest(chances)]
		if p.secret && !mine {
			r.habits = append(r.habits, habit{r.asked, a})
		}
		if mine && r.race.Standing(seat).Rounds >= r.until {
			p.finish(r, value)
			p.start(r)
		} else if p.step(r, a) {
			p.start(r)
		}
	}
}
