package policy

import (
	"github.com/pitwall-rl/pitwall/checkpoints"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/suggest"
)

// Champion is the name of the trained driver that ships.
const Champion = "champion"

// Load returns a checkpoint, by its path or as the [Champion] for a series, and
// the series in the encoding that it reads.
func Load(series *env.Series, name string) (c *checkpoint.Checkpoint, fitted *env.Series, err error) {
	data, label, err := Read(series, name)
	if err == nil {
		c, err = checkpoint.Decode(label, data)
	}
	if err != nil {
		return nil, nil, err
	}
	if fitted, err = c.Fit(series); err != nil {
		return nil, nil, fault.Inputf("%s cannot race here: %w", name, err)
	}
	return c, fitted, nil
}

// Read returns the bytes that Load decodes, and what to call them. The champion is the
// game's own, or that for its modules if the plainest encoding cannot express the races.
func Read(series *env.Series, name string) (data []byte, label string, err error) {
	if suggest.Fold(name) != Champion {
		return checkpoint.Read(name)
	}
	game := series.Catalog().Game()
	label = game.Name()
	if _, err := series.WithEncoding(env.Encodings(game)[0].Name); err != nil {
		label += "-modules"
	}
	if data, err = checkpoints.Champion(label); err != nil {
		return nil, "", fault.Inputf("no champion ships for %s", label)
	}
	return data, label, nil
}
