package train

import (
	"cmp"
	"slices"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/nn"
)

// The critic's inputs follow a decision's features: the policy's value and chance of winning, then
// those of each of the likeliest winners among its rivals, as of their latest decisions.
const (
	criticRivals = 5
	criticInputs = 2 + 2*criticRivals
)

// A critic corrects the policy's value by what the seat cannot see. It serves only
// the advantages, so a checkpoint plays from its own view alone, and does not hold it.
type critic struct {
	weights   *nn.Weights
	optimiser *nn.Optimiser
}

// A criticShare is one worker's part of the critic.
type criticShare struct {
	actor   *nn.Actor
	learner *nn.Learner
	width   int
}

// noChoice stands for the actions of a network that has only a value.
var noChoice = []encoding.Tags{0}

func (r *Recipe) criticShape(features int) nn.Shape {
	return nn.Shape{Inputs: features + criticInputs, Hidden: r.Critic}
}

func (t *trainer) newCritic() (*critic, error) {
	c, isa := &critic{weights: nn.NewWeights(t.recipe.criticShape(t.weights.Shape.Inputs))}, t.recipe.kernels()
	c.weights.Randomize(engine.Derive(t.recipe.Seed, "critic", 0))
	var learners []*nn.Learner
	for _, w := range t.workers {
		learner, err := nn.NewLearner(isa, c.weights, w.learner.Rows, len(noChoice))
		if err != nil {
			return nil, err
		}
		learner.Objective = nn.Objective{Value: 1, Weight: 1 / float32(t.recipe.Minibatch)}
		w.critic, learners = &criticShare{nn.NewActor(isa, c.weights, len(w.actions), len(noChoice)), learner, c.weights.Shape.Inputs}, append(learners, learner)
	}
	c.optimiser = nn.NewOptimiser(isa, nn.Method{}, c.weights, t.pool, learners)
	return c, nil
}

// run values the decisions that a worker's actor has just run on.
func (c *criticShare) run(w *worker) error {
	features := c.width - criticInputs
	for row, onTurn := range w.out.Seats {
		var room [engine.MaxCars]*decision
		rivals := room[:0]
		for seat, open := range w.rollout.open[row*w.rollout.seats:][:w.rollout.seats] {
			if open >= 0 && seat != int(onTurn) {
				rivals = append(rivals, &w.rollout.Decisions[open])
			}
		}
		slices.SortStableFunc(rivals, func(a, b *decision) int { return cmp.Compare(b.Win, a.Win) })

		inputs := c.actor.Features[row*c.width:][:c.width]
		more := inputs[copy(inputs, w.out.Features[row*features:][:features]):]
		clear(more)
		_, more[0] = w.actor.Result(row)
		more[1] = w.actor.Win(row)
		for i, rival := range rivals[:min(len(rivals), criticRivals)] {
			more[2+2*i], more[3+2*i] = rival.Value-more[0], rival.Win
		}
		c.actor.SetTags(row, noChoice)
	}
	return c.actor.Run()
}

// result returns a row's inputs, and its corrected value.
func (c *criticShare) result(row int) (inputs []float32, value float32) {
	inputs = c.actor.Features[row*c.width:][:c.width]
	_, correction := c.actor.Result(row)
	return inputs, inputs[c.width-criticInputs] + correction
}

// put gives a row of the learner's batch its inputs, and the return that the corrected value should have foreseen.
func (c *criticShare) put(row int, inputs []float32, target float32) {
	c.learner.SetFeatures(row, inputs)
	c.learner.SetTags(row, noChoice)
	c.learner.Targets[row] = nn.Target{Return: target - inputs[c.width-criticInputs]}
}
