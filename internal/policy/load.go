package policy

import (
	"slices"

	"github.com/pitwall-rl/pitwall/checkpoints"
	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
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

// Read returns the bytes that Load decodes, and what to call them.
func Read(series *env.Series, name string) (data []byte, label string, err error) {
	if suggest.Fold(name) != Champion {
		return checkpoint.Read(name)
	}
	label = championFor(series)
	if data, err = checkpoints.Champion(label); err != nil {
		return nil, "", fault.Inputf("no champion ships for %s", label)
	}
	return data, label, nil
}

// championFor names the champion that suits some races. Formula has one for the boards
// that ship and one for all others, since what learns either plays the other worse.
func championFor(series *env.Series) string {
	game := series.Catalog().Game()
	if _, err := series.WithEncoding(env.Encodings(game)[0].Name); err != nil {
		return game.Name() + "-modules"
	}
	shipped := configs.Circuits(game)
	isNew := func(board engine.Document) bool { return suggest.Index(board.Label(), shipped) < 0 }
	if game.Name() == "formula" && slices.ContainsFunc(series.Catalog().Circuits(), isNew) {
		return "formula-boards"
	}
	return game.Name()
}
