package train

import (
	"context"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
)

// FineTuning returns the default recipe for going on from a trained driver:
// champion, a checkpoint or a run folder. The races decide which champion that is.
//
// A fresh run's learning rate and entropy would undo what the driver knows, and
// another reward would make its values wrong. So this recipe has the game's
// default races, budget and scoring, but learns as the driver's own did at its end.
func FineTuning(driver string, races env.Spec) (r Recipe, err error) {
	if races.Game, err = configs.ImpliedGame(races); err == nil && races.Game == "" {
		races.Game, err = drivername.Parse(driver).Game()
	}
	if err != nil {
		return r, err
	}
	series, err := env.Open(races)
	if err != nil {
		return r, err
	}
	c, err := loadStart(series, driver)
	if err == nil && (races.Encoding == "" || c.Game != races.Game) {
		_, err = fit(c, driver, series)
	}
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
			err = own.layOver(file)
		}
		if err != nil {
			return r, err
		}
		stages, _ := own.stageRecipes() // they were valid when they ran
		for _, stage := range stages {
			if stage.isPPO() {
				own = stage
			}
		}
	}
	if !own.isPPO() { // Its sizes and rates are of no use to PPO.
		own.Races, own.Rollout, own.Minibatch, own.FinalLearningRate = r.Races, r.Rollout, r.Minibatch, 0
	}
	const leastRate = 1e-4
	r.From, r.Encoding, r.Hidden, r.Blocks = driver, "", c.Weights.Shape.Hidden, c.Weights.Shape.Blocks
	r.Optimiser, r.SkipSure, r.TagSmoothing, r.Reward = own.Optimiser, own.SkipSure, own.TagSmoothing, own.Reward
	r.Races, r.Rollout, r.Minibatch, r.Gamma, r.Lambda = own.Races, own.Rollout, own.Minibatch, own.Gamma, own.Lambda
	r.ValueWeight, r.WinWeight, r.AuxiliaryWeight, r.MaxGradientNorm = own.ValueWeight, own.WinWeight, own.AuxiliaryWeight, own.MaxGradientNorm
	r.LearningRate, r.Entropy, r.FinalEntropy = 2*max(own.FinalLearningRate, leastRate), own.FinalEntropy, own.FinalEntropy
	r.FinalLearningRate = r.LearningRate / 4
	return r, nil
}

// loadStart reads a driver that a run starts from. It need not be able to race the series.
func loadStart(series *env.Series, driver string) (*checkpoint.Checkpoint, error) {
	data, label, err := trained.Read(series, driver)
	if err != nil {
		return nil, err
	}
	return checkpoint.Decode(label, data)
}

func fit(c *checkpoint.Checkpoint, name string, series *env.Series) (*env.Series, error) {
	fitted, err := c.Fit(series)
	if err != nil {
		return nil, input.Errorf("%s cannot race here: %w", name, err)
	}
	return fitted, nil
}

// open loads the recipe's series, and the driver that it starts from, if any, in the series' encoding.
func (r *Recipe) open(ctx context.Context) (*env.Series, *checkpoint.Checkpoint, error) {
	series, err := env.Open(r.Spec)
	if err != nil {
		return nil, nil, err
	}
	if series = series.WithContext(ctx); r.From == "" {
		return series, nil, nil
	}
	start, err := loadStart(series, r.From)
	if err == nil {
		series, err = r.growFrom(start, series)
	}
	return series, start, err
}

// growFrom makes the recipe's network large enough to hold a driver's. It returns the
// series in the driver's encoding or, if the recipe names another, translates the driver to that.
func (r *Recipe) growFrom(start *checkpoint.Checkpoint, series *env.Series) (*env.Series, error) {
	shape, err := r.shape(series).Holding(start.Weights.Shape)
	if err != nil {
		return nil, input.Errorf("%s cannot grow to hidden: %v: %w", r.From, r.Hidden, err)
	}
	r.Hidden, r.Blocks = shape.Hidden, shape.Blocks
	if r.Encoding == "" || series.Encoding().Name == start.Encoding || start.Game != series.Spec().Game {
		r.Encoding = start.Encoding
		return fit(start, r.From, series)
	}
	home, err := env.Open(env.Spec{Game: start.Game})
	if err == nil {
		home, err = fit(start, r.From, home)
	}
	if err != nil {
		return nil, err
	}
	if start.Weights, err = start.Weights.Translated(home.Encoding(), series.Encoding()); err != nil {
		return nil, input.Errorf("%s reads %s, and the encoding %s does not extend that, since %w: leave the encoding out", r.From, start.Encoding, r.Encoding, err)
	}
	start.Encoding = series.Encoding().Name
	return series, nil
}
