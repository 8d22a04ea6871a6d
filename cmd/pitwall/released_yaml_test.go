package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

// testdata/yaml-v1 has a file of each kind as the first release documented it and,
// after "written-", as that release's check printed it. Later releases may add keys.
func TestTheFirstReleasesYAMLStillMeansTheSame(t *testing.T) {
	t.Chdir("testdata/yaml-v1")
	for typed, kind := range map[string]string{
		"riviera.yaml": "circuit", "harbour.yaml": "circuit", "editor.heat": "circuit", "house.yaml": "ruleset", "sprint.yaml": "ruleset",
		"winter.yaml": "season", "recipe.yaml": "config", "study.yaml": "study", "deck.yaml": "automa",
	} {
		written := "written-" + strings.TrimSuffix(typed, filepath.Ext(typed)) + ".yaml"
		var then map[string]any
		want.NoError(t, yaml.Unmarshal(want.Must(os.ReadFile(written)), &then))
		for _, path := range []string{typed, written} {
			var now map[string]any
			printed := text(t, "check "+path)
			want.NoError(t, yaml.Unmarshal([]byte(printed), &now))
			want.Equal(t, "the kind of "+path, strings.Fields(printed)[2], kind)
			for key, value := range then {
				if path == written || kind != "config" || isIn(t, typed, key) { // a recipe's defaults may improve
					want.Equal(t, path+": "+key, keysOf(value, now[key]), value)
				}
			}
		}
	}
}

func isIn(t *testing.T, path, key string) bool {
	t.Helper()
	var keys map[string]any
	want.NoError(t, yaml.Unmarshal(want.Must(os.ReadFile(path)), &keys))
	return keys[key] != nil
}

func TestAStoredCopyWithAnUnusedUpgradeOpens(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rules-1.yaml")
	write(t, path, strings.Replace(string(want.Must(os.ReadFile("testdata/yaml-v1/written-house.yaml"))), "garage: mixed\n  draft: true", "garage: none\n  draft: false", 1))
	series, err := env.Open(env.Spec{Rules: []string{path}})
	want.NoError(t, err)
	want.Error(t, series.Lint(), "the Garage is off")
}

// keysOf returns a tree without the keys, at any depth, that an older one lacks.
func keysOf(older, tree any) any {
	was, ok := older.(map[string]any)
	is, _ := tree.(map[string]any)
	if !ok {
		return tree
	}
	kept := map[string]any{}
	for key := range was {
		kept[key] = keysOf(was[key], is[key])
	}
	return kept
}
