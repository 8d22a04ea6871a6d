package train

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/pitwall-rl/pitwall/env"
	"github.com/pitwall-rl/pitwall/internal/testutil/want"
)

const cleanRecipe = `game: formula
time: 90s
cars: [4]
rollout: 8192
learning_rate: 0.002
reward:
    round: -0.5
`

func TestARecipeAsPeopleTypeItReadsLikeACleanOne(t *testing.T) {
	expected := want.Must(DefaultRecipe("formula"))
	expected.Time, expected.Cars, expected.Rollout, expected.LearningRate, expected.Reward.Round = Duration(90*time.Second), []int{4}, 8192, 0.002, -0.5
	respell := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanRecipe) }
	for name, text := range map[string]string{
		"clean":          cleanRecipe,
		"BOM and CRLF":   "\ufeff" + respell("\n", "\r\n"),
		"UTF-16":         want.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanRecipe)),
		"tabs":           respell("    ", "\t"),
		"pasted":         respell("-0.5", "−0.5"),
		"markers":        "---\nversion: 1\n" + cleanRecipe + "...\n",
		"letter case":    respell("game: formula", "Game: Formula", "learning_rate", "Learning Rate", "round", "ROUND"),
		"quoted numbers": respell("8192", `"8192"`, "0.002", "'2e-3'"),
		"other forms":    respell("8192", "8_192.0", "[4]", "4", "90s", "1 min 30 secs"),
		"bare seconds":   respell("90s", "90"),
	} {
		got, err := LoadRecipe(write(t, t.TempDir(), "r.yaml", text), "")
		if err != nil || !reflect.DeepEqual(got, expected) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestABadRecipeIsRefusedWithItsLine(t *testing.T) {
	for text, cause := range map[string]string{
		"seed: 2\nrolout: 5":                   `r.yaml:2: unknown key "rolout" (did you mean rollout?)`,
		"reward:\n  rounds: -1":                `r.yaml:2: unknown key "rounds" (did you mean round?)`,
		"\n\nlambda: 1.5":                      "r.yaml:3: lambda: 1.5 is out of range: use 0 to 1",
		"lambda: 0,8":                          `r.yaml:1: lambda: "0,8" is not a number`,
		"lambda: .nan":                         `r.yaml:1: lambda: ".nan" is not a number`,
		"rollout: 16.000":                      "r.yaml:1: rollout: 16.000 is not a whole number",
		"hidden:\n- 64\n- 99999":               "r.yaml:3: hidden.1: 99999 is out of range",
		"rollout: 100\nminibatch: 512":         "minibatch: 512 is more than the rollout of 100",
		"seed: 1\nSeed: 2":                     "r.yaml:2: seed: given twice, here and on line 1",
		"seed: -1":                             "r.yaml:1: seed: -1 is out of range",
		"epochs:":                              "r.yaml:1: epochs: has no value",
		"time: soon":                           `r.yaml:1: time: "soon" is not a time`,
		"time: 1m\nsteps: 5":                   "r.yaml:2: steps: the budget is a time or a number of steps",
		"game: chess":                          `r.yaml:1: game: unknown game "chess": the choices are heat, formula`,
		"\ncircuits: [usa, monza]":             `r.yaml:2: circuits: unknown heat circuit "monza"`,
		"version: 2":                           "r.yaml:1: version: this release reads format version 1, not 2",
		"cars: [6\nlaps: 2":                    "not valid YAML",
		"seed: 1\n---\nseed: 2":                "r.yaml:3: a second document",
		"# nothing":                            "r.yaml:1: the file is empty",
		"just words":                           `r.yaml:1: expected lines of the form "key: value"`,
		"score: 5":                             "r.yaml:1: score: expected keys with values",
		strings.Repeat("# padding\n", 200_000): "larger than the limit",
	} {
		_, err := LoadRecipe(write(t, t.TempDir(), "r.yaml", text), "")
		want.Error(t, err, cause)
		want.BadInput(t, "bad input", err)
	}
	_, err := LoadRecipe(write(t, t.TempDir(), "r.yaml", cleanRecipe), "heat")
	want.Error(t, err, `r.yaml:1: game: this recipe is for "formula", but the game is heat`)
}

func TestTheDefaultRecipesSurviveTheirOwnFiles(t *testing.T) {
	for _, game := range env.Games() {
		r := want.Must(DefaultRecipe(game.Name()))
		want.Equal(t, game.Name(), want.Must(LoadRecipe(write(t, t.TempDir(), "r.yaml", string(want.Must(r.YAML()))), "")), r)
	}
}

func TestAWholeRecipeTakesNothingFromLaterDefaults(t *testing.T) {
	stored := want.Must(LoadRecipe("../cmd/pitwall/testdata/run-v1-heat/config.yaml", ""))
	want.Equal(t, "as the first release stored it", []string{stored.Optimiser, stored.Encoding}, []string{"adam", ""})
	partial := want.Must(LoadRecipe(write(t, t.TempDir(), "r.yaml", "learning_rate: 0.002"), ""))
	want.Equal(t, "a few changes", []string{partial.Optimiser, partial.Encoding}, []string{"muon", "heat-v5"})
}
