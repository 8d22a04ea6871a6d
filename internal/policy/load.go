package policy

import (
	"github.com/pitwall-rl/pitwall/checkpoints"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/fault"
	"github.com/pitwall-rl/pitwall/internal/safefile"
	"github.com/pitwall-rl/pitwall/internal/suggest"
)

// Champion is the name of the trained driver that ships.
const Champion = "champion"

// IsFile reports whether a name is that of a checkpoint file or a run folder.
func IsFile(name string) bool {
	return suggest.Fold(name) != Champion && (configs.IsFile(name) || safefile.Exists(name))
}

// Load returns a checkpoint, by its path or as the [Champion] for a series, and
// the series in the encoding that it reads.
func Load(series *env.Series, name string) (c *checkpoint.Checkpoint, fitted *env.Series, err error) {
	if suggest.Fold(name) == Champion {
		c, err = champion(series)
	} else {
		c, err = checkpoint.Load(name)
	}
	if err != nil {
		return nil, nil, err
	}
	if fitted, err = c.Fit(series); err != nil {
		return nil, nil, fault.Inputf("%s cannot race here: %w", name, err)
	}
	return c, fitted, nil
}

// champion picks the game's own, or that for its modules if the plainest encoding cannot express the races.
func champion(series *env.Series) (*checkpoint.Checkpoint, error) {
	game := series.Catalog().Game()
	name := game.Name()
	if _, err := series.WithEncoding(env.Encodings(game)[0].Name); err != nil {
		name += "-modules"
	}
	data, err := checkpoints.Champion(name)
	if err != nil {
		return nil, fault.Inputf("no champion ships for %s", name)
	}
	return checkpoint.Decode(name, data)
}
