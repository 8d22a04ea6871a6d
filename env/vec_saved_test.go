package env_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/pitwall-rl/pitwall/agents"
	"github.com/pitwall-rl/pitwall/engine"
	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/races/trained"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// vecAgainst has two rows, with the caller in the first seat.
func vecAgainst(t *testing.T, spec env.Spec, reward env.Reward, rivals ...string) (*env.Vec, *env.Buffers) {
	s := want.Must(env.Open(spec))
	entrants := append([]env.Entrant{{}}, want.Must(agents.Open(s, rivals...))...)
	return newVec(t, s, env.VecOptions{Races: 2, Options: env.Options{Reward: reward, Entrants: entrants}})
}

func writeTemp(t *testing.T, name string, data []byte) string {
	path := filepath.Join(t.TempDir(), name)
	want.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

func savedRows(t *testing.T, data []byte) (rows []any) {
	var saved struct{ Rows []struct{ Number, Race any } }
	want.NoError(t, json.Unmarshal(data, &saved))
	for _, row := range saved.Rows {
		rows = append(rows, []any{row.Number, row.Race})
	}
	return rows
}

// within cuts decoded JSON down to the keys and the seats that an older save has.
func within(older, value any) any {
	switch was := older.(type) {
	case map[string]any:
		kept, is := map[string]any{}, value.(map[string]any)
		for key := range was {
			kept[key] = within(was[key], is[key])
		}
		return kept
	case []any:
		var kept []any
		for i := range was {
			kept = append(kept, within(was[i], value.([]any)[i]))
		}
		return kept
	}
	return value
}

func TestStoredVecsLoadOnlyUnderTheirOwnTerms(t *testing.T) {
	for game, rivals := range map[string][]string{"heat": {"legend+2", "random"}, "formula": {"automa:2", "cautious"}} {
		for version := 1; version <= 2; version++ {
			t.Run(fmt.Sprint(game, version), func(t *testing.T) {
				data := want.Must(os.ReadFile(fmt.Sprintf("testdata/saved/%s-v%d.json", game, version)))
				vec, out := vecAgainst(t, env.Spec{Game: game, Cars: []int{3}, Laps: 2}, env.Reward{}, rivals...)
				want.NoError(t, vec.Load(data, out))
				want.Equal(t, "the races", within(savedRows(t, data), savedRows(t, want.Must(vec.Save()))), savedRows(t, data))
				for words, spec := range map[string]env.Spec{
					"cars":       {Game: game, Cars: []int{4}, Laps: 2},
					"laps":       {Game: game, Cars: []int{3}, Laps: 3},
					"max_rounds": {Game: game, Cars: []int{3}, Laps: 2, MaxRounds: 50},
				} {
					vec, out := vecAgainst(t, spec, env.Reward{}, rivals...)
					want.Error(t, vec.Load(data, out), words)
				}
				for _, other := range []string{"random", "automa:1"} {
					vec, out = vecAgainst(t, env.Spec{Game: game, Cars: []int{3}, Laps: 2}, env.Reward{}, other, rivals[1])
					want.Error(t, vec.Load(data, out), "other opponents")
				}
			})
		}
	}
}

func TestASaveIsJudgedByContents(t *testing.T) {
	usa := string(want.Must(os.ReadFile("../configs/heat/circuits/usa.yaml")))
	renamed := writeTemp(t, "copy.yaml", []byte(replaceOnce(t, usa, "id: usa", "id: copy")))
	edited := writeTemp(t, "usa.yaml", []byte(replaceOnce(t, usa, "stress: 3", "stress: 2")))
	alike := writeTemp(t, "mine.yaml", []byte("game: heat\nslipstream: 2\n"))
	unlike := writeTemp(t, "published.yaml", []byte("game: heat\nslipstream: 3\n"))
	weights, _, err := trained.Read(want.Must(env.Open(env.Spec{})), "champion")
	want.NoError(t, err)
	copied := writeTemp(t, "copy.safetensors", weights)

	vec, _ := vecAgainst(t, env.Spec{Circuits: []string{"usa"}}, env.Reward{}, "champion", "search:champion@2", "cautious")
	data := want.Must(vec.Save())
	for _, c := range []struct {
		circuit, rules, network, budget, script string
		laps                                    int
		refusal                                 string
	}{
		{renamed, alike, copied, "@2", "Cautious", 2, ""},
		{edited, alike, copied, "@2", "cautious", 0, "other circuits"},
		{"usa", unlike, copied, "@2", "cautious", 0, "other rules"},
		{"usa", alike, copied, "@2", "cautious", 1, "laps"},
		{"usa", alike, "../checkpoints/released/heat-modules.safetensors", "@2", "cautious", 0, "other opponents"},
		{"usa", alike, copied, "@3", "cautious", 0, "other opponents"},
		{"usa", alike, copied, "@2", "random", 0, "other opponents"},
	} {
		spec := env.Spec{Circuits: []string{c.circuit}, Rules: []string{c.rules}, Laps: c.laps}
		vec, out := vecAgainst(t, spec, env.Reward{}, c.network, "search:"+c.network+c.budget, c.script)
		if err := vec.Load(data, out); c.refusal == "" {
			want.NoError(t, err)
		} else {
			want.Error(t, err, c.refusal)
		}
	}
}

func TestASaveUnderAnotherRewardPaysOnlyForWhatFollows(t *testing.T) {
	for version := 1; version <= 2; version++ {
		vec, out := vecAgainst(t, env.Spec{Cars: []int{3}, Laps: 2}, env.Reward{Round: -1}, "legend+2", "random")
		want.NoError(t, vec.Load(want.Must(os.ReadFile(fmt.Sprintf("testdata/saved/heat-v%d.json", version))), out))
		before := vec.Race(0).Standing(0).Rounds
		want.NoError(t, vec.Step([]engine.Action{out.Legal[0], out.Legal[len(out.Legal)/2]}, out))
		want.Equal(t, "the pay", out.Rewards[0], float32(before-vec.Race(0).Standing(0).Rounds))
	}
}
