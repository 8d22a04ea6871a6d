// Package search improves a policy's decisions by looking ahead.
//
// It redraws all that its seat cannot see, and in each such world plays every likely action
// on, with the policy in every seat, up to the policy's value. So luck cancels. It then weighs
// what an action gained against what the policy expects of it, which keeps it from chasing its own noise.
package search

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
)

// A Budget is what one decision may spend: a time or, if that is 0, some rollouts.
// Only with rollouts does the seed decide the play.
type Budget struct {
	Time     time.Duration
	Rollouts int
}

// MostRollouts bounds those of one decision.
const MostRollouts = 1 << 18

const (
	mostCandidates = 4
	// leastLogOdds, beside the likeliest action, leaves out hardly any: much of the gain is where the policy is sure, and wrong.
	leastLogOdds = -90
	// alikeLoss is what an action's log odds lose on the shortlist, if a likelier one is another lane of its move.
	// A different move is far more likely to gain.
	alikeLoss = 30
)

// Entrant returns a searching driver for a network. Errors call that by its label.
func Entrant(name, label string, series *env.Series, network *checkpoint.Checkpoint, budget Budget) (env.Entrant, error) {
	how, err := methodFor(series.Catalog(), label, network.Recipe)
	return env.Entrant{Name: name, NewDriver: func() env.Driver { return newDriver(series, network.Weights, how, budget) }}, err
}

func newDriver(series *env.Series, weights *nn.Weights, how method, budget Budget) *driver {
	d := &driver{series: series, weights: weights, budget: budget, prior: trained.NewPlayer(series, weights)}
	d.method, d.ctx = how, series.Context()
	d.Spread(1)
	return d
}

type driver struct {
	series  *env.Series
	weights *nn.Weights
	budget  Budget
	prior   *trained.Player
	pools   []*pool // one for each thread
	decision
}

// A decision is what the threads share.
type decision struct {
	method
	ctx        context.Context
	rivals     [engine.MaxCars]env.Driver // for one thread; nil where the policy takes the seat
	view       engine.View
	value, win float32 // the network's, for that view
	candidates []candidate
	seed       uint64
	deadline   time.Time    // zero for none
	issued     atomic.Int64 // worlds
	outcomes   []outcome    // by world
}

type candidate struct {
	action            engine.Action
	logOdds, priority float32
	move              uint64 // is the same for the lanes of one
}

// Spread implements [env.Spreader].
func (d *driver) Spread(threads int) {
	for len(d.pools) < threads {
		d.pools = append(d.pools, &pool{decision: &d.decision, catalog: d.series.Catalog(), player: trained.NewPlayer(d.series, d.weights), customs: customs{}})
	}
	d.pools = d.pools[:threads]
}

func (d *driver) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	began := time.Now()
	advice, err := d.prior.Advise(view)
	if err != nil {
		return 0, err
	}
	if !d.begin(view, advice, leastLogOdds, rng.Uint64()) {
		return d.candidates[0].action, nil
	}
	rollouts := d.budget.Rollouts
	if d.budget.Time > 0 {
		const fastest = 2 * time.Microsecond // no rollout is
		d.deadline, rollouts = began.Add(d.budget.Time), int(min(MostRollouts, d.budget.Time/fastest*time.Duration(len(d.pools))))
	}
	err = d.playWorlds(max(1, rollouts/len(d.candidates)))
	return d.best(), err
}

// begin takes up a view, and reports whether more than one action has such log odds.
func (d *decision) begin(view engine.View, advice trained.Advice, least float32, seed uint64) bool {
	d.view, d.seed, d.value, d.win = view, seed, advice.Value, advice.Win
	d.shortlist(advice, least)
	return len(d.candidates) > 1
}

// playWorlds tries the candidates in so many worlds, or until the deadline.
func (d *driver) playWorlds(worlds int) error {
	d.outcomes = slices.Grow(d.outcomes[:0], worlds)[:worlds]
	clear(d.outcomes)
	d.issued.Store(0)

	var helpers errgroup.Group
	for _, p := range d.pools[1:] {
		helpers.Go(p.run)
	}
	return cmp.Or(d.pools[0].run(), helpers.Wait())
}

// shortlist keeps the likeliest actions, the likeliest first.
func (d *decision) shortlist(advice trained.Advice, least float32) {
	d.candidates = d.candidates[:0]
	likeliest := nn.Likeliest(advice.Chances)
	for i, logit := range advice.Logits {
		if odds := logit - advice.Logits[likeliest]; odds >= least {
			d.candidates = append(d.candidates, candidate{advice.Legal[i], odds, odds, d.Move(d.view, advice.Legal[i])})
		}
	}
	byPriority := func(a, b candidate) int { return cmp.Compare(b.priority, a.priority) }
	slices.SortStableFunc(d.candidates, byPriority)
	for i := range d.candidates {
		c := &d.candidates[i]
		if slices.ContainsFunc(d.candidates[:i], func(likelier candidate) bool { return likelier.move == c.move }) {
			c.priority -= alikeLoss
		}
	}
	slices.SortStableFunc(d.candidates, byPriority)
	d.candidates = d.candidates[:min(len(d.candidates), mostCandidates)]
}
