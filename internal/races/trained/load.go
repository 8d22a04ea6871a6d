package trained

import (
	"github.com/pitwall-rl/pitwall/checkpoints"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
)

// Champion is the name of the trained driver that ships for each game.
const Champion = "champion"

// Load returns a checkpoint, by its path or as the [Champion] of a series' game, and the series in the encoding that it reads.
func Load(series *env.Series, name string) (c *checkpoint.Checkpoint, fitted *env.Series, err error) {
	data, label, err := Read(series, name)
	if err == nil {
		c, err = checkpoint.Decode(label, data)
	}
	if err != nil {
		return nil, nil, err
	}
	if fitted, err = c.Fit(series); err != nil {
		return nil, nil, input.Errorf("%s cannot race here: %w", name, err)
	}
	return c, fitted, nil
}

// Read returns the bytes that Load decodes, and what to call them.
func Read(series *env.Series, name string) (data []byte, label string, err error) {
	if suggest.Fold(name) != Champion {
		return checkpoint.Read(name)
	}
	game := series.Catalog().Game().Name()
	if data, err = checkpoints.Champion(game); err != nil {
		return nil, "", input.Errorf("no champion ships for %s", game)
	}
	return data, game, nil
}
