package configs

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/input/paths"
)

// mostGenerated bounds the circuits of one series, each of which has tables of its own, and the seeds of one range.
const mostGenerated = 2000

var seedRange = regexp.MustCompile(`^\s*(\d{1,19})\s*(?:(?:-|–|\.\.)\s*(\d{1,19})\s*)?$`)

func isGenerated(name string) bool {
	_, _, ok := paths.Seeded(name)
	return ok
}

// forEachSeed makes a document for each seed of a name such as random:7 or wild:1-500.
func forEachSeed(name, kind string, build func(id string, seed uint64) (engine.Document, error)) (all []source, err error) {
	generator, text, _ := paths.Seeded(name)
	m := seedRange.FindStringSubmatch(text)
	if m == nil {
		return nil, input.Errorf("%q names no generated %s: write a seed or a range of them, as in %s:7 or %[3]s:1-500", name, kind, generator)
	}
	first, _ := strconv.ParseUint(m[1], 10, 64) // 19 digits always fit
	last, _ := strconv.ParseUint(cmp.Or(m[2], m[1]), 10, 64)
	if last < first || last-first >= mostGenerated {
		return nil, input.Errorf("%q: a range runs upwards, over at most %d seeds", name, mostGenerated)
	}
	for seed := first; seed <= last; seed++ {
		doc, err := build(fmt.Sprint(generator, ":", seed), seed)
		if err != nil {
			return nil, err
		}
		all = append(all, source{Document: doc})
	}
	return all, nil
}

func dice(seed uint64, purpose string) *generate.Dice {
	return &generate.Dice{RNG: engine.RNG(engine.Derive(seed, purpose, 0))}
}

func generateCircuits(game engine.Game, name string, s *Selection) ([]source, error) {
	kind, _, _ := paths.Seeded(name)
	g := games.Of(game)
	if g.Generators[kind] == nil {
		return nil, input.Errorf("%s has no %s: circuits", game.Name(), kind)
	}
	return forEachSeed(name, "circuit", func(id string, seed uint64) (engine.Document, error) {
		return g.Raced(g.Generators[kind](id, dice(seed, "circuit")), s), nil
	})
}

func generateRules(game engine.Game, name string) ([]source, error) {
	change := games.Of(game).WildRules
	if kind, _, _ := paths.Seeded(name); kind != "wild" || change == nil {
		return nil, input.Errorf("%q names no rules of %s: house rules drawn at random are named as in wild:7", name, game.Name())
	}
	return forEachSeed(name, "ruleset", func(id string, seed uint64) (engine.Document, error) {
		rules, err := Rules(game, DefaultRules)
		if err == nil {
			setID(rules, id)
			change(rules, dice(seed, "rules"))
		}
		return rules, err
	})
}

// only refuses a range where one document is needed.
func only(name, kinds string) func([]source, error) (source, error) {
	return func(all []source, err error) (source, error) {
		if err != nil {
			return source{}, err
		}
		if len(all) > 1 {
			return source{}, input.Errorf("%q is a range of %s, and here one is needed", name, kinds)
		}
		return all[0], nil
	}
}
