package train

import (
	"path/filepath"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/nn/checkpoint"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

func weightsOf(dir string) []float32 { return want.Must(checkpoint.Load(dir)).Weights.All }

func TestAnExtraRewardIsPaidLikeARecipesOwn(t *testing.T) {
	r, own, extra := small("heat"), t.TempDir(), t.TempDir()
	r.Steps, r.Reward = 4096, env.Reward{Round: -1}
	run(t, r, Options{Dir: own})
	r.Reward = env.Reward{Extra: func(race engine.Race, seat int) float64 { return -float64(race.Standing(seat).Rounds) }}
	stopAfter(t, 2, r, Options{Dir: extra})

	_, err := Run(t.Context(), want.Must(StoredRecipe(extra)), Options{Dir: extra, Resume: true})
	want.Error(t, err, "use of Reward.Extra was true")
	run(t, r, Options{Dir: extra, Resume: true})
	want.Equal(t, "the same weights", weightsOf(extra), weightsOf(own))
}

func TestOnlyItsCallerGivesARunADriverOrAProgram(t *testing.T) {
	for name, remedy := range map[string]string{"mine": "not among the recipe's Drivers", "exec:bot --fast": "add --against 'exec:bot --fast'"} {
		r, dir, opened := small("heat"), t.TempDir(), 0
		r.Steps, r.League, r.Score.Against = 4096, []Field{{Against: []string{name}}}, []string{name}
		r.Drivers = map[string]Opener{name: func(series *env.Series) (env.Entrant, error) {
			e := want.Must(agents.Open(series, "random"))[0]
			opened, e.Close = opened+1, func() error { opened--; return nil }
			return e, nil
		}}
		stopAfter(t, 1, r, Options{Dir: dir})
		stored := want.Must(LoadRecipe(filepath.Join(dir, RecipeFile), ""))
		_, err := Run(t.Context(), stored, Options{Dir: dir, Resume: true})
		want.Error(t, err, remedy)
		stored.Drivers = r.Drivers
		want.Equal(t, "steps, and drivers left open", []any{run(t, stored, Options{Dir: dir, Resume: true}).Steps, opened}, []any{4096, 0})
	}
}

func TestNothingTrainsOnTheBenchmarksHeldOutRaces(t *testing.T) {
	for _, change := range []func(*Recipe){
		func(r *Recipe) { r.Circuits = []string{"wild:1000000"} },
		func(r *Recipe) { r.League = []Field{{}, {Circuits: []string{"wild:1000000"}}} },
	} {
		r := small("formula")
		change(&r)
		_, err := Run(t.Context(), r, Options{Dir: t.TempDir()})
		want.Error(t, err, "held out")
	}
}
