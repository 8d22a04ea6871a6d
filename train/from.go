package train

import (
	"context"
	"slices"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/agents/policy"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// FineTuning returns the default recipe for going on from a trained driver:
// champion, a checkpoint or a run folder. The races decide which champion that is.
//
// A fresh run's learning rate and entropy would undo what the driver knows, and
// another reward would make its values wrong. So this recipe has the game's
// default races, budget and scoring, but learns as the driver's own did at its end.
func FineTuning(driver string, races env.Spec) (r Recipe, err error) {
	if races.Game, err = races.ImpliedGame(); err == nil && races.Game == "" {
		races.Game, err = agents.GameOf(driver)
	}
	if err != nil {
		return r, err
	}
	series, err := env.Open(races)
	if err != nil {
		return r, err
	}
	c, _, err := policy.Load(series, driver)
	if err != nil {
		return r, err
	}
	if r, err = DefaultRecipe(c.Game); err != nil {
		return r, err
	}
	own, _ := DefaultRecipe(c.Game) // as just above
	if c.Recipe != "" {
		file, err := yamlfile.Parse("the recipe in "+driver, []byte(c.Recipe))
		if err == nil {
			err = file.Decode(&own)
		}
		if err != nil {
			return r, err
		}
	}
	const leastRate = 1e-4
	r.From, r.Hidden, r.Reward = driver, c.Weights.Shape.Hidden, own.Reward
	r.Races, r.Rollout, r.Minibatch, r.Gamma, r.Lambda = own.Races, own.Rollout, own.Minibatch, own.Gamma, own.Lambda
	r.ValueWeight, r.WinWeight = own.ValueWeight, own.WinWeight
	r.LearningRate, r.Entropy, r.FinalEntropy = 2*max(own.FinalLearningRate, leastRate), own.FinalEntropy, own.FinalEntropy
	r.FinalLearningRate = r.LearningRate / 4
	return r, nil
}

// open loads the recipe's series, and the weights that it starts from, if any. Those set
// its layers, and its encoding unless it names one that extends theirs.
func (r *Recipe) open(ctx context.Context) (*env.Series, *nn.Weights, error) {
	series, err := env.Open(r.spec())
	if err != nil {
		return nil, nil, err
	}
	if series = series.WithContext(ctx); r.From == "" {
		return series, nil, nil
	}
	c, fitted, err := policy.Load(series, r.From)
	if err != nil {
		return nil, nil, err
	}
	r.Hidden = c.Weights.Shape.Hidden
	if r.Encoding == "" || series.Encoding().Name == c.Encoding {
		r.Encoding = c.Encoding
		return fitted, c.Weights, nil
	}
	if !extends(series.Encoding(), fitted.Encoding()) {
		return nil, nil, input.Errorf("%s reads %s, and the encoding %s does not extend that: leave the encoding out", r.From, c.Encoding, r.Encoding)
	}
	return series, c.Weights.WithInputs(len(series.Encoding().Features)), nil
}

// extends reports whether an encoding has another's features first, and as many tags.
func extends(wide, narrow *encoding.Spec) bool {
	n := len(narrow.Features)
	return len(wide.Features) >= n && slices.Equal(wide.Features[:n], narrow.Features) && nn.ShapeFor(wide, nil).Tags == nn.ShapeFor(narrow, nil).Tags
}
