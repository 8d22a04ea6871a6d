// Package recipes lays what a command line says over a recipe.
package recipes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pitwall-rl/pitwall/agents/protocol"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/input"
	"github.com/pitwall-rl/pitwall/internal/races/drivername"
	"github.com/pitwall-rl/pitwall/internal/yamlfile"
	"github.com/pitwall-rl/pitwall/train"
)

// A Request is a command line's part in a recipe. What it leaves empty stays as File has it, or else the default.
type Request struct {
	File    string
	Races   env.Spec
	From    string
	Against []string // may name programs, which no file can
	Set     []string // as for [SetKey]
	Time    train.Duration
	Steps   int64
	Seed    *uint64
	Threads int
}

// Recipe returns the recipe that is asked for.
func (q Request) Recipe() (r train.Recipe, err error) {
	if q.Races.Game, err = drivername.ImpliedGame(q.Races, append([]string{q.From}, q.Against...)...); err != nil {
		return r, err
	}
	switch {
	case q.File != "":
		r, err = train.LoadFineTuning(q.File, q.Races.Game, q.From)
	case q.From != "":
		r, err = train.FineTuning(q.From, q.Races)
	default:
		r, err = train.DefaultRecipe(q.Races.Game)
	}
	for i := 0; i < len(q.Set) && err == nil; i++ {
		err = SetKey(&r, q.Set[i])
	}
	if err != nil {
		return r, err
	}
	if len(q.Against) > 0 {
		r.League, r.Drivers = []train.Field{{Against: q.Against}}, Programs(q.Against)
		r.Score.Against, r.Score.FinalAgainst = q.Against[:1], q.Against
	}
	if q.Time != 0 || q.Steps != 0 {
		if len(r.Stages) > 0 {
			return r, input.Errorf("each stage of this recipe has its own budget, so leave out --time and --steps")
		}
		r.Time, r.Steps = q.Time, q.Steps
	}
	q.Races.Game = r.Game
	r.Spec, r.Seed, r.Threads = q.Races.Over(r.Spec), *cmp.Or(q.Seed, &r.Seed), cmp.Or(q.Threads, r.Threads)
	return r, nil
}

// Programs lets a run start the programs among some drivers. Give it only names that the user has typed.
func Programs(drivers []string) map[string]train.Opener {
	programs := map[string]train.Opener{}
	for _, name := range drivers {
		if parsed := drivername.Parse(name); parsed.Kind == drivername.Program {
			programs[name] = func(series *env.Series) (env.Entrant, error) { return protocol.Open(series, name, parsed.Source) }
		}
	}
	return programs
}

// SetKey lays KEY=VALUE over a recipe. The value is YAML, and a dot in the key goes a level down.
func SetKey(r *train.Recipe, setting string) error {
	key, text, ok := strings.Cut(setting, "=")
	if !ok {
		return input.Errorf("--set takes a key of the recipe and its value, as in entropy=0.1, not %q", setting)
	}
	for _, level := range slices.Backward(strings.Split(key, ".")) {
		text = fmt.Sprintf("{%q: %s}", strings.TrimSpace(level), text)
	}
	file, err := yamlfile.Parse("--set "+setting, []byte(text))
	if err != nil {
		return err
	}
	before := *r
	if err := file.Decode(r); err != nil {
		return err
	}
	if r.Steps != before.Steps {
		r.Time = 0
	} else if r.Time != before.Time {
		r.Steps = 0
	}
	return nil
}
