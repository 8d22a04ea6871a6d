// Package search improves a policy's decisions by looking ahead.
//
// For each likely action it redraws all that its seat cannot see, plays on with the
// policy in every seat, and ends with the policy's value. Every action meets the
// same redraws, so that luck cancels. It then takes the best by log π + η·Q: staying
// near the policy keeps it from chasing its own noise.
package search

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// A Budget is what one decision may spend: a time or, if that is 0, some rollouts.
// Only with rollouts does the seed decide the play.
type Budget struct {
	Time     time.Duration
	Rollouts int
}

// MostRollouts bounds those of one decision.
const MostRollouts = 1 << 18

// Gains are in units of the champions' reward, where a win is about 1.
const (
	mostCandidates = 5
	leastChance    = 1e-6  // much of the gain is where the policy is sure, and wrong
	horizon        = 2     // the seat's turns that a rollout plays; with one, the value misjudges the hand
	pull           = 0.004 // what an action is expected to lose for each unit of log chance below the likeliest
	spread         = 0.02  // how far that expectation is usually off,
	stakes         = 0.2   // and further by this share of the noise, which is high where much is at stake
	typicalNoise   = 0.1   // of one rollout's gain
)

// Entrant returns a searching driver for a network. Errors call that by its label.
func Entrant(name, label string, series *env.Series, network *checkpoint.Checkpoint, budget Budget) (env.Entrant, error) {
	reward, err := rewardOf(label, network.Recipe)
	return env.Entrant{Name: name, NewDriver: func() env.Driver {
		d := &driver{series: series, weights: network.Weights, budget: budget, prior: trained.NewPlayer(series, network.Weights)}
		d.reward, d.ctx = reward, series.Context()
		d.Spread(1)
		return d
	}}, err
}

// rewardOf returns the reward that a network's values are in: the default, for weights that were trained elsewhere.
func rewardOf(label, recipe string) (reward env.Reward, err error) {
	if recipe == "" {
		return reward, nil
	}
	file, err := yamlfile.Parse("the recipe in "+label, []byte(recipe))
	if err == nil {
		err = file.Take("reward", &reward)
	}
	return reward, err
}

type driver struct {
	series  *env.Series
	weights *nn.Weights
	budget  Budget
	prior   *trained.Player
	pools   []*pool // one for each thread
	decision
}

// A decision is what the threads share. Rollout n tries candidate n%k, of k, in redraw n/k.
type decision struct {
	ctx        context.Context
	reward     env.Reward
	view       engine.View
	candidates []candidate
	seed       uint64
	deadline   time.Time // zero for none
	issued     atomic.Int64
	returns    []float32 // by rollout; NaN until it is done
}

type candidate struct {
	action engine.Action
	chance float32
}

// Spread implements [env.Spreader].
func (d *driver) Spread(threads int) {
	for len(d.pools) < threads {
		d.pools = append(d.pools, newPool(d.series, d.weights, &d.decision))
	}
	d.pools = d.pools[:threads]
}

func (d *driver) Choose(view engine.View, rng *engine.RNG) (engine.Action, error) {
	began := time.Now()
	advice, err := d.prior.Advise(view)
	if err != nil {
		return 0, err
	}
	d.view, d.seed = view, rng.Uint64()
	if d.shortlist(advice); len(d.candidates) == 1 {
		return d.candidates[0].action, nil
	}
	rollouts := d.budget.Rollouts
	if d.budget.Time > 0 {
		const fastest = 2 * time.Microsecond // no rollout is
		d.deadline, rollouts = began.Add(d.budget.Time), int(min(MostRollouts, d.budget.Time/fastest*time.Duration(len(d.pools))))
	}
	rollouts = max(1, rollouts/len(d.candidates)) * len(d.candidates)
	d.returns = slices.Grow(d.returns[:0], rollouts)[:rollouts]
	for i := range d.returns {
		d.returns[i] = float32(math.NaN())
	}
	d.issued.Store(0)

	var helpers sync.WaitGroup
	for _, p := range d.pools[1:] {
		helpers.Go(p.run)
	}
	d.pools[0].run()
	helpers.Wait()
	for _, p := range d.pools {
		err = cmp.Or(err, p.err)
	}
	return d.best(), err
}

// shortlist keeps the likeliest actions, the likeliest first.
func (d *decision) shortlist(advice trained.Advice) {
	d.candidates = d.candidates[:0]
	likeliest := nn.Likeliest(advice.Chances)
	for i, chance := range advice.Chances {
		if chance >= leastChance || i == likeliest {
			d.candidates = append(d.candidates, candidate{advice.Legal[i], chance})
		}
	}
	slices.SortStableFunc(d.candidates, func(a, b candidate) int { return cmp.Compare(b.chance, a.chance) })
	d.candidates = d.candidates[:min(len(d.candidates), mostCandidates)]
}

// best weighs each candidate's gain over the likeliest against what the policy
// expects of it, each by its precision. Only the redraws up to the first that is
// unfinished count, since the short rollouts finish first.
func (d *decision) best() engine.Action {
	k := len(d.candidates)
	done := slices.IndexFunc(d.returns, func(r float32) bool { return math.IsNaN(float64(r)) })
	if done < 0 {
		done = len(d.returns)
	}
	best, most, n := d.candidates[0], 0.0, float64(done/k)
	for i, c := range d.candidates[1:] {
		sum, squares := 0.0, 0.0
		for world := range slices.Chunk(d.returns[:done/k*k], k) {
			gain := float64(world[i+1] - world[0])
			sum, squares = sum+gain, squares+gain*gain
		}
		// Two made-up rollouts of typical noise keep a few alike ones from passing for certainty.
		noise := (squares - sum*sum/max(n, 1) + 2*typicalNoise*typicalNoise) / (n + 1)
		expected := pull * math.Log(float64(c.chance/d.candidates[0].chance))
		doubt := spread*spread + stakes*stakes*noise
		if gain := (expected/doubt + sum/noise) / (1/doubt + n/noise); gain > most {
			best, most = c, gain
		}
	}
	return best.action
}
