package configs

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/internal/games/generate"
	"github.com/pitwall-rl/pitwall/internal/input"
)

// maxCircuits bounds the circuits of one series, each of which has tables of its own.
const maxCircuits = 2000

var seedRange = regexp.MustCompile(`^\s*(\d{1,19})\s*(?:(?:-|–|\.\.)\s*(\d{1,19})\s*)?$`)

func isGenerated(name string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(name)), generate.Prefix)
}

// seeds reads a name such as random:7 or random:1-500.
func seeds(name string) (first, last uint64, err error) {
	_, text, _ := strings.Cut(name, ":")
	m := seedRange.FindStringSubmatch(text)
	if m == nil {
		return 0, 0, input.Errorf("%q names no generated circuit: write a seed or a range of them, as in random:7 or random:1-500", name)
	}
	first, _ = strconv.ParseUint(m[1], 10, 64) // 19 digits always fit
	last, _ = strconv.ParseUint(cmp.Or(m[2], m[1]), 10, 64)
	if last < first || last-first >= maxCircuits {
		return 0, 0, input.Errorf("%q: a range runs upwards, over at most %d seeds", name, maxCircuits)
	}
	return first, last, nil
}

func generateAll(game engine.Game, name string) (all []source, err error) {
	first, last, err := seeds(name)
	for seed := first; seed <= last && err == nil; seed++ {
		var doc engine.Document
		doc, err = generate.Circuit(game, seed)
		all = append(all, source{Document: doc})
	}
	return all, err
}

func generateOne(game engine.Game, name string) (engine.Document, error) {
	all, err := generateAll(game, name)
	if err != nil {
		return nil, err
	}
	if len(all) > 1 {
		return nil, input.Errorf("%q is a range of circuits, and here one is needed", name)
	}
	return all[0].Document, nil
}
