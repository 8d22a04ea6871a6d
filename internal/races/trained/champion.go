package trained

import (
	"slices"
	"sync"

	"github.com/pitwall-rl/pitwall/configs"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/engine/formula"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/games/content"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
	"github.com/pitwall-rl/pitwall/internal/lists"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
)

// Champion is the name of the trained driver that ships.
const Champion = "champion"

// homeBoards has the [content.Key] of each Formula board that ships.
var homeBoards = sync.OnceValues(func() (keys []string, err error) {
	for _, name := range configs.Circuits(formula.Game{}) {
		board, err := configs.Circuit(formula.Game{}, name)
		if err != nil {
			return nil, err
		}
		keys = append(keys, content.Key(board))
	}
	return keys, nil
})

// A home says which races of a series go to a game's main champion. The others go to a second
// one: in Heat those with modules, and in Formula those on boards that do not ship, since what
// learns either kind of board plays the other worse.
type home struct {
	circuits, rules []bool
	main, second    string
}

func homeIn(series *env.Series) (h home, err error) {
	game, circuits := series.Catalog().Game(), series.Catalog().Circuits()
	h = home{circuits: slices.Repeat([]bool{true}, len(circuits)), main: game.Name(), second: game.Name() + "-modules"}
	if h.rules, err = series.PlainRules(); err != nil || game != (formula.Game{}) {
		return h, err
	}
	shipped, err := homeBoards()
	h.circuits, h.second = lists.Map(circuits, func(board engine.Document) bool { return slices.Contains(shipped, content.Key(board)) }), "formula-boards"
	return h, err
}

func (h home) has(view engine.View) bool {
	circuit, rules := view.Indexes()
	return h.circuits[circuit] && h.rules[rules]
}

func (h home) hasAll() bool {
	return !slices.Contains(h.circuits, false) && !slices.Contains(h.rules, false)
}

func (h home) hasAny() bool {
	return slices.Contains(h.circuits, true) && slices.Contains(h.rules, true)
}

// forAll names the one champion that can drive every race.
func (h home) forAll() string {
	if h.hasAll() {
		return h.main
	}
	return h.second
}

// A Network is a checkpoint with a series in its encoding.
type Network struct {
	*checkpoint.Checkpoint
	Series *env.Series
	// Home, if set, takes the races for which AtHome is true.
	Home   *Network
	AtHome func(engine.View) bool
}

// Open is [Load] for racing. It gives each race the champion that it would have in a series of its own.
func Open(series *env.Series, name string) (n Network, err error) {
	if n.Checkpoint, n.Series, err = Load(series, name); err != nil || suggest.Fold(name) != Champion {
		return n, err
	}
	h, err := homeIn(series)
	if err != nil || h.hasAll() || !h.hasAny() {
		return n, err
	}
	data, err := readChampion(h.main)
	if err != nil {
		return n, err
	}
	n.Home, n.AtHome = new(Network), h.has
	if n.Home.Checkpoint, err = checkpoint.Decode(h.main, data); err == nil {
		n.Home.Series, err = n.Home.Fit(series)
	}
	return n, err
}

// NewPlayer returns an adviser for one goroutine.
func (n Network) NewPlayer() *Player {
	a := NewPlayer(n.Series, n.Weights)
	if n.Home != nil {
		a.home, a.atHome = n.Home.NewPlayer(), n.AtHome
	}
	return a
}
