package env

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env/encoding"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/adapter"
	"github.com/pitwall-rl/pitwall/internal/input/suggest"
)

// An Extension is an encoding that adds features of your own to another.
type Extension struct {
	// Name is what specs, recipes and checkpoints call it. Change it whenever a number changes its meaning.
	Name string
	// Base names the encoding whose features come first, and whose tags it has.
	Base     string
	Features []encoding.Feature
	// Encode fills one entry for each of Features. It is called from several goroutines.
	Encode func(view engine.View, features []int8)
}

var extensions = struct {
	sync.Mutex
	byGame map[string][]adapter.Encoding
}{byGame: map[string][]adapter.Encoding{}}

// Extend adds an encoding for the series that this program opens from now on.
// A checkpoint that reads it can race only in a program that has added it.
func Extend(e Extension) error {
	if e.Name == "" || len(e.Features) == 0 || e.Encode == nil {
		return fmt.Errorf("an extension needs a Name, Features and Encode")
	}
	extensions.Lock()
	defer extensions.Unlock()
	var (
		names []string
		all   []adapter.Encoding
		owner []string
	)
	for _, game := range games.All() {
		for _, known := range slices.Concat(game.Encodings, extensions.byGame[game.Name()]) {
			names, all, owner = append(names, known.Spec().Name), append(all, known), append(owner, game.Name())
		}
	}
	base := suggest.Index(e.Base, names)
	if base < 0 {
		return suggest.Unknown("encoding", e.Base, names)
	} else if suggest.Index(e.Name, names) >= 0 {
		return fmt.Errorf("there is an encoding called %s already", e.Name)
	}
	extensions.byGame[owner[base]] = append(extensions.byGame[owner[base]], e.over(all[base]))
	return nil
}

func encodingsOf(game engine.Game) []adapter.Encoding {
	extensions.Lock()
	defer extensions.Unlock()
	return slices.Concat(games.Of(game).Encodings, extensions.byGame[game.Name()])
}

func (e Extension) over(base adapter.Encoding) adapter.Encoding {
	spec, extended := *base.Spec(), base
	spec.Name, spec.Features = e.Name, slices.Concat(spec.Features, e.Features)
	extended.Spec = func() *encoding.Spec { return &spec }
	extended.New = func(catalog engine.Catalog) encoding.Encoder {
		return extendedEncoder{base.New(catalog), len(base.Spec().Features), e.Encode}
	}
	return extended
}

// An extendedEncoder is an [encoding.Preparer], in case its base is one.
type extendedEncoder struct {
	base  encoding.Encoder
	width int // of the base's features
	own   func(engine.View, []int8)
}

func (e extendedEncoder) Encode(view engine.View, legal []engine.Action, features []int8, tags []encoding.Tags) {
	e.base.Encode(view, legal, features[:e.width], tags)
	clear(features[e.width:])
	e.own(view, features[e.width:])
}

func (e extendedEncoder) Fork() encoding.Preparer {
	if base, ok := e.base.(encoding.Preparer); ok {
		e.base = base.Fork()
	}
	return e
}

func (e extendedEncoder) Prepare(ctx context.Context, view engine.View) error {
	if base, ok := e.base.(encoding.Preparer); ok {
		return base.Prepare(ctx, view)
	}
	return nil
}
